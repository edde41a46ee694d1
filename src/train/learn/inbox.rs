//! Games that other machines made. Their files are only read, since any may still be growing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::replay_buffer::{Window, bytes_of};
use crate::file::MAX_BYTES;
use crate::train::games::{EXTENSION, GameFile, TrainingGame, read_games};
use crate::train::sources::{files_in, identity, is_game_file};
use crate::train::{TrainError, at};

/// Where a generation's folder has the games that it took.
const COPY: &str = "inbox.jsonl";

/// The length, and the time of change in microseconds, that each file had when all its games were taken.
pub(super) type ReadFiles = BTreeMap<String, (u64, u64)>;

/// The [`identity`] of every game that a run has counted.
#[derive(Default)]
pub(super) struct SeenGames(BTreeSet<u64>);

impl SeenGames {
    const HEADER: &[u8] = b"tochki-seen-games 1\n";

    /// Returns whether the game is new.
    pub fn insert(&mut self, game: &TrainingGame) -> bool {
        self.0.insert(identity(game))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        Self::HEADER.iter().copied().chain(self.0.iter().flat_map(|game| game.to_le_bytes())).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        match bytes.strip_prefix(Self::HEADER).map(<[u8]>::as_chunks) {
            Some((games, [])) => Ok(Self(games.iter().map(|&game| u64::from_le_bytes(game)).collect())),
            _ => Err("this list of games is damaged, or needs a newer tochki".into()),
        }
    }
}

pub(super) struct Inbox<'a> {
    pub folder: PathBuf,
    pub files: &'a mut ReadFiles,
    pub seen: &'a mut SeenGames,
    /// A generation takes no more than this holds; the rest waits for the next.
    pub window: Window,
}

impl Inbox<'_> {
    pub fn folder_in(run: &Path) -> PathBuf {
        run.join("inbox")
    }

    /// Copies the games that are new into a generation's folder, and returns all that were ever copied there.
    pub fn take(self, generation: &Path, skip: &dyn Fn(TrainError)) -> Result<Vec<TrainingGame>, TrainError> {
        let copy = generation.join(COPY);
        let open = || GameFile::open(&copy, "from the inbox");
        // A run that was stopped in this generation has copied some already.
        let (mut file, mut taken) = match copy.exists() {
            true => open().map(|(file, games)| (Some(file), games))?,
            false => (None, Vec::new()),
        };
        taken.iter().for_each(|game| _ = self.seen.insert(game));
        let mut bytes: usize = taken.iter().map(bytes_of).sum();
        let read_before = std::mem::take(self.files);
        let mut is_full = false;
        for path in files_in(&self.folder).map_err(skip).unwrap_or_default() {
            let name = path.strip_prefix(&self.folder).unwrap_or(&path);
            // Tools such as rsync give a hidden name to what they have not finished.
            if name.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
                continue;
            }
            let name = name.to_string_lossy().into_owned();
            let Ok(stamp) = stamp_of(&path).map_err(skip) else { continue };
            if read_before.get(&name) != Some(&stamp) {
                if is_full {
                    continue;
                }
                let Ok(games) = read_games(&path).map_err(skip) else { continue };
                let copied = taken.len();
                for game in games {
                    is_full = taken.len() >= self.window.max_games || bytes >= self.window.max_bytes;
                    if !is_full && self.seen.insert(&game) {
                        bytes += bytes_of(&game);
                        taken.push(game);
                    }
                }
                if taken.len() > copied {
                    let file = match &mut file {
                        Some(file) => file,
                        None => file.insert(open()?.0),
                    };
                    file.append(&taken[copied..])?;
                }
                if is_full {
                    continue;
                }
            }
            self.files.insert(name, stamp);
        }
        Ok(taken)
    }
}

/// Moves an unfinished generation's own games to the inbox, since other settings cannot continue their file.
pub(super) fn hand_in(generation: &Path, inbox: &Path) -> Result<(), TrainError> {
    let files = if generation.is_dir() { files_in(generation)? } else { Vec::new() };
    for file in files.iter().filter(|file| is_game_file(file) && !file.ends_with(COPY)) {
        let mut names = (1..).map(|number| inbox.join(format!("unfinished-{number}.{EXTENSION}")));
        fs::rename(file, names.find(|name| !name.exists()).expect("numbers do not run out"))
            .map_err(at(file))?;
    }
    Ok(())
}

fn stamp_of(path: &Path) -> Result<(u64, u64), TrainError> {
    let metadata = fs::metadata(path).map_err(at(path))?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(at(path)(format!("the inbox takes plain files of up to {} MiB", MAX_BYTES >> 20)));
    }
    let changed = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Ok((metadata.len(), changed.unwrap_or_default().as_micros() as u64))
}
