//! A run of self-play into a file. A seed, a game's number and the earlier games fix the game.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::games::{GameFile, TrainingGame};
use super::openings::opening;
use super::play::play_game;
use super::surprises::surprising_start;
use super::variant::Variant;
use super::{TrainError, at};
use crate::ai::Knowledge;
use crate::arena::Shard;
use crate::board::Size;
use crate::fingerprint::fingerprint;
use crate::sync::lock;

/// The share of games that begin in an earlier one, and how many of the latest of those are looked through.
const REPLAYED_SHARE: f32 = 0.25;
const RECENT_GAMES: usize = 1000;

#[derive(Clone)]
pub(crate) struct SelfPlay {
    pub games: u64,
    pub visits: u32,
    /// Each game draws its size from these.
    pub sizes: Vec<Size>,
    /// The share of games under other rules than the sport ones.
    pub other_rules: f32,
    pub seed: u64,
    pub shard: Shard,
    pub threads: usize,
}

impl SelfPlay {
    /// Plays the games that `folder` still lacks, and returns all that it then has for this seed and shard.
    /// Some begin at a surprise in the `earlier` games, of which the oldest come first.
    pub fn run(
        &self,
        knowledge: Knowledge,
        earlier: &[TrainingGame],
        folder: &Path,
        on_game: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<Vec<TrainingGame>, TrainError> {
        std::fs::create_dir_all(folder).map_err(at(folder))?;
        let shard = self.shard.to_string().replace('/', "of");
        let path = folder.join(format!("games-{}-{shard}.{}", self.seed, super::games::EXTENSION));
        let sizes: Vec<_> = self.sizes.iter().map(Size::to_string).collect();
        let (file, games) = GameFile::open(&path, &format!("{} visits on {}", self.visits, sizes.join(",")))?;
        let done: HashSet<u64> = games.iter().map(|game| game.number).collect();
        let numbers = (0..self.games).filter(|&number| self.shard.has(number as usize));
        let total = numbers.clone().count() as u64;
        let state = Mutex::new((numbers.filter(|number| !done.contains(number)), file, games));
        let state_now = || lock(&state);
        let work = || {
            let mut evaluator = knowledge.evaluator();
            loop {
                let Some(number) = state_now().0.next() else { return Ok(()) };
                let random = &mut fastrand::Rng::with_seed(fingerprint([self.seed, number]));
                let size = self.sizes[random.usize(..self.sizes.len())];
                let variant = Variant::draw(self.other_rules, random);
                let size = variant.field(size, random);
                let is_alike = |game: &&TrainingGame| {
                    (game.size, game.variant) == ((size.width(), size.height()), variant)
                };
                let recent = earlier.iter().rev().take(RECENT_GAMES).filter(is_alike);
                let is_replay = !earlier.is_empty() && random.f32() < REPLAYED_SHARE;
                let start = is_replay.then(|| surprising_start(recent, random)).flatten();
                let start =
                    start.unwrap_or_else(|| opening(size, variant.rules(0.0), &mut evaluator, random));
                let game = play_game(&mut evaluator, start, variant, self.visits, number, random);
                let (_, file, games) = &mut *state_now();
                file.append(std::slice::from_ref(&game))?;
                games.push(game);
                on_game(games.len() as u64, total);
            }
        };
        super::in_parallel(self.threads, |_| work()).into_iter().collect::<Result<(), TrainError>>()?;
        Ok(state.into_inner().unwrap_or_else(PoisonError::into_inner).2)
    }
}
