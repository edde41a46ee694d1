//! The forecast: best-first look-ahead over the moves that the blackboard finds interesting.

mod tree;
mod walker;

use std::sync::{Mutex, MutexGuard, PoisonError};

use tree::Finding;
pub(crate) use tree::{Edge, NodeId, ROOT, Secured, Tree};
use walker::scores_to_priors;
pub(crate) use walker::{Situation, Walker};

use super::Verdict;
use crate::board::{Board, Player};
use crate::game::{Game, Move};

/// A panic in one thread ends the search in all of them, so a poisoned tree is never used for long.
pub(crate) fn lock(tree: &Mutex<Tree>) -> MutexGuard<'_, Tree> {
    tree.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The position to search, judged but not yet looked beyond.
pub(crate) struct Root {
    pub player: Player,
    pub verdict: Verdict,
    /// The moves to choose from, with their scores in logits.
    pub moves: Vec<(Move, f32)>,
}

impl Root {
    pub fn read(walker: &mut Walker) -> Self {
        let verdict = walker.list_moves(walker.root);
        let moves = walker.edges.iter().map(|edge| (edge.action, edge.prior)).collect();
        Self { player: walker.root.turn.player, verdict, moves }
    }

    /// The share that the scores give to `action`.
    pub fn prior(&self, action: Move) -> f32 {
        let score = self.moves.iter().find(|known| known.0 == action).map_or(f32::MIN, |known| known.1);
        1.0 / self.moves.iter().map(|other| (other.1 - score).min(60.0).exp()).sum::<f32>()
    }

    /// A tree whose root has the moves as its edges, in the same order.
    pub fn plant(&self, temperature: f32) -> Tree {
        let mut edges: Vec<_> = self.moves.iter().map(|&(action, score)| Edge::new(action, score)).collect();
        scores_to_priors(&mut edges, temperature);
        let verdict = self.verdict.seen_by(self.player);
        Tree::new(&Finding { player: self.player, verdict, edges: &edges, is_complete: true })
    }
}

/// A finished search, kept so that the next one can start from what it found.
#[derive(Clone)]
pub(crate) struct Memory {
    tree: Tree,
    board: Board,
    moves: Vec<(Player, Move)>,
}

impl Memory {
    pub fn new(tree: Tree, game: &Game) -> Self {
        Self { tree, board: game.board().clone(), moves: game.moves().to_vec() }
    }

    /// Copies up to `bytes` of what is known about the position of `game` into its fresh `tree`.
    pub fn hand_down(mut self, game: &Game, tree: &mut Tree, bytes: usize) {
        if let Some(from) =
            self.follow(game).filter(|&id| self.tree.node(id).player == tree.node(ROOT).player)
        {
            tree.inherit(&self.tree, from, bytes);
        }
    }

    fn follow(&mut self, game: &Game) -> Option<NodeId> {
        let mut id = ROOT;
        for &(player, action) in game.moves().strip_prefix(self.moves.as_slice())? {
            let edge = self.tree.edges(id).iter().find(|edge| edge.action == action);
            id = edge.filter(|_| self.tree.node(id).player == player)?.child()?;
            action.point().map(|point| self.board.place(player, point));
        }
        self.board.is_same_position(game.board()).then_some(id)
    }
}

impl Tree {
    /// Forgets the least visited positions, so that no more than `bytes` are left.
    pub fn prune(&mut self, root: &Root, temperature: f32, bytes: usize) {
        let old = std::mem::replace(self, root.plant(temperature));
        self.inherit(&old, ROOT, bytes);
    }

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
