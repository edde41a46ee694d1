//! Dots that the first player is given before the game.

use super::Game;
use crate::board::{Board, IllegalMove, Placed, Player, Point};
use crate::error::coded_errors;

coded_errors! {
    /// Why a handicap cannot be given.
    #[non_exhaustive]
    pub enum BadHandicap {
        Count { most: usize } = "handicap-count": "this handicap is 2 to {most} dots",
        SmallField { least: usize } = "handicap-field": "a fixed handicap needs {least} points a side",
        Players = "handicap-players": "a handicap is for a game of two",
        Begun = "handicap-too-late": "a handicap is given once, before the first move",
        Misplaced { cause: IllegalMove } = "handicap-misplaced": "{cause}",
    }
}

const MOST_FIXED: usize = 9;
const LEAST_SIDE: usize = 7;

/// The low, the middle and the high line. Up to 25 they are those that GTP prescribes, and its controllers check.
fn lines(side: usize) -> [usize; 3] {
    let low = match side {
        ..13 => 3,
        13..=25 => 4,
        _ => side / 4,
    };
    [low, side.div_ceil(2), side + 1 - low]
}

/// Where a dot of `P1` neither captures nor is captured. The board is left as it was.
pub(crate) fn quiet_points(board: &mut Board) -> Vec<Point> {
    let mut points: Vec<_> = board.legal_points(Player::P1).collect();
    points.retain(|&point| {
        let placed = board.place(Player::P1, point);
        board.undo();
        placed == Placed::Quiet
    });
    points
}

impl Game {
    /// The points of a fixed handicap of 2 to 9 dots, as in Go. Where one is taken or would capture,
    /// the nearest other point stands in.
    pub fn fixed_handicap(&self, count: usize) -> Result<Vec<Point>, BadHandicap> {
        let size = self.size();
        if !(2..=MOST_FIXED).contains(&count) {
            return Err(BadHandicap::Count { most: MOST_FIXED });
        } else if size.width().min(size.height()) < LEAST_SIDE {
            return Err(BadHandicap::SmallField { least: LEAST_SIDE });
        }
        let has_centre = count > 4 && count % 2 == 1;
        let rim = [(0, 0), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1), (1, 0), (1, 2)];
        let places =
            rim.into_iter().take(count - usize::from(has_centre)).chain(has_centre.then_some((1, 1)));
        let (mut board, mut points) = (self.board.clone(), Vec::new());
        for (column, row) in places {
            let (x, y) = (lines(size.width())[column], lines(size.height())[row]);
            let distance = |point: &Point| point.x().abs_diff(x).pow(2) + point.y().abs_diff(y).pow(2);
            let nearest = quiet_points(&mut board).into_iter().min_by_key(distance);
            let point = nearest.ok_or(BadHandicap::Count { most: points.len() })?;
            board.place(Player::P1, point);
            points.push(point);
        }
        Ok(points)
    }

    /// Adds two or more dots of `P1` to the setup, after which `P2` is to move. On an error nothing changes.
    pub fn add_handicap(&mut self, points: &[Point]) -> Result<(), BadHandicap> {
        self.check_handicap(points.len())?;
        let dots: Vec<_> =
            self.setup.iter().copied().chain(points.iter().map(|&point| (Player::P1, point))).collect();
        self.set_position(&dots).map_err(|cause| BadHandicap::Misplaced { cause })
    }

    /// Adds the fixed handicap of `count` dots, or none for 0.
    pub fn give_handicap(&mut self, count: usize) -> Result<(), BadHandicap> {
        if count == 0 { Ok(()) } else { self.add_handicap(&self.fixed_handicap(count)?) }
    }

    /// Says why a handicap of so many dots cannot be given, wherever they are put.
    pub(crate) fn check_handicap(&self, count: usize) -> Result<(), BadHandicap> {
        let dots_of = |player| self.setup.iter().filter(|dot| dot.0 == player).count();
        let most = self.board.free_count().saturating_sub(1);
        if self.rules().players != 2 {
            Err(BadHandicap::Players)
        } else if !self.moves.is_empty() || dots_of(Player::P1) != dots_of(Player::P2) {
            Err(BadHandicap::Begun)
        } else if !(2..=most).contains(&count) {
            Err(BadHandicap::Count { most })
        } else {
            Ok(())
        }
    }
}
