//! Straight cohesion: dots side by side.

use super::{SIDE_BITS, count};
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Straight;

const JOINS: usize = 0;
const PRESSES: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("joins"), Feature::named("presses")];

impl Analyser for Straight {
    describe!("straight", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for spot in position.spots() {
            facts.report(spot.point, JOINS, count(spot.own & SIDE_BITS));
            facts.report(spot.point, PRESSES, count(spot.theirs & SIDE_BITS));
        }
    }
}
