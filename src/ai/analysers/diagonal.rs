//! Diagonal cohesion: dots corner to corner.

use super::{CORNER_BITS, count};
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Diagonal;

const LINKS: usize = 0;
const LEANS: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("links"), Feature::named("leans")];

impl Analyser for Diagonal {
    describe!("diagonal", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for spot in position.spots() {
            facts.report(spot.point, LINKS, count(spot.own & CORNER_BITS));
            facts.report(spot.point, LEANS, count(spot.theirs & CORNER_BITS));
        }
    }
}
