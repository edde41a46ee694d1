//! Closing a house, where empty points count.

use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::{PointSet, Scoring};

pub struct House;

const MAKES: usize = 0;
const SPOILS: usize = 1;
const FEATURES: &[Feature] = &[
    Feature::new("makes", "closes a house of {n} point{s}"),
    Feature::new("spoils", "spoils an enemy house of {n} point{s}"),
];

impl Analyser for House {
    describe!("house", "closing a house, where empty points count", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let board = position.board();
        if board.rules().scoring != Scoring::Territory {
            return;
        }
        for player in board.rules().seats() {
            let feature = if player == position.player() { MAKES } else { SPOILS };
            let (held, houses) = (*board.held_by(player), board.houses_of(player));
            for point in position.points().filter(|&point| board.may_close(player, point)) {
                let land = (board.enclosed_by(&(held | PointSet::of(point))) & *board.free()) - houses;
                facts.report(point, feature, land.len() as u16);
            }
        }
    }
}
