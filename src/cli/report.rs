//! `tochki report`.

use std::path::{Path, PathBuf};

use super::Failure;
use super::files::{check_picture, warn, write_output};
use crate::arena::{self, ArenaError, ReportOptions, Sprt, Summary};
use crate::text::without_controls;

const EXAMPLES: &str = "\
Examples:
  tochki report run
  tochki report here/run there/run --sprt 0,30 --json
  tochki report monday tuesday --anchor old -o ratings.svg";

/// Sum up a match, or pool several into one rating list
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The --out folders of matches or shards, or the folder that holds them; they may still be running
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Put the games to a sequential test, as `tochki match --sprt` does
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The engine to rate 0 [default: the mean is 0]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    /// Draw the rating list and the crosstable as SVG into this file; - for stdout
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { folders, sprt, anchor, output, json } = arguments;
    output.as_deref().map_or(Ok(()), check_picture)?;
    let summary = arena::report(&folders, &ReportOptions { sprt, anchor }, warn).map_err(failure)?;
    output.iter().try_for_each(|path| write_output(path, &summary.chart()))?;
    if output.is_some_and(|path| path == Path::new("-")) { Ok(()) } else { print_summary(&summary, json) }
}

pub fn failure(error: ArenaError) -> Failure {
    if matches!(error, ArenaError::Plan(_)) { Failure::misuse(error) } else { Failure::failed(error) }
}

pub fn print_summary(summary: &Summary, json: bool) -> Result<(), Failure> {
    let text = if json {
        serde_json::to_string(summary).map_err(Failure::failed)?
    } else {
        without_controls(&summary.to_string())
    };
    write_output(Path::new("-"), &(text + "\n"))
}
