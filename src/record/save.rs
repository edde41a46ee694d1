//! Saving onto a file that holds games, without losing what was not loaded from it.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use super::{Collection, Format, Note, ReadError, Record, WriteError, history};
use crate::error::coded_errors;
use crate::file::{check_writable, read_file, replace_file};

coded_errors! {
    /// Why a file is left as it was.
    #[non_exhaustive]
    pub enum SaveError {
        OtherFormat = "would-change-format": "this would replace the game with another format; choose another name",
        OtherGames = "would-drop-games": "this would replace several games with one; choose another name",
        Lines = "would-drop-lines": "this would drop moves or variations that the file has; choose another name",
        Remarks = "would-drop-remarks": "this would drop the file's # remarks; choose another name",
        Changed = "would-drop-changes":
            "the file has changed since it was read; read it again, or choose another name",
        Guessed = "would-keep-guess":
            "the file names no encoding, and a wrong guess would spoil its text for good; choose another name",
        Undecoded = "would-drop-text":
            "some of the file's text could not be decoded, and would be lost; choose another name",
        OtherEncoding { encoding: &'static str } = "would-mix-encodings":
            "the file's other games are in {encoding}; choose another name, or `tochki convert` the file first",
        ;
        Io(io::Error),
        Write(WriteError),
        Read(ReadError),
    }
}

/// Where a record came from. The file is known by its content, so under any name and through a pipe.
#[derive(Clone, Debug)]
pub struct Origin {
    /// Of the file as it was read, and after each save.
    digests: HashSet<u64>,
    /// Where it lay, by which it is known once someone else has changed it.
    path: Option<PathBuf>,
    index: usize,
    as_loaded: Record,
}

impl Origin {
    /// `record` is the game at `index` of `file`.
    pub fn new(file: &[u8], index: usize, record: &Record) -> Self {
        // A new review may replace the old one.
        let mut as_loaded = record.clone();
        as_loaded.remove_engine_notes();
        Self { digests: [digest(file)].into(), path: None, index, as_loaded }
    }

    pub fn at(self, path: &Path) -> Self {
        Self { path: path.canonicalize().ok(), ..self }
    }

    fn lies_at(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| Some(path) == self.path)
    }
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

impl Record {
    /// Writes a file of this one game, atomically. It refuses to replace a file of several games; for those there
    /// is [`GameFile::save`](crate::GameFile::save).
    pub fn save(&self, path: impl AsRef<Path>, format: Format) -> Result<(), SaveError> {
        self.save_from(path.as_ref(), format, None)
    }

    /// Writes a file. In the one that the record came from, it replaces only its own game.
    pub(crate) fn save_from(
        &self,
        path: &Path,
        format: Format,
        origin: Option<&mut Origin>,
    ) -> Result<(), SaveError> {
        let (text, is_origin) = self.file_text(path, format, origin.as_deref())?;
        replace_file(path, text.as_bytes())?;
        if let Some(origin) = origin.filter(|_| is_origin) {
            origin.digests.insert(digest(text.as_bytes()));
        }
        Ok(())
    }

    /// Says why [`Record::save_from`] would fail, and changes nothing.
    pub(crate) fn check_save(
        &self,
        path: &Path,
        format: Format,
        origin: Option<&Origin>,
    ) -> Result<(), SaveError> {
        check_writable(path)?;
        self.file_text(path, format, origin).map(drop)
    }

    /// What `path` is to hold, and whether it is the origin.
    fn file_text(
        &self,
        path: &Path,
        format: Format,
        origin: Option<&Origin>,
    ) -> Result<(String, bool), SaveError> {
        let text = self.write(format)?;
        let Some(old) = path.is_file().then(|| read_file(path).ok()).flatten() else {
            return Ok((text, false));
        };
        let Some(origin) = origin.filter(|origin| origin.digests.contains(&digest(&old))) else {
            return if has_several_games(&old) {
                Err(SaveError::OtherGames)
            } else if origin.is_some_and(|origin| origin.lies_at(path)) && !old.is_empty() {
                Err(SaveError::Changed)
            } else {
                Ok((text, false))
            };
        };
        let text = replace_games(&old, format, origin.index, &[text])?;
        let keeps_lines = match format {
            Format::Sgf | Format::KataGoSgf => self.has_lines_of(&origin.as_loaded),
            Format::History => Self::from_game(&self.game()).has_lines_of(&origin.as_loaded),
        };
        if keeps_lines { Ok((text, true)) } else { Err(SaveError::Lines) }
    }

    /// Whether every sequence of moves in `other` is here too.
    fn has_lines_of(&self, other: &Self) -> bool {
        // A sequence is numbered by the one before its last move, and that move. The empty one is 0.
        let mut sequences = HashMap::new();
        let mut walk = |record: &Self| {
            let mut pending = vec![(Self::ROOT, 0)];
            while let Some((id, before)) = pending.pop() {
                let new = sequences.len() + 1;
                let here =
                    record[id].turn().map_or(before, |turn| *sequences.entry((before, turn)).or_insert(new));
                pending.extend(record[id].children.iter().map(|&child| (child, here)));
            }
            sequences.len()
        };
        // A variation that is kept but not played has no moves.
        let ends = |record: &Self| record.node_ids().filter(|&id| record[id].children.is_empty()).count();
        walk(self) == walk(other) && ends(self) >= ends(other)
    }
}

pub fn has_several_games(file: &[u8]) -> bool {
    Collection::new(file).is_ok_and(|mut games| matches!(games.pass_over(), Ok(Some(_))) && games.has_more())
}

/// The text of `file` with `texts` in the place of its games from index `first` on.
pub fn replace_games(
    file: &[u8],
    format: Format,
    first: usize,
    texts: &[String],
) -> Result<String, SaveError> {
    let (mut games, format) = (Collection::new(file)?, format.syntax());
    if games.format() != Some(format) {
        return Err(SaveError::OtherFormat);
    }
    if games.decoding.is_lossy {
        return Err(SaveError::Undecoded);
    } else if games.decoding.notes.iter().any(|note| matches!(note, Note::GuessedEncoding { .. })) {
        return Err(SaveError::Guessed);
    }
    let (mut new, mut copied, mut keeps_letters) = (String::new(), 0, false);
    for index in 0..first + texts.len() {
        let span = games.pass_over()?.ok_or(ReadError::NoSuchGame { wanted: index + 1, count: index })?;
        let old = &games.text()[span.clone()];
        if index < first {
            keeps_letters |= !old.is_ascii();
        } else if format == Format::History && history::has_remarks(old) {
            return Err(SaveError::Remarks);
        } else {
            new.extend([&games.text()[copied..span.start], texts[index - first].trim_end()]);
            copied = span.end;
        }
    }
    keeps_letters |= games.has_more() && !games.text()[copied..].is_ascii();
    match games.decoding.legacy {
        // In UTF-8 they would belie their own CA.
        Some(encoding) if keeps_letters && format == Format::Sgf => {
            Err(SaveError::OtherEncoding { encoding: encoding.name() })
        }
        _ => Ok(new + &games.text()[copied..]),
    }
}
