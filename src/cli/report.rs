//! `tochki report`.

use std::path::{Path, PathBuf};

use super::Failure;
use super::files::write_output;
use crate::arena::{self, ArenaError, Sprt, Summary};
use crate::text::without_controls;

const EXAMPLES: &str = "\
Examples:
  tochki report run
  tochki report here/run there/run --sprt 0,30 --json";

/// Sum up a match from its folder, or from the folders of its shards
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The --out folders of one match, or the folder that holds them; the match may still be running
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Put the games to a sequential test, as `tochki match --sprt` does
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    print_summary(&arena::report(&arguments.folders, arguments.sprt).map_err(failure)?, arguments.json)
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
