//! Joining groups to the edge, and keeping the opponent's from it.

use crate::ai::{Analyser, Facts, Feature, Position};

pub struct Grounding;

const GROUNDS: usize = 0;
const NEARS: usize = 1;
const DENIES: usize = 2;
const HINDERS: usize = 3;
const FEATURES: &[Feature] = &[
    Feature::named("grounds"),
    Feature::named("nears"),
    Feature::named("denies"),
    Feature::named("hinders"),
];

impl Analyser for Grounding {
    describe!("grounding", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let board = position.board();
        let (own, theirs) = (board.held_by(position.player()), &position.survey.theirs);
        for (front, held, arrives, advances) in
            [(position.defence(), own, GROUNDS, NEARS), (position.attack(), theirs, DENIES, HINDERS)]
        {
            let beside = held.grown();
            for point in position.points().filter(|&point| beside.contains(point)) {
                // A group's distance is that of the nearest free point at its side.
                for group in
                    front.groups_beside(point).filter(|group| group.distance == front.distance[point])
                {
                    // With three players, the way that no ring can cut may lead over a third player's dots.
                    let is_own_ground = || {
                        board.rules().players == 2
                            || board.holder(group.anchor).is_some_and(|owner| {
                                !board.inner().contains(point)
                                    || board.grounded_by(owner).grown().contains(point)
                            })
                    };
                    let feature = if group.distance == 1 && is_own_ground() { arrives } else { advances };
                    facts.report_on_group(point, feature, group.dots, group.anchor);
                }
            }
        }
    }
}
