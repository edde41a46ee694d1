//! Building towards an enclosure.

use super::report_gates;
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Build;

const THREATENS: usize = 0;
const TIGHTENS: usize = 1;
const SURROUNDS: usize = 2;
const ENCIRCLES: usize = 3;
const FEATURES: &[Feature] = &[
    Feature::named("threatens"),
    Feature::named("tightens"),
    Feature::named("surrounds"),
    Feature::named("encircles"),
];

impl Analyser for Build {
    describe!("build", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        report_gates(position.attack(), [THREATENS, TIGHTENS, SURROUNDS, ENCIRCLES], facts);
    }
}
