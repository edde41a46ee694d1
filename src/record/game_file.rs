//! One game of a file, which can be saved back into it.

use std::path::Path;

use super::{Collection, Format, Loaded, Note, Origin, ReadError, Record, SaveError, Terms};
use crate::file::read_file;

/// A game from a file: SGF in any dialect, PointsXT's `.sav` or a text history, told apart by content.
///
/// ```
/// use tochki::{Format, GameFile, Player};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.sgf");
/// std::fs::write(&path, "(;GM[40]SZ[5];B[aa])(;GM[40]SZ[9];B[ee])")?;
/// let mut second = GameFile::open_game(&path, 1)?;
/// second.record.set_name(Player::P1, "Blue");
/// second.save(&path, Format::Sgf)?;
///
/// assert_eq!(GameFile::open_game(&path, 1)?.record.name(Player::P1), Some("Blue"));
/// assert_eq!(GameFile::open(&path)?.record.game().size().width(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameFile {
    /// The game, to read or to change.
    pub record: Record,
    /// What the user should be told about the file, a line each.
    pub notes: Vec<Note>,
    pub(crate) origin: Origin,
}

impl GameFile {
    /// Reads the first game of a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::open_game(path, 0)
    }

    /// Reads the game at `index`, from 0.
    pub fn open_game(path: impl AsRef<Path>, index: usize) -> Result<Self, ReadError> {
        let file = Self::from_bytes(&read_file(path.as_ref())?, index)?;
        Ok(Self { origin: file.origin.at(path.as_ref()), ..file })
    }

    /// Reads the game at `index`, from 0, of a file's content.
    pub fn from_bytes(bytes: &[u8], index: usize) -> Result<Self, ReadError> {
        Self::under_terms(bytes, index, Terms::default())
    }

    /// As [`GameFile::from_bytes`], for a game whose SGF lacks its terms.
    pub fn under_terms(bytes: &[u8], index: usize, terms: Terms) -> Result<Self, ReadError> {
        let Loaded { record, notes } = Collection::new(bytes)?.with_terms(terms).game(index)?;
        Ok(Self { origin: Origin::new(bytes, index, &record), record, notes })
    }

    /// Writes the record, atomically. In the file that it came from it replaces only its own game, and it refuses
    /// to drop any game or variation.
    pub fn save(&mut self, path: impl AsRef<Path>, format: Format) -> Result<(), SaveError> {
        self.record.save_from(path.as_ref(), format, Some(&mut self.origin))
    }

    /// Says why [`GameFile::save`] would fail, and changes nothing.
    pub fn check_save(&self, path: impl AsRef<Path>, format: Format) -> Result<(), SaveError> {
        self.record.check_save(path.as_ref(), format, Some(&self.origin))
    }
}
