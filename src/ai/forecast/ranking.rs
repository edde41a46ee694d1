//! Reading the results off a tree: the best moves, and the lines that follow them.

use super::node::{Edge, Node};
use super::selection::Goal;
use super::{Search, lock};
use crate::board::Player;
use crate::game::Move;

impl Node {
    /// The moves, best first: a proven win, then the most visited, the best `untried` ones, and a proven loss last.
    pub(super) fn ranked(&self, goal: Goal, untried: usize) -> Vec<Edge> {
        let merit = |edge: &Edge| match edge.proven_result() {
            _ if edge.visits() == 0 => (0, 0, edge.prior),
            1 => (2, 0, edge.verdict().lead),
            -1 => (-1, 0, edge.verdict().lead),
            _ => (1, edge.visits(), goal.worth(edge)),
        };
        let untried = self.untried.iter().rev().take(untried).map(|&known| Edge::new(self.player, known));
        let mut edges: Vec<_> = self.edges.iter().cloned().chain(untried).collect();
        edges.sort_by(|a, b| {
            let (a, b) = (merit(a), merit(b));
            (b.0, b.1).cmp(&(a.0, a.1)).then(b.2.total_cmp(&a.2))
        });
        // Visits lag behind a late discovery, so a move that is better even at its worst goes first.
        if let Some(most) = edges.first().filter(|edge| merit(edge).0 == 1).map(Edge::visits) {
            let floor = |place: usize| goal.worth(&edges[place]) - 3.0 * edges[place].uncertainty();
            let is_credible = |edge: &Edge| {
                merit(edge).0 == 1 && (edge.after.is_proven || edge.visits() >= most.div_ceil(5))
            };
            let safer = |best: usize, next: usize| if floor(next) > floor(best) { next } else { best };
            let safest = (1..edges.len()).filter(|&place| is_credible(&edges[place])).fold(0, safer);
            edges[..=safest].rotate_right(1);
        }
        edges
    }
}

impl Search {
    /// The root's moves, best first, with up to `untried` of those that have not been looked at.
    pub fn ranked(&self, untried: usize) -> Vec<Edge> {
        let goal = self.goal();
        lock(&self.root).ranked(goal, untried)
    }

    /// The line that starts with the root's `edge` and goes on with the best moves that have been tried.
    pub fn line(&self, edge: &Edge) -> Vec<(Player, Move)> {
        let goal = self.goal();
        let next = |edge: &Edge| {
            lock(edge.child.as_ref()?).ranked(goal, 0).into_iter().next().filter(|best| best.visits() > 0)
        };
        std::iter::successors(Some(edge.clone()), next).map(|edge| (edge.mover, edge.action)).collect()
    }
}
