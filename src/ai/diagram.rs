//! Positions for tests, drawn with `X` for the first player and `O` for the second.

use crate::{Game, Player, Rules, Size};

pub(crate) fn game(rows: &[&str]) -> Game {
    game_under(Rules::default(), rows)
}

pub(crate) fn game_under(rules: Rules, rows: &[&str]) -> Game {
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let dot = |(mark, point)| Some((Player::ALL["XO".find::<char>(mark)?], point));
    let dots: Vec<_> = rows.concat().chars().zip(size.points()).filter_map(dot).collect();
    let mut game = Game::new(size, rules).unwrap();
    game.set_position(&dots).unwrap();
    game
}
