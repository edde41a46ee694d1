//! Blocking the opponent's enclosure.

use super::report_gates;
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Block;

const FORESTALLS: usize = 0;
const LOOSENS: usize = 1;
const OPENS: usize = 2;
const BREAKS_OUT: usize = 3;
const FEATURES: &[Feature] = &[
    Feature::named("forestalls"),
    Feature::named("loosens"),
    Feature::named("opens"),
    Feature::named("breaks-out"),
];

impl Analyser for Block {
    describe!("block", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for front in position.defences() {
            report_gates(front, [FORESTALLS, LOOSENS, OPENS, BREAKS_OUT], facts);
        }
    }
}
