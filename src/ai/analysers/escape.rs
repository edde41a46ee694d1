//! Escaping capture.

use crate::ai::survey::Ring;
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Escape;

const SAVES: usize = 0;
const HOPELESS: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("saves"), Feature::named("hopeless")];

impl Analyser for Escape {
    describe!("escape", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for front in position.defences() {
            for capture in &front.captures {
                let is_lost = |ring: &&_| Ring::gates(ring) == [capture.point] && ring.hopeless;
                match front.rings.iter().find(is_lost) {
                    Some(ring) => facts.report_on_group(capture.point, HOPELESS, ring.dots, ring.anchor),
                    None => facts.report_on_group(capture.point, SAVES, capture.dots, capture.anchor),
                }
            }
        }
    }
}
