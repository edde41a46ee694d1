//! Guarding a diagonal link against a cut.

use super::links_across;
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Guard;

const GUARDS: usize = 0;
const FILLS: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("guards"), Feature::named("fills")];

impl Analyser for Guard {
    describe!("guard", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for spot in position.spots() {
            facts.report(spot.point, GUARDS, links_across(spot.own, spot.theirs));
            facts.report(spot.point, FILLS, links_across(spot.own, !(spot.own | spot.theirs)));
        }
    }
}
