//! The large captures of a game, and since when each was coming.
//!
//! A large group is lost by degrees, long before it is enclosed, so often no one move is to blame for it.

use crate::board::{Board, Player, Point, PointSet};

/// A smaller capture is told, if it mattered, as a turning point.
const LEAST_DOTS: usize = 6;

/// The dots of one player that one move captured.
#[derive(Debug, PartialEq)]
pub(super) struct Haul {
    /// The move's number, from 1.
    pub number: usize,
    pub dots: usize,
    /// After this many moves, and from then on, the engine expected most of them to be lost.
    pub foreseen_after: Option<usize>,
}

/// The live dots of one position.
pub(super) struct Census {
    live: [PointSet; Player::ALL.len()],
    /// Those that the engine expects to be captured.
    doomed: PointSet,
}

impl Census {
    pub fn new(board: &Board, doomed: PointSet) -> Self {
        Self { live: Player::ALL.map(|player| *board.dots_of(player) & *board.held_by(player)), doomed }
    }
}

/// The dots that will change hands by `ownership`, which is seen by `viewer`.
pub(super) fn doomed(board: &Board, viewer: Player, ownership: &[f32]) -> PointSet {
    let is_doomed = |&(point, &owner): &(Point, &f32)| {
        board.dot(point).is_some_and(|dot| if dot == viewer { owner < 0.0 } else { owner > 0.0 })
    };
    board.size().points().zip(ownership).filter(is_doomed).map(|(point, _)| point).collect()
}

/// The most dots that `victim` lost at once, given a census before each move and at the end.
pub(super) fn largest(censuses: &[Census], victim: Player) -> Option<Haul> {
    let live = |moves: usize| censuses[moves].live[victim.index()];
    let losses = (1..censuses.len()).map(|number| (number, live(number - 1) - live(number)));
    let (number, lost) =
        losses.max_by_key(|(_, lost)| lost.len()).filter(|most| most.1.len() >= LEAST_DOTS)?;
    let is_foreseen = |&moves: &usize| {
        let placed = lost & live(moves);
        2 * (placed & censuses[moves].doomed).len() > placed.len()
    };
    let foreseen_after = (0..number).rev().take_while(is_foreseen).last();
    Some(Haul { number, dots: lost.len(), foreseen_after })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first player has `live` dots in a row, and the engine expects the first `doomed` to be lost.
    fn censuses(counts: &[(usize, usize)]) -> Vec<Census> {
        let row = |length: usize| (1..=length).map(|x| Point::at(x, 2)).collect::<PointSet>();
        let census = |&(live, doomed)| Census { live: [live, 0, 0, 0].map(row), doomed: row(doomed) };
        counts.iter().map(census).collect()
    }

    #[test]
    fn a_capture_is_foreseen_from_when_the_engine_no_longer_changed_its_mind() {
        let found = |counts| largest(&censuses(counts), Player::P1);
        let haul = |number, foreseen_after| Some(Haul { number, dots: 8, foreseen_after });
        assert_eq!(found(&[(0, 0), (4, 4), (6, 3), (7, 4), (8, 8), (0, 0)]), haul(5, Some(3)));
        assert_eq!(found(&[(8, 8), (8, 0), (0, 0)]), haul(2, None));
        assert_eq!(found(&[(5, 5), (0, 0)]), None);
    }
}
