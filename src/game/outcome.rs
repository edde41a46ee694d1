//! How a game ended, and with what result.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Player;

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This player grounded.
    Grounding(Player),
    /// All players but one resigned.
    Resignation,
    /// All players passed in a row.
    Passes,
    /// No playable point is left.
    FullBoard,
    /// A player ran out of time.
    Time,
    /// A player broke the rules or stopped answering.
    Forfeit,
    /// The players agreed on the result, or on the territory to count.
    Agreement,
    /// A player reached the lead in captured dots at which the rules end the game.
    InstantWin,
}

impl Ending {
    /// As JSON has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Grounding(_) => "grounding",
            Self::Resignation => "resignation",
            Self::Passes => "passes",
            Self::FullBoard => "full_board",
            Self::Time => "time",
            Self::Forfeit => "forfeit",
            Self::Agreement => "agreement",
            Self::InstantWin => "instant_win",
        }
    }
}

/// Why a player was put out of a game. Among three or four that need not end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Forfeit {
    Time,
    /// A move against the rules, or an answer that is no move.
    IllegalMove,
    Crash,
    Silence,
}

impl Forfeit {
    pub const ALL: [Self; 4] = [Self::Time, Self::IllegalMove, Self::Crash, Self::Silence];

    /// As JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::IllegalMove => "illegal_move",
            Self::Crash => "crash",
            Self::Silence => "silence",
        }
    }

    /// The ending of a game that it ends.
    pub fn ending(self) -> Ending {
        if self == Self::Time { Ending::Time } else { Ending::Forfeit }
    }
}

/// The result of a game, or its score so far. It prints as `P1+3.0`, `P2+R`, `P1+T`, `P1+F` or `0`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won or leads; `None` for a draw.
    pub winner: Option<Player>,
    /// The winner's margin over the runner-up; `None` if the score did not decide the game.
    pub margin: Option<f32>,
    /// Why the game is over; `None` while it goes on.
    pub ending: Option<Ending>,
}

impl Outcome {
    /// An outcome that the score did not decide.
    pub(crate) fn declared(winner: Option<Player>, ending: Ending) -> Self {
        Self { winner, margin: winner.is_none().then_some(0.0), ending: Some(ending) }
    }

    /// The outcome in which `player` is `margin` ahead of their one opponent, or behind if it is negative.
    pub(crate) fn by_margin(player: Player, margin: f32, ending: Option<Ending>) -> Self {
        let winner = (margin != 0.0).then_some(if margin > 0.0 { player } else { player.opponent() });
        Self { winner, margin: Some(margin.abs()), ending }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else { return f.write_str("0") };
        match (self.margin, self.ending) {
            (Some(margin), _) => write!(f, "{winner}+{margin:.1}"),
            (None, Some(Ending::Resignation)) => write!(f, "{winner}+R"),
            (None, Some(Ending::Time)) => write!(f, "{winner}+T"),
            (None, Some(Ending::Forfeit)) => write!(f, "{winner}+F"),
            (None, _) => write!(f, "{winner}+?"),
        }
    }
}
