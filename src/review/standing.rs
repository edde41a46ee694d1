//! How a position stands for a player, and what it cost them to come to another.

use crate::board::Player;

/// The least [loss](Standing::loss_to) that is worth a player's attention.
pub(super) const LEAST_LOSS: f32 = 0.15;
/// The lead that counts as three quarters of a win.
const TELLING_LEAD: f32 = 10.0;
/// A chance to win that lies this near to 0 or 1 is settled.
const SETTLED: f32 = 0.05;

/// How a position stands for one player.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub win_rate: f32,
    pub lead: f32,
}

impl Standing {
    /// The lead on the scale of a chance to win.
    fn lead_share(self) -> f32 {
        0.5 + 0.5 * self.lead / (self.lead.abs() + TELLING_LEAD)
    }

    /// The drop in the chance to win or, while the game is open, in the lead: with much still to play for, even
    /// a large loss of dots moves the chance but little.
    pub fn loss_to(self, worse: Self) -> f32 {
        let chance = self.win_rate - worse.win_rate;
        let is_open = !self.is_hopeless() && worse.win_rate < 1.0 - SETTLED;
        if is_open && chance > 0.0 { chance.max(self.lead_share() - worse.lead_share()) } else { chance }
    }

    pub fn is_hopeless(self) -> bool {
        self.win_rate <= SETTLED
    }

    pub fn is_behind(self) -> bool {
        self.win_rate.min(self.lead_share()) < 0.35
    }

    /// Turns the first player's standing into that of `player`, in a game of two.
    pub fn seen_by(self, player: Player) -> Self {
        if player == Player::P1 { self } else { self.reversed() }
    }

    /// For the other of two players.
    pub fn reversed(self) -> Self {
        Self { win_rate: 1.0 - self.win_rate, lead: -self.lead }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_of_dots_counts_only_while_the_game_is_open() {
        let counts = |before: (f32, f32), after: (f32, f32)| {
            let [before, after] = [before, after].map(|(win_rate, lead)| Standing { win_rate, lead });
            before.loss_to(after) >= LEAST_LOSS
        };
        assert!(counts((0.5, 0.0), (0.45, -8.0)) && counts((0.7, 1.0), (0.5, 1.0)));
        assert!(!counts((0.5, 0.0), (0.45, -2.0)) && !counts((0.5, 0.0), (0.55, -8.0)));
        assert!(!counts((0.02, -2.0), (0.01, -30.0)) && !counts((0.99, 30.0), (0.98, 2.0)));
    }
}
