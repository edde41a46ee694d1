//! Reading the results off a tree: the best moves, and the lines that follow them.

use super::{Edge, NodeId, ROOT, Tree};
use crate::board::Player;
use crate::game::Move;

impl Tree {
    /// The moves from `id`, best first: a proven win, then the most visited, and a proven loss last.
    pub fn ranked(&self, id: NodeId) -> Vec<&Edge> {
        let player = self.node(id).player;
        let merit = |edge: &Edge| match self.after(edge) {
            None => (0, 0, edge.prior),
            Some(child) if child.is_won_by(player) => (2, 0, child.verdict(player).lead),
            Some(child) if child.is_won_by(player.opponent()) => (-1, 0, child.verdict(player).lead),
            Some(child) => (1, child.visits, self.utility(child, player)),
        };
        let mut edges: Vec<_> = self.edges(id).iter().map(|edge| (merit(edge), edge)).collect();
        edges.sort_by(|(a, _), (b, _)| (b.0, b.1).cmp(&(a.0, a.1)).then(b.2.total_cmp(&a.2)));
        let mut edges: Vec<_> = edges.into_iter().map(|(_, edge)| edge).collect();
        // Visits lag behind a late discovery, so a move that is better even at its worst goes first.
        let floor = |edge: &Edge| {
            self.after(edge).map(|child| self.utility(child, player) - 3.0 * child.uncertainty())
        };
        let most = edges.first().and_then(|edge| self.after(edge)).filter(|child| !child.is_won_by(player));
        if let Some(most) = most {
            let is_credible =
                |edge: &Edge| self.after(edge).is_some_and(|c| c.is_proven || 5 * c.visits >= most.visits);
            let safer =
                |best: usize, next: usize| if floor(edges[next]) > floor(edges[best]) { next } else { best };
            let is_lost =
                |edge: &Edge| self.after(edge).is_some_and(|child| child.is_won_by(player.opponent()));
            let safest =
                (1..edges.len()).filter(|&n| is_credible(edges[n]) && !is_lost(edges[n])).fold(0, safer);
            edges[..=safest].rotate_right(1);
        }
        edges
    }

    /// The line that starts with the root's `edge` and goes on with the best moves that have been tried.
    pub fn line(&self, edge: &Edge) -> Vec<(Player, Move)> {
        let mut line = vec![(self.node(ROOT).player, edge.action)];
        let mut next = edge.child();
        while let Some(id) = next {
            let best = self.ranked(id).into_iter().next().filter(|edge| self.after(edge).is_some());
            line.extend(best.map(|edge| (self.node(id).player, edge.action)));
            next = best.and_then(Edge::child);
        }
        line
    }
}
