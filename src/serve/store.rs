//! The data folder: one file a game, of JSON lines that are only ever added to.

use std::cmp::Ordering;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::refusal::{Code, Refusal};
use super::setup::Setup;
use super::wire::{Word, json};
use crate::board::Player;
use crate::file::sync_folder_of;
use crate::game::{Forfeit, Move};

const EXTENSION: &str = "jsonl";

/// A file's first line.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub format: Format,
    pub setup: Setup,
    /// The host's key comes first.
    pub keys: Vec<Key>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<OpenedFile>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Format {
    format: Kind,
    version: u32,
}

#[derive(Clone, Serialize, Deserialize)]
enum Kind {
    #[serde(rename = "tochki-game")]
    Game,
}

impl Format {
    pub const CURRENT: Self = Self { format: Kind::Game, version: 1 };
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Key {
    pub secret: String,
    pub seats: Vec<Word<Player>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OpenedFile {
    pub text: String,
    pub notes: Vec<String>,
}

/// Any later line.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Move {
        player: Word<Player>,
        #[serde(rename = "move")]
        action: Word<Move>,
        /// In milliseconds.
        spent: u64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        forfeit: Option<Forfeit>,
    },
    TakeBack {
        moves: usize,
    },
    Name {
        player: Word<Player>,
        name: String,
    },
}

pub struct Store {
    folder: PathBuf,
    most_games: usize,
    games: Mutex<usize>,
    /// Keeps a second server out, until this process ends.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path, most_games: usize) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let lock = File::options().create(true).write(true).truncate(false).open(folder.join("lock"))?;
        lock.try_lock().map_err(|cause| match cause {
            TryLockError::WouldBlock => io::Error::other("another server is using it"),
            TryLockError::Error(cause) => cause,
        })?;
        Ok(Self { folder: folder.into(), most_games, games: Mutex::new(count_games(folder)?), _lock: lock })
    }

    /// Makes the file of a new game, whole or not at all, and readable by its owner alone.
    pub fn create(&self, id: &str, header: &Header) -> Result<Journal, Refusal> {
        let mut games = super::lock(&self.games);
        if *games >= self.most_games {
            // The operator may have cleared some away.
            *games = count_games(&self.folder).map_err(Refusal::storage)?;
        }
        if *games >= self.most_games {
            return Err(Code::TooManyGames.because(format!(
                "the server keeps at most {} games; its operator can remove old ones or raise --max-games",
                self.most_games
            )));
        }
        let (path, line) = (self.path(id), json(header) + "\n");
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(line.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist_noclobber(&path)?;
            sync_folder_of(&path)
        };
        write().map_err(Refusal::storage)?;
        *games += 1;
        Ok(Journal { path, length: line.len() as u64 })
    }

    /// Reads a game. A last line that a crash has torn was never acknowledged, and is left out.
    pub fn load(&self, id: &str) -> Result<(Header, Vec<Entry>, Journal), Refusal> {
        let path = self.path(id);
        let bytes = fs::read(&path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => no_such_game(),
            _ => Refusal::storage(cause),
        })?;
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let first = lines.next().filter(|line| line.ends_with(b"\n")).unwrap_or_default();
        let Format { version, .. } = serde_json::from_slice(first).map_err(|cause| damaged(1, cause))?;
        if version != Format::CURRENT.version {
            let cause =
                format!("this game is stored in format {version}, which needs another version of tochki");
            return Err(Code::DamagedGame.because(cause));
        }
        let header = serde_json::from_slice(first).map_err(|cause| damaged(1, cause))?;
        let (mut entries, mut length) = (Vec::new(), first.len());
        for line in lines.filter(|line| line.ends_with(b"\n")) {
            match serde_json::from_slice(line) {
                Ok(entry) => entries.push(entry),
                Err(cause) if !cause.is_data() && length + line.len() == bytes.len() => break,
                Err(cause) => return Err(damaged(entries.len() + 2, cause)),
            }
            length += line.len();
        }
        Ok((header, entries, Journal { path, length: length as u64 }))
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(id).with_extension(EXTENSION)
    }
}

pub fn no_such_game() -> Refusal {
    Code::NoSuchGame.because("there is no such game; check that the link is whole")
}

pub fn damaged(line: usize, cause: impl std::fmt::Display) -> Refusal {
    Code::DamagedGame.because(format!("line {line} of this game's file is damaged: {cause}"))
}

fn count_games(folder: &Path) -> io::Result<usize> {
    let is_game = |entry: &fs::DirEntry| entry.path().extension().is_some_and(|end| end == EXTENSION);
    Ok(fs::read_dir(folder)?.flatten().filter(is_game).count())
}

/// The end of one game's file. It holds the file open only while it writes, since descriptors are scarce.
pub struct Journal {
    path: PathBuf,
    /// The length of the whole lines. Anything beyond is cut off.
    length: u64,
}

impl Journal {
    /// Returns once the entry is on disk.
    pub fn append(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.write(entry).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Code::NoSuchGame.because("the game has been removed from the server"),
            kind => Refusal::storage(io::Error::new(kind, format!("{}: {cause}", self.path.display()))),
        })
    }

    fn write(&mut self, entry: &Entry) -> io::Result<()> {
        let line = json(entry) + "\n";
        let mut file = File::options().write(true).open(&self.path)?;
        match file.metadata()?.len().cmp(&self.length) {
            Ordering::Less => {
                return Err(io::Error::other("the file was replaced; restart the server to read it"));
            }
            Ordering::Greater => file.set_len(self.length)?,
            Ordering::Equal => {}
        }
        file.seek(SeekFrom::Start(self.length))?;
        if let Err(cause) = file.write_all(line.as_bytes()).and_then(|()| file.sync_data()) {
            // A refused move must not come back after a restart.
            return file.set_len(self.length).and(Err(cause));
        }
        self.length += line.len() as u64;
        Ok(())
    }
}
