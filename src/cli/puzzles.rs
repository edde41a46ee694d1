//! `tochki puzzles`.

use std::path::PathBuf;

use super::Failure;
use super::files::{about, check_output, tell, write_output};
use super::games::{ReviewOptions, ending};
use super::reviewer::Reviewer;
use crate::{Format, Limits, Record, Stop};

/// Make problems from the moves that were missed in games
#[derive(clap::Args)]
#[command(after_help = "\
Each game is reviewed as by `tochki review`, in three quarters of the limit. The rest goes into checking its problems.

Example:
  tochki puzzles my-games/ --player Ann -o problems.sgf")]
pub struct Arguments {
    /// The collection of problems to write; - for stdout
    #[arg(short, long, value_name = "FILE.sgf", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    options: ReviewOptions,
}

pub fn run(Arguments { output, options }: Arguments) -> Result<(), Failure> {
    if !["", "sgf"].contains(&ending(&output).as_str()) {
        return Err(Failure::misuse(about(&output, "problems are written as .sgf")));
    }
    check_output(&output)?;
    let (games, language) = (options.games(&output)?, options.language.chosen());
    if games.overwritten.is_some() || options.journal.as_ref() == Some(&output) {
        return Err(Failure::misuse(about(&output, "this is one of the files to read; choose another name")));
    }
    let quarters = |record: &Record, count: u32| {
        let Limits { move_time, visits, .. } = options.limits(record);
        let visits = visits.map(|visits| visits / 4 * u64::from(count));
        Limits { move_time: move_time.map(|time| time / 4 * count), visits, ..Limits::default() }
    };
    let mut reviewer = Reviewer::new(&options, &games.entries, |record| quarters(record, 3))?;
    let mut texts = Vec::new();
    for (place, entry) in games.entries.iter().enumerate() {
        let review = reviewer.review(place)?;
        let puzzles =
            reviewer.engine.puzzles(&review, entry.side, &quarters(&entry.record, 1), &Stop::default());
        for puzzle in puzzles.map_err(Failure::failed)? {
            let mut record = puzzle.record(language);
            record.set_property("SO", &entry.label());
            texts.push(record.write(Format::Sgf).map_err(Failure::failed)?);
        }
    }
    if !texts.is_empty() {
        write_output(&output, &texts.concat())?;
    }
    reviewer.finish();
    tell(&match texts.len() {
        0 => "no position with one clearly best move was missed, so nothing is written".into(),
        count => format!("problems made: {count}"),
    });
    games.finish()
}
