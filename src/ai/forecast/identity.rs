//! How the forecast recognises a position, or a part of one, that it has met before.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::Situation;
use crate::board::{Board, Player};

#[derive(Clone, Copy)]
pub(super) struct Identity {
    /// The same for a position, in whatever order its moves were made.
    pub position: u64,
    /// The same wherever the last move and its eight neighbours are the same.
    pub setting: u32,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

impl Identity {
    pub const NONE: Self = Self { position: 0, setting: 0 };

    pub fn of(board: &Board, Situation { turn, others_passed }: Situation) -> Self {
        let players = [Player::P1, Player::P2];
        let field =
            players.map(|player| (board.held_by(player), board.dots_of(player), board.houses_of(player)));
        let surroundings =
            turn.last_dot.map(|last| (last, players.map(|player| board.held_by(player).window(last))));
        Self {
            position: hash((turn.player, others_passed, field)),
            setting: hash((turn.player, surroundings)) as u32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram;
    use crate::{Move, Point};

    #[test]
    fn the_order_of_moves_counts_only_if_it_changes_who_captures() {
        let identity = |moves: [(Player, usize, usize); 2]| {
            let mut game = diagram::game(&["......", "..XO..", ".XOXO.", "......", "......"]);
            for (player, x, y) in moves {
                game.play(player, Move::Dot(Point::at(x, y))).unwrap();
            }
            Identity::of(game.board(), Situation::of(&game, Player::P1)).position
        };
        let [first, second] = [(Player::P1, 1, 1), (Player::P2, 6, 1)];
        assert_eq!(identity([first, second]), identity([second, first]));
        let [first, second] = [(Player::P1, 3, 2), (Player::P2, 4, 2)];
        assert_ne!(identity([first, second]), identity([second, first]));
    }
}
