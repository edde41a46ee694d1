//! The data folder: one file for each game or study, of JSON lines that are only ever added to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::limits::Capacity;
use super::quota::{GAME_EXTENSION, Quota};
use super::setup::Setup;
use super::turn_time::TurnTime;
use super::upload::StoredUpload;
use super::wire::Word;
use crate::board::Player;
use crate::file::open_alone;
use crate::game::{Forfeit, FullMove};
use crate::journal::{Encoded, Journal, Line, Reader};
use crate::refusal::Refusal;

/// A file's first line.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub format: Format,
    /// When the game was made, in UTC.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    pub setup: Setup,
    /// The host's key comes first.
    pub keys: Vec<Key>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<StoredUpload>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Format {
    format: Kind,
    version: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Kind {
    #[serde(rename = "tochki-game")]
    Game,
    #[serde(rename = "tochki-study")]
    Study,
}

impl Format {
    /// Version 2 differs from the first only in how it keeps an upload.
    pub const UPLOADED: Self = Self { format: Kind::Game, version: 2 };
    /// Version 3 adds rules, chains, keys of the setup, the date, and the entries `abort` and `rematch`.
    pub const PLAYED: Self = Self { format: Kind::Game, version: 3 };
    pub const STUDY: Self = Self { format: Kind::Study, version: 1 };
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Key {
    pub secret: String,
    pub seats: Vec<Word<Player>>,
}

/// Any later line.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Move {
        player: Word<Player>,
        #[serde(rename = "move")]
        action: Word<FullMove>,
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
    Abort,
    Rematch {
        /// Its id.
        game: String,
    },
}

impl Entry {
    /// Whether it is of a kind that could be repeated without end.
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::TakeBack { .. } | Self::Name { .. })
    }
}

pub struct Store {
    folder: PathBuf,
    quota: Arc<Quota>,
    /// Keeps a second server out, until this process ends.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path, capacity: &Capacity) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let lock = open_alone(&folder.join("lock"))?
            .ok_or_else(|| io::Error::other("another server is using it"))?;
        Ok(Self { folder: folder.into(), quota: Arc::new(Quota::new(folder, capacity)?), _lock: lock })
    }

    pub fn create(&self, id: &str, header: &impl Serialize) -> Result<GameLog, Refusal> {
        let line = Encoded::of(header);
        let journal = self.quota.add_game(line.bytes().len(), || Journal::create(&self.path(id), &line))?;
        Ok(GameLog { journal: journal.map_err(Refusal::storage)?, quota: self.quota.clone() })
    }

    /// Reads a file of the kind of `newest`, in that version or an earlier one.
    pub fn load<H: DeserializeOwned, E: DeserializeOwned>(
        &self,
        id: &str,
        newest: Format,
    ) -> Result<(H, Vec<E>, GameLog), Refusal> {
        let lines = Reader::open(&self.path(id)).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Refusal::NoSuchGame,
            _ => Refusal::storage(cause),
        })?;
        let mut lines = lines.dropping_garbled_end();
        let first = lines.next().transpose().map_err(Refusal::storage)?;
        let first = first.map(|line| line.bytes).unwrap_or_default();
        let Format { format, version } = parsed(1, &first)?;
        if format != newest.format {
            return Err(Refusal::NoSuchGame);
        } else if !(1..=newest.version).contains(&version) {
            return Err(Refusal::StoredVersion { version });
        }
        let header = parsed(1, &first)?;
        let entry = |line: io::Result<Line>| {
            let Line { number, bytes } = line.map_err(Refusal::storage)?;
            parsed(number, &bytes)
        };
        let entries = lines.by_ref().map(entry).collect::<Result<_, _>>()?;
        let journal = lines.into_journal().map_err(Refusal::storage)?;
        Ok((header, entries, GameLog { journal, quota: self.quota.clone() }))
    }

    pub fn turn_time(&self, id: &str) -> TurnTime {
        TurnTime(self.path(id).with_extension("clock"))
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(id).with_extension(GAME_EXTENSION)
    }
}

pub fn damaged(line: usize, cause: Refusal) -> Refusal {
    Refusal::DamagedLine { line, cause: cause.boxed() }
}

fn parsed<T: DeserializeOwned>(line: usize, bytes: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(bytes).map_err(|cause| damaged(line, Refusal::bad_json(cause)))
}

/// One game's journal, within the folder's quota.
pub struct GameLog {
    journal: Journal,
    quota: Arc<Quota>,
}

impl GameLog {
    /// In bytes.
    pub fn length(&self) -> u64 {
        self.journal.length()
    }

    /// Returns once the entry is on disk.
    pub fn append(&mut self, entry: &impl Serialize) -> Result<(), Refusal> {
        let line = Encoded::of(entry);
        let written = self.quota.add_entry(line.bytes().len(), || self.journal.append(&[line]))?;
        written.map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Refusal::GameRemoved,
            kind => {
                Refusal::storage(io::Error::new(kind, format!("{}: {cause}", self.journal.path().display())))
            }
        })
    }
}
