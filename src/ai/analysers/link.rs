//! Weak links: single points between two chains or groups.

use super::{SIDE_BITS, count};
use crate::ai::survey::Front;
use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::{Arcs, Point};

pub struct Link;

const JOINS_CHAINS: usize = 0;
const PARTS_CHAINS: usize = 1;
const JOINS_GROUPS: usize = 2;
const PARTS_GROUPS: usize = 3;
const FEATURES: &[Feature] = &[
    Feature::named("joins-chains"),
    Feature::named("parts-chains"),
    Feature::named("joins-groups"),
    Feature::named("parts-groups"),
];

impl Analyser for Link {
    describe!("link", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let board = position.board();
        for spot in position.spots() {
            for (window, feature) in [(spot.own, JOINS_CHAINS), (spot.theirs, PARTS_CHAINS)] {
                let arcs = Arcs::of(window);
                if arcs.len() >= 2 {
                    let mut chains = arcs.dots(spot.point).map(|dot| board.chain(dot));
                    let first = chains.next();
                    facts.report(spot.point, feature, chains.any(|chain| Some(chain) != first).into());
                }
            }
            for (window, front, feature) in
                [(spot.own, position.defence(), JOINS_GROUPS), (spot.theirs, position.attack(), PARTS_GROUPS)]
            {
                if count(window & SIDE_BITS) >= 2 {
                    report_junction(front, spot.point, feature, facts);
                }
            }
        }
    }
}

fn report_junction(front: &Front, point: Point, feature: usize, facts: &mut Facts) {
    let sides = front.groups_beside(point).count() + usize::from(front.touches_ground(point));
    if let Some(least) = front.groups_beside(point).min_by_key(|group| group.dots).filter(|_| sides >= 2) {
        facts.report_on_group(point, feature, least.dots, least.anchor);
    }
}
