//! Many searches that share one limit.

use std::time::{Duration, Instant};

use super::{Standing, Survival};
use crate::ai::closing::play_in;
use crate::board::{IllegalMove, Player, PointSet};
use crate::engine::{Analysis, Engine, EngineError, Limits, Stop};
use crate::game::{Game, Move};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// A position as the search sees it for one player, and how play would go on.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub line: Vec<(Player, Move)>,
    pub standing: Standing,
    pub survival: Survival,
}

pub(crate) struct Coach<'a> {
    engine: Engine,
    pub stop: &'a Stop,
    /// What all searches together may take.
    time: Option<Duration>,
    /// When reading ends. It is not charged in visits.
    reading_time: Option<Duration>,
    visits: Option<u64>,
    start: Instant,
    visits_made: u64,
}

impl<'a> Coach<'a> {
    /// Of `limits` only the time and the visits count. The engine's own tree is left alone.
    pub fn new(engine: &Engine, limits: &Limits, stop: &'a Stop) -> Self {
        let mut engine = engine.fresh();
        engine.settings_mut().resign = false;
        let (time, visits) = (limits.move_time, limits.visits);
        Self { engine, stop, time, reading_time: time, visits, start: Instant::now(), visits_made: 0 }
    }

    /// For a question about one position, which gets twice the `limits` of a move.
    pub fn for_position(engine: &Engine, limits: &Limits, stop: &'a Stop) -> Self {
        let time = limits.move_time.or(limits.visits.is_none().then_some(DEFAULT_TIME));
        let time = time.map(|time| time.saturating_mul(2));
        let visits = limits.visits.map(|visits| visits.saturating_mul(2));
        let reading_time = time.map(|time| time.max(DEFAULT_TIME));
        Self { time, visits, reading_time, ..Self::new(engine, limits, stop) }
    }

    /// The share of the limit that is used up.
    pub fn spent(&self) -> f32 {
        let of_time = self.time.map(|time| self.start.elapsed().as_secs_f32() / time.as_secs_f32().max(1e-6));
        let of_visits = self.visits.map(|visits| self.visits_made as f32 / visits as f32);
        if self.stop.is_set() { 1.0 } else { of_time.unwrap_or(0.0).max(of_visits.unwrap_or(0.0)) }
    }

    /// Tells whether reading must end.
    pub fn interruption(&self) -> impl Fn() -> bool + use<'a> {
        let (stop, start, time) = (self.stop, self.start, self.reading_time);
        move || stop.is_set() || time.is_some_and(|time| start.elapsed() > time)
    }

    /// The limits of a search that gets `share` of the whole.
    pub fn share(&self, share: f32) -> Limits {
        let share = share.clamp(0.0, 1.0);
        Limits {
            move_time: self
                .time
                .map(|time| Duration::try_from_secs_f32(time.as_secs_f32() * share).unwrap_or(time)),
            visits: self.visits.map(|visits| ((visits as f32 * share) as u64).max(1)),
            ..Limits::default()
        }
    }

    /// Makes the searches that follow differ from those with another `round`.
    pub fn vary(&mut self, round: u64) {
        let seed = &mut self.engine.settings_mut().seed;
        *seed = seed.wrapping_add(round);
    }

    pub fn think(&mut self, game: &Game, player: Player, limits: &Limits) -> Result<Analysis, EngineError> {
        let mut analysis = self.engine.think(game, player, limits, self.stop, &mut |_| {})?;
        // An engine that is set to be weak chooses badly on purpose.
        analysis.chosen = analysis.candidates[0].action;
        self.visits_made += analysis.visits;
        Ok(analysis)
    }

    /// How `game` stands for `viewer` if `mover` is to move.
    pub fn judge(
        &mut self,
        game: &Game,
        mover: Player,
        viewer: Player,
        limits: &Limits,
    ) -> Result<Branch, EngineError> {
        if game.check_can_move(viewer).is_err() {
            let (standing, survival) = (Standing::at_end(game, viewer), Survival::at_end(game));
            return Ok(Branch { line: Vec::new(), standing, survival });
        }
        // Among three or four, one player's loss is not another's gain.
        let searcher = if game.rules().players == 2 { mover } else { viewer };
        let mut analysis = self.think(game, searcher, limits)?;
        let standing = Standing::of(&analysis.candidates[0]);
        Ok(Branch {
            standing: if searcher == viewer { standing } else { standing.reversed() },
            survival: Survival::of(game.board(), searcher, &analysis.ownership),
            line: if searcher == mover { analysis.candidates.swap_remove(0).line } else { Vec::new() },
        })
    }

    /// Where the last move of `game` leaves its player. The line begins with it.
    pub fn weigh(&mut self, game: &Game, limits: &Limits) -> Result<Branch, EngineError> {
        let turn = *game.moves().last().expect("a move was made");
        let mut branch = self.judge(game, game.to_move(), turn.0, limits)?;
        branch.line.insert(0, turn);
        Ok(branch)
    }
}

/// The game after `line`, with rings closed as the engine would.
pub(crate) fn after(game: &Game, line: &[(Player, Move)]) -> Result<Game, IllegalMove> {
    let mut game = game.clone();
    line.iter().try_for_each(|&(player, action)| play_in(&mut game, player, action))?;
    Ok(game)
}

/// The legal moves of `player` within two steps of `dots`.
pub(crate) fn moves_near(game: &Game, player: Player, dots: &PointSet) -> Vec<Move> {
    let (board, near) = (game.board(), dots.grown_diagonally().grown_diagonally());
    let is_sound = |&point: &_| board.is_free(point) && !board.is_suicide(player, point);
    near.iter().filter(is_sound).map(Move::Dot).collect()
}
