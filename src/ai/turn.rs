//! What the board does not tell about a position.

use crate::board::{Player, Point};
use crate::game::{Game, Move};

/// Whose turn it is, and what came before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub player: Player,
    pub last_dot: Option<Point>,
    /// This is the position on the field, and not one that is foreseen.
    pub is_root: bool,
    /// For each seat, whether its player is in the game, and whether they have passed since the last dot.
    is_playing: [bool; Player::ALL.len()],
    has_passed: [bool; Player::ALL.len()],
}

impl Turn {
    pub fn of(game: &Game, player: Player) -> Self {
        let since_dot = || game.moves().iter().rev().take_while(|turn| turn.1.point().is_none());
        Self {
            player,
            last_dot: game.moves().last().and_then(|turn| turn.1.point()),
            is_root: true,
            is_playing: Player::ALL.map(|seat| game.players().any(|player| player == seat)),
            has_passed: Player::ALL.map(|seat| since_dot().any(|&turn| turn == (seat, Move::Pass))),
        }
    }

    /// A foreseen turn in a game of two, after the opponent's dot or pass.
    pub fn of_two(player: Player, last_dot: Option<Point>, follows_pass: bool) -> Self {
        let has_passed = Player::ALL.map(|seat| follows_pass && seat == player.opponent());
        Self { player, last_dot, is_root: false, is_playing: [true, true, false, false], has_passed }
    }

    /// The players who have not resigned, in turn order.
    pub fn players(self) -> impl Iterator<Item = Player> + Clone {
        Player::ALL.into_iter().filter(move |seat| self.is_playing[seat.index()])
    }

    /// Whether a pass would end the game.
    pub fn others_passed(self) -> bool {
        self.players().all(|other| other == self.player || self.has_passed[other.index()])
    }

    /// The turn after a dot or a pass, which is the same player's if they have earned another.
    pub fn after(self, action: Move, moves_again: bool) -> Self {
        let next = self.players().find(|&next| next > self.player).or(self.players().next());
        let passed =
            |seat: Player| action == Move::Pass && (seat == self.player || self.has_passed[seat.index()]);
        Self {
            player: next.filter(|_| !moves_again).unwrap_or(self.player),
            last_dot: action.point(),
            is_root: false,
            has_passed: Player::ALL.map(passed),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Size};

    #[test]
    fn foreseen_turns_go_round_as_those_of_the_game_do() {
        let mut game = Game::new(Size::default(), Rules { players: 4, ..Rules::default() }).unwrap();
        game.play(Player::P3, Move::Resign).unwrap();
        let mut turn = Turn::of(&game, game.to_move());
        for action in [Move::Pass, Move::Pass, Move::Dot(Point::at(1, 1)), Move::Pass, Move::Pass] {
            game.play(turn.player, action).unwrap();
            turn = turn.after(action, false);
            let mut passed = game.clone();
            passed.play(turn.player, Move::Pass).unwrap();
            assert_eq!((turn.player, turn.others_passed()), (game.to_move(), passed.is_over()));
        }
        assert!(turn.others_passed() && Turn::of(&game, turn.player).others_passed());
    }
}
