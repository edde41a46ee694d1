//! Summing up a match from its folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::json;

use super::ArenaError;
use super::folder::{io_error, refusal};
use super::plan::Shard;
use super::results::{Header, LOG, Log, NOT_A_LOG, difference};
use super::stats::Sprt;
use super::summary::{Summary, Tally};
use crate::journal::Reader;

/// The folders with a log inside `path`, unless it has its own. Not every shell can expand `run/*`.
fn shards_in(path: &PathBuf) -> Vec<PathBuf> {
    let inside = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut shards: Vec<_> = inside.filter(|folder| folder.join(LOG).is_file()).collect();
    shards.sort();
    if shards.is_empty() || path.join(LOG).exists() { vec![path.clone()] } else { shards }
}

fn read(path: &Path) -> Result<Log, ArenaError> {
    let log_path = if path.is_file() { path.to_owned() } else { path.join(LOG) };
    let lines = Reader::open(&log_path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => {
            refusal(path, format!("there is no {LOG}; name the --out folder of a match"))
        }
        _ => io_error(&log_path)(cause),
    })?;
    Log::read(lines)
        .and_then(|log| log.ok_or(NOT_A_LOG.into()))
        .map_err(|problem| refusal(&log_path, problem))
}

/// Sums up the logs of one match, each game once. `sprt` replaces the match's own test.
pub fn report(folders: &[PathBuf], sprt: Option<Sprt>) -> Result<Summary, ArenaError> {
    let folders: Vec<_> = folders.iter().flat_map(shards_in).collect();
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
