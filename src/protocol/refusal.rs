//! Why a command is refused.

use std::fmt::Display;

use crate::board::{BadRules, IllegalMove};
use crate::engine::EngineError;

/// A command's value, or why it has none.
pub type Answer = Result<String, Refusal>;

/// Why a command is refused. It prints as the text after `?`.
///
/// Controllers compare the first four letter for letter, so those leave out the cause that they hold.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("unknown command")]
    UnknownCommand(String),
    #[error("illegal move")]
    IllegalMove(String),
    #[error("cannot undo")]
    CannotUndo(String),
    #[error("unacceptable size")]
    UnacceptableSize(String),
    #[error("syntax error: {0}")]
    Syntax(String),
    #[error("{0}")]
    Other(String),
}

impl Refusal {
    pub fn because(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// The cause, if the printed text leaves it out.
    pub fn hidden_cause(&self) -> Option<&str> {
        match self {
            Self::UnknownCommand(cause)
            | Self::IllegalMove(cause)
            | Self::CannotUndo(cause)
            | Self::UnacceptableSize(cause) => Some(cause),
            Self::Syntax(_) | Self::Other(_) => None,
        }
    }

    /// The same refusal with its cause in the open, for where no controller waits for a fixed text.
    pub fn spelled_out(self) -> Self {
        self.hidden_cause().map(Self::because).unwrap_or(self)
    }
}

impl From<IllegalMove> for Refusal {
    fn from(cause: IllegalMove) -> Self {
        Self::IllegalMove(cause.to_string())
    }
}

impl From<BadRules> for Refusal {
    fn from(cause: BadRules) -> Self {
        Self::because(cause)
    }
}

impl From<EngineError> for Refusal {
    fn from(cause: EngineError) -> Self {
        match cause {
            EngineError::NoSuchAnalyser(_) => Self::because(format!("{cause}; `list_analysers` names them")),
            _ => Self::because(cause),
        }
    }
}

/// A client's word as it is quoted in an error: cut short, and safe on a terminal.
pub fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = word.chars().take(LONGEST).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < word.len() { "..." } else { "" })
}
