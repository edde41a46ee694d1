//! Reviewing many games, so that a run that is stopped loses only the one that it was at.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Failure;
use super::files::{about, tell};
use super::games::{Entry, ReviewOptions};
use super::meter::Meter;
use crate::journal::{Encoded, Journal, Reader};
use crate::review::{Findings, Review};
use crate::{Engine, Format, Limits, Record, Stop};

/// The steps of the progress bar for each game.
const STEPS: usize = 100;

#[derive(Serialize, Deserialize)]
struct Kept {
    /// Of the game, the side, the engine and the limits.
    key: String,
    findings: Findings,
}

pub struct Reviewer<'a> {
    pub engine: Engine,
    pub meter: Meter,
    entries: &'a [Entry],
    /// Each game's limits and key.
    tasks: Vec<(Limits, String)>,
    kept: HashMap<String, Findings>,
    journal: Option<Journal>,
    /// The journal, if it is only there for resuming.
    scratch: Option<PathBuf>,
}

fn digest(text: &str) -> String {
    Sha256::digest(text)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl<'a> Reviewer<'a> {
    pub fn new(
        options: &ReviewOptions,
        entries: &'a [Entry],
        limits: impl Fn(&Record) -> Limits,
    ) -> Result<Self, Failure> {
        let task = |entry: &Entry| {
            let (limits, line) =
                (limits(&entry.record), Record::from_game(&entry.record.game()).write(Format::History));
            let made_by = (env!("CARGO_PKG_VERSION"), &options.engine, limits.move_time, limits.visits);
            let key = digest(&format!("{:?}", (line.ok(), entry.side, made_by)));
            (limits, key)
        };
        let (engine, tasks): (_, Vec<_>) = (options.engine.engine()?, entries.iter().map(task).collect());
        let mut reviewer = Self {
            engine,
            meter: Meter::new(),
            entries,
            tasks,
            kept: HashMap::new(),
            journal: None,
            scratch: None,
        };
        if let Some(path) = &options.journal {
            reviewer.open(path).map_err(|cause| Failure::failed(about(path, cause)))?;
        } else if let Some(folder) =
            dirs::cache_dir().map(|cache| cache.join("tochki")).filter(|_| entries.len() > 1)
        {
            let keys: String = reviewer.tasks.iter().map(|task| task.1.as_str()).collect();
            let path = folder.join(format!("review-{}.jsonl", digest(&keys)));
            match fs::create_dir_all(folder).and_then(|()| reviewer.open(&path)) {
                Ok(()) => reviewer.scratch = Some(path),
                Err(cause) => {
                    tell(&about(&path, format!("{cause}; if this run is stopped, it cannot be resumed")))
                }
            }
        }
        match reviewer.tasks.iter().filter(|task| reviewer.kept.contains_key(&task.1)).count() {
            0 => {}
            done => tell(&format!("{done} of the {} games were reviewed before", entries.len())),
        }
        Ok(reviewer)
    }

    fn open(&mut self, path: &Path) -> std::io::Result<()> {
        let (header, fault) = (json!({"tochki_reviews": 1}), std::io::Error::other);
        let mut reader = Reader::lock(path)?.ok_or_else(|| fault("another review is using it"))?;
        let first = reader.next().transpose()?;
        if first
            .as_ref()
            .is_some_and(|line| serde_json::from_slice::<Value>(&line.bytes).ok().as_ref() != Some(&header))
        {
            return Err(fault("this is no journal of reviews, or one of a later version"));
        }
        for line in reader.by_ref() {
            // A damaged line only means that its game is reviewed again.
            self.kept
                .extend(serde_json::from_slice(&line?.bytes).map(|Kept { key, findings }| (key, findings)));
        }
        let journal = self.journal.insert(reader.into_journal()?);
        if first.is_none() { journal.append(&[Encoded::of(&header)]) } else { Ok(()) }
    }

    /// The review of the game at `place`.
    pub fn review(&mut self, place: usize) -> Result<Review, Failure> {
        let (entry, (limits, key)) = (&self.entries[place], &self.tasks[place]);
        if let Some(review) =
            self.kept.get(key).and_then(|findings| Review::restored(&entry.record, findings.clone()))
        {
            return Ok(review);
        }
        let (task, total) = (format!("reviewing {} games", self.entries.len()), STEPS * self.entries.len());
        let task = if self.entries.len() == 1 { "reviewing" } else { &task };
        let mut progress =
            |done: f32| self.meter.show(task, (STEPS as f32 * (place as f32 + done)) as u64, total as u64);
        let review = self.engine.review(&entry.record, entry.side, limits, &Stop::default(), &mut progress);
        let review = review.map_err(|cause| Failure::failed(format!("{}: {cause}", entry.label())))?;
        if let Some(journal) = &mut self.journal {
            let kept = Encoded::of(&Kept { key: key.clone(), findings: review.findings().clone() });
            journal.append(&[kept]).map_err(|cause| Failure::failed(about(journal.path(), cause)))?;
        }
        Ok(review)
    }

    /// Once the output is written.
    pub fn finish(self) {
        drop(self.journal);
        if let Some(Err(cause)) = self.scratch.map(fs::remove_file) {
            log::warn!("the journal of this run stays: {cause}");
        }
    }
}
