//! Following the `mirror` analyser's plan, which the forecast sees no point in: it expects the best answers, not images.

use super::Analysis;
use crate::ai::{Arbiter, Blackboard};
use crate::board::{Board, Point};
use crate::game::Move;

/// The opponent may stop mirroring at any time, so the plan must leave this chance against the best answers.
const LEAST_WIN_RATE: f32 = 0.25;
/// One who has mirrored so many dots is taken to go on, so that a plan with a sacrifice is tried before the game is drawn.
const HABITUAL_DOTS: usize = 15;
/// With this chance by another move, no plan is needed.
const AMPLE_WIN_RATE: f32 = 0.8;

/// The next dot of the plan against an opponent who mirrors.
#[derive(Clone, Copy)]
pub(super) struct Bait {
    point: Point,
    least_win_rate: f32,
}

impl Bait {
    pub fn on(blackboard: &Blackboard, arbiter: &Arbiter, board: &Board) -> Option<Self> {
        let features = &arbiter.member("mirror")?.features;
        let mut facts = blackboard.facts().iter().filter(|fact| features.contains(&fact.feature.into()));
        let point = facts.find(|fact| arbiter.price(fact.feature) > 0.0)?.point;
        let is_habit = board.dots().len() >= 2 * HABITUAL_DOTS;
        Some(Self { point, least_win_rate: if is_habit { 0.0 } else { LEAST_WIN_RATE } })
    }

    /// The move, if the `analysis` has tried it and finds the risk worth taking.
    pub fn affordable(self, analysis: &Analysis) -> Option<Move> {
        let tried = analysis
            .candidates
            .iter()
            .find(|known| known.action == Move::Dot(self.point) && known.visits > 0)?;
        (tried.win_rate >= self.least_win_rate && analysis.win_rate < AMPLE_WIN_RATE).then_some(tried.action)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Engine, Game, Limits, Move, Player, Point, Rules, Settings, Size, Stop};

    #[test]
    fn a_search_does_not_talk_the_engine_out_of_beating_a_mirror() {
        for row in [3, 6, 14] {
            let mut game = Game::new(Size::new(20, 20).unwrap(), Rules::default()).unwrap();
            let (mut engine, limits) =
                (Engine::new(Settings::default()), Limits { visits: Some(100), ..Limits::default() });
            let mut opening = (3..8).map(|x| Point::at(x, row));
            while game.board().margin(Player::P1) == 0.0 && game.moves().len() < 50 {
                let mut think =
                    || engine.think(&game, Player::P1, &limits, &Stop::default(), &mut |_| {}).unwrap();
                let point = opening.next().unwrap_or_else(|| think().chosen.point().unwrap());
                game.play(Player::P1, Move::Dot(point)).unwrap();
                game.play(Player::P2, Move::Dot(Point::at(21 - point.x(), 21 - point.y()))).unwrap();
            }
            assert!(game.board().margin(Player::P1) > 0.0, "{:?}", game.moves());
        }
    }
}
