//! A match's folder: one record a game, and a log that only grows.
//!
//! A game counts once its line is in the log. Its record is on disk before that.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::ArenaError;
use super::match_game::GameResult;
use super::plan::{Shard, Terms};
use super::results::{FORMAT, Header, LOG, Log, VERSION, difference, parse_header};
use crate::file::sync_folder_of;
use crate::journal::{Encoded, Journal, Reader};
use crate::record::{Format, Record};

pub(super) fn io_error(path: &Path) -> impl Fn(io::Error) -> ArenaError {
    move |cause| ArenaError::Io { path: path.to_owned(), cause }
}

pub(super) fn refusal(path: &Path, problem: impl Into<String>) -> ArenaError {
    ArenaError::Folder { path: path.to_owned(), problem: problem.into() }
}

/// A folder that this process has to itself.
pub struct Folder {
    log: Journal,
}

impl Folder {
    /// Starts or resumes a match in `path`, and returns the games that it has.
    pub fn open(path: &Path, terms: &Terms, shard: Shard) -> Result<(Self, Vec<GameResult>), ArenaError> {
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
        };
        let header = Encoded::of(&header);
        let unreadable = |problem| refusal(&log_path, problem);
        let saved = Log::read(&mut lines).map_err(unreadable)?;
        let mut log = lines.into_journal().map_err(&failed)?;
        let Some(saved) = saved else {
            log.append(&[header]).map_err(&failed)?;
            return Ok((Self { log }, Vec::new()));
        };
        // Both sides are read from text, so that their numbers are rounded alike.
        let wanted = parse_header(header.bytes()).map_err(unreadable)?;
        let differs = difference("match", &json!(saved.header.terms), &json!(wanted.terms))
            .or_else(|| difference("shard", &json!(saved.header.shard), &json!(wanted.shard)));
        if let Some(difference) = differs {
            let remedy = "repeat its command to go on with it, or choose another folder";
            return Err(refusal(path, format!("it holds a different match ({difference}); {remedy}")));
        }
        Ok((Self { log }, saved.games))
    }

    pub fn save(&mut self, game: &GameResult, record: &Record) -> Result<(), ArenaError> {
        let format = Format::for_game(&record.game());
        let extension = if format == Format::Sgf { "sgf" } else { "txt" };
        let path = self.log.path().with_file_name(format!("game-{:05}.{extension}", game.game));
        let write = |text: String| {
            let mut file = File::create(&path)?;
            file.write_all(text.as_bytes())?;
            file.sync_data()?;
            sync_folder_of(&path)
        };
        record.write(format).map_err(io::Error::other).and_then(write).map_err(io_error(&path))?;
        self.log.append(&[Encoded::of(game)]).map_err(io_error(self.log.path()))
    }

    /// Removes a log that has no games.
    pub fn abandon(self) {
        if let Err(error) = fs::remove_file(self.log.path()) {
            log::warn!("{}: {error}", self.log.path().display());
        }
    }
}
