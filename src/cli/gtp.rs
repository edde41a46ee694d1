//! `tochki gtp`.

use std::io::{self, IsTerminal};

use super::Failure;
use super::files::stdout_wants_colour;
use super::katago::KataGoOptions;
use super::language::LanguageOption;
use super::options::{EngineOptions, GameOptions};
use crate::protocol::{Dialect, Session, SessionOptions, speak_gtp};
use crate::render::Palette;

const EXAMPLES: &str = "\
KataGo's -model, -config and -override-config, which the dots-game GUI passes, are accepted too.

Examples:
  echo showboard | tochki gtp --size 20 --start cross
  gogui -program \"tochki gtp --dialect go --size 20 --start cross\"";

/// Speak GTP on stdin and stdout (the default)
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Arguments {
    /// How replies are spelled [default: dots, or dots-game if -model or -config is given]
    #[arg(long, value_enum)]
    dialect: Option<Dialect>,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// The players' colours on a terminal, by name or hex code
    #[arg(long, value_name = "COLOURS", default_value_t)]
    palette: Palette,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    katago: KataGoOptions,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let game = arguments.game.game(arguments.engine.seed)?;
    let (engine, limits) = arguments.katago.configure(&arguments.engine)?;
    let by_launch = if arguments.katago.are_given() { Dialect::DotsGame } else { Dialect::Dots };
    let options = SessionOptions {
        dialect: arguments.dialect.unwrap_or(by_launch),
        start: arguments.game.start().unwrap_or_default(),
        rule_set: arguments.game.rules.set,
        limits,
        language: arguments.language.chosen(),
        ponder: arguments.ponder,
        palette: arguments.palette,
        colour: stdout_wants_colour(),
    };
    let session = Session::new(game, engine, &options);
    let person = io::stdin().is_terminal().then(io::stderr);
    super::unless_closed(speak_gtp(session, io::stdin(), io::stdout(), person))
}
