//! Capturing the dots that enclose.

use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::PointSet;

pub struct Counter;

const FREES: usize = 0;
const FEATURES: &[Feature] = &[Feature::new("frees", "saves {n} dot{s} by capturing their attackers")];

impl Analyser for Counter {
    describe!("counter", "capturing the dots that enclose", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let (board, player) = (position.board(), position.player());
        if position.attack().captures.is_empty() {
            return;
        }
        for front in position.defences() {
            let walls = front
                .captures
                .iter()
                .filter_map(|threat| Some((threat, board.prey(front.attacker, threat.point)?.grown())));
            let walls: Vec<_> = walls.collect();
            for capture in position.attack().captures.iter().filter(|_| !walls.is_empty()) {
                let Some(prey) = board.prey(player, capture.point) else { continue };
                let rest = *board.held_by(front.attacker) - prey;
                let breached = walls.iter().filter(|(_, wall)| !(*wall & prey).is_empty()).map(|wall| wall.0);
                let void = breached.filter(|threat| {
                    !board.enclosed_by(&(rest | PointSet::of(threat.point))).contains(threat.anchor)
                });
                if let Some(threat) = void.max_by_key(|threat| threat.dots) {
                    facts.report_on_group(capture.point, FREES, threat.dots, threat.anchor);
                }
            }
        }
    }
}
