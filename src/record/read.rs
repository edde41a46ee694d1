//! Telling a file's format by its content, and going through its games.

use std::borrow::Cow;
use std::path::Path;

use super::{Format, ReadError, Record, encoding, history, sav, sgf};
use crate::file::read_file;

/// A record that has been read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub record: Record,
    /// What the user should be told about it, a line each.
    pub notes: Vec<String>,
}

/// Reads the game at `index`, from 0, of a file.
pub fn load(path: &Path, index: usize) -> Result<Loaded, ReadError> {
    read(&read_file(path)?, index)
}

/// Reads the game at `index`, from 0, of a file's content.
pub fn read(bytes: &[u8], index: usize) -> Result<Loaded, ReadError> {
    let mut games = Collection::new(bytes)?;
    while games.count < index && games.pass_over()? {}
    let missing = ReadError::NoSuchGame { wanted: index.saturating_add(1), count: games.count };
    let mut loaded = games.next().ok_or(missing)??;
    if loaded.record.has_written_captures() {
        let note = "capture was optional in this game, so it is replayed by its written chains; \
                    play goes on from here with automatic capture";
        loaded.notes.insert(0, note.into());
    }
    let damage = loop {
        match games.pass_over() {
            Ok(true) => {}
            Ok(false) => break None,
            Err(error) => break Some(error),
        }
    };
    if games.count > 1 {
        loaded.notes.push(format!("this is game {} of {} in the file", index + 1, games.count));
    }
    loaded.notes.extend(damage.map(|error| format!("the rest of the file cannot be read: {error}")));
    Ok(loaded)
}

enum Source<'a> {
    Sav(&'a [u8]),
    Sgf(Cow<'a, [u8]>, usize),
    History(String, history::Place),
}

/// The games of a file, read one at a time. It ends after an error.
pub struct Collection<'a> {
    source: Source<'a>,
    /// The games met so far.
    count: usize,
    failed: bool,
}

impl<'a> Collection<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let source = if sav::is_sav(bytes) { Source::Sav(bytes) } else { Self::text_source(bytes)? };
        Ok(Self { source, count: 0, failed: false })
    }

    fn text_source(bytes: &'a [u8]) -> Result<Source<'a>, ReadError> {
        let text = encoding::ascii_compatible(bytes);
        let sgf_start = sgf::find_start(&text);
        if history::is_history(&text[..sgf_start.unwrap_or(text.len())]) {
            let text = encoding::detect(&text, None).decode_without_bom_handling(&text).0;
            Ok(Source::History(encoding::unix_lines(&text), history::Place::default()))
        } else if sgf_start.is_some() {
            Ok(Source::Sgf(text, 0))
        } else if text.trim_ascii().is_empty() {
            Err(ReadError::Empty)
        } else {
            Err(sgf::stray_node(&text, 0..text.len()).unwrap_or(ReadError::UnknownFormat))
        }
    }

    /// The file's format, if it is one that can be written.
    pub fn format(&self) -> Option<Format> {
        match self.source {
            Source::Sav(_) => None,
            Source::Sgf(..) => Some(Format::Sgf),
            Source::History(..) => Some(Format::History),
        }
    }

    /// Skips a game without playing it, and returns whether there was one.
    fn pass_over(&mut self) -> Result<bool, ReadError> {
        let found = match &mut self.source {
            Source::Sav(_) => self.count == 0,
            Source::Sgf(text, offset) => sgf::parse_next(text, offset)?.is_some(),
            Source::History(text, place) => history::next_game(text, place).is_some(),
        };
        self.count += usize::from(found);
        Ok(found)
    }
}

impl Iterator for Collection<'_> {
    type Item = Result<Loaded, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = match &mut self.source {
            _ if self.failed => None,
            Source::Sav(bytes) => (self.count == 0).then(|| sav::read(bytes)),
            Source::Sgf(text, offset) => {
                sgf::parse_next(text, offset).transpose().map(|tree| sgf::read(&tree?))
            }
            Source::History(text, place) => history::next_game(text, place).map(history::read),
        }?;
        self.count += 1;
        self.failed = game.is_err();
        let number = self.count;
        let placed = |error| if number > 1 { ReadError::InGame(number, Box::new(error)) } else { error };
        Some(game.map_err(placed))
    }
}
