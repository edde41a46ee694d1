//! Telling a file's format by its content, and going through its games.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use super::encoding::{self, Decoding};
use super::{Format, Loaded, Note, ReadError, Record, Terms, history, sav, sgf};
use crate::text::unix_lines;

/// Reads the game at `index`, from 0, of a file's content.
pub fn read(bytes: &[u8], index: usize) -> Result<Loaded, ReadError> {
    Collection::new(bytes)?.game(index)
}

impl FromStr for Record {
    type Err = ReadError;

    /// Reads the first game of SGF or of a text history.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read(text.as_bytes(), 0)?.record)
    }
}

enum Source<'a> {
    Sav(&'a [u8]),
    Sgf(Cow<'a, str>, sgf::Place),
    History(String, history::Place),
}

/// The games of a file, read one at a time. It ends after an error.
///
/// ```
/// use tochki::Collection;
///
/// let file = b"(;GM[40]SZ[5];B[aa])(;GM[40]SZ[9];B[aa];W[bb])";
/// let games = Collection::new(file)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(games[1].record.game().moves().len(), 2);
/// # Ok::<(), tochki::ReadError>(())
/// ```
pub struct Collection<'a> {
    source: Source<'a>,
    /// Its notes go with the first game that is read.
    pub(super) decoding: Decoding,
    /// The games met so far.
    count: usize,
    failed: bool,
    goes_on: bool,
    terms: Terms,
}

impl<'a> Collection<'a> {
    /// Takes a file's content, and tells its format and encoding.
    pub fn new(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let (source, decoding) = if sav::is_sav(bytes) {
            (Source::Sav(bytes), Decoding::default())
        } else {
            let (text, decoding) = encoding::decode(bytes);
            (Self::text_source(text)?, decoding)
        };
        Ok(Self { source, decoding, count: 0, failed: false, goes_on: false, terms: Terms::default() })
    }

    /// Goes on after a game that cannot be played, as long as the file tells where the next begins.
    pub(crate) fn past_bad_games(self) -> Self {
        Self { goes_on: true, ..self }
    }

    /// The same, with SGF read under `terms`.
    #[must_use]
    pub fn with_terms(self, terms: Terms) -> Self {
        Self { terms, ..self }
    }

    /// Reads the game at `index`, from 0, unless it has been passed.
    pub fn game(mut self, index: usize) -> Result<Loaded, ReadError> {
        while self.count < index && self.pass_over()?.is_some() {}
        let missing = ReadError::NoSuchGame { wanted: index.saturating_add(1), count: self.count };
        let mut loaded = (self.count == index).then(|| self.next()).flatten().ok_or(missing)??;
        let damage = loop {
            match self.pass_over() {
                Ok(Some(_)) => {}
                Ok(None) => break None,
                Err(error) => break Some(error),
            }
        };
        if self.count > 1 {
            loaded.notes.push(Note::OneOfSeveral { number: index + 1, count: self.count });
        }
        loaded.notes.extend(damage.map(|error| Note::DamagedRest { cause: error.into() }));
        Ok(loaded)
    }

    fn text_source(text: Cow<'a, str>) -> Result<Source<'a>, ReadError> {
        let bytes = text.as_bytes();
        let sgf_start = sgf::find_start(bytes);
        if history::is_history(&bytes[..sgf_start.unwrap_or(bytes.len())]) {
            Ok(Source::History(unix_lines(&text), history::Place::default()))
        } else if sgf_start.is_some() {
            Ok(Source::Sgf(text, sgf::Place::default()))
        } else if bytes.trim_ascii().is_empty() {
            Err(ReadError::Empty)
        } else {
            Err(sgf::stray_node(bytes, 0..bytes.len()).unwrap_or(ReadError::UnknownFormat))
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

    /// The whole file, if it is text.
    pub(super) fn text(&self) -> &str {
        match &self.source {
            Source::Sav(_) => "",
            Source::Sgf(text, _) => text,
            Source::History(text, _) => text,
        }
    }

    /// Skips a game without playing it, and returns its place in the text.
    pub(super) fn pass_over(&mut self) -> Result<Option<Range<usize>>, ReadError> {
        let span = match &mut self.source {
            Source::Sav(_) => (self.count == 0).then_some(0..0),
            Source::Sgf(text, place) => sgf::parse_next(text, place)?.map(|tree| tree.span),
            Source::History(text, place) => history::next_game(text, place).map(|section| section.span()),
        };
        self.count += usize::from(span.is_some());
        Ok(span)
    }

    /// All games, going on past one that cannot be played. Such a one comes with its text.
    #[cfg(feature = "serve")]
    pub(crate) fn past_errors(mut self) -> impl Iterator<Item = Result<Loaded, (ReadError, String)>> {
        let mut read_up_to = 0;
        std::iter::from_fn(move || {
            let (game, span) = match &mut self.source {
                _ if self.failed => return None,
                Source::Sav(_) => (self.next()?, 0..0),
                Source::Sgf(text, place) => match sgf::parse_next(text, place).transpose()? {
                    Ok(tree) => (sgf::read(&tree, self.terms), tree.span),
                    Err(cause) => {
                        self.failed = true;
                        (Err(cause), read_up_to..text.len())
                    }
                },
                Source::History(text, place) => {
                    let section = history::next_game(text, place)?;
                    let span = section.span();
                    (history::read(section), span)
                }
            };
            read_up_to = span.end;
            let game = game.map_err(|cause| (cause, self.text()[span].to_owned()));
            Some(game.map(|Loaded { record, notes }| Loaded {
                record,
                notes: [notes, self.decoding.notes.clone()].concat(),
            }))
        })
    }

    /// Skips a game, and returns whether there was one, be it damaged.
    pub(super) fn has_more(&mut self) -> bool {
        !matches!(self.pass_over(), Ok(None))
    }
}

impl Iterator for Collection<'_> {
    type Item = Result<Loaded, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = match &mut self.source {
            _ if self.failed => None,
            Source::Sav(bytes) => (self.count == 0).then(|| sav::read(bytes)),
            Source::Sgf(text, place) => {
                let tree = sgf::parse_next(text, place).inspect_err(|_| self.failed = true);
                tree.transpose().map(|tree| sgf::read(&tree?, self.terms))
            }
            Source::History(text, place) => history::next_game(text, place).map(history::read),
        }?;
        self.count += 1;
        self.failed |= game.is_err() && !self.goes_on;
        let number = self.count;
        let placed =
            |error| if number > 1 { ReadError::InGame { number, cause: Box::new(error) } } else { error };
        let noted = |mut loaded: Loaded| {
            loaded.notes.append(&mut self.decoding.notes);
            loaded
        };
        Some(game.map(noted).map_err(placed))
    }
}

impl std::fmt::Debug for Collection<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Collection").field("format", &self.format()).finish_non_exhaustive()
    }
}
