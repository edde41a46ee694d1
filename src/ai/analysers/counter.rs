//! Capturing the dots that enclose.

use crate::ai::survey::Capture;
use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::PointSet;

pub struct Counter;

const FREES: usize = 0;
const FEATURES: &[Feature] = &[Feature::new("frees", "saves {n} dot{s} by capturing their attackers")];

impl Analyser for Counter {
    describe!("counter", "capturing the dots that enclose", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let (board, player) = (position.board(), position.player());
        for capture in &position.attack().captures {
            let Some(prey) = board.prey(player, capture.point) else { continue };
            for front in position.defences() {
                let wall = *board.held_by(front.attacker) - prey;
                let is_void = |threat: &&Capture| {
                    !board.enclosed_by(&(wall | PointSet::of(threat.point))).contains(threat.anchor)
                };
                if let Some(threat) = front.captures.iter().filter(is_void).max_by_key(|threat| threat.dots) {
                    facts.report_on_group(capture.point, FREES, threat.dots, threat.anchor);
                }
            }
        }
    }
}
