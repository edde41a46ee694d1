//! Useless and suicidal points.

use super::{SIDE_BITS, count};
use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::PointSet;

pub struct Waste;

const SUICIDE: usize = 0;
const OWN_HOUSE: usize = 1;
const EXPOSED: usize = 2;
const IDLE: usize = 3;
const REMOTE: usize = 4;
const FEATURES: &[Feature] = &[
    Feature::named("suicide"),
    Feature::named("own-house"),
    Feature::named("exposed"),
    Feature::named("idle"),
    Feature::named("remote"),
];

impl Analyser for Waste {
    describe!("waste", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let (board, player) = (position.board(), position.player());
        let houses = board.houses_of(player);
        let loose = board
            .rules()
            .seats()
            .fold(PointSet::EMPTY, |all, p| all | (*board.held_by(p) - board.grounded_by(p)));
        let near_loose = loose.grown_diagonally();
        for spot in position.spots() {
            let point = spot.point;
            let is_exposed = count(spot.theirs & SIDE_BITS) == 3
                && spot.own & SIDE_BITS == 0
                && board.inner().contains(point);
            facts.report(point, OWN_HOUSE, houses.contains(point).into());
            facts.report(point, EXPOSED, is_exposed.into());
            facts.report(point, IDLE, (spot.own | spot.theirs != 0 && !near_loose.contains(point)).into());
        }
        if position.is_root() {
            for point in (*board.free() - position.points().collect()).iter() {
                let feature = if position.survey.suicides.contains(point) {
                    SUICIDE
                } else if houses.contains(point) {
                    OWN_HOUSE
                } else {
                    REMOTE
                };
                facts.report(point, feature, 1);
            }
        }
    }
}
