//! The typed API of the AI. It does no I/O, and one seed gives one game.

mod bait;
mod explain;
mod limits;
mod pace;
mod report;
mod search;
mod strength;
mod variety;

use std::sync::Arc;
use std::time::Instant;

pub use limits::{Limits, Stop};
pub use report::{AnalyserInfo, Analysis, Candidate, Explanation, Share};
pub(crate) use variety::Seeds;

use pace::Pace;
use search::Thinking;

use crate::ai::forecast::{Root, Search};
use crate::ai::vision::{Isa, Model, Net};
use crate::ai::{Analyser, Arbiter, Blackboard, Knowledge, MAX_WEIGHT, VISION, Verdict, closing, decision};
use crate::board::{Board, IllegalMove, Player, Point};
use crate::catalogue::Message;
use crate::fingerprint::fingerprint;
use crate::game::{Game, Move};

/// How an [`Engine`] plays. They can be changed between searches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// From 1, the plain blackboard, to [`Settings::MAX_LEVEL`], full strength and the default.
    pub level: u8,
    /// From 0, an opponent for a child's first game, to [`Settings::MAX_STRENGTH`]. It overrides the level.
    ///
    /// A weak setting overlooks what people do. That shows in [`Analysis::chosen`], and not in the candidates.
    pub strength: Option<u8>,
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
    /// The highest strength, which is the same as the strongest level.
    pub const MAX_STRENGTH: u8 = 100;
}

impl Default for Settings {
    fn default() -> Self {
        Self { level: Self::MAX_LEVEL, strength: None, threads: 1, seed: 0, memory: 256 << 20, resign: true }
    }
}

crate::setters::setters!(Settings {
    with_level: level as u8,
    with_strength: strength as Option<u8>,
    with_threads: threads as usize,
    with_seed: seed as u64,
    with_memory: memory as usize,
    with_resign: resign as bool,
});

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
    /// Weights cannot be used.
    #[error("{0}")]
    BadWeights(String),
    /// An analyser cannot be added.
    #[error("{0}")]
    BadAnalyser(String),
    /// The point is empty, or not of the player who was asked about.
    #[error("there is no such group at {0}")]
    NoGroup(Point),
}

crate::error::error_codes!(EngineError {
    Self::NoSuchAnalyser(name) => "no-such-analyser" [name],
    Self::BadWeights(detail) => "bad-weights" [detail],
    Self::BadAnalyser(detail) => "bad-analyser" [detail],
    Self::NoGroup(point) => "no-group" [point],
    ; Illegal,
});

/// The AI. It is cheap to make, and keeps what it foresaw from one search to the next.
///
/// ```
/// use tochki::{Engine, Game, Limits, Player, Rules, Settings, Size, Start, Stop};
///
/// let mut game = Game::from_start(Size::default(), Rules::default(), Start::Cross)?;
/// let limits = Limits::default().with_visits(50);
/// let mut engine = Engine::new(Settings::default());
/// let analysis = engine.think(&game, Player::P1, &limits, &Stop::default(), &mut |_| {})?;
/// game.play(Player::P1, analysis.chosen)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    settings: Settings,
    arbiter: Arc<Arbiter>,
    /// The net, unless it is the built-in one.
    net: Option<Arc<Net>>,
    /// The last search, from which the next may start.
    previous: Option<Search>,
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine with the built-in analysers and weights.
    pub fn new(settings: Settings) -> Self {
        Self { settings, arbiter: Arbiter::built_in(), net: None, previous: None }
    }

    /// The same engine without what it foresaw.
    pub(crate) fn fresh(&self) -> Self {
        Self {
            settings: self.settings.clone(),
            arbiter: self.arbiter.clone(),
            net: self.net.clone(),
            previous: None,
        }
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings, to change. The engine forgets what it foresaw.
    pub fn settings_mut(&mut self) -> &mut Settings {
        self.previous = None;
        &mut self.settings
    }

    fn arbiter_mut(&mut self) -> &mut Arbiter {
        self.previous = None;
        Arc::make_mut(&mut self.arbiter)
    }

    fn net(&self) -> Option<Arc<Net>> {
        let sees = self.settings.skill().heed > 0.0 && self.arbiter.vision.enabled;
        sees.then(|| self.net.clone().unwrap_or_else(Net::built_in))
    }

    fn knowledge<'a>(&'a self, net: &'a Option<Arc<Net>>) -> Knowledge<'a> {
        Knowledge { arbiter: &self.arbiter, net: net.as_deref(), heed: self.settings.skill().heed }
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
        let skill = self.settings.skill();
        let (looks_ahead, pace) = (skill.looks_ahead(), Pace::new(limits, board, skill.visits));
        let (previous, net, start) = (self.previous.take(), self.net(), Instant::now());
        let (settings, knowledge) = (&self.settings, self.knowledge(&net));
        let mut evaluator = knowledge.evaluator();
        let mut root = Root::evaluate(&mut evaluator, game, player);
        let (evaluation_time, first_ownership) = (start.elapsed(), evaluator.ownership(board, player));
        let is_obvious = narrow_down(&mut root, board, &evaluator.blackboard, limits);
        let dice = |seed| fastrand::Rng::with_seed(fingerprint([seed, board.free_count() as u64]));
        // The search owes nothing to the game's seed, so that an analysis repeats.
        let (mut ties, mut random) = (dice(settings.seed), dice(!limits.variety.unwrap_or(settings.seed)));
        let tie_noise = if looks_ahead { 0.2 } else { 0.002 };
        root.moves.iter_mut().for_each(|(_, score)| *score += tie_noise * ties.f32());
        let glance = skill.glance(&root, &evaluator.blackboard, &self.arbiter, board.size(), &mut random);
        let bait = bait::Bait::on(&evaluator.blackboard, &self.arbiter, board).filter(|_| looks_ahead);
        let search = Search::new(game, &root, settings.style(looks_ahead), previous);
        pace.begin_with(&search);
        let mut thinking = Thinking {
            settings,
            knowledge,
            limits,
            pace: &pace,
            stop,
            board,
            root: &root,
            search: &search,
            progress,
            last_report: Instant::now(),
            first_ownership,
            evaluation_time,
        };
        if looks_ahead && (!is_obvious || limits.endless) {
            thinking.grow(&mut evaluator);
        }
        thinking.idle(&mut evaluator);
        let mut analysis = thinking.analysis(&mut evaluator);
        if analysis.chosen.point().is_some() {
            let first_look = |action| thinking.first_look(&mut evaluator, action);
            let varied = || limits.variety.map(|_| analysis.varied_move(game, first_look, &mut random));
            let preferred = glance.or_else(|| bait?.affordable(&analysis)).or_else(varied);
            if let Some(other @ Move::Dot(_)) = preferred.filter(|&other| other != analysis.chosen) {
                (analysis.chosen, analysis.chains) = (other, closing::chains(board, (player, other)));
            }
        }
        let verdict = Verdict { win: 2.0 * analysis.win_rate - 1.0, lead: analysis.lead, ..Verdict::EVEN };
        let may_resign = settings.resign
            && looks_ahead
            && limits.allow.is_empty()
            && !limits.avoid.contains(&Move::Resign);
        if may_resign && decision::is_hopeless(board, player, verdict) {
            (analysis.chosen, analysis.chains) = (Move::Resign, Vec::new());
        }
        self.previous = looks_ahead.then_some(search);
        Ok(analysis)
    }

    /// All analysers, in the order in which they run.
    pub fn analysers(&self) -> Vec<AnalyserInfo> {
        let members = self.arbiter.members.iter().map(|m| (m.analyser.name(), m.analyser.about(), m.switch));
        let about_vision = Message::new("analyser-vision.about").to_string();
        let vision = (VISION, about_vision.as_str(), self.arbiter.vision);
        members
            .chain([vision])
            .map(|(name, about, switch)| AnalyserInfo {
                name: name.into(),
                about: about.into(),
                enabled: switch.enabled,
                weight: switch.factor,
            })
            .collect()
    }

    /// Switches an analyser on or off, or changes the factor on its weights.
    pub fn set_analyser(
        &mut self,
        name: &str,
        enabled: Option<bool>,
        weight: Option<f32>,
    ) -> Result<(), EngineError> {
        check_weights(weight.as_slice())?;
        let switch =
            self.arbiter_mut().switch_mut(name).ok_or_else(|| EngineError::NoSuchAnalyser(name.into()))?;
        switch.enabled = enabled.unwrap_or(switch.enabled);
        switch.factor = weight.unwrap_or(switch.factor);
        Ok(())
    }

    /// Adds an analyser of your own, with one weight, in logits, for each of its features.
    pub fn add_analyser(
        &mut self,
        analyser: impl Analyser + 'static,
        weights: &[f32],
    ) -> Result<(), EngineError> {
        let (name, features) = (analyser.name(), analyser.features().len());
        check_weights(weights)?;
        if self.arbiter.member(name).is_some() || [VISION, "total", explain::FORECAST, "risk"].contains(&name)
        {
            return Err(EngineError::BadAnalyser(format!("the name {name:?} is taken")));
        } else if weights.len() != features {
            return Err(EngineError::BadWeights(format!(
                "{name} has {features} features, but {} weights",
                weights.len()
            )));
        } else if self.arbiter.weights.len() + features > u16::MAX.into() {
            return Err(EngineError::BadAnalyser(format!(
                "the analysers together may have {} features",
                u16::MAX
            )));
        }
        let arbiter = self.arbiter_mut();
        arbiter.enrol(Arc::new(analyser));
        let first = arbiter.weights.len() - features;
        arbiter.weights[first..].copy_from_slice(weights);
        Ok(())
    }

    /// Takes the contents of a weights file: either the arbiter's weights as text, or a vision net.
    ///
    /// A net that carries weights for the arbiter sets those too, and leaves the analysers' switches as they are.
    pub fn load_weights(&mut self, bytes: &[u8]) -> Result<(), EngineError> {
        if Model::is_net(bytes) {
            let model = Model::from_bytes(bytes).map_err(EngineError::BadWeights)?;
            *self.arbiter_mut() = self.arbiter.with_weights_of(&model).map_err(EngineError::BadWeights)?;
            self.net = Some(Arc::new(Net::new(&model, Isa::best())));
        } else {
            *self.arbiter_mut() = self.arbiter.with_scheme_file(bytes).map_err(EngineError::BadWeights)?;
        }
        Ok(())
    }
}

fn check_weights(weights: &[f32]) -> Result<(), EngineError> {
    match weights.iter().find(|weight| !(-MAX_WEIGHT..=MAX_WEIGHT).contains(*weight)) {
        Some(bad) => {
            Err(EngineError::BadWeights(format!("a weight is from -{MAX_WEIGHT} to {MAX_WEIGHT}, not {bad}")))
        }
        None => Ok(()),
    }
}

/// Leaves the moves that the limits permit, or just the obvious one. Returns whether there is an obvious one.
fn narrow_down(root: &mut Root, board: &Board, blackboard: &Blackboard, limits: &Limits) -> bool {
    let player = root.turn.player;
    let permits = |action: &Move| limits.permit(action);
    if let Some(action) = decision::obvious_move(board, root.turn).filter(permits) {
        // Grounding would add the loose dots to the loss. After any other move the winner grounds, and they stay.
        let is_costly = action == Move::Ground && board.margin(player) < 0.0 && board.loose_dots(player) > 0;
        let dots = root.moves.iter().filter(|known| is_costly && known.0 != action && permits(&known.0));
        root.moves = vec![(dots.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(action, |best| best.0), 0.0)];
        root.prospects = decision::certain_prospects(board, root.turn).unwrap_or(root.prospects);
        return true;
    }
    let closing = decision::closing_move(board);
    root.moves.retain(|known| permits(&known.0));
    if root.moves.is_empty() || !limits.allow.is_empty() {
        let points = board.legal_points(player).map(|point| (Move::Dot(point), blackboard.score(point)));
        root.moves = points
            .chain(limits.allow.contains(&closing).then_some((closing, 0.0)))
            .filter(|m| permits(&m.0))
            .collect();
    }
    if root.moves.is_empty() {
        root.moves.push((closing, 0.0));
    }
    false
}
