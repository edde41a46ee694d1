//! `tochki join`.

use std::io::{self, Write};
use std::time::Duration;

use super::Failure;
use super::options::parse_seconds;
use crate::client::split_command;
use crate::serve::{SeatLink, join};
use crate::text::without_controls;

const EXAMPLE: &str = "Example:
  tochki join http://192.168.1.20:8039/game/ID-KEY --engine \"tochki --level 4\"";

/// Seat a GTP engine in a hosted game, and print the result when it ends
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    /// The seat's link, from the game's page
    #[arg(value_name = "SEAT_LINK")]
    link: SeatLink,
    /// Command that starts the engine
    #[arg(long, value_name = "COMMAND")]
    engine: String,
    /// Time that the engine is told it has for a move, where the game has no clock
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    move_time: Option<Duration>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let command =
        split_command(&arguments.engine).map_err(|cause| Failure::misuse(format!("--engine: {cause}")))?;
    // A game is worth finishing even if nobody reads about it.
    let mut tell = |news: &str| drop(writeln!(io::stderr(), "{}", without_controls(news)));
    let result = join(&arguments.link, &command, arguments.move_time, &mut tell).map_err(Failure::failed)?;
    let _ = writeln!(io::stdout(), "{}", without_controls(&result.to_string()));
    Ok(())
}
