//! The matches that the latest weights must win to replace the best.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::arena::{self, Entrant, Openings, Pairs, Plan, RunOptions, SeededOpenings};
use crate::board::Size;
use crate::train::{Progress, TrainError, Weights, at};

/// The share of the points with which the latest weights replace the best.
const PASS_MARK: f64 = 0.55;

pub(crate) struct Gate {
    /// This program, to run as both engines.
    pub program: PathBuf,
    /// The generations between two gates.
    pub every: u64,
    /// Shared evenly among the sizes, and rounded up to whole pairs.
    pub games: usize,
    pub visits: u32,
    pub sizes: Vec<Size>,
}

/// How the latest weights fared against the best on one field.
#[derive(Serialize, Deserialize)]
pub(super) struct GateMatch {
    size: String,
    /// How many pairs of games scored 0, ½, 1, 1½ and 2.
    pairs: [usize; 5],
    /// The estimate and its 95% interval; `None` where there is no bound.
    elo: [Option<f64>; 3],
}

impl GateMatch {
    pub fn new(size: Size, pairs: Pairs) -> Self {
        let elo = pairs.elo().map_or([f64::NAN; 3], |elo| [elo.estimate, elo.low, elo.high]);
        Self {
            size: size.to_string(),
            pairs: pairs.0,
            elo: elo.map(|elo| elo.is_finite().then(|| elo.round())),
        }
    }
}

impl fmt::Display for GateMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", result_text(Pairs(self.pairs)), self.size)
    }
}

pub(super) fn pooled(matches: &[GateMatch]) -> Pairs {
    Pairs(std::array::from_fn(|outcome| matches.iter().map(|each| each.pairs[outcome]).sum()))
}

fn score(pairs: Pairs) -> f64 {
    (0..).zip(pairs.0).map(|(quarters, count)| quarters * count).sum::<usize>() as f64
        / (4 * pairs.count().max(1)) as f64
}

pub(super) fn passes(matches: &[GateMatch]) -> bool {
    score(pooled(matches)) >= PASS_MARK
}

pub(super) fn result_text(pairs: Pairs) -> String {
    let elo = pairs.elo().map_or(String::new(), |elo| format!(", Elo {elo}"));
    format!("{:.1}% of {} games{elo}", 100.0 * score(pairs), 2 * pairs.count())
}

impl Gate {
    /// Plays the latest weights of `folder` against its best.
    pub(super) fn play(
        &self,
        folder: &Path,
        seed: u64,
        threads: usize,
        show: &dyn Fn(Progress),
    ) -> Result<Vec<GateMatch>, TrainError> {
        let entrant = |name: &str| {
            let text = |path: &Path| path.display().to_string();
            let files =
                Weights::files(folder, name).into_iter().flat_map(|file| ["--weights".into(), text(&file)]);
            let command =
                [text(&self.program), "--no-variety".into(), "--visits".into(), self.visits.to_string()];
            Entrant::new(command.into_iter().chain(files).collect())
        };
        let games = self.games.div_ceil(self.sizes.len()).next_multiple_of(2);
        if games > 0 {
            // An engine that cannot start would count as beaten.
            Weights::load(None, &Weights::files(folder, "best"))?;
        }
        let play_on = |(index, &size): (usize, &Size)| {
            let plan = Plan {
                // A size that is named twice must not get the same openings twice.
                openings: Openings::Seeded(SeededOpenings::usual(size, seed + ((index as u64) << 32))),
                ..Plan::new(vec![entrant("latest"), entrant("best")], size, games)
            };
            let summary =
                arena::play(&plan, &RunOptions { concurrency: threads, ..RunOptions::default() }, |event| {
                    if let arena::Event::Played(_, summary) = event {
                        let (done, total) = (index * games + summary.games, self.sizes.len() * games);
                        show(Progress::Working("gating", done as u64, total as u64));
                    }
                });
            Ok(GateMatch::new(size, summary.map_err(at(folder))?.engines[0].pairs))
        };
        self.sizes.iter().enumerate().filter(|_| games > 0).map(play_on).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_fields_count_towards_the_pass_mark() {
        let matches = [[0, 0, 4, 0, 1], [0, 0, 5, 0, 0], [0, 0, 1, 0, 0]]
            .map(|pairs| GateMatch::new(Size::default(), Pairs(pairs)));
        // 6 points of 10, then 11 of 20, then 12 of 22.
        assert_eq!([0, 1, 2, 3].map(|count| passes(&matches[..count])), [false, true, true, false]);
        assert!(result_text(pooled(&matches[..2])).starts_with("55.0% of 20 games, Elo +35 ("));
    }
}
