//! Influence over open ground.

use super::count;
use crate::ai::survey::most_open_point;
use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::PointSet;

pub struct Influence;

const EXTENDS: usize = 0;
const APPROACHES: usize = 1;
const CLAIMS: usize = 2;
const CENTRE: usize = 3;
const FEATURES: &[Feature] = &[
    Feature::new("extends", "extends from own dots into open ground"),
    Feature::new("approaches", "approaches enemy dots from open ground"),
    Feature::new("claims", "claims {n} point{s} of open ground"),
    Feature::new("centre", "takes the middle of the open ground"),
];

impl Analyser for Influence {
    describe!("influence", "influence over open ground", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let board = position.board();
        let reach = |held: &PointSet| held.grown_diagonally().grown();
        let (own, theirs) = (reach(board.held_by(position.player())), reach(&position.survey.theirs));
        let open = *board.free() - own - theirs;
        for spot in position.spots().iter().filter(|spot| spot.own | spot.theirs == 0) {
            facts.report(spot.point, EXTENDS, own.contains(spot.point).into());
            facts.report(spot.point, APPROACHES, theirs.contains(spot.point).into());
            facts.report(spot.point, CLAIMS, count(open.window(spot.point)));
        }
        if position.attack().groups.is_empty()
            && position.defence().groups.is_empty()
            && let Some(point) = most_open_point(board)
        {
            facts.report(point, CENTRE, open.contains(point).into());
        }
    }
}
