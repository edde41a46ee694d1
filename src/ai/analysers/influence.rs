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
    Feature::named("extends"),
    Feature::named("approaches"),
    Feature::named("claims"),
    Feature::named("centre"),
];

impl Analyser for Influence {
    describe!("influence", FEATURES);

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
