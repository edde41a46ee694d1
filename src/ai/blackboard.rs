//! The blackboard: the analysers write facts on it, and the arbiter turns them into one score a point.

use super::Turn;
use super::analyser::{Fact, Facts, Position};
use super::arbiter::Arbiter;
use super::grid::Grid;
use super::survey::Survey;
use crate::board::{Board, Point};

/// One thread's blackboard. Each position replaces the one before.
pub(crate) struct Blackboard {
    pub survey: Survey,
    facts: Facts,
    scores: Grid<f32>,
    /// Vision's layer, which counts only if it has been added for this position.
    vision: Grid<f32>,
    has_vision: bool,
    height: usize,
}

impl Default for Blackboard {
    fn default() -> Self {
        let (survey, scores, vision) = Default::default();
        Self { survey, facts: Facts::NONE, scores, vision, has_vision: false, height: 0 }
    }
}

impl Blackboard {
    /// Lets every analyser write its facts. The net reads them all, so the arbiter's switches apply only later.
    /// The board is left as it was.
    pub fn gather(&mut self, arbiter: &Arbiter, board: &mut Board, turn: Turn) {
        self.survey.update(board, turn.player);
        let position = Position {
            board,
            player: turn.player,
            last_dot: turn.last_dot,
            is_root: turn.is_root,
            survey: &self.survey,
        };
        self.facts.list.clear();
        for member in &arbiter.members {
            self.facts.features = member.features.clone();
            member.analyser.analyse(&position, &mut self.facts);
        }
        (self.height, self.has_vision) = (board.size().height(), false);
        self.scores.fill(self.height, 0.0);
        for fact in &self.facts.list {
            self.scores[fact.point] += arbiter.price(fact.feature) * fact.strength();
        }
    }

    /// Adds `gain` times the `logit` of each spot as vision's layer. Only differences matter, so the average spot
    /// gets 0; a point that is not worth a look gets what the worst spot does.
    pub fn add_vision(&mut self, gain: f32, logit: impl Fn(Point) -> f32) {
        let spots = self.survey.spots.iter().map(|spot| spot.point);
        let (sum, lowest) = spots
            .clone()
            .map(&logit)
            .fold((0.0, f32::MAX), |(sum, lowest), next| (sum + next, lowest.min(next)));
        let mean = sum / spots.len() as f32;
        self.vision.fill(self.height, gain * (lowest - mean));
        spots.for_each(|point| self.vision[point] = gain * (logit(point) - mean));
        self.has_vision = true;
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts.list
    }

    /// What vision adds to `point`, if it took part.
    #[inline]
    pub fn vision_score(&self, point: Point) -> Option<f32> {
        self.has_vision.then(|| self.vision[point])
    }

    /// The value of a move on `point`, in logits.
    #[inline]
    pub fn score(&self, point: Point) -> f32 {
        self.scores[point] + self.vision_score(point).unwrap_or(0.0)
    }
}
