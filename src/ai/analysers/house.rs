//! Closing a house, where empty points count.

use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::PointSet;

pub struct House;

/// The steps that it may take for all players together. Houses beyond them go unreported.
pub(in crate::ai) const STEPS: usize = 160_000;

const MAKES: usize = 0;
const SPOILS: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("makes"), Feature::named("spoils")];

impl Analyser for House {
    describe!("house", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        if position.board().rules().scoring.counts_land() {
            report_houses(position, facts);
        }
    }
}

/// Returns the steps taken.
pub(in crate::ai) fn report_houses(position: &Position, facts: &mut Facts) -> usize {
    let (board, mut budget) = (position.board(), position.survey.budget);
    for player in board.rules().seats() {
        budget.allow(STEPS / board.rules().players);
        let feature = if player == position.player() { MAKES } else { SPOILS };
        let (held, houses) = (*board.held_by(player), board.houses_of(player));
        for point in position.points().filter(|&point| board.may_close(player, point)) {
            if budget.is_spent() {
                break;
            }
            let land = (budget.enclosed_by(board, &(held | PointSet::of(point))) & *board.free()) - houses;
            facts.report(point, feature, land.len() as u16);
        }
    }
    budget.spent() - position.survey.budget.spent()
}
