//! Capturing at once.

use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Capture;

const TAKES: usize = 0;
const CAN_WAIT: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("takes"), Feature::named("can-wait")];

impl Analyser for Capture {
    describe!("capture", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let attack = position.attack();
        for capture in &attack.captures {
            facts.report_on_group(capture.point, TAKES, capture.dots, capture.anchor);
        }
        for ring in attack.rings.iter().filter(|ring| ring.hopeless) {
            facts.report_on_group(ring.gates()[0], CAN_WAIT, ring.dots, ring.anchor);
        }
    }
}
