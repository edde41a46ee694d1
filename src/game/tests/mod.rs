//! The rules and the endings, drawn.

mod captures;
mod endings;
mod turns;

use super::{Game, Move};
use crate::board::Player::{P1, P2};
use crate::board::{Player, Point, Rules, Size};

/// A game in which some points have names.
///
/// In a diagram `X`, `O`, `A` and `V` are dots of the four players, and a digit names an empty point.
struct Diagram {
    game: Game,
    named: Vec<(char, Point)>,
}

impl Diagram {
    /// Runs `test` on each of the diagram's eight turnings and reflections.
    fn each(rules: Rules, picture: &str, test: impl Fn(&mut Self)) {
        let rows: Vec<Vec<char>> =
            picture.trim().lines().map(|row| row.replace(' ', "").chars().collect()).collect();
        for symmetry in 0..8 {
            let [flip_x, flip_y, transpose] = [1, 2, 4].map(|bit| symmetry & bit != 0);
            let order = |a, b| if transpose { (b, a) } else { (a, b) };
            let (width, height) = order(rows[0].len(), rows.len());
            let size = Size::new(width, height).unwrap();
            let symbol = |point: Point| {
                let x = if flip_x { width - point.x() } else { point.x() - 1 };
                let (column, row) = order(x, if flip_y { point.y() - 1 } else { height - point.y() });
                rows[row][column]
            };
            let dot = |point| Some((Player::ALL["XOAV".find(symbol(point))?], point));
            let dots: Vec<_> = size.points().filter_map(dot).collect();
            let mut game = Game::new(size, rules).unwrap();
            game.apply(super::Step::Setup(dots)).unwrap();
            test(&mut Self { game, named: size.points().map(|point| (symbol(point), point)).collect() });
        }
    }

    fn at(&self, name: char) -> Point {
        self.named.iter().find(|named| named.0 == name).unwrap().1
    }

    fn put(&mut self, player: Player, name: char) {
        self.game.play(player, Move::Dot(self.at(name))).unwrap();
    }

    fn captures(&self) -> Vec<usize> {
        self.game.rules().seats().map(|player| self.game.board().captures(player)).collect()
    }

    /// The result if `player` grounds, which is then taken back.
    fn grounded(&mut self, player: Player) -> String {
        self.game.play(player, Move::Ground).unwrap();
        let result = self.game.outcome().to_string();
        assert_eq!(self.game.undo(), Some((player, Move::Ground)));
        result
    }
}

fn sport() -> Rules {
    Rules::default()
}

fn for_players(players: usize) -> Rules {
    Rules { players, ..sport() }
}
