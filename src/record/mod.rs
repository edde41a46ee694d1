//! Games to and from files: SGF in every dialect, PointsXT's `.sav`, and the text history.

mod cursor;
mod encoding;
mod engine_notes;
mod error;
mod game_file;
mod history;
mod note;
mod read;
mod result;
mod sav;
mod save;
mod sgf;
mod terms;
#[cfg(test)]
mod tests;
mod tree;

pub use cursor::{Cursor, SeekError};
pub use error::{Flaw, IllegalStep, ReadError, WriteError};
pub use game_file::GameFile;
pub use note::{Note, Settling};
pub use read::{Collection, read};
pub use save::{Origin, SaveError, has_several_games, replace_games};
pub use terms::Terms;
pub use tree::{Node, NodeId, Record};

use crate::game::{Game, Outcome};
use crate::text::without_controls;

/// The most nodes and values, or words, in one game.
const MAX_ITEMS: usize = 1_000_000;

/// A record that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The game.
    pub record: Record,
    /// What the user should be told about it, a line each.
    pub notes: Vec<Note>,
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// SGF, for two players.
    Sgf,
    /// The text history: the main line and its comments, for two to four players.
    History,
    /// SGF as the dots-game GUI and KataGoDots read it. It holds only the rules that they have.
    KataGoSgf,
}

impl Format {
    /// SGF if it can hold `game`, or else the text history.
    pub fn for_game(game: &Game) -> Self {
        if game.rules().players == 2 { Self::Sgf } else { Self::History }
    }

    /// The format that a reader takes a file of this one for.
    pub(crate) fn syntax(self) -> Self {
        if self == Self::KataGoSgf { Self::Sgf } else { self }
    }
}

impl Record {
    /// The result that the file states for a game that its moves do not finish.
    pub fn stated_result(&self) -> Option<Outcome> {
        result::parse(self.property("RE")?, sgf::colour).filter(|_| !self.game().is_over())
    }

    /// The text of a file, with a line break at its end.
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        match format {
            Format::Sgf | Format::KataGoSgf => sgf::write(self, format),
            Format::History => Ok(history::write(self)),
        }
    }

    /// SGF fit for a protocol reply: no blank line, no control character and no line break at its end.
    pub(crate) fn sgf_reply(&self, format: Format) -> Result<String, WriteError> {
        Ok(sgf::without_blank_lines(&without_controls(&sgf::write(self, format)?)))
    }
}
