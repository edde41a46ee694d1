//! The net's speed on each instruction set, beside the most that the core can do with it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::{middle_games, rate, sizes};
use crate::ai::vision::{Inputs, Isa, Model, Net, Workspace};
use crate::ai::{Arbiter, Blackboard, Turn};
use crate::game::Game;

const TURN: Duration = Duration::from_millis(3);

pub(crate) fn vision(time: Duration) -> Vec<String> {
    let (model, mut workspace) = (Model::built_in(), Workspace::default());
    let mut lines = Vec::new();
    for size in sizes() {
        let positions: Vec<Inputs> = middle_games(size).iter().map(inputs_of).collect();
        let points = positions.iter().map(|inputs| inputs.points.len()).sum::<usize>() / positions.len();
        for isa in Isa::available().into_iter().rev() {
            let net = Net::new(&model, isa);
            let mut evaluate =
                || positions.iter().map(|inputs| black_box(workspace.evaluate(&net, inputs))).count();
            // The best of many short turns each: whatever else the machine does can only slow one down.
            let (start, mut speed, mut peak) = (Instant::now(), 0.0, None);
            while speed == 0.0 || start.elapsed() < time * 2 {
                speed = rate(TURN, &mut evaluate).max(speed);
                peak = isa.spin().map(|_| rate(TURN, || isa.spin().unwrap_or(1)).max(peak.unwrap_or(0.0)));
            }
            let work = speed * (points * net.work_per_point()) as f64;
            let share = peak.map_or(String::new(), |peak| format!(", {:.0}% of peak", 100.0 * work / peak));
            let name = isa.name();
            lines.push(format!("{size} vision, {name}: {speed:.0} evaluations/s of {points} points, {:.0} G multiply-adds/s{share}", work / 1e9));
        }
    }
    lines
}

fn inputs_of(game: &Game) -> Inputs {
    let (mut blackboard, mut inputs) = (Blackboard::default(), Inputs::default());
    let turn = Turn::of(game, game.to_move());
    blackboard.gather(&Arbiter::built_in(), &mut game.board().clone(), turn);
    inputs.compose(game.board(), turn, &blackboard.survey, blackboard.facts());
    inputs
}
