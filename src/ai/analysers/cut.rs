//! Cutting the opponent's diagonal link.

use super::links_across;
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Cut;

const CUTS: usize = 0;
const PEEPS: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("cuts"), Feature::named("peeps")];

impl Analyser for Cut {
    describe!("cut", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for spot in position.spots() {
            facts.report(spot.point, CUTS, links_across(spot.theirs, spot.own));
            facts.report(spot.point, PEEPS, links_across(spot.theirs, !(spot.own | spot.theirs)));
        }
    }
}
