//! How a position stands.

use crate::board::Player;

/// How a position stands for one player, as a rule the one to move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Verdict {
    /// The chance to win less the chance to lose.
    pub win: f32,
    /// The margin expected at the end, before any charge for grounding.
    pub lead: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// Like `win`, but fading by [`Verdict::HASTE_DISCOUNT`] with each move until the end. It lets the search
    /// finish a won game, while `win` stays a true chance.
    pub haste: f32,
}

impl Verdict {
    pub const EVEN: Self = Self { win: 0.0, lead: 0.0, draw: 0.0, haste: 0.0 };
    pub const HASTE_DISCOUNT: f32 = 0.99;

    /// The verdict of a game that ends with `margin`, in which the player leads by `lead` on the field.
    pub fn exact(margin: f32, lead: f32) -> Self {
        let win = if margin == 0.0 { 0.0 } else { margin.signum() };
        Self { win, lead, draw: 1.0 - win.abs(), haste: win }
    }

    /// Turns the first player's verdict into that of `player`, or back.
    pub fn seen_by(self, player: Player) -> Self {
        if player == Player::P1 {
            self
        } else {
            Self { win: -self.win, lead: -self.lead, draw: self.draw, haste: -self.haste }
        }
    }

    /// The same verdict, seen from one move before.
    pub fn a_move_earlier(self) -> Self {
        Self { haste: Self::HASTE_DISCOUNT * self.haste, ..self }
    }

    /// This verdict plus `factor` times `other`.
    pub fn plus(self, factor: f32, other: Self) -> Self {
        Self {
            win: self.win + factor * other.win,
            lead: self.lead + factor * other.lead,
            draw: self.draw + factor * other.draw,
            haste: self.haste + factor * other.haste,
        }
    }

    /// This verdict, moved the given `share` of the way to `other`.
    pub fn towards(self, share: f32, other: Self) -> Self {
        self.plus(share, other.plus(-1.0, self))
    }

    /// From 0 to 1, with a draw as half.
    pub fn win_rate(self) -> f32 {
        ((self.win + 1.0) / 2.0).clamp(0.0, 1.0)
    }
}
