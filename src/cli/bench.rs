//! `tochki bench`.

use std::time::Duration;

use clap::ValueEnum;

use super::options::parse_seconds;
use super::{Failure, print};
use crate::{Size, arena, bench};

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Dots placed a second in random games
    Board,
    /// Time for a move at level 1
    Blackboard,
    /// Visits a second on one and two threads, and a fingerprint of the search
    Search,
    /// The shares of a visit that the net, the blackboard and the tree take
    Visit,
    /// Evaluations a second of the net, and their share of the core's peak
    Vision,
    /// The worst overrun of a move's time, and the longest wait after a stop, in crowded positions
    Deadline,
    /// What the arena adds to a move
    Referee,
    /// The time from a step on the analysis board to its first candidate
    #[cfg(feature = "serve")]
    Study,
}

/// Measure speed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tochki bench\n  tochki bench board")]
pub struct Arguments {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// Length of one timed run; a figure is the median of three, but the net's is the best of many short runs
    #[arg(long, value_name = "SECONDS", default_value = "0.3", value_parser = parse_seconds)]
    time: Duration,
}

pub fn run(Arguments { parts, time }: Arguments) -> Result<(), Failure> {
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        let lines = match part {
            Part::Board => bench::board(time),
            Part::Blackboard => bench::blackboard(time),
            Part::Search => bench::search(),
            Part::Visit => bench::visit(),
            Part::Vision => bench::vision(time),
            Part::Deadline => bench::deadline(),
            Part::Referee => vec![referee()?],
            #[cfg(feature = "serve")]
            Part::Study => bench::study().map_err(Failure::failed)?,
        };
        print(&(lines.join("\n") + "\n"))?;
    }
    Ok(())
}

fn referee() -> Result<String, Failure> {
    let program = std::env::current_exe().map_err(Failure::failed)?.display().to_string();
    let size = Size::default();
    let overhead =
        arena::overhead(vec![program, "--level".into(), "1".into()], size, 10).map_err(Failure::failed)?;
    Ok(format!("{size} referee: {:.3} ms a move", overhead.as_secs_f64() * 1e3))
}
