//! The game of a session. Every change is made whole or not at all.

use super::refusal::Refusal;
use crate::board::{IllegalMove, Player, Rules};
use crate::game::{Game, Move};

#[derive(Clone)]
pub struct History {
    game: Game,
}

impl History {
    pub fn new(game: Game) -> Self {
        Self { game }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn play(&mut self, player: Player, action: Move) -> Result<(), IllegalMove> {
        self.game.play(player, action)
    }

    pub fn undo(&mut self) {
        self.game.undo();
    }

    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Refusal> {
        let mut game = Game::new(self.game.size(), rules)?;
        game.set_position(self.game.setup()).map_err(Refusal::because)?;
        for &(player, action) in self.game.moves() {
            game.play(player, action).map_err(Refusal::because)?;
        }
        self.game = game;
        Ok(())
    }
}
