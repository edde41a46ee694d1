//! A match's folder: one record a game, and a log that only grows.
//!
//! A game counts once its line is in the log. Its record is on disk before that.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::ArenaError;
use super::match_game::GameResult;
use super::plan::{Shard, Terms};
use super::results::{FORMAT, Header, LOG, Log, VERSION, difference};
use crate::file::{open_alone, sync_folder_of};
use crate::record::{Format, Record};

pub(super) fn io_error(path: &Path) -> impl Fn(io::Error) -> ArenaError {
    move |cause| ArenaError::Io { path: path.to_owned(), cause }
}

pub(super) fn refusal(path: &Path, problem: impl Into<String>) -> ArenaError {
    ArenaError::Folder { path: path.to_owned(), problem: problem.into() }
}

fn line_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the log's types have only text for keys") + "\n"
}

/// A folder that this process has to itself.
pub struct Folder {
    log_path: PathBuf,
    log: File,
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
        let Some(mut log) = open_alone(&log_path).map_err(&failed)? else {
            return Err(refusal(path, "a match is running there; wait for it, or choose another folder"));
        };
        let mut bytes = Vec::new();
        log.read_to_end(&mut bytes).map_err(&failed)?;
        let mut folder = Self { log_path: log_path.clone(), log };
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
            shard: shard.to_string(),
            terms: terms.clone(),
        };
        let header = line_of(&header);
        if let Some(rest) = header.as_bytes().strip_prefix(&bytes[..]) {
            folder.append(rest)?;
            return Ok((folder, Vec::new()));
        }
        let parse = |bytes| Log::parse(bytes).map_err(|problem| refusal(&log_path, problem));
        // Both sides are read from text, so that their numbers are rounded alike.
        let (saved, wanted) = (parse(&bytes)?, parse(header.as_bytes())?.header);
        let differs = difference("match", &json!(saved.header.terms), &json!(wanted.terms))
            .or_else(|| difference("shard", &json!(saved.header.shard), &json!(wanted.shard)));
        if let Some(difference) = differs {
            let remedy = "repeat its command to go on with it, or choose another folder";
            return Err(refusal(path, format!("it holds a different match ({difference}); {remedy}")));
        }
        let length = saved.length as u64;
        folder
            .log
            .set_len(length)
            .and_then(|()| folder.log.seek(SeekFrom::Start(length)))
            .map_err(&failed)?;
        if !bytes[..saved.length].ends_with(b"\n") {
            folder.append(b"\n")?;
        }
        Ok((folder, saved.games))
    }

    pub fn save(&mut self, game: &GameResult, record: &Record) -> Result<(), ArenaError> {
        let format = Format::for_game(&record.game());
        let extension = if format == Format::Sgf { "sgf" } else { "txt" };
        let path = self.log_path.with_file_name(format!("game-{:05}.{extension}", game.game));
        let write = |text: String| {
            write_through(&mut File::create(&path)?, text.as_bytes())?;
            sync_folder_of(&path)
        };
        record.write(format).map_err(io::Error::other).and_then(write).map_err(io_error(&path))?;
        self.append(line_of(game).as_bytes())
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), ArenaError> {
        write_through(&mut self.log, bytes).map_err(io_error(&self.log_path))
    }

    /// Removes a log that has no games.
    pub fn abandon(self) {
        if let Err(error) = fs::remove_file(&self.log_path) {
            log::warn!("{}: {error}", self.log_path.display());
        }
    }
}

fn write_through(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_data()
}
