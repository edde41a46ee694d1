//! `tochki review`.

use std::path::PathBuf;

use super::Failure;
use super::files::{about, check_apart, check_output, read_input, tell, unsaved, write_output};
use super::meter::Meter;
use super::options::{EngineOptions, parse_game_number};
use crate::review::Review;
use crate::{Format, GameFile};

/// Find where a game was lost, and why
#[derive(clap::Args)]
#[command(after_help = "\
The limits are those of the quick search of each position; a suspect move gets five times as much.
Without any, a review takes a minute at most.

Examples:
  tochki review game.sgf
  tochki review game.sgf -o game.html
  tochki review game.sav -o reviewed.sgf --move-time 1 --threads 4")]
pub struct Arguments {
    /// SGF, PointsXT .sav or a text history; - for stdin
    #[arg(value_name = "GAME")]
    input: PathBuf,
    /// A .txt summary, an .sgf with comments and variations, or an .html page [default: the summary, on stdout]
    #[arg(short, long, value_name = "OUT", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Which game of a collection, from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_game_number)]
    game: usize,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(Arguments { input, output, game, engine }: Arguments) -> Result<(), Failure> {
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if !["", "txt", "sgf", "html", "htm"].contains(&extension.as_str()) {
        return Err(Failure::misuse(about(&output, "a review is written as .txt, .sgf or .html")));
    }
    check_output(&output)?;
    let failure = |cause: &dyn std::fmt::Display| Failure::failed(about(&input, cause));
    let bytes = read_input(&input)?;
    let mut file = GameFile::from_bytes(&bytes, game).map_err(|cause| failure(&cause))?;
    file.notes.iter().for_each(|note| tell(&note.to_string()));
    // Better refused now than after a minute's work.
    if extension == "sgf" {
        file.check_save(&output, Format::Sgf).map_err(|cause| unsaved(&output, cause))?;
    } else {
        check_apart(&bytes, &output)?;
    }
    let meter = Meter::new();
    let progress = |done: usize, total: usize| meter.show("reviewing", done as u64, total as u64);
    let review = Review::new(file.record.clone(), engine.engine()?, &engine.limits(), &progress)
        .map_err(|cause| failure(&cause))?;
    drop(meter);
    match extension.as_str() {
        "sgf" => {
            file.record = review.annotated();
            file.save(&output, Format::Sgf).map_err(|cause| unsaved(&output, cause))
        }
        "html" | "htm" => write_output(&output, &review.page()),
        _ => write_output(&output, &review.text()),
    }
}
