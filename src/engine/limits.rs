//! When a search ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::board::Player;
use crate::game::{Clock, Game, Move};

/// The limits of one search. The first one reached ends it; with none, it takes about a second.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The longest that the search may take.
    pub move_time: Option<Duration>,
    /// The most positions that it may judge.
    pub visits: Option<u64>,
    /// The mover's clock, from which the engine takes a share.
    pub clock: Option<Clock>,
    /// Ignore the limits above, and go on until stopped.
    pub endless: bool,
    /// How often to report progress; never if `None`.
    pub report_every: Option<Duration>,
    /// If not empty, the only first moves to consider.
    pub allow: Vec<Move>,
    /// First moves to leave out.
    pub avoid: Vec<Move>,
    /// With a seed, the move is drawn among those that are about as good as the best, most freely in the opening.
    /// Give each game a seed of its own.
    pub variety: Option<u64>,
}

impl Limits {
    /// Whether `allow` and `avoid` let a search begin with `action`.
    pub(crate) fn permit(&self, action: &Move) -> bool {
        (self.allow.is_empty() || self.allow.contains(action)) && !self.avoid.contains(action)
    }

    /// Whether they permit any legal move.
    pub(crate) fn leave_a_move(&self, game: &Game, player: Player) -> bool {
        game.moves_open_to(player).iter().any(|action| self.permit(action))
    }
}

crate::setters::setters!(Limits {
    with_move_time: move_time as Duration,
    with_visits: visits as u64,
    with_clock: clock as Clock,
    with_endless: endless as bool,
    with_report_every: report_every as Duration,
    with_allow: allow as Vec<Move>,
    with_avoid: avoid as Vec<Move>,
    with_variety: variety as u64,
});

/// Ends a search from another thread. Clones share one flag, and it stays set.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks the search to answer with what it has.
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The flag itself, for a signal to set.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }

    /// Whether [`Stop::set`] has been called.
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
