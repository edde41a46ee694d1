//! Blocking the opponent's enclosure.

use super::report_gates;
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Block;

const FORESTALLS: usize = 0;
const LOOSENS: usize = 1;
const OPENS: usize = 2;
const BREAKS_OUT: usize = 3;
const FEATURES: &[Feature] = &[
    Feature::new("forestalls", "forestalls a threat to {n} dot{s}"),
    Feature::new("loosens", "breaks a ring three moves from closing on {n} dot{s}"),
    Feature::new("opens", "breaks a ring four moves from closing on {n} dot{s}"),
    Feature::new("breaks-out", "breaks a wide ring round {n} dot{s}"),
];

impl Analyser for Block {
    describe!("block", "blocking the opponent's enclosure", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for front in position.defences() {
            report_gates(front, [FORESTALLS, LOOSENS, OPENS, BREAKS_OUT], facts);
        }
    }
}
