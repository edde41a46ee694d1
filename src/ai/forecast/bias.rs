//! What the forecast learns, as it goes, about the evaluator's mistakes.
//!
//! A local fight recurs all over the tree, and is misjudged in the same way each time. So where a look-ahead has
//! corrected one position, the others that share its last move and the dots round it are corrected too
//! (the "subtree value bias" of David Wu's KataGo).

use super::shards::Shards;
use crate::ai::{Prospects, Turn, Verdict};
use crate::board::{Board, zobrist};

/// The share of a pattern's mean error that is taken off its positions.
const TRUST: f32 = 0.7;

/// The same wherever the mover, the last dot and its eight neighbours are the same.
pub(super) fn pattern(board: &Board, turn: Turn) -> u64 {
    let around = turn.last_dot.map_or(0, |last| {
        let seats = board.rules().seats();
        seats.fold(last.index() as u64, |key, player| key << 9 | board.held_by(player).window(last) as u64)
    });
    zobrist::key(around << 2 | turn.player.index() as u64)
}

/// A weighted sum of errors.
#[derive(Clone, Copy)]
pub(super) struct Evidence {
    error: Prospects,
    weight: f32,
}

impl Evidence {
    pub const NONE: Self = Self { error: Prospects::EVEN, weight: 0.0 };

    /// A position judged as `own` came to `found` in so many `visits`.
    pub fn new(own: Prospects, found: Prospects, visits: f32) -> Self {
        let weight = visits.sqrt();
        Self { error: Prospects::EVEN.plus(weight, found.plus(-1.0, own)), weight }
    }
}

/// Each search has its own, since errors go stale as the game goes on.
pub(super) struct Biases {
    sums: Shards<Evidence>,
    /// Counts the searches that have shared a tree, so that a node knows whether these have heard from it.
    pub epoch: u32,
}

impl Biases {
    pub fn new(bytes: usize, epoch: u32) -> Self {
        Self { sums: Shards::new(bytes), epoch }
    }

    /// Replaces what one node has said about its `pattern`.
    pub fn revise(&self, pattern: u64, old: Evidence, new: Evidence) {
        let mut shard = self.sums.shard(pattern);
        if shard.len() < self.sums.capacity || shard.contains_key(&pattern) {
            let sum = shard.entry(pattern).or_insert(Evidence::NONE);
            sum.error = sum.error.plus(1.0, new.error.plus(-1.0, old.error));
            sum.weight += new.weight - old.weight;
        }
    }

    pub fn corrected(&self, pattern: u64, prospects: Prospects) -> Prospects {
        let Some(sum) = self.sums.shard(pattern).get(&pattern).copied() else { return prospects };
        let moved = prospects.plus(TRUST / sum.weight.max(1.0), sum.error);
        moved.map(|moved| Verdict {
            win: moved.win.clamp(-1.0, 1.0),
            draw: moved.draw.clamp(0.0, 1.0),
            ..moved
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Player;

    #[test]
    fn an_error_carries_over_within_its_pattern_until_it_is_taken_back() {
        let lead = |lead| Prospects::of_two(Player::P1, Verdict { lead, ..Verdict::EVEN });
        let (biases, evidence) = (Biases::new(1 << 20, 0), Evidence::new(lead(1.0), lead(11.0), 9.0));
        biases.revise(7, Evidence::NONE, evidence);
        assert!((biases.corrected(7, lead(2.0))[Player::P1].lead - (2.0 + TRUST * 10.0)).abs() < 1e-4);
        assert_eq!(biases.corrected(8, lead(2.0)), lead(2.0));
        biases.revise(7, evidence, Evidence::new(lead(1.0), lead(1.0), 16.0));
        assert_eq!(biases.corrected(7, lead(2.0)), lead(2.0));
    }
}
