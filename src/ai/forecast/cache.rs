//! Positions already judged, which another order of moves may reach again.

use super::shards::Shards;
use crate::ai::{Prospects, Turn};
use crate::board::{Board, zobrist};
use crate::game::Move;

/// The moves that a foreseen position has at first.
pub(super) const FIRST_MOVES: usize = 24;

/// What the evaluator made of a position, with the best of its moves.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    pub prospects: Prospects,
    moves: [(Move, f32); FIRST_MOVES],
    /// How many moves there were.
    count: usize,
}

impl Evaluation {
    /// `moves` come with their priors, and are left in any order.
    pub fn new(prospects: Prospects, moves: &mut [(Move, f32)]) -> Self {
        if moves.len() > FIRST_MOVES {
            moves.select_nth_unstable_by(FIRST_MOVES, |a, b| b.1.total_cmp(&a.1));
        }
        let best = std::array::from_fn(|place| moves.get(place).copied().unwrap_or((Move::Pass, 0.0)));
        Self { prospects, moves: best, count: moves.len() }
    }

    pub fn moves(&self) -> &[(Move, f32)] {
        &self.moves[..self.count.min(FIRST_MOVES)]
    }

    pub fn is_complete(&self) -> bool {
        self.count <= FIRST_MOVES
    }
}

/// Good for one field, one set of rules and players, and one evaluator.
pub(super) struct Cache(Shards<Evaluation>);

impl Cache {
    pub fn new(bytes: usize) -> Self {
        Self(Shards::new(bytes))
    }

    /// All that an evaluator may look at, the last dot included.
    pub fn key(board: &Board, turn: Turn) -> u64 {
        let last_dot = turn.last_dot.map_or(0, |dot| dot.index());
        let turn = 1 << 20 | last_dot << 3 | turn.player.index() << 1 | usize::from(turn.others_passed());
        board.hash() ^ zobrist::key(turn as u64)
    }

    pub fn get(&self, key: u64) -> Option<Evaluation> {
        self.0.shard(key).get(&key).copied()
    }

    pub fn put(&self, key: u64, evaluation: Evaluation) {
        let mut shard = self.0.shard(key);
        if shard.len() >= self.0.capacity {
            shard.clear();
        }
        shard.insert(key, evaluation);
    }
}
