//! `tochki selfplay`, `tochki train` and `tochki learn`.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::Failure;
use super::meter::Meter;
use crate::Size;
use crate::ai::Knowledge;
use crate::ai::vision::{Isa, Model, Net, Shape};
use crate::arena::{MAX_GAMES, Shard};
use crate::file::read_file;
use crate::train::{
    Gate, OfflineTraining, Progress, RateSchedule, SelfPlay, TrainError, Trainer, TrainingLoop, Weights,
    Window, read_sources,
};

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        Self::failed(error)
    }
}

#[derive(Args)]
struct Common {
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The arbiter's weights or a net to begin with, in place of the built-in ones; may be repeated
    #[arg(long, value_name = "FILE")]
    weights: Vec<PathBuf>,
    /// Seed of all random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads to work on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
}

#[derive(Args)]
struct Play {
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// Positions to judge for a move
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u32).range(2..=1_000_000))]
    visits: u32,
    /// Field sizes to draw from; repeat one to make it likelier
    #[arg(
        long,
        value_name = "WxH,...",
        value_delimiter = ',',
        default_value = "39x32,39x32,39x32,39x32,39x32,30x30,30x35,25x25,20,20,14"
    )]
    sizes: Vec<Size>,
    /// Percentage of games under other rules than the sport ones, most of them Polish
    #[arg(long, value_name = "PERCENT", default_value_t = 12, value_parser = value_parser!(u8).range(..=100))]
    other_rules: u8,
}

impl Play {
    fn plan(self, common: &Common, shard: Shard) -> SelfPlay {
        let Self { games, visits, sizes, other_rules } = self;
        let other_rules = f32::from(other_rules) / 100.0;
        SelfPlay {
            games,
            visits,
            sizes,
            other_rules,
            seed: common.seed,
            shard,
            threads: common.threads.into(),
        }
    }
}

#[derive(Args)]
struct Fit {
    /// Begin with an untrained net of this shape, such as 32:3:res,res2,zone,res:1
    #[arg(long, value_name = "TEXT", conflicts_with = "new_net")]
    shape: Option<Shape>,
    /// Grow the net into this shape, which keeps its blocks and all that it knows
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["shape", "new_net"])]
    grow: Option<Shape>,
    /// Begin with an untrained net of this many residual blocks
    #[arg(long, value_name = "BLOCKS", value_parser = value_parser!(u8).range(1..=64))]
    new_net: Option<u8>,
    /// Learning rate through the first half of the run; it then falls evenly
    #[arg(long, value_name = "RATE", default_value_t = 0.001, value_parser = parse_rate)]
    rate: f32,
    /// How often to learn from each position, on average
    #[arg(long, value_name = "TIMES", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    reuse: u16,
}

impl Fit {
    fn first_weights(&self, common: &Common) -> Result<Weights, Failure> {
        let shape = self.shape.clone().or(self.new_net.map(|blocks| Shape::plain(blocks.into())));
        let weights = Weights::load(shape, &common.weights)?;
        match &weights.model.shape {
            other if self.shape.as_ref().is_some_and(|asked| asked != other) => Err(Failure::misuse(
                format!("the net of --weights has the shape {other}, not that of --shape"),
            )),
            _ => match self.grow.clone() {
                Some(shape) => weights.grown(shape).map_err(Failure::misuse),
                None => Ok(weights),
            },
        }
    }
}

fn parse_rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.0..=0.1).contains(rate)).ok_or("expected a number from 0 to 0.1")
}

/// Play games against itself, and store them with the search's statistics
#[derive(Args)]
#[command(after_help = "Example:\n  tochki selfplay --out games --games 1000 --seed 1")]
pub struct SelfPlayArguments {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    play: Play,
    /// Play only the I-th of N shares of the games
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
}

pub fn selfplay(SelfPlayArguments { common, play, shard }: SelfPlayArguments) -> Result<(), Failure> {
    let weights = Weights::load(None, &common.weights)?;
    let (net, meter) = (Net::new(&weights.model, Isa::best()), Meter::new());
    let knowledge = Knowledge::new(&weights.arbiter, Some(&net));
    let on_game = |done, total| meter.show("playing", done, total);
    let lessons = play.plan(&common, shard).run(knowledge, &[], &common.out, &on_game)?;
    meter.say(&format!("{} games in {}", lessons.len(), common.out.display()));
    Ok(())
}

/// Fit the arbiter's weights and the vision net to games
#[derive(Args)]
#[command(after_help = "Example:\n  tochki train games my-games.sgf --out fitted\n  \
                        tochki --weights fitted/latest.net")]
pub struct TrainArguments {
    /// Self-play files, game records, or folders of them
    #[arg(required = true, value_name = "GAMES")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    fit: Fit,
    /// Learn what this net makes of each position, in place of the games' moves and results
    #[arg(long, value_name = "NET")]
    teacher: Option<PathBuf>,
}

fn set_teacher(trainer: &mut Trainer, path: &Path) -> Result<(), String> {
    trainer.set_teacher(Model::from_bytes(&read_file(path).map_err(|error| error.to_string())?)?)
}

pub fn train(TrainArguments { sources, common, fit, teacher }: TrainArguments) -> Result<(), Failure> {
    let mut trainer = Trainer::new(fit.first_weights(&common)?, common.threads.into(), common.seed);
    if let Some(path) = teacher {
        set_teacher(&mut trainer, &path)
            .map_err(|cause| Failure::failed(format!("{}: {cause}", path.display())))?;
    }
    let schedule = RateSchedule { initial: fit.rate, last: 0.0 };
    let training = OfflineTraining::open(&common.out, schedule, fit.reuse.into())?;
    let games = read_sources(&sources, &mut |skipped| {
        eprintln!("left out {}", crate::text::printable(&skipped.to_string()))
    })?;
    Ok(training.run(trainer, &games, &shown_on(&Meter::new()))?)
}

fn shown_on(meter: &Meter) -> impl Fn(Progress) + Sync {
    |progress| match progress {
        Progress::Working(task, done, total) => meter.show(task, done, total),
        Progress::Said(line) => meter.say(line),
    }
}

/// Run the loop of self-play, fitting and gating by the arena
#[derive(Args)]
#[command(after_help = "Example:\n  tochki learn --out run --generations 50 --threads 2\n  \
                        tochki --weights run/best.net")]
pub struct LearnArguments {
    #[command(flatten)]
    common: Common,
    /// Generations for the folder to reach; each plays --games games
    #[arg(long, value_name = "N", default_value_t = 10)]
    generations: u64,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    fit: Fit,
    /// The learning rate at the end [default: a tenth of --rate]
    #[arg(long, value_name = "RATE", value_parser = parse_rate)]
    final_rate: Option<f32>,
    /// The generation that reaches --final-rate, for a run that is made in parts [default: --generations]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    decay_until: Option<u64>,
    /// The most recent games to learn from
    #[arg(long, value_name = "GAMES", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    window: u32,
    /// Most memory for those games; the oldest give way
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    window_memory: u32,
    /// Generations between two gates; the last one always has one
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..))]
    gate_every: u64,
    /// Games of a gate, at --visits; 0 for none
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(..=MAX_GAMES as i64))]
    gate_games: u32,
    /// Field sizes that share the games of a gate
    #[arg(long, value_name = "WxH,...", value_delimiter = ',', default_value = "39x32")]
    gate_size: Vec<Size>,
}

pub fn learn(arguments: LearnArguments) -> Result<(), Failure> {
    let LearnArguments { common, generations, play, fit, .. } = arguments;
    let schedule = RateSchedule { initial: fit.rate, last: arguments.final_rate.unwrap_or(fit.rate / 10.0) };
    if schedule.last > schedule.initial {
        return Err(Failure::misuse("--final-rate is above --rate"));
    }
    let training = TrainingLoop {
        generations,
        reuse: fit.reuse.into(),
        window: Window {
            min_games: 2 * play.games as usize,
            max_games: arguments.window as usize,
            max_bytes: (arguments.window_memory as usize).saturating_mul(1 << 20),
        },
        schedule,
        decay_until: arguments.decay_until.unwrap_or(generations),
        gate: Gate {
            program: std::env::current_exe().map_err(Failure::failed)?,
            every: arguments.gate_every,
            games: arguments.gate_games as usize,
            visits: play.visits,
            sizes: arguments.gate_size,
        },
        play: play.plan(&common, Shard::default()),
        folder: common.out.clone(),
        growth: fit.grow.clone(),
    };
    training.run(|| fit.first_weights(&common), &shown_on(&Meter::new()))
}
