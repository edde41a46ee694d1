//! Where the time of a visit goes.

use std::time::{Duration, Instant};

use super::{middle_games, sizes};
use crate::ai::forecast::{Root, Search, Worker};
use crate::ai::vision::Net;
use crate::ai::{Arbiter, Blackboard, BlackboardEvaluator, Evaluator, Knowledge, Prospects, Reading, Turn};
use crate::board::{Board, Player};
use crate::engine::Settings;
use crate::game::Move;

const VISITS: u32 = 1000;

/// An evaluator with stopwatches. The blackboard's part is timed by filling a second one.
struct Timed<'a> {
    evaluator: BlackboardEvaluator<'a>,
    arbiter: &'a Arbiter,
    second: Blackboard,
    evaluating: Duration,
    gathering: Duration,
    reading: Duration,
}

fn timed<T>(sum: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *sum += start.elapsed();
    result
}

impl Evaluator for Timed<'_> {
    fn evaluate(&mut self, board: &mut Board, turn: Turn, moves: &mut Vec<(Move, f32)>) -> Prospects {
        timed(&mut self.gathering, || self.second.gather(self.arbiter, board, turn));
        timed(&mut self.evaluating, || self.evaluator.evaluate(board, turn, moves))
    }

    fn read(
        &mut self,
        board: &mut Board,
        player: Player,
        gain: u16,
        budget: usize,
        stop: &dyn Fn() -> bool,
    ) -> Reading {
        timed(&mut self.reading, || self.evaluator.read(board, player, gain, budget, stop))
    }
}

pub(crate) fn visit() -> Vec<String> {
    let (arbiter, net) = (Arbiter::built_in(), Net::built_in());
    let line = |size| {
        let (evaluator, (second, evaluating, gathering, reading)) =
            (Knowledge::new(&arbiter, Some(&net)).evaluator(), Default::default());
        let mut timer = Timed { evaluator, arbiter: &arbiter, second, evaluating, gathering, reading };
        let (mut total, mut visits) = (Duration::ZERO, 0);
        for game in middle_games(size) {
            timed(&mut total, || {
                let root = Root::evaluate(&mut timer, &game, game.to_move());
                let search = Search::new(&game, &root, Settings::default().style(true), None);
                let mut worker = Worker::new(&search, &mut timer, &|| false);
                (1..VISITS).for_each(|_| worker.visit(None));
                visits += search.visits();
            });
        }
        let [total, evaluating, gathering, reading] =
            [total - timer.gathering, timer.evaluating, timer.gathering, timer.reading]
                .map(|time| time.as_secs_f64());
        let [net, blackboard, combinations, tree] =
            [evaluating - gathering, gathering, reading, total - evaluating - reading]
                .map(|time| 100.0 * time / total);
        format!(
            "{size} visit: {:.0} µs; net and its inputs {net:.0}%, survey and analysers {blackboard:.0}%, \
             combinations {combinations:.0}%, tree {tree:.0}%",
            1e6 * total / f64::from(visits)
        )
    };
    sizes().map(line).into()
}
