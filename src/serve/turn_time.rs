//! How long the current turn has taken, kept beside the game so that a restart does not give that time back.
//!
//! It is overwritten every second and never synced: a power cut can only make it older, in the mover's favour.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::wire::{json, milliseconds};

/// Every content is padded to this, so that the file is never cut before it is written.
const LENGTH: usize = 80;
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Content {
    version: u32,
    turn: usize,
    spent: u64,
}

pub struct TurnTime(pub PathBuf);

impl TurnTime {
    /// Nothing, unless the file is about this `turn`.
    pub fn read(&self, turn: usize) -> Duration {
        let content = fs::read(&self.0).ok().and_then(|bytes| serde_json::from_slice::<Content>(&bytes).ok());
        let content = content.filter(|content| (content.version, content.turn) == (VERSION, turn));
        Duration::from_millis(content.map_or(0, |content| content.spent))
    }

    pub fn write(&self, turn: usize, spent: Duration) {
        let text =
            format!("{:LENGTH$}", json(&Content { version: VERSION, turn, spent: milliseconds(spent) }));
        let file = File::options().write(true).create(true).truncate(false).open(&self.0);
        if let Err(cause) = file.and_then(|mut file| file.write_all(text.as_bytes())) {
            log::debug!("{}: {cause}", self.0.display());
        }
    }

    pub fn remove(&self) {
        // A game that ended within a second of its clock's start has no such file.
        let _ = fs::remove_file(&self.0);
    }
}
