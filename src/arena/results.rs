//! The log of a match: a line that describes it, and a line for each game.
//!
//! The describing line comes again whenever the match is extended or a binary has changed.

use std::collections::HashSet;
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::binaries::{self, Binaries};
use super::match_game::GameResult;
use super::plan::{MAX_GAMES, Terms};
use crate::journal::Line;

pub const LOG: &str = "results.jsonl";
pub const FORMAT: &str = "tochki-match";
pub const VERSION: u32 = 2;
pub const NOT_A_LOG: &str = "this is not the log of a match; choose another folder";

/// The line that describes a match.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u32,
    pub shard: String,
    #[serde(rename = "match")]
    pub terms: Terms,
    /// For each engine. Version 1 has none.
    #[serde(default)]
    pub binaries: Vec<Binaries>,
}

impl Header {
    /// In words, each file of an engine that is not what it was in `earlier`.
    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        let engines = self.terms.engines.iter().zip(earlier.binaries.iter().zip(&self.binaries));
        let changes = engines.flat_map(|(engine, (before, now))| {
            binaries::changed(before, now).map(|file| format!("`{file}` of {} has changed", engine.name))
        });
        changes.collect()
    }
}

pub struct Log {
    /// The latest.
    pub header: Header,
    pub games: Vec<GameResult>,
    /// The binaries that changed in the course of the match, in words.
    pub changes: Vec<String>,
}

impl Log {
    /// Returns `None` if not even the first line is whole.
    pub fn read(mut lines: impl Iterator<Item = io::Result<Line>>) -> Result<Option<Self>, String> {
        let Some(first) = lines.next() else { return Ok(None) };
        let header = parse_header(&first.map_err(|cause| cause.to_string())?.bytes)?;
        let (mut log, mut seen) = (Self { header, games: Vec::new(), changes: Vec::new() }, HashSet::new());
        for line in lines {
            let Line { number, bytes } = line.map_err(|cause| cause.to_string())?;
            match serde_json::from_slice::<GameResult>(&bytes) {
                Ok(game) if !game.belongs_to(&log.header.terms) => {
                    return Err(format!("line {number} is no game of this match; delete the line"));
                }
                Ok(game) => log.games.extend(seen.insert(game.game).then_some(game)),
                Err(_) if bytes.trim_ascii().is_empty() => {}
                Err(_) => log.go_on_under(&bytes).map_err(|problem| format!("line {number} {problem}"))?,
            }
        }
        Ok(Some(log))
    }

    fn go_on_under(&mut self, line: &[u8]) -> Result<(), String> {
        if !serde_json::from_slice(line).is_ok_and(|line: Value| line["format"] == FORMAT) {
            return Err("is damaged; delete it, and its game will be played again".into());
        }
        let header = parse_header(line).map_err(|problem| format!("cannot be read: {problem}"))?;
        if !header.terms.extends(&self.header.terms) {
            return Err("begins another match; keep each in a folder of its own".into());
        }
        if !self.games.is_empty() {
            let (changes, games) = (header.changes_since(&self.header), self.games.len());
            self.changes.extend(changes.iter().map(|change| format!("{change} after {games} games")));
        }
        self.header = header;
        Ok(())
    }
}

pub fn parse_header(line: &[u8]) -> Result<Header, String> {
    let header: Value =
        serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).unwrap_or_default();
    if header["format"] != FORMAT {
        return Err(NOT_A_LOG.into());
    }
    if !(1..=VERSION).any(|known| header["version"] == known) {
        return Err(format!(
            "this log has version {}, and this tochki reads up to {VERSION}; update tochki",
            header["version"]
        ));
    }
    let is_sound = |Header { terms, .. }: &Header| terms.engines.len() >= 2 && terms.games <= MAX_GAMES;
    serde_json::from_value(header)
        .ok()
        .filter(is_sound)
        .ok_or("the line that describes the match is damaged; restore it from a copy".into())
}

/// The first place in which two values differ, in words.
pub fn difference(place: &str, there: &Value, here: &Value) -> Option<String> {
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
