//! What the board does not tell about a position.

use crate::board::{Player, Point};
use crate::game::Game;

/// Whose turn it is, and what came before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub player: Player,
    pub last_dot: Option<Point>,
    /// A pass would end the game.
    pub others_passed: bool,
    /// This is the position on the field, and not one that is foreseen.
    pub is_root: bool,
}

impl Turn {
    pub fn of(game: &Game, player: Player) -> Self {
        let last_dot = game.moves().last().and_then(|turn| turn.1.point());
        Self { player, last_dot, others_passed: game.ends_by_pass(player), is_root: true }
    }
}
