//! How much the data folder may hold, and how much it does.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use super::limits::{Capacity, NEW_GAMES_PERCENT};
use crate::refusal::Refusal;
use crate::sync::lock;

pub const GAME_EXTENSION: &str = "jsonl";

#[derive(Clone, Copy, Default)]
struct Usage {
    games: u64,
    bytes: u64,
}

impl Usage {
    fn plus(self, other: Self) -> Self {
        Self { games: self.games + other.games, bytes: self.bytes + other.bytes }
    }

    fn minus(self, other: Self) -> Self {
        Self { games: self.games - other.games, bytes: self.bytes - other.bytes }
    }
}

/// The folder holds at most `counted + granted - written_before_count`, whatever was written during the count.
#[derive(Default)]
struct Ledger {
    counted: Usage,
    granted: Usage,
    written: Usage,
    written_before_count: Usage,
}

/// Its lock is never held while the disk works, so no game waits for another's file.
pub struct Quota {
    folder: PathBuf,
    most: Usage,
    ledger: Mutex<Ledger>,
}

impl Quota {
    pub fn new(folder: &Path, capacity: &Capacity) -> io::Result<Self> {
        let most = Usage { games: capacity.games as u64, bytes: capacity.data_bytes };
        let ledger = Mutex::new(Ledger { counted: count(folder)?, ..Ledger::default() });
        Ok(Self { folder: folder.into(), most, ledger })
    }

    /// Runs `write`, if there is room for a new game of `bytes`.
    pub fn add_game<T>(&self, bytes: usize, write: impl FnOnce() -> T) -> Result<T, Refusal> {
        self.spend(Usage { games: 1, bytes: bytes as u64 }, write)
    }

    /// Runs `write`, if there is room for `bytes` more in a game.
    pub fn add_entry<T>(&self, bytes: usize, write: impl FnOnce() -> T) -> Result<T, Refusal> {
        self.spend(Usage { games: 0, bytes: bytes as u64 }, write)
    }

    fn spend<T>(&self, wanted: Usage, write: impl FnOnce() -> T) -> Result<T, Refusal> {
        // The operator may have cleared some games away.
        self.grant(wanted).or_else(|_| self.recount().and_then(|()| self.grant(wanted)))?;
        let result = write();
        let mut ledger = lock(&self.ledger);
        ledger.written = ledger.written.plus(wanted);
        Ok(result)
    }

    fn grant(&self, wanted: Usage) -> Result<(), Refusal> {
        let mut ledger = lock(&self.ledger);
        let granted = ledger.granted.plus(wanted);
        let after = ledger.counted.plus(granted).minus(ledger.written_before_count);
        let is_new_game = wanted.games > 0;
        if is_new_game && after.games > self.most.games {
            return Err(Refusal::TooManyGames { most: self.most.games });
        }
        if after.bytes > if is_new_game { self.most.bytes * NEW_GAMES_PERCENT / 100 } else { self.most.bytes }
        {
            return Err(Refusal::DataFull { mebibytes: self.most.bytes >> 20, percent: NEW_GAMES_PERCENT });
        }
        ledger.granted = granted;
        Ok(())
    }

    fn recount(&self) -> Result<(), Refusal> {
        let written = lock(&self.ledger).written;
        let counted = count(&self.folder).map_err(Refusal::storage)?;
        let mut ledger = lock(&self.ledger);
        (ledger.counted, ledger.written_before_count) = (counted, written);
        Ok(())
    }
}

fn count(folder: &Path) -> io::Result<Usage> {
    let usage = |entry: fs::DirEntry| Usage {
        games: entry.path().extension().is_some_and(|end| end == GAME_EXTENSION).into(),
        bytes: entry.metadata().ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len()),
    };
    Ok(fs::read_dir(folder)?.flatten().map(usage).fold(Usage::default(), Usage::plus))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_under_way_keeps_its_room_and_holds_nobody_up() {
        let folder = tempfile::tempdir().unwrap();
        let capacity =
            Capacity { connections: 1, games: 9, data_bytes: 100, engine_games: 0, hints: 0, analyses: 0 };
        let quota = Quota::new(folder.path(), &capacity).unwrap();
        let code = |bytes| quota.add_entry(bytes, || ()).err().map(|refusal| crate::Coded::code(&refusal));
        assert_eq!(quota.add_game(60, || [41, 40].map(code)).unwrap(), [Some("data-full"), None]);
        assert_eq!(code(100), None, "nothing reached the disk, as a new count finds");
    }
}
