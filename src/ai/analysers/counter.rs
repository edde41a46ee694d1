//! Capturing the dots that enclose.

use crate::ai::survey::{Budget, Front, SET_STEPS};
use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::PointSet;

pub struct Counter;

/// The steps that it may take. Rescues beyond them go unreported.
pub(in crate::ai) const STEPS: usize = 60_000;

const FREES: usize = 0;
const FEATURES: &[Feature] = &[Feature::named("frees")];

impl Analyser for Counter {
    describe!("counter", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        report_rescues(position, facts);
    }
}

/// Returns the steps taken.
pub(in crate::ai) fn report_rescues(position: &Position, facts: &mut Facts) -> usize {
    let mut budget = position.survey.budget;
    budget.allow(STEPS);
    for front in position.defences() {
        if !front.captures.is_empty() && !position.attack().captures.is_empty() {
            report_rescues_from(front, position, &mut budget, facts);
        }
    }
    budget.spent() - position.survey.budget.spent()
}

fn report_rescues_from(front: &Front, position: &Position, budget: &mut Budget, facts: &mut Facts) {
    let (board, mut walls) = (position.board(), Vec::new());
    for threat in &front.captures {
        if budget.is_spent() {
            return;
        }
        walls.extend(budget.prey(board, front.attacker, threat.point).map(|prey| (threat, prey.grown())));
    }
    // The largest threat that a capture voids is the one reported; of equals, the last.
    walls.sort_by_cached_key(|(threat, _)| threat.dots);
    for capture in &position.attack().captures {
        if budget.is_spent() {
            return;
        }
        let Some(prey) = budget.prey(board, position.player(), capture.point) else { continue };
        let rest = *board.held_by(front.attacker) - prey;
        budget.spend(walls.len() * SET_STEPS);
        let mut breached =
            walls.iter().rev().filter(|(_, wall)| !(*wall & prey).is_empty()).map(|wall| wall.0);
        let void = breached.find(|threat| {
            !budget.is_spent()
                && !budget.enclosed_by(board, &(rest | PointSet::of(threat.point))).contains(threat.anchor)
        });
        if let Some(threat) = void {
            facts.report_on_group(capture.point, FREES, threat.dots, threat.anchor);
        }
    }
}
