//! How a position stands for every player.

use std::ops::{Index, IndexMut};

use super::Verdict;
use crate::board::Player;

/// A verdict for each seat. Among two players one is the other's opposite; among more, each has their own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Prospects([Verdict; Player::ALL.len()]);

impl Prospects {
    pub const EVEN: Self = Self([Verdict::EVEN; Player::ALL.len()]);

    pub fn from_fn(verdict: impl FnMut(Player) -> Verdict) -> Self {
        Self(Player::ALL.map(verdict))
    }

    /// The prospects of a game of two, in which `player` has this `verdict`.
    pub fn of_two(player: Player, verdict: Verdict) -> Self {
        let first = verdict.seen_by(player);
        Self([first, first.seen_by(Player::P2), Verdict::EVEN, Verdict::EVEN])
    }

    /// The prospects of `players` who end with these scores. Those who share the best one have a draw.
    pub fn exact(players: impl Iterator<Item = Player> + Clone, score: impl Fn(Player) -> f32) -> Self {
        let mut prospects = Self::EVEN;
        for player in players.clone() {
            let margin = lead_over_best_rival(player, players.clone(), &score);
            prospects[player] = Verdict::exact(margin, margin);
        }
        prospects
    }

    pub fn map(self, change: impl Fn(Verdict) -> Verdict) -> Self {
        Self(self.0.map(change))
    }

    /// These prospects plus `factor` times `other`.
    pub fn plus(self, factor: f32, other: Self) -> Self {
        Self::from_fn(|player| self[player].plus(factor, other[player]))
    }

    /// These prospects, moved the given `share` of the way to `other`.
    pub fn towards(self, share: f32, other: Self) -> Self {
        Self::from_fn(|player| self[player].towards(share, other[player]))
    }
}

pub(super) fn lead_over_best_rival(
    player: Player,
    players: impl Iterator<Item = Player>,
    score: impl Fn(Player) -> f32,
) -> f32 {
    score(player) - players.filter(|&other| other != player).map(&score).fold(f32::MIN, f32::max)
}

impl Index<Player> for Prospects {
    type Output = Verdict;

    fn index(&self, player: Player) -> &Verdict {
        &self.0[player.index()]
    }
}

impl IndexMut<Player> for Prospects {
    fn index_mut(&mut self, player: Player) -> &mut Verdict {
        &mut self.0[player.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_best_score_is_a_draw_and_a_seat_that_was_left_does_not_count() {
        let scores = [3.0, 9.0, 3.0, 1.0];
        let prospects =
            Prospects::exact([Player::P1, Player::P3, Player::P4].into_iter(), |p| scores[p.index()]);
        let seen = [Player::P1, Player::P3, Player::P4]
            .map(|p| (prospects[p].win, prospects[p].draw, prospects[p].lead));
        assert_eq!(seen, [(0.0, 1.0, 0.0), (0.0, 1.0, 0.0), (-1.0, 0.0, -2.0)]);
    }
}
