//! The log of a match: a line that describes it, and a line for each game.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::match_game::GameResult;
use super::plan::{MAX_GAMES, Terms};

pub const LOG: &str = "results.jsonl";
pub const FORMAT: &str = "tochki-match";
pub const VERSION: u32 = 1;

/// The first line of a log.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u32,
    pub shard: String,
    #[serde(rename = "match")]
    pub terms: Terms,
}

pub struct Log {
    pub header: Header,
    pub games: Vec<GameResult>,
    /// How many bytes are sound. The rest is a line that a kill cut short.
    pub length: usize,
}

impl Log {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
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
    let header: Value =
        serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).unwrap_or_default();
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
