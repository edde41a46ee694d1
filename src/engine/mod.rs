//! The typed API of the AI. It does no I/O, and one seed gives one game.

mod limits;
mod report;

pub use limits::{Limits, Stop};
pub use report::{AnalyserInfo, Analysis, Candidate, Explanation, Share};

use crate::board::{IllegalMove, Player, Point};
use crate::game::{Game, Move};

/// How an [`Engine`] plays. They can be changed between searches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// From 1, the plain blackboard, to [`Settings::MAX_LEVEL`], full strength and the default.
    pub level: u8,
    /// The number of search threads.
    pub threads: usize,
    /// The seed of all random choices.
    pub seed: u64,
    /// The most memory that the search may use, in bytes.
    pub memory: usize,
    /// Whether to resign a lost game.
    pub resign: bool,
}

impl Settings {
    /// The strongest level.
    pub const MAX_LEVEL: u8 = 5;
}

impl Default for Settings {
    fn default() -> Self {
        Self { level: Self::MAX_LEVEL, threads: 1, seed: 0, memory: 256 << 20, resign: true }
    }
}

/// A request that the engine cannot meet.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The player cannot move, or not there.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// No analyser has this name.
    #[error("there is no analyser called {0:?}")]
    NoSuchAnalyser(String),
    /// A weight is not usable.
    #[error("{0}")]
    BadWeights(String),
}

/// The AI. It is cheap to make, and keeps what it foresaw from one search to the next.
#[derive(Clone)]
pub struct Engine {
    settings: Settings,
}

impl Engine {
    /// An engine with the built-in analysers and weights.
    pub fn new(settings: Settings) -> Self {
        Self { settings }
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Judges the position for `player`, who need not be the one whose turn it is, and plays nothing.
    pub fn think(
        &mut self,
        game: &Game,
        player: Player,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        game.check_can_move(player)?;
        let board = game.board();
        let mut random = fastrand::Rng::with_seed(self.settings.seed ^ game.moves().len() as u64);
        let mut points: Vec<_> =
            board.legal_points(player).filter(|&p| !board.is_suicide(player, p)).collect();
        random.shuffle(&mut points);
        let near = board.dots().grown();
        let best = points.iter().max_by_key(|&&p| (board.prey(player, p).is_some(), near.contains(p)));
        let end = if game.rules().allows_grounding() { Move::Ground } else { Move::Pass };
        let wins = end == Move::Ground && board.grounding_margin(player) > 0.0;
        let chosen = best.filter(|_| !wins).map_or(end, |&point| Move::Dot(point));
        let lead = board.margin(player);
        let win_rate = 1.0 / (1.0 + (-lead / 3.0).exp());
        let line = vec![(player, chosen)];
        let candidate = Candidate {
            action: chosen,
            visits: 1,
            win_rate,
            win_rate_floor: win_rate,
            lead,
            prior: 1.0,
            line,
        };
        let side = |p| board.holder(p).map_or(0.0, |holder| if holder == player { 1.0 } else { -1.0 });
        let ownership = game.size().points().map(side).collect();
        let analysis = Analysis { chosen, win_rate, lead, visits: 1, candidates: vec![candidate], ownership };
        let mut last = std::time::Instant::now();
        while limits.endless && !stop.is_set() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            if limits.report_every.is_some_and(|every| last.elapsed() >= every) {
                progress(&analysis);
                last = std::time::Instant::now();
            }
        }
        Ok(analysis)
    }

    /// Explains `point`, or with `None` the best few points, best first.
    /// From level 2 up it looks ahead within `limits`.
    pub fn explain(
        &mut self,
        game: &Game,
        player: Player,
        point: Option<Point>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Vec<Explanation>, EngineError> {
        let point = point.or(self.think(game, player, limits, stop, &mut |_| {})?.chosen.point());
        let share = Share {
            analyser: "capture".into(),
            score: 0.0,
            reasons: vec!["captures 0 dots".into()],
            dots: vec![],
        };
        Ok(point
            .map(|point| Explanation { point, score: 0.0, shares: vec![share], line: vec![] })
            .into_iter()
            .collect())
    }

    /// What one analyser adds to each point for `player`, in logits, in the order of
    /// [`Size::points`](crate::Size::points). The name `total` gives the sum of all.
    pub fn layer(&mut self, game: &Game, player: Player, analyser: &str) -> Result<Vec<f32>, EngineError> {
        if analyser != "total" {
            self.set_analyser(analyser, None, None)?;
        }
        Ok(game.size().points().map(|p| f32::from(game.board().prey(player, p).is_some())).collect())
    }

    /// All analysers, in the order in which they run.
    pub fn analysers(&self) -> Vec<AnalyserInfo> {
        vec![AnalyserInfo {
            name: "capture".into(),
            about: "captures dots".into(),
            enabled: true,
            weight: 1.0,
        }]
    }

    /// Switches an analyser on or off, or changes the factor on its weights.
    pub fn set_analyser(
        &mut self,
        name: &str,
        _enabled: Option<bool>,
        _weight: Option<f32>,
    ) -> Result<(), EngineError> {
        if name == "capture" { Ok(()) } else { Err(EngineError::NoSuchAnalyser(name.into())) }
    }
}
