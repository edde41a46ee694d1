//! Matches between engines: a plan of paired games, a log that survives a kill, the statistics and rating lists.

mod binaries;
mod chart;
mod ending_name;
mod folder;
mod match_game;
mod openings;
mod plan;
mod ratings;
mod report;
mod results;
mod runner;
mod stats;
mod summary;
mod text;

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use folder::Folder;
pub use match_game::GameResult;
pub use openings::{Openings, SeededOpenings};
pub use plan::{Entrant, MAX_GAMES, Plan, Shard};
pub use report::{ReportOptions, report};
use runner::Runner;
pub use runner::overhead;
pub use stats::{Pairs, Sprt};
pub use summary::Summary;
use summary::Tally;

use crate::client::ClientError;
use crate::engine::Stop;

/// Why a match cannot be played or reported. A misbehaving engine is no such reason: it loses.
#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error("{0}")]
    Plan(String),
    #[error("{name}: {cause}")]
    Engine { name: String, cause: ClientError },
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: {problem}", path.display())]
    Folder { path: PathBuf, problem: String },
}

/// Where and how a plan is carried out. None of this bears on any game.
#[derive(Clone, Default)]
pub struct RunOptions {
    /// Where the games and the log go, and are resumed from.
    pub folder: Option<PathBuf>,
    pub shard: Shard,
    /// How many games run at once; 0 counts as 1.
    pub concurrency: usize,
    /// Drops the games in progress, and ends the match with those that are finished.
    pub stop: Stop,
}

/// What happens during a match.
pub enum Event<'a> {
    /// The match begins, with the games that its folder already had.
    Began(&'a Summary),
    /// A game is finished and saved.
    Played(&'a GameResult, &'a Summary),
    Warning(&'a str),
}

/// Plays the games of `plan` that the folder does not have yet, and sums up all of them.
pub fn play(
    plan: &Plan,
    options: &RunOptions,
    mut observe: impl FnMut(Event),
) -> Result<Summary, ArenaError> {
    plan.check(options.shard).map_err(ArenaError::Plan)?;
    let terms = plan.terms();
    let open = |path| Folder::open(path, &terms, binaries::identify(&plan.engines), options.shard);
    let opened = options.folder.as_deref().map(open).transpose()?;
    let (mut folder, saved) = opened.map_or((None, Vec::new()), |(folder, saved)| (Some(folder), saved));
    let mut tally = Tally::new(&[&terms], options.shard, terms.sprt);
    saved.iter().for_each(|result| tally.add(0, result));
    let summary = tally.summary();
    observe(Event::Began(&summary));
    if summary.finished {
        return Ok(summary);
    }
    plan.warnings().iter().for_each(|warning| observe(Event::Warning(warning)));
    for change in folder.iter().flat_map(|folder| &folder.changes) {
        observe(Event::Warning(&format!("{change} since the games in the log; they are counted together")));
    }

    let done: HashSet<_> = saved.iter().map(|result| result.game).collect();
    let fixtures = Mutex::new(terms.fixtures(options.shard).filter(|fixture| !done.contains(&fixture.game)));
    let next_fixture = || fixtures.lock().ok()?.next();
    let halt = Stop::default();
    // With no queue, play cannot run ahead of the disk.
    let (sender, finished) = mpsc::sync_channel(0);
    let outcome = thread::scope(|scope| {
        for sender in vec![sender; options.concurrency.clamp(1, summary.games_planned - summary.games)] {
            let mut runner = Runner::new(plan, halt.clone());
            scope.spawn(move || {
                while let Some(game) = next_fixture().and_then(|fixture| runner.play(fixture).transpose()) {
                    let is_fatal = game.is_err();
                    if sender.send(game).is_err() || is_fatal {
                        break;
                    }
                }
            });
        }
        let mut warned = HashSet::new();
        let mut collect = || loop {
            let game = finished.recv_timeout(Duration::from_millis(50));
            // Checked first, since the signal that stops a match may have killed an engine too.
            if options.stop.is_set() || matches!(game, Err(RecvTimeoutError::Disconnected)) {
                return Ok(());
            }
            let Some(game) = game.ok().transpose()? else { continue };
            folder.as_mut().map(|folder| folder.save(&game.result, &game.record)).transpose()?;
            tally.add(0, &game.result);
            for warning in game.warnings.iter().filter(|&warning| warned.insert(warning.clone())) {
                observe(Event::Warning(warning));
            }
            observe(Event::Played(&game.result, &tally.summary()));
            if tally.is_decided() {
                return Ok(());
            }
        };
        let outcome = collect();
        halt.set();
        drop(finished);
        outcome
    });
    let summary = tally.summary();
    if let Some(folder) = folder.filter(|_| outcome.is_err() && summary.games == 0) {
        // Or else the corrected command would be refused as a different match.
        folder.abandon();
    }
    outcome.map(|()| summary)
}
