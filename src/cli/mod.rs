//! The command line: arguments, logging and exit codes. Not part of the library's API.

mod analysis;
mod bench;
mod convert;
mod files;
mod games;
mod gtp;
#[cfg(feature = "serve")]
mod join;
mod katago;
mod language;
mod learn;
mod matches;
mod meter;
mod options;
mod puzzles;
mod report;
mod review;
mod reviewer;
mod rule_flags;
#[cfg(feature = "serve")]
mod serve;
mod show;
mod terms;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::text::without_controls;

const EXAMPLES: &str = "\
Examples:
  tochki serve                     play in the browser
  tochki --start cross --level 3   speak GTP; type `help`
  tochki help match                the options of one command";

/// An engine for the game of Dots (Точки, Kropki) that explains its moves.
#[derive(Parser)]
#[command(name = "tochki", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    gtp: gtp::Arguments,
    /// Log to stderr; repeat for more detail
    #[arg(short, long, action = ArgAction::Count, global = true, help_heading = "Logging")]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    Gtp(gtp::Arguments),
    Analysis(analysis::Arguments),
    Show(show::Arguments),
    Convert(convert::Arguments),
    Review(review::Arguments),
    Puzzles(puzzles::Arguments),
    Match(matches::Arguments),
    Report(report::Arguments),
    #[cfg(feature = "serve")]
    Serve(serve::Arguments),
    #[cfg(feature = "serve")]
    Join(join::Arguments),
    Selfplay(learn::SelfPlayArguments),
    Train(learn::TrainArguments),
    Learn(learn::LearnArguments),
    Bench(bench::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  source <(tochki completions bash)\n  \
                      tochki completions powershell | Out-String | Invoke-Expression")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Why a command did not succeed.
#[derive(Debug)]
enum Failure {
    /// The arguments make no sense together: exit code 2, as for clap's own errors.
    Misuse(String),
    /// The work itself failed: exit code 1.
    Failed(String),
}

impl Failure {
    fn misuse(cause: impl Display) -> Self {
        Self::Misuse(cause.to_string())
    }

    fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }
}

/// A game file that is dropped on the program arrives in the place of a command.
fn with_tip_for_file(mut error: clap::Error) -> clap::Error {
    let word = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
    if word.is_some_and(|word| Path::new(&word).is_file()) {
        let tip = "this is a file; open it with `tochki show FILE` or `tochki review FILE`";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Clap quotes arguments as they are, among its own colours.
fn exit_with(error: &clap::Error) -> ! {
    let has_controls = std::env::args_os().any(|word| word.to_string_lossy().contains(char::is_control));
    if has_controls && error.use_stderr() {
        eprint!("{}", without_controls(&error.render().to_string()));
        std::process::exit(error.exit_code());
    }
    error.exit()
}

fn parse() -> Arguments {
    let mut command = Arguments::command().about(env!("CARGO_PKG_DESCRIPTION")).after_help(EXAMPLES);
    let words = katago::respell(std::env::args_os());
    let matches =
        command.try_get_matches_from_mut(words).unwrap_or_else(|error| exit_with(&with_tip_for_file(error)));
    // The bare engine's options would be read before a command, and then ignored.
    let is_given =
        |option: &&Arg| matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine);
    let stray = command
        .get_arguments()
        .filter(|option| {
            matches!(option.get_action(), ArgAction::Set | ArgAction::Append | ArgAction::SetTrue)
        })
        .find(is_given);
    if let Some((name, option)) = matches.subcommand_name().zip(stray.and_then(Arg::get_long)) {
        let mut options = command.find_subcommand(name).into_iter().flat_map(clap::Command::get_arguments);
        let cause = if options.any(|known| known.get_long() == Some(option)) {
            format!("--{option} stands before the command; write `tochki {name} --{option} ...`")
        } else {
            format!("`tochki {name}` has no --{option}; see `tochki help {name}`")
        };
        drop(options);
        command.error(ErrorKind::ArgumentConflict, cause).exit();
    }
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// A closed stdout ends a command quietly.
fn unless_closed(written: io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::failed(format!("stdout: {error}")))
        }
        _ => Ok(()),
    }
}

fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    unless_closed(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let arguments = parse();
    // A GUI may take anything on an engine's stderr for a failure.
    let is_engine = matches!(arguments.command, None | Some(Command::Gtp(_) | Command::Analysis(_)));
    let level = [if is_engine { "off" } else { "warn" }, "info", "debug", "trace"]
        [usize::from(arguments.verbose).min(3)];
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(level))
        .format(|out, entry| {
            writeln!(
                out,
                "[{:<5} {}] {}",
                entry.level(),
                entry.target(),
                without_controls(&entry.args().to_string())
            )
        })
        .init();
    let (cause, code) = match dispatch(arguments) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Failed(cause)) => (cause, 1),
        Err(Failure::Misuse(cause)) => (cause, 2),
    };
    eprintln!("error: {}", without_controls(&cause));
    ExitCode::from(code)
}

fn dispatch(arguments: Arguments) -> Result<(), Failure> {
    match arguments.command.unwrap_or(Command::Gtp(arguments.gtp)) {
        Command::Gtp(arguments) => gtp::run(arguments),
        Command::Analysis(arguments) => analysis::run(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Puzzles(arguments) => puzzles::run(arguments),
        Command::Match(arguments) => matches::run(arguments),
        Command::Report(arguments) => report::run(arguments),
        #[cfg(feature = "serve")]
        Command::Serve(arguments) => serve::run(arguments),
        #[cfg(feature = "serve")]
        Command::Join(arguments) => join::run(arguments),
        Command::Selfplay(arguments) => learn::selfplay(arguments),
        Command::Train(arguments) => learn::train(arguments),
        Command::Learn(arguments) => learn::learn(arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tochki", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
        Command::Bench(arguments) => bench::run(arguments),
    }
}
