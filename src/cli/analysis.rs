//! `tochki analysis`.

use std::io::{self, Write};

use super::Failure;
use super::files::warn;
use super::katago::KataGoOptions;
use super::language::LanguageOption;
use super::options::EngineOptions;
use crate::protocol::{QueryOptions, Viewpoint, answer_queries, dots_game_banner};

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

pub fn run(mut arguments: Arguments) -> Result<(), Failure> {
    let config = arguments.katago.configure(&mut arguments.engine);
    let (engine, at_a_gui) = (arguments.engine.engine()?, arguments.katago.are_given());
    if at_a_gui {
        super::unless_closed(writeln!(io::stderr(), "{}", dots_game_banner()))?;
    }
    if let Some(warning) = config.warning() {
        warn(&warning);
    }
    let options = QueryOptions {
        limits: arguments.engine.limits(),
        language: arguments.language.chosen(),
        jobs: arguments.jobs.into(),
        viewpoint: Viewpoint { side: config.side, shows_captures: at_a_gui },
        seeds: (at_a_gui || arguments.engine.is_random()).then(|| arguments.engine.seeds(at_a_gui)),
    };
    super::unless_closed(answer_queries(engine, options, io::stdin(), io::stdout()))
}
