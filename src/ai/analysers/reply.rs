//! Answering the last move.

use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Reply;

const TOUCHES: usize = 0;
const NEARBY: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("touches"), Feature::named("nearby")];

impl Analyser for Reply {
    describe!("reply", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let Some(last) = position.last_dot() else { return };
        for point in position.points() {
            match point.distance(last) {
                1 => facts.report(point, TOUCHES, 1),
                2 => facts.report(point, NEARBY, 1),
                _ => {}
            }
        }
    }
}
