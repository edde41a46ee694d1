//! The forecast: best-first look-ahead over the moves that the blackboard finds interesting.

mod backup;
mod bias;
mod identity;
mod memory;
mod node;
mod ranking;
mod tree;
mod walker;

use std::sync::{Mutex, MutexGuard, PoisonError};

use identity::Identity;
pub(crate) use memory::Memory;
pub(crate) use node::{Edge, NodeId, ROOT, Secured};
use tree::Finding;
pub(crate) use tree::Tree;
use walker::scores_to_priors;
pub(crate) use walker::{Situation, Walker};

use super::Verdict;
use crate::board::Player;
use crate::game::Move;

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
        Tree::new(&Finding {
            player: self.player,
            verdict,
            edges: &edges,
            is_complete: true,
            identity: Identity::NONE,
        })
    }
}
