//! How a position stands for a player, and what it cost them to come to another.

use serde::{Deserialize, Serialize};

use crate::board::Player;
use crate::catalogue::Value;
use crate::engine::Candidate;
use crate::game::Game;

/// The lead that counts as three quarters of a win.
const TELLING_LEAD: f32 = 10.0;
/// A chance to win that lies this near to 0 or 1 is settled.
const SETTLED: f32 = 0.05;

/// How a position stands for one player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The chance to win, from 0 to 1, with a draw as half.
    #[serde(rename = "winrate")]
    pub win_rate: f32,
    /// The margin expected at the end.
    pub lead: f32,
}

impl Standing {
    pub(crate) fn of(candidate: &Candidate) -> Self {
        Self { win_rate: candidate.win_rate, lead: candidate.lead }
    }

    /// In a game that is over, or that `player` has left.
    pub(crate) fn at_end(game: &Game, player: Player) -> Self {
        let outcome = game.outcome();
        let win_rate = outcome.winner.map_or(0.5, |winner| f32::from(winner == player));
        let margin = outcome.margin.filter(|_| game.rules().players == 2);
        let lead = margin.map_or(game.board().margin(player), |margin| margin * (2.0 * win_rate - 1.0));
        Self { win_rate: if game.is_over() { win_rate } else { 0.0 }, lead }
    }

    /// The lead on the scale of a chance to win.
    fn lead_share(self) -> f32 {
        0.5 + 0.5 * self.lead / (self.lead.abs() + TELLING_LEAD)
    }

    /// What ranks two standings: the chance to win, and a little the lead.
    pub(crate) fn merit(self) -> f32 {
        self.win_rate + 0.1 * self.lead_share()
    }

    /// The chance and the lead together, from 0 to 1. Where large groups are at stake, the chance alone is too timid.
    pub(crate) fn outlook(self) -> f32 {
        self.win_rate.midpoint(self.lead_share())
    }

    /// The drop in the chance to win or, while the game is open, in the lead: with much still to play for, even
    /// a large loss of dots moves the chance but little.
    pub(crate) fn loss_to(self, worse: Self) -> f32 {
        let chance = self.win_rate - worse.win_rate;
        let is_open = !self.is_hopeless() && worse.win_rate < 1.0 - SETTLED;
        if is_open && chance > 0.0 { chance.max(self.lead_share() - worse.lead_share()) } else { chance }
    }

    pub(crate) fn is_hopeless(self) -> bool {
        self.win_rate <= SETTLED
    }

    /// Turns the first player's standing into that of `player`, in a game of two, or back.
    pub(crate) fn seen_by(self, player: Player) -> Self {
        if player == Player::P1 { self } else { self.reversed() }
    }

    /// For the other of two players.
    pub(crate) fn reversed(self) -> Self {
        Self { win_rate: 1.0 - self.win_rate, lead: -self.lead }
    }

    /// This standing, moved the given `share` of the way to `other`.
    pub(crate) fn towards(self, share: f32, other: Self) -> Self {
        Self {
            win_rate: self.win_rate + share * (other.win_rate - self.win_rate),
            lead: self.lead + share * (other.lead - self.lead),
        }
    }
}

pub(crate) fn percent(chance: f32) -> usize {
    (100.0 * chance).round() as usize
}

pub(super) fn nearest_half(lead: f32) -> f32 {
    (2.0 * lead).round() / 2.0
}

/// A lead to the nearest half, with its sign. Zero stays a number, by which a text can leave it out.
pub(crate) fn signed(lead: f32) -> Value {
    let lead = nearest_half(lead);
    if lead == 0.0 { lead.into() } else { format!("{lead:+}").into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_of_dots_counts_only_while_the_game_is_open() {
        let counts = |before: (f32, f32), after: (f32, f32)| {
            let [before, after] = [before, after].map(|(win_rate, lead)| Standing { win_rate, lead });
            before.loss_to(after) >= 0.15
        };
        assert!(counts((0.5, 0.0), (0.45, -8.0)) && counts((0.7, 1.0), (0.5, 1.0)));
        assert!(!counts((0.5, 0.0), (0.45, -2.0)) && !counts((0.5, 0.0), (0.55, -8.0)));
        assert!(!counts((0.02, -2.0), (0.01, -30.0)) && !counts((0.99, 30.0), (0.98, 2.0)));
    }
}
