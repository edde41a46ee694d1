//! `tochki match`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Failure;
use super::options::{GameOptions, parse_seconds};
use super::report::{failure, print_summary};
use crate::Stop;
use crate::arena::{self, Entrant, Event, Openings, Plan, RunOptions, SeededOpenings, Shard, Sprt};
use crate::client::split_command;
use crate::game::TimeControl;
use crate::text::without_controls;

const EXAMPLES: &str = "\
--move-time, --clock and --adjudicate take one value for all engines, or one for each, with commas.
A time of - leaves that engine out. With neither, each engine keeps its own time.

Examples:
  tochki match --engine \"tochki --level 1\" --engine \"./other\" --size 20x20 --games 100 --out run
  tochki match --engine ./new --engine ./old --size 14 --clock 10+0.1 --sprt 0,30 --concurrency 2
  tochki match --engine tochki --engine tochki --move-time 0.4,0.1 --out odds
  parallel tochki match --engine ./new --engine ./old --shard {}/4 --out run/{} ::: 1 2 3 4";

const START_HELP: &str = "Start pattern: empty, cross, double-cross, four-crosses or random-crosses [default: the rules', or cross]";

/// Play engines against each other
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("start", |start| start.help(START_HELP)))]
pub struct Arguments {
    /// The command of a GTP engine, quoted as in a shell; give two or more
    #[arg(long, value_name = "COMMAND", required = true, value_parser = split_command)]
    engine: Vec<Words>,
    /// A name for each engine, in the same order [default: its command]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: Vec<String>,
    /// Games between each two engines; two for each opening [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N",
          value_parser = RangedU64ValueParser::<usize>::new().range(1..=arena::MAX_GAMES as u64))]
    games: Option<usize>,
    /// Play the first engine against each other one, and not a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine's gain is shown to be above ELO0 or below ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Folder for the games and the log; the same command goes on where it stopped, or on to more --games
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Play only share I of N of the openings; `tochki report` merges the folders
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// Print the result as one line of JSON, and the progress on stderr
    #[arg(long)]
    json: bool,
    /// Whether the referee grounds for an engine [default: yes]
    #[arg(long, value_name = "yes|no", value_delimiter = ',', hide_possible_values = true,
          value_parser = clap::builder::BoolishValueParser::new())]
    adjudicate: Vec<bool>,

    /// Time for each move
    #[arg(long, value_name = "SECONDS", help_heading = "Time", value_delimiter = ',',
          allow_hyphen_values = true, value_parser = parse_move_time)]
    move_time: Vec<TimeControl>,
    /// A clock in seconds: 60, 60+1 with an increment, or 60d5 with a delay
    #[arg(long, value_name = "CLOCK", help_heading = "Time", value_delimiter = ',',
          allow_hyphen_values = true, value_parser = parse_clock)]
    clock: Vec<TimeControl>,
    /// By how much a move may overstep its time [default: 0.2]
    #[arg(long, value_name = "SECONDS", help_heading = "Time", value_parser = parse_seconds)]
    margin: Option<Duration>,
    /// Longest wait for an answer that no time control limits [default: 60]
    #[arg(long, value_name = "SECONDS", help_heading = "Time", value_parser = parse_positive_seconds)]
    silence: Option<Duration>,

    /// Seed of the openings
    #[arg(long, value_name = "N", help_heading = "Openings", default_value_t = 0)]
    seed: u64,
    /// Random dots for each player near the start pattern [default: 2]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    opening_dots: Option<usize>,
    /// A file of openings: lines such as `P1 3-4 P2 5-6`, or game records
    #[arg(long, value_name = "FILE", help_heading = "Openings", conflicts_with_all = ["opening_dots", "start", "seed"])]
    openings: Option<PathBuf>,

    #[command(flatten)]
    game: GameOptions,
}

/// Under its own name, so that clap takes it for one value.
type Words = Vec<String>;

fn parse_positive_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|time| !time.is_zero()).ok_or("expected more than 0 seconds")
}

fn parse_move_time(text: &str) -> Result<TimeControl, &'static str> {
    if text == "-" {
        Ok(TimeControl::Unlimited)
    } else {
        parse_positive_seconds(text).map(TimeControl::PerMove)
    }
}

fn parse_clock(text: &str) -> Result<TimeControl, &'static str> {
    let control = if text == "-" { Some(TimeControl::Unlimited) } else { TimeControl::parse_clock(text) };
    control.ok_or("expected seconds as 60, 60+1 (increment) or 60d5 (delay), with time for the first move")
}

impl Arguments {
    /// The value of a flag that is given once for all engines, or once for each.
    fn value_for<T: Copy>(&self, flag: &str, values: &[T], engine: usize) -> Result<Option<T>, Failure> {
        let (count, engines) = (values.len(), self.engine.len());
        if count > 1 && count != engines {
            let problem =
                format!("{flag} has {count} values for {engines} engines; give one for all, or one for each");
            return Err(Failure::misuse(problem));
        }
        Ok(values.get(engine).or(values.first()).copied())
    }

    fn entrant(&self, engine: usize) -> Result<Entrant, Failure> {
        let mut entrant = Entrant::new(self.engine[engine].clone());
        if let Some(name) = self.name.get(engine) {
            entrant.name.clone_from(name);
        }
        let move_time = self.value_for("--move-time", &self.move_time, engine)?.unwrap_or_default();
        entrant.time_control =
            match (move_time, self.value_for("--clock", &self.clock, engine)?.unwrap_or_default()) {
                (control, TimeControl::Unlimited) | (TimeControl::Unlimited, control) => control,
                _ => {
                    let remedy = "give it one of them, as in --move-time 1,- --clock -,60+1";
                    return Err(Failure::misuse(format!(
                        "{} has both --move-time and --clock; {remedy}",
                        entrant.name
                    )));
                }
            };
        entrant.adjudicated = self.value_for("--adjudicate", &self.adjudicate, engine)?.unwrap_or(true);
        Ok(entrant)
    }

    fn plan(&self) -> Result<Plan, Failure> {
        if self.name.len() > self.engine.len() {
            return Err(Failure::misuse(
                "there are more names than engines; give one --name for each --engine",
            ));
        }
        let engines = (0..self.engine.len()).map(|engine| self.entrant(engine)).collect::<Result<_, _>>()?;
        let (size, rules) = (self.game.size, *self.game.game(self.seed)?.rules());
        let openings = if let Some(path) = &self.openings {
            Openings::read(path, size, rules).map_err(Failure::failed)?
        } else {
            let usual = SeededOpenings::usual(size, self.seed);
            let (start, dots) =
                (self.game.start().unwrap_or(usual.start), self.opening_dots.unwrap_or(usual.dots));
            Openings::Seeded(SeededOpenings { start, dots, ..usual })
        };
        let usual =
            Plan::new(engines, size, self.games.unwrap_or(if self.sprt.is_some() { 20_000 } else { 100 }));
        let (margin, silence) = (self.margin.unwrap_or(usual.margin), self.silence.unwrap_or(usual.silence));
        Ok(Plan { gauntlet: self.gauntlet, rules, openings, margin, silence, sprt: self.sprt, ..usual })
    }
}

/// A bar on a terminal, and a line a game anywhere else.
struct Progress {
    bar: Option<ProgressBar>,
    /// Whether stdout is kept for the result alone.
    json: bool,
}

impl Progress {
    fn new(json: bool) -> Self {
        let is_watched = io::stderr().is_terminal() && (json || io::stdout().is_terminal());
        let style = ProgressStyle::with_template("{bar:16} {pos}/{len} {wide_msg} {eta}")
            .expect("the template is valid");
        let bar = is_watched.then(|| ProgressBar::no_length().with_style(style));
        Self { bar: bar.filter(|bar| !bar.is_hidden()), json }
    }

    fn show(&self, event: Event) -> io::Result<()> {
        match (event, &self.bar) {
            (Event::Warning(warning), _) => self.note(&format!("warning: {warning}")),
            (Event::Began(summary), bar) => {
                if summary.games > 0 {
                    self.note(&format!(
                        "resuming: {} of {} games are in the log",
                        summary.games, summary.games_planned
                    ));
                }
                if let Some(bar) = bar {
                    bar.set_length(summary.games_planned as u64);
                    bar.set_position(summary.games as u64);
                    bar.set_message(without_controls(&summary.score_line()));
                    bar.reset_eta();
                }
            }
            (Event::Played(game, summary), Some(bar)) => {
                if game.ending.is_forfeit() {
                    self.note(&game.to_string());
                }
                bar.inc(1);
                bar.set_message(without_controls(&summary.score_line()));
            }
            (Event::Played(game, summary), None) => {
                let line =
                    format!("[{}/{}] {game}; {}", summary.games, summary.games_planned, summary.score_line());
                if self.json {
                    self.note(&line)
                } else {
                    writeln!(io::stdout(), "{}", without_controls(&line))?
                }
            }
        }
        Ok(())
    }

    fn note(&self, text: &str) {
        let text = without_controls(text);
        match &self.bar {
            Some(bar) => bar.println(text),
            // A closed stderr is no reason to end a match.
            None => drop(writeln!(io::stderr(), "{text}")),
        }
    }
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let plan = arguments.plan()?;
    let stop = Stop::default();
    // A hang-up is left alone, so that `nohup` can have it ignored.
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, stop.flag()).map_err(Failure::failed)?;
    }
    let options = RunOptions {
        folder: arguments.out,
        shard: arguments.shard,
        concurrency: arguments.concurrency.into(),
        stop,
    };
    let progress = Progress::new(arguments.json);
    let mut shown = Ok(());
    let summary = arena::play(&plan, &options, |event| {
        if let Err(error) = progress.show(event) {
            shown = Err(error);
            options.stop.set();
        }
    });
    progress.bar.inspect(ProgressBar::finish_and_clear);
    let summary = summary.map_err(failure)?;
    if shown.is_err() {
        return super::unless_closed(shown);
    }
    print_summary(&summary, arguments.json)?;
    match (summary.finished, options.folder) {
        (true, _) => Ok(()),
        (false, Some(_)) => {
            Err(Failure::failed("interrupted; the same command goes on where this one stopped"))
        }
        (false, None) => Err(Failure::failed("interrupted; with --out, a match can be resumed")),
    }
}
