//! `tochki gtp`, and what it shares with `tochki analysis`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::Failure;
use super::options::{EngineOptions, GameOptions};
use crate::protocol::{Dialect, KataGoConfig, Session, SessionOptions, speak_gtp};
use crate::render::Palette;
use crate::{Engine, Limits};

const EXAMPLES: &str = "\
Examples:
  printf 'genmove P1\\nshowboard\\n' | tochki gtp --size 20 --start cross
  gogui -program 'tochki gtp --dialect go --size 20 --start cross'";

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
    game: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    katago: KataGoOptions,
}

/// What the dots-game GUI passes to every engine, with one dash.
#[derive(clap::Args)]
#[command(next_help_heading = "KataGo's options, which the dots-game GUI passes")]
pub struct KataGoOptions {
    /// Not read
    #[arg(long, value_name = "FILE")]
    model: Vec<OsString>,
    /// A KataGo config, of which maxTime and numSearchThreads are used
    #[arg(long, value_name = "FILE")]
    config: Vec<OsString>,
    /// Settings that replace those of the config
    #[arg(long, value_name = "KEY=VALUE")]
    override_config: Vec<OsString>,
}

impl KataGoOptions {
    pub fn are_given(&self) -> bool {
        !(self.model.is_empty() && self.config.is_empty() && self.override_config.is_empty())
    }

    /// The engine and the limits of the flags, with the config filling in what they leave open.
    pub fn configure(&self, options: &EngineOptions) -> Result<(Engine, Limits), Failure> {
        let mut config = KataGoConfig::default();
        self.config.iter().for_each(|path| config.read_file(Path::new(path)));
        self.override_config.iter().for_each(|text| config.read_overrides(&text.to_string_lossy()));
        let (mut engine, mut limits) = (options.engine()?, options.limits());
        config.apply(engine.settings_mut(), &mut limits);
        Ok((engine, limits))
    }
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let game = arguments.game.game()?;
    let (engine, limits) = arguments.katago.configure(&arguments.engine)?;
    let by_launch = if arguments.katago.are_given() { Dialect::DotsGame } else { Dialect::Dots };
    let options = SessionOptions {
        dialect: arguments.dialect.unwrap_or(by_launch),
        start: arguments.game.start.unwrap_or_default(),
        limits,
        ponder: arguments.ponder,
        palette: arguments.palette,
        colour: stdout_wants_colour(),
    };
    let session = Session::new(game, engine, &options);
    let person = io::stdin().is_terminal().then(io::stderr);
    super::unless_closed(speak_gtp(session, io::stdin(), io::stdout(), person))
}

pub fn stdout_wants_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// KataGo's long options have one dash, which clap cannot read. Other subcommands are left alone,
/// since they may pass such options on to another engine.
pub fn respell_katago_options(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.peekable();
    let mut respelled = Vec::from_iter(arguments.next());
    let speaks = |word: &OsString| word == "gtp" || word == "analysis";
    let is_ours = arguments.peek().is_some_and(|first| speaks(first) || is_katago_option(first));
    while let Some(mut argument) = arguments.next() {
        if is_ours && is_katago_option(&argument) {
            // Joined to its option, a value may be empty or begin with a dash.
            argument = format!("-{}=", argument.display()).into();
            argument.push(arguments.next().unwrap_or_default());
        }
        respelled.push(argument);
    }
    respelled
}

fn is_katago_option(argument: &OsString) -> bool {
    ["-model", "-config", "-override-config"].iter().any(|option| argument == option)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn respelled(line: &str) -> OsString {
        respell_katago_options(line.split(' ').map(OsString::from)).join(" ".as_ref())
    }

    #[test]
    fn only_the_engines_own_options_are_respelled() {
        assert_eq!(respelled("tochki gtp -model  -config -x -v"), "tochki gtp --model= --config=-x -v");
        assert_eq!(respelled("tochki join -- katago gtp -model x"), "tochki join -- katago gtp -model x");
    }
}
