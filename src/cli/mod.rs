//! The command line: arguments, logging and exit codes. Not part of the library's API.

mod analysis;
mod bench;
mod convert;
mod gtp;
#[cfg(feature = "serve")]
mod join;
mod matches;
mod options;
mod report;
#[cfg(feature = "serve")]
mod serve;
mod show;

use std::fmt::Display;
use std::process::ExitCode;

use clap::{ArgAction, Parser, Subcommand};

/// An engine for the game of Dots (Точки, Kropki) that explains its moves.
#[derive(Parser)]
#[command(name = "tochki", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    gtp: gtp::Arguments,
    /// Log to stderr; repeat for more detail
    #[arg(short, long, action = ArgAction::Count, global = true)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    Gtp(gtp::Arguments),
    Analysis(analysis::Arguments),
    Show(show::Arguments),
    Convert(convert::Arguments),
    Match(matches::Arguments),
    Report(report::Arguments),
    #[cfg(feature = "serve")]
    Serve(serve::Arguments),
    #[cfg(feature = "serve")]
    Join(join::Arguments),
    Bench(bench::Arguments),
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

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse_from(gtp::respell_katago_options(std::env::args_os()));
    let level = ["off", "info", "debug", "trace"][usize::from(arguments.verbose).min(3)];
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(level)).init();
    let (cause, code) = match dispatch(arguments) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Failed(cause)) => (cause, 1),
        Err(Failure::Misuse(cause)) => (cause, 2),
    };
    eprintln!("error: {cause}");
    ExitCode::from(code)
}

fn dispatch(arguments: Arguments) -> Result<(), Failure> {
    match arguments.command.unwrap_or(Command::Gtp(arguments.gtp)) {
        Command::Gtp(arguments) => gtp::run(arguments),
        Command::Analysis(arguments) => analysis::run(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Match(arguments) => matches::run(arguments),
        Command::Report(arguments) => report::run(arguments),
        #[cfg(feature = "serve")]
        Command::Serve(arguments) => serve::run(arguments),
        #[cfg(feature = "serve")]
        Command::Join(arguments) => join::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
    }
}
