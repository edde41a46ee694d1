//! `tochki gtp`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use super::Failure;
use super::files::{stdout_wants_colour, warn};
use super::katago::KataGoOptions;
use super::language::LanguageOption;
use super::options::{EngineOptions, GameOptions, parse_seconds};
use crate::protocol::{Dialect, Session, SessionOptions, Viewpoint, speak_gtp};
use crate::record::Format;
use crate::render::Palette;

const PONDER_TIME: Duration = Duration::from_secs(60);

const EXAMPLES: &str = "\
KataGo's -model, -config and -override-config, which the dots-game GUI passes, are accepted too.

Examples:
  echo showboard | tochki gtp --size 20 --start cross
  gogui -program \"tochki gtp --dialect go --size 20 --start cross\"";

#[derive(Clone, Copy, clap::ValueEnum)]
enum SgfForm {
    /// With chains, and any rules
    Plain,
    /// As the dots-game GUI and KataGoDots read it
    Katago,
}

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
    /// Ponder, and for at most so long after each move [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    ponder_time: Option<Duration>,
    /// Always play the best move, so that one position has one answer
    #[arg(long)]
    no_variety: bool,
    /// Give the first player 2 to 9 dots in every game
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    handicap: usize,
    /// The form of SGF that printsgf writes [default: plain, or katago in the dots-game dialect]
    #[arg(long, value_name = "FORM")]
    sgf: Option<SgfForm>,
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

pub fn run(mut arguments: Arguments) -> Result<(), Failure> {
    let mut game = arguments.game.game(arguments.engine.fixed_seed())?;
    game.give_handicap(arguments.handicap).map_err(Failure::misuse)?;
    let config = arguments.katago.configure(&mut arguments.engine);
    let engine = arguments.engine.engine()?;
    let by_launch = if arguments.katago.are_given() { Dialect::DotsGame } else { Dialect::Dots };
    let dialect = arguments.dialect.unwrap_or(by_launch);
    // The GUI reads stderr as a part of the replies.
    if let Some(warning) =
        config.warning().filter(|_| dialect != Dialect::DotsGame || io::stdin().is_terminal())
    {
        warn(&warning);
    }
    let ponder_time = arguments.ponder_time.or(config.ponder_time).unwrap_or(PONDER_TIME);
    let options = SessionOptions {
        dialect,
        start: arguments.game.start().unwrap_or_default(),
        rule_set: arguments.game.rules.set,
        handicap: arguments.handicap,
        limits: arguments.engine.limits(),
        seeds: (!arguments.no_variety).then(|| arguments.engine.seeds(dialect != Dialect::Dots)),
        ponder: (arguments.ponder || arguments.ponder_time.is_some() || config.ponder).then_some(ponder_time),
        viewpoint: Viewpoint { side: config.side, shows_captures: dialect == Dialect::DotsGame },
        language: arguments.language.chosen(),
        sgf: arguments.sgf.map(|form| match form {
            SgfForm::Plain => Format::Sgf,
            SgfForm::Katago => Format::KataGoSgf,
        }),
        palette: arguments.palette,
        colour: stdout_wants_colour(),
    };
    let session = Session::new(game, engine, &options);
    let person = io::stdin().is_terminal().then(io::stderr);
    super::unless_closed(speak_gtp(session, io::stdin(), io::stdout(), person))
}
