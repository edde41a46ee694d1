//! A match's folder: one record a game, and a log that only grows.
//!
//! A game counts once its line is in the log. Its record is on disk before that.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::ArenaError;
use super::binaries::Binaries;
use super::match_game::{GameResult, course_of};
use super::plan::{Shard, Terms};
use super::results::{FORMAT, Header, LOG, Log, VERSION, difference, parse_header};
use crate::file::{read_file, sync_folder_of};
use crate::journal::{Encoded, Journal, Reader};
use crate::record::{self, Format, Record};

pub(super) fn io_error(path: &Path) -> impl Fn(io::Error) -> ArenaError {
    move |cause| ArenaError::Io { path: path.to_owned(), cause }
}

pub(super) fn refusal(path: &Path, problem: impl Into<String>) -> ArenaError {
    ArenaError::Folder { path: path.to_owned(), problem: problem.into() }
}

fn record_path(log: &Path, game: &GameResult, format: Format) -> PathBuf {
    let extension = if format == Format::Sgf { "sgf" } else { "txt" };
    log.with_file_name(format!("game-{:05}.{extension}", game.game))
}

/// Takes from the records beside `log` what a log of version 1 lacks. A game whose record is gone counts as new.
pub(super) fn recall_courses(log: &Path, games: &mut [GameResult]) {
    for game in games.iter_mut().filter(|game| game.course.is_none()) {
        let read = |format| record::read(&read_file(&record_path(log, game, format)).ok()?, 0).ok();
        let loaded = [Format::Sgf, Format::History].into_iter().find_map(read);
        game.course = loaded.map(|loaded| course_of(&loaded.record.game()));
    }
}

/// A folder that this process has to itself.
pub struct Folder {
    log: Journal,
    /// A new description of the match, which goes into the log with the first game played under it.
    pending: Option<Encoded>,
    /// The binaries that are not those of the earlier games, in words.
    pub changes: Vec<String>,
}

impl Folder {
    /// Starts, resumes or extends a match in `path`, and returns the games that it has.
    pub fn open(
        path: &Path,
        terms: &Terms,
        binaries: Vec<Binaries>,
        shard: Shard,
    ) -> Result<(Self, Vec<GameResult>), ArenaError> {
        if path.is_file() {
            return Err(refusal(path, "this is a file; name a folder"));
        }
        fs::create_dir_all(path).map_err(io_error(path))?;
        let log_path = path.join(LOG);
        let is_game =
            |name: &str| name.starts_with("game-") && (name.ends_with(".sgf") || name.ends_with(".txt"));
        let mut entries = fs::read_dir(path).map_err(io_error(path))?.flatten();
        if !log_path.exists() && entries.any(|entry| is_game(&entry.file_name().to_string_lossy())) {
            return Err(refusal(path, format!("it has games but no {LOG}; choose another folder")));
        }
        let failed = io_error(&log_path);
        let Some(mut lines) = Reader::lock(&log_path).map_err(&failed)? else {
            return Err(refusal(path, "a match is running there; wait for it, or choose another folder"));
        };
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
            shard: shard.to_string(),
            terms: terms.clone(),
            binaries,
        };
        let header = Encoded::of(&header);
        let unreadable = |problem| refusal(&log_path, problem);
        let saved = Log::read(&mut lines).map_err(unreadable)?;
        let mut log = lines.into_journal().map_err(&failed)?;
        let Some(mut saved) = saved else {
            log.append(&[header]).map_err(&failed)?;
            return Ok((Self { log, pending: None, changes: Vec::new() }, Vec::new()));
        };
        // Both sides are read from text, so that their numbers are rounded alike.
        let wanted = parse_header(header.bytes()).map_err(unreadable)?;
        let so_far = wanted.terms.cut_to(saved.header.terms.games);
        let differs = difference("match", &json!(saved.header.terms), &json!(so_far))
            .or_else(|| difference("shard", &json!(saved.header.shard), &json!(wanted.shard)));
        if let Some(difference) = differs {
            let remedy = "repeat its command to go on with it, or choose another folder";
            return Err(refusal(path, format!("it holds a different match ({difference}); {remedy}")));
        }
        recall_courses(&log_path, &mut saved.games);
        let is_new = wanted.terms.games > so_far.games || wanted.binaries != saved.header.binaries;
        let changes = if saved.games.is_empty() { Vec::new() } else { wanted.changes_since(&saved.header) };
        Ok((Self { log, pending: is_new.then_some(header), changes }, saved.games))
    }

    pub fn save(&mut self, game: &GameResult, record: &Record) -> Result<(), ArenaError> {
        let format = Format::for_game(&record.game());
        let path = record_path(self.log.path(), game, format);
        let write = |text: String| {
            let mut file = File::create(&path)?;
            file.write_all(text.as_bytes())?;
            file.sync_data()?;
            sync_folder_of(&path)
        };
        record.write(format).map_err(io::Error::other).and_then(write).map_err(io_error(&path))?;
        let lines: Vec<_> = self.pending.take().into_iter().chain([Encoded::of(game)]).collect();
        self.log.append(&lines).map_err(io_error(self.log.path()))
    }

    /// Removes a log that has no games.
    pub fn abandon(self) {
        if let Err(error) = fs::remove_file(self.log.path()) {
            log::warn!("{}: {error}", self.log.path().display());
        }
    }
}
