//! The race along the edge.

use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Race;

const RUNS: usize = 0;
const HEADS_OFF: usize = 1;
const FIRST_LINE: usize = 2;
const SECOND_LINE: usize = 3;
const FEATURES: &[Feature] = &[
    Feature::named("runs"),
    Feature::named("heads-off"),
    Feature::named("first-line"),
    Feature::named("second-line"),
];

impl Analyser for Race {
    describe!("race", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        for point in position.points() {
            let depth = position.board().size().depth(point);
            if depth > 1 {
                continue;
            }
            facts.report(point, if depth == 0 { FIRST_LINE } else { SECOND_LINE }, 1);
            for (front, feature) in [(position.defence(), RUNS), (position.attack(), HEADS_OFF)] {
                let is_chased = |group: &&_| front.ring_of(group).is_some_and(|ring| ring.gates().len() <= 3);
                if let Some(group) =
                    front.groups_beside(point).filter(is_chased).max_by_key(|group| group.dots)
                {
                    facts.report_on_group(point, feature, group.dots, group.anchor);
                }
            }
        }
    }
}
