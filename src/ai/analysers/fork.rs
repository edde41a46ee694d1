//! Two threats with one move.

use crate::ai::survey::Front;
use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Fork;

const FORKS: usize = 0;
const AVERTS: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("forks"), Feature::named("averts")];

impl Analyser for Fork {
    describe!("fork", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        report_forks(position.attack(), FORKS, facts);
        for front in position.defences() {
            report_forks(front, AVERTS, facts);
        }
    }
}

/// Two rings that each need two dots, and have just one of them in common.
fn report_forks(front: &Front, feature: usize, facts: &mut Facts) {
    let narrow = front.rings.iter().filter(|ring| ring.gates().len() == 2);
    for (index, a) in narrow.clone().enumerate() {
        for b in narrow.clone().take(index).filter(|b| b.gates() != a.gates()) {
            if let Some(&gate) = a.gates().iter().find(|gate| b.gates().contains(gate)) {
                let lesser = if a.dots <= b.dots { a } else { b };
                facts.report_on_group(gate, feature, lesser.dots, lesser.anchor);
            }
        }
    }
}
