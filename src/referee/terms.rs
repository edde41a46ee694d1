//! Time controls, and the names of endings.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Clock, Ending, Overtime};

/// How one player's time is limited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    #[default]
    Unlimited,
    PerMove(Duration),
    Clock(Clock),
}

impl Timing {
    /// The longest that the next move may take, if there is a limit.
    pub fn available(self) -> Option<Duration> {
        match self {
            Self::Unlimited => None,
            Self::PerMove(time) => Some(time),
            Self::Clock(clock) => Some(clock.available()),
        }
    }

    pub(super) fn charge(&mut self, spent: Duration, earns_increment: bool) {
        let Self::Clock(clock) = self else { return };
        if !earns_increment && matches!(clock.overtime, Overtime::Increment(_)) {
            clock.main = clock.main.saturating_sub(spent);
        } else {
            // What falls within the margin is forgiven.
            clock.spend(spent.min(clock.available()));
        }
    }
}

/// Why the referee put a player out of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Forfeit {
    Time,
    /// A move against the rules, or an answer that is no move.
    IllegalMove,
    Crash,
    Silence,
}

impl Forfeit {
    /// What a result calls it.
    pub fn ending(self) -> Ending {
        if self == Self::Time { Ending::Time } else { Ending::Forfeit }
    }
}

/// The name of an ending. It prints as `illegal move`, and is stored as `illegal_move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    /// The field is full, or all have passed.
    Score,
    Grounding,
    Resignation,
    #[serde(untagged)]
    Forfeit(Forfeit),
}

impl Finish {
    pub const ALL: [Self; 7] = [
        Self::Score,
        Self::Grounding,
        Self::Resignation,
        Self::Forfeit(Forfeit::Time),
        Self::Forfeit(Forfeit::IllegalMove),
        Self::Forfeit(Forfeit::Crash),
        Self::Forfeit(Forfeit::Silence),
    ];
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Score => "score",
            Self::Grounding => "grounding",
            Self::Resignation => "resignation",
            Self::Forfeit(Forfeit::Time) => "time",
            Self::Forfeit(Forfeit::IllegalMove) => "illegal move",
            Self::Forfeit(Forfeit::Crash) => "crash",
            Self::Forfeit(Forfeit::Silence) => "silence",
        })
    }
}
