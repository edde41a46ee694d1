//! The groups of flags that several subcommands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;

use super::Failure;
use super::rule_flags::RuleFlags;
use crate::engine::Seeds;
use crate::protocol::MAX_THREADS;
use crate::train::read_weight_files;
use crate::{Engine, Game, Limits, Settings, Size, Start};

/// The field and the rules.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// Field size, from 2 to 52 a side
    #[arg(long, value_name = "WxH", default_value_t)]
    pub size: Size,
    /// Start pattern: empty, cross, double-cross, four-crosses or random-crosses [default: the rules', or empty]
    #[arg(long, value_name = "PATTERN")]
    start: Option<Start>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

impl GameOptions {
    /// The start pattern that was asked for, by itself or with the rules.
    pub fn start(&self) -> Option<Start> {
        self.start.or(self.rules.set.start)
    }

    /// The game with its start pattern laid, by `seed` if that is random.
    pub fn game(&self, seed: u64) -> Result<Game, Failure> {
        let start = self.start().unwrap_or_default().or_seeded(seed);
        Game::from_start(self.size, self.rules.rules, start).map_err(Failure::misuse)
    }
}

/// How the engine plays, and how long it thinks.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Engine")]
pub struct EngineOptions {
    /// Level of play, from 1 (no look-ahead) to 5 [default: 5]
    #[arg(long, value_name = "N",
          value_parser = clap::value_parser!(u8).range(1..=i64::from(Settings::MAX_LEVEL)))]
    pub level: Option<u8>,
    /// Strength on a finer scale, from 0 (for a child's first game) to 100
    #[arg(long, value_name = "N", conflicts_with = "level",
          value_parser = clap::value_parser!(u8).range(..=i64::from(Settings::MAX_STRENGTH)))]
    pub strength: Option<u8>,
    /// Longest time for a move; in play about 1, unless another limit or a clock is set
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub move_time: Option<Duration>,
    /// Most positions to judge for a move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    visits: Option<u64>,
    /// Search threads [default: 1]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    pub threads: Option<usize>,
    /// Most memory for the search
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(16..))]
    memory: u32,
    /// Seed of the engine's choices and of a random start, or random [default: 0; for a GUI, random play]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Play a lost game to its end
    #[arg(long)]
    pub no_resign: bool,
    /// The arbiter's weights or a vision net, in place of the built-in ones; may be repeated
    #[arg(long, value_name = "FILE")]
    weights: Vec<PathBuf>,
}

impl EngineOptions {
    pub fn engine(&self) -> Result<Engine, Failure> {
        let mut engine = Engine::new(Settings {
            level: self.level.unwrap_or(Settings::MAX_LEVEL),
            strength: self.strength,
            threads: self.threads.unwrap_or(1),
            seed: self.fixed_seed(),
            memory: (self.memory as usize).saturating_mul(1 << 20),
            resign: !self.no_resign,
        });
        for (path, bytes) in read_weight_files(&self.weights).map_err(Failure::failed)? {
            engine
                .load_weights(&bytes)
                .map_err(|cause| Failure::failed(format!("{}: {cause}", path.display())))?;
        }
        Ok(engine)
    }

    /// The seed of all that must repeat, whatever the games do.
    pub fn fixed_seed(&self) -> u64 {
        self.seed.and_then(Seed::number).unwrap_or(0)
    }

    pub fn is_random(&self) -> bool {
        self.seed == Some(Seed::Random)
    }

    /// The seeds of the games. A person `at_a_gui` wants new ones, and a script the same again.
    pub fn seeds(&self, at_a_gui: bool) -> Seeds {
        Seeds::new(self.seed.map_or((!at_a_gui).then_some(0), Seed::number))
    }

    /// The limits that the user set explicitly.
    pub fn limits(&self) -> Limits {
        Limits { move_time: self.move_time, visits: self.visits, ..Limits::default() }
    }
}

/// The value of `--seed`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seed {
    Fixed(u64),
    Random,
}

impl Seed {
    pub fn number(self) -> Option<u64> {
        if let Self::Fixed(number) = self { Some(number) } else { None }
    }
}

impl std::str::FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let random = text.eq_ignore_ascii_case("random").then_some(Self::Random);
        random.or(text.parse().ok().map(Self::Fixed)).ok_or("expected a whole number, or random")
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 0.5")
}

/// The index of the game that a number from 1 names.
pub fn parse_game_number(text: &str) -> Result<usize, &'static str> {
    text.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).ok_or("games are counted from 1")
}
