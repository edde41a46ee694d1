//! Scoring a Polish territory game that has not been played out.

use super::{Chain, Game};
use crate::board::{IllegalMove, Player, PointSet};

impl Game {
    /// The first player's margin, without komi, when each side keeps what its `chains` enclose.
    ///
    /// An enemy dot counts 1. A playable point counts a half: nobody may pass, so it is a safe move in hand.
    pub(super) fn count_territory(&self, chains: &[Chain]) -> Result<f32, IllegalMove> {
        let board = &self.board;
        let mut claimed = [PointSet::EMPTY; Player::ALL.len()];
        for chain in chains {
            let (owner, inside) = board.inside_chain(chain)?;
            claimed[owner.index()] |= inside;
        }
        let half_points = |player: Player| {
            let (own, other) = (claimed[player.index()], claimed[player.opponent().index()]);
            let prisoners = ((*board.held_by(player) - other) | own) & *board.dots_of(player.opponent());
            2 * prisoners.len() as i32 + (own & *board.free()).len() as i32
        };
        let mut margin = half_points(Player::P1) - half_points(Player::P2);
        if margin % 2 != 0 {
            // The half goes against whoever is to move once the neutral points are filled in turn.
            let neutral = (*board.free() - claimed[0] - claimed[1]).len();
            margin += if (self.to_move() == Player::P1) == neutral.is_multiple_of(2) { -1 } else { 1 };
        }
        Ok(margin as f32 / 2.0)
    }
}
