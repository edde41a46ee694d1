//! Ladders, read to their end for both sides.

use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Ladder;

const CATCHES: usize = 0;
const SAVES: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("catches"), Feature::named("saves")];

impl Analyser for Ladder {
    describe!("ladder", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for ring in &position.attack().rings {
            if let Some(gate) = ring.ladder {
                facts.report_on_group(gate, CATCHES, ring.dots, ring.anchor);
            }
        }
        for ring in
            position.defences().iter().flat_map(|front| &front.rings).filter(|ring| ring.ladder.is_some())
        {
            for &gate in ring.gates() {
                facts.report_on_group(gate, SAVES, ring.dots, ring.anchor);
            }
        }
    }
}
