//! Zobrist hashing: a position's hash is the exclusive or of a key for each dot and for each held point.

use super::set::bits;
use super::{Board, Player, Point};

/// SplitMix64's finaliser stands in for a table of random keys, which would take 256 KiB of cache.
#[inline]
pub(crate) fn key(number: u64) -> u64 {
    let key = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

#[inline]
fn held_key(player: Player, point: Point) -> u64 {
    key((4 * point.index() + player.index()) as u64)
}

/// A dot's own key is its holder's, turned, so that placing one takes a single key.
#[inline]
fn dot_key(player: Player, point: Point) -> u64 {
    held_key(player, point).rotate_left(1)
}

/// A dot that its owner holds.
#[inline]
pub(super) fn of_new_dot(player: Player, point: Point) -> u64 {
    held_key(player, point) ^ dot_key(player, point)
}

/// The `points` of row `y`, held by `player`.
pub(super) fn of_held(player: Player, y: usize, points: u64) -> u64 {
    bits(points).fold(0, |hash, x| hash ^ held_key(player, Point::at(x, y)))
}

impl Board {
    /// The same for the same dots with the same holders, in whatever order they came.
    pub(crate) fn hash(&self) -> u64 {
        self.tally.hash
    }

    /// The slow twin.
    #[cfg(test)]
    pub(super) fn recomputed_hash(&self) -> u64 {
        let keys = self.rules.seats().flat_map(|player| {
            let dots = self.dots_of(player).iter().map(move |point| dot_key(player, point));
            dots.chain(self.held_by(player).iter().map(move |point| held_key(player, point)))
        });
        keys.fold(0, |hash, key| hash ^ key)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Rules, Size};

    #[test]
    fn the_hash_follows_moves_captures_and_undos_and_tells_positions_apart() {
        let mut captures = 0;
        for seed in 0..40 {
            let mut random = fastrand::Rng::with_seed(seed);
            let rules =
                Rules { players: random.usize(2..=3), empty_bases: random.bool(), ..Rules::default() };
            let (mut board, mut hashes) = (Board::new(Size::new(9, 8).unwrap(), rules), vec![0]);
            while let Some(point) = random.choice(board.free().iter().collect::<Vec<_>>()) {
                board.place(Player::ALL[random.usize(..rules.players)], point);
                assert_eq!(board.hash(), board.recomputed_hash(), "seed {seed}");
                hashes.push(board.hash());
            }
            captures += board.captures(Player::P1);
            assert_eq!(hashes.iter().collect::<HashSet<_>>().len(), hashes.len(), "seed {seed}");
            while let Some(hash) = hashes.pop() {
                assert_eq!(board.hash(), hash, "seed {seed}");
                board.undo();
            }
        }
        assert!(captures > 20);
    }
}
