//! A match's folder: one record a game, and a log that only grows.
//!
//! A game counts once its line is in the log. Its record is on disk before that.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ArenaError;
use super::bout::GameResult;
use super::plan::{MAX_GAMES, Shard, Terms};
use super::stats::Sprt;
use super::summary::{Summary, Tally};
use crate::record::{Format, Record};

const LOG: &str = "results.jsonl";
const FORMAT: &str = "tochki-match";
const VERSION: u32 = 1;

/// The first line of a log.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    shard: String,
    #[serde(rename = "match")]
    terms: Terms,
}

struct Log {
    header: Header,
    games: Vec<GameResult>,
    /// How many bytes are sound. The rest is a line that a kill cut short.
    length: usize,
}

impl Log {
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let first = lines.next().unwrap_or_default();
        let mut log = Self { header: parse_header(first)?, games: Vec::new(), length: first.len() };
        let mut seen = HashSet::new();
        for (line, number) in lines.zip(2..) {
            match serde_json::from_slice::<GameResult>(line) {
                Ok(game) if !game.belongs_to(&log.header.terms) => {
                    return Err(format!("line {number} is no game of this match; delete the line"));
                }
                Ok(game) => log.games.extend(seen.insert(game.game).then_some(game)),
                Err(_) if !line.ends_with(b"\n") => break,
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(_) => {
                    return Err(format!(
                        "line {number} is damaged; delete it, and its game will be played again"
                    ));
                }
            }
            log.length += line.len();
        }
        Ok(log)
    }
}

fn parse_header(line: &[u8]) -> Result<Header, String> {
    let header: Value = serde_json::from_slice(line).unwrap_or_default();
    if header["format"] != FORMAT {
        return Err("this is not the log of a match; choose another folder".into());
    }
    if header["version"] != VERSION {
        return Err(format!(
            "this log has version {}, and this tochki reads {VERSION}; update tochki",
            header["version"]
        ));
    }
    let is_sound = |Header { terms, .. }: &Header| terms.engines.len() >= 2 && terms.games <= MAX_GAMES;
    serde_json::from_value(header)
        .ok()
        .filter(is_sound)
        .ok_or("line 1 is damaged; restore it from a copy".into())
}

/// The first place in which two values differ, in words.
fn difference(place: &str, there: &Value, here: &Value) -> Option<String> {
    let parts: Vec<_> = match (there, here) {
        _ if there == here => return None,
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.iter().zip(b.values()).map(|((key, a), b)| (format!("{place}.{key}"), a, b)).collect()
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() && !place.ends_with("command") => {
            a.iter().zip(b).enumerate().map(|(index, (a, b))| (format!("{place}[{index}]"), a, b)).collect()
        }
        _ => {
            return Some(format!(
                "{place} is {:.120} there and {:.120} here",
                there.to_string(),
                here.to_string()
            ));
        }
    };
    parts.iter().find_map(|(place, there, here)| difference(place, there, here))
}

fn io_error(path: &Path) -> impl Fn(io::Error) -> ArenaError {
    move |cause| ArenaError::Io { path: path.to_owned(), cause }
}

fn refusal(path: &Path, problem: impl Into<String>) -> ArenaError {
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
        let write = |text: String| write_through(&mut File::create(&path)?, text.as_bytes());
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

/// Opens a log for this process alone to write, or returns `None` if another has it. Anyone may still read it.
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // A lock on Windows would keep readers out as well.
    #[cfg(windows)]
    {
        const SHARE_READ_AND_DELETE: u32 = 5;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_DELETE);
    }
    let file = options.open(path)?;
    // Some network file systems have no locks, which is no reason to refuse them.
    let is_taken = cfg!(not(windows)) && matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

fn write_through(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_data()
}

fn read(path: &Path) -> Result<Log, ArenaError> {
    let log_path = if path.is_file() { path.to_owned() } else { path.join(LOG) };
    let bytes = fs::read(&log_path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => {
            refusal(path, format!("there is no {LOG}; name the --out folder of a match"))
        }
        _ => io_error(&log_path)(cause),
    })?;
    Log::parse(&bytes).map_err(|problem| refusal(&log_path, problem))
}

/// Sums up the logs of one match, each game once. `sprt` replaces the match's own test.
pub fn report(folders: &[PathBuf], sprt: Option<Sprt>) -> Result<Summary, ArenaError> {
    let (first, others) = folders.split_first().ok_or(ArenaError::Plan("name a folder".into()))?;
    let Log { header: Header { mut terms, .. }, mut games, .. } = read(first)?;
    let mut seen: HashSet<_> = games.iter().map(|game| game.game).collect();
    let own = games.len();
    for path in others {
        let log = read(path)?;
        if let Some(difference) = difference("match", &json!(terms), &json!(log.header.terms)) {
            let first = first.display();
            return Err(refusal(
                path,
                format!("this is not the match in {first} ({difference}); report them apart"),
            ));
        }
        games.extend(log.games.into_iter().filter(|game| seen.insert(game.game)));
    }
    // A sequential test depends on the order, which across shards is that of the schedule.
    if games.len() > own {
        games.sort_by_key(|game| game.game);
    }
    if sprt.is_some() && terms.engines.len() > 2 {
        return Err(ArenaError::Plan("--sprt compares two engines, and this match has more".into()));
    }
    terms.sprt = sprt.or(terms.sprt);
    let mut tally = Tally::new(&terms, Shard::default());
    games.iter().for_each(|game| tally.add(game));
    Ok(tally.summary())
}
