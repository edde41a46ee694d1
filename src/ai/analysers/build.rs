//! Building towards an enclosure.

use super::report_gates;
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Build;

const THREATENS: usize = 0;
const TIGHTENS: usize = 1;
const SURROUNDS: usize = 2;
const ENCIRCLES: usize = 3;
const FEATURES: &[Feature] = &[
    Feature::new("threatens", "threatens to capture {n} dot{s}"),
    Feature::new("tightens", "leaves {n} dot{s} two moves from capture"),
    Feature::new("surrounds", "leaves {n} dot{s} three moves from capture"),
    Feature::new("encircles", "works on a wide ring round {n} dot{s}"),
];

impl Analyser for Build {
    describe!("build", "building towards an enclosure", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        report_gates(position.attack(), [THREATENS, TIGHTENS, SURROUNDS, ENCIRCLES], facts);
    }
}
