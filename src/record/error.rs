//! Why a record cannot be read or written.

use std::io;

use crate::board::IllegalMove;
use crate::game::{Game, Step};

/// Why a file cannot be read, and where.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("this is no SGF, PointsXT .sav or tochki text history, which starts with `tochki history 1`")]
    UnknownFormat,
    #[error("this is no game record, or it is UTF-16 without a byte-order mark: save it as UTF-8")]
    NotText,
    #[error("this is a Go record, not a game of Dots, which has GM[40]")]
    Go,
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("damaged PointsXT file: {0}")]
    Sav(String),
    #[error(transparent)]
    Illegal(#[from] IllegalStep),
    #[error("there is no game {wanted}: the file holds {count}")]
    NoSuchGame { wanted: usize, count: usize },
    #[error("game {0}: {1}")]
    InGame(usize, Box<ReadError>),
}

/// A step of a record that the rules refuse.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{place} is illegal: {cause}")]
pub struct IllegalStep {
    place: String,
    cause: IllegalMove,
}

impl IllegalStep {
    /// Takes a step, or says where in the record it failed.
    pub(super) fn apply(game: &mut Game, step: &Step) -> Result<(), Self> {
        game.apply(step.clone()).map_err(|cause| {
            let made = game.moves().len();
            let what = if step.setup().is_empty() { "the entry" } else { "the setup" };
            let place = match step.turn() {
                Some((player, action)) => format!("move {} ({player} {action})", made + 1),
                None if made == 0 => what.into(),
                None => format!("{what} after move {made}"),
            };
            Self { place, cause }
        })
    }
}

/// A record that the format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("SGF holds only games of two players; save this one as a text history")]
pub struct WriteError;
