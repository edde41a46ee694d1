//! The names of endings.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Ending;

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
