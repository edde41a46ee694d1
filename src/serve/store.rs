//! The data folder: one file a game, of JSON lines that are only ever added to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::limits::Capacity;
use super::quota::{GAME_EXTENSION, Quota};
use super::setup::Setup;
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

#[derive(Clone, Serialize, Deserialize)]
enum Kind {
    #[serde(rename = "tochki-game")]
    Game,
}

impl Format {
    pub const PLAYED: Self = Self { format: Kind::Game, version: 1 };
    /// Version 2 differs only in how it keeps an upload.
    pub const UPLOADED: Self = Self { format: Kind::Game, version: 2 };
    /// Version 3 is for a game that needs rules, chains or a start pattern that the first lacks.
    pub const NEWER_RULES: Self = Self { format: Kind::Game, version: 3 };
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

    pub fn create(&self, id: &str, header: &Header) -> Result<GameLog, Refusal> {
        let line = Encoded::of(header);
        let journal = self.quota.add_game(line.bytes().len(), || Journal::create(&self.path(id), &line))?;
        Ok(GameLog { journal: journal.map_err(Refusal::storage)?, quota: self.quota.clone() })
    }

    pub fn load(&self, id: &str) -> Result<(Header, Vec<Entry>, GameLog), Refusal> {
        let lines = Reader::open(&self.path(id)).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Refusal::NoSuchGame,
            _ => Refusal::storage(cause),
        })?;
        let mut lines = lines.dropping_garbled_end();
        let first = lines.next().transpose().map_err(Refusal::storage)?;
        let first = first.map(|line| line.bytes).unwrap_or_default();
        let Format { version, .. } = parsed(1, &first)?;
        if !(Format::PLAYED.version..=Format::NEWER_RULES.version).contains(&version) {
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
    /// Returns once the entry is on disk.
    pub fn append(&mut self, entry: &Entry) -> Result<(), Refusal> {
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
