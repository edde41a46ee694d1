//! `tochki analysis`.

use std::io::{self, Write};

use super::Failure;
use super::katago::KataGoOptions;
use super::language::LanguageOption;
use super::options::EngineOptions;
use crate::protocol::{answer_queries, dots_game_banner};

const EXAMPLE: &str = r#"Examples:
  tochki analysis --visits 500 --jobs 4
  echo '{"id":"1","boardXSize":20,"boardYSize":20,"moves":[["P1","10-10"]]}' | tochki analysis"#;

/// Answer JSON queries, one a line
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    /// Most queries to work on at once, each with --threads threads and a share of --memory
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=64))]
    jobs: u8,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    katago: KataGoOptions,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (engine, limits) = arguments.katago.configure(&arguments.engine)?;
    if arguments.katago.are_given() {
        super::unless_closed(writeln!(io::stderr(), "{}", dots_game_banner()))?;
    }
    let (language, jobs) = (arguments.language.chosen(), arguments.jobs.into());
    super::unless_closed(answer_queries(engine, &limits, language, jobs, io::stdin(), io::stdout()))
}
