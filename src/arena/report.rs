//! Summing up matches from their folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::json;

use super::ArenaError;
use super::binaries;
use super::folder::{io_error, recall_courses, refusal};
use super::plan::Shard;
use super::results::{Header, LOG, Log, NOT_A_LOG, difference};
use super::stats::Sprt;
use super::summary::{Summary, Tally};
use crate::journal::Reader;

/// How deep a folder is searched for logs: far enough for matches that have shards.
const DEPTH: usize = 2;

/// What to do besides summing up.
#[derive(Clone, Default)]
pub struct ReportOptions {
    /// Replaces a match's own test.
    pub sprt: Option<Sprt>,
    /// The name of the engine that is rated 0.
    pub anchor: Option<String>,
}

/// `path` if it has a log, and else the folders with one inside it. Not every shell can expand `run/*`.
fn folders_in(path: &Path, depth: usize) -> Vec<PathBuf> {
    if path.join(LOG).exists() {
        return vec![path.into()];
    }
    let inside = (depth > 0).then(|| fs::read_dir(path)).into_iter().flatten().flatten().flatten();
    let mut folders: Vec<_> = inside.flat_map(|entry| folders_in(&entry.path(), depth - 1)).collect();
    folders.sort();
    folders
}

fn read(path: &Path) -> Result<Log, ArenaError> {
    let log_path = if path.is_file() { path.to_owned() } else { path.join(LOG) };
    let lines = Reader::open(&log_path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => {
            refusal(path, format!("there is no {LOG}; name the --out folder of a match"))
        }
        _ => io_error(&log_path)(cause),
    })?;
    let mut log = Log::read(lines)
        .and_then(|log| log.ok_or(NOT_A_LOG.into()))
        .map_err(|problem| refusal(&log_path, problem))?;
    recall_courses(&log_path, &mut log.games);
    Ok(log)
}

/// Adds `log` to the match that it is a shard or a copy of, each game once, or else as a match of its own.
fn merge(matches: &mut Vec<Log>, log: Log) {
    let is_part_of = |whole: &&mut Log| {
        let (a, b) = (&whole.header.terms, &log.header.terms);
        let is_replayed = || {
            let own: HashSet<_> = whole.games.iter().map(|game| game.game).collect();
            let courses: HashSet<_> = whole.games.iter().map(|game| (game.game, &game.course)).collect();
            log.games
                .iter()
                .any(|game| own.contains(&game.game) && !courses.contains(&(game.game, &game.course)))
        };
        (a.extends(b) || b.extends(a)) && !is_replayed()
    };
    let Some(whole) = matches.iter_mut().find(is_part_of) else { return matches.push(log) };
    let mut seen: HashSet<_> = whole.games.iter().map(|game| game.game).collect();
    let own = whole.games.len();
    whole.games.extend(log.games.into_iter().filter(|game| seen.insert(game.game)));
    // A sequential test depends on the order, which across shards is that of the schedule.
    if whole.games.len() > own {
        whole.games.sort_by_key(|game| game.game);
    }
    if log.header.terms.games > whole.header.terms.games {
        whole.header = log.header;
    }
}

/// In words, why the games under two headers may not belong in one list.
fn mismatches(there: &Header, here: &Header) -> Vec<String> {
    let condition = |key| {
        let [there, here] = [there, here].map(|header| json!(header.terms.conditions.get(key)));
        difference(key, &there, &here)
    };
    let mut found: Vec<_> = ["size", "rules"].into_iter().filter_map(condition).collect();
    for (index, engine) in here.terms.engines.iter().enumerate() {
        let Some(known) = there.terms.engines.iter().position(|known| known.name == engine.name) else {
            continue;
        };
        let (namesake, name) = (&there.terms.engines[known], &engine.name);
        let files = there.binaries.get(known).zip(here.binaries.get(index));
        let changed = files.into_iter().flat_map(|(before, now)| binaries::changed(before, now));
        found.extend(changed.map(|file| format!("`{file}` of {name} is another file")));
        found.extend(difference(&format!("{name}'s time"), &json!(namesake.time), &json!(engine.time)));
        found.extend(difference(
            &format!("{name}'s command"),
            &json!(namesake.command),
            &json!(engine.command),
        ));
    }
    found
}

/// Sums up the logs in `paths`. Engines of one name are one engine; `warn` hears of any reason to doubt that.
pub fn report(
    paths: &[PathBuf],
    options: &ReportOptions,
    mut warn: impl FnMut(&str),
) -> Result<Summary, ArenaError> {
    let or_itself = |path: &PathBuf| {
        Some(folders_in(path, DEPTH)).filter(|found| !found.is_empty()).unwrap_or_else(|| vec![path.clone()])
    };
    let folders: Vec<_> = paths.iter().flat_map(or_itself).collect();
    let logs = folders.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let mut told = HashSet::new();
    for (index, (path, log)) in folders.iter().zip(&logs).enumerate() {
        let here = path.display();
        log.changes.iter().for_each(|change| warn(&format!("{here}: {change}")));
        for (there, earlier) in folders.iter().zip(&logs[..index]) {
            for mismatch in mismatches(&earlier.header, &log.header) {
                if told.insert(mismatch.clone()) {
                    warn(&format!("{here} is pooled with {}, though {mismatch}", there.display()));
                }
            }
        }
    }
    let mut matches = Vec::new();
    logs.into_iter().for_each(|log| merge(&mut matches, log));

    let own_test = if let [only] = &matches[..] { only.header.terms.sprt } else { None };
    let terms: Vec<_> = matches.iter().map(|log| &log.header.terms).collect();
    let mut tally = Tally::new(&terms, Shard::default(), options.sprt.or(own_test));
    if options.sprt.is_some() && tally.names().len() > 2 {
        return Err(ArenaError::Plan("--sprt compares two engines, and these games have more".into()));
    }
    if let Some(name) = &options.anchor {
        let unknown = format!("no engine is called `{name}`; there are {}", tally.names().join(", "));
        tally.anchor = Some(tally.engine(name).ok_or(ArenaError::Plan(unknown))?);
    }
    for (index, log) in matches.iter().enumerate() {
        log.games.iter().for_each(|game| tally.add(index, game));
    }
    Ok(tally.summary())
}
