//! The figures of a match, kept current game by game.

use std::collections::HashMap;

use serde::{Serialize, Serializer};

use super::ending_name::EndingName;
use super::match_game::GameResult;
use super::plan::{Shard, Terms};
use super::stats::{Elo, Pairs, SprtState};

/// A count for each ending.
#[derive(Clone, Copy, Debug, Default)]
pub struct Endings([usize; EndingName::COUNT]);

impl Endings {
    fn add(&mut self, ending: EndingName) {
        for (count, known) in self.0.iter_mut().zip(EndingName::all()) {
            *count += usize::from(known == ending);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (EndingName, usize)> {
        EndingName::all().zip(self.0)
    }
}

impl Serialize for Endings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// How one engine fared. The means are 0 while it has no games.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub name: String,
    /// `None` for its games against all others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// Its share of the points, from 0 to 1.
    pub score: f64,
    pub mean_margin: f64,
    pub dots_lost_per_game: f64,
    pub seconds_per_move: f64,
    pub pairs: Pairs,
    /// `None` until a pair is whole.
    pub elo: Option<Elo>,
    pub lost_by: Endings,
}

/// A match so far. This is what `--json` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    version: u32,
    pub games: usize,
    pub games_planned: usize,
    /// Whether every game is played, or the sequential test has ended.
    pub finished: bool,
    /// Each engine against all others, in the order of the plan.
    pub engines: Vec<Standing>,
    /// Each two engines that meet, from the side of the earlier.
    pub pairings: Vec<Standing>,
    pub endings: Endings,
    pub sprt: Option<SprtState>,
}

#[derive(Clone, Default)]
struct Sums {
    /// Games by half points scored.
    results: [usize; 3],
    margin: f64,
    dots_lost: usize,
    moves: usize,
    seconds: f64,
    pairs: Pairs,
    lost_by: Endings,
}

impl Sums {
    /// Adds a game from `side`. `pair_game` is the other game of its pair, if that has been played.
    fn add(&mut self, game: &GameResult, side: usize, pair_game: Option<&GameResult>) {
        let points = game.half_points(side);
        self.results[points] += 1;
        self.margin += f64::from(if side == 0 { game.margin } else { -game.margin });
        self.dots_lost += usize::from(game.dots_lost[side]);
        self.moves += usize::from(game.moves[side]);
        self.seconds += game.seconds[side];
        if points == 0 {
            self.lost_by.add(game.ending);
        }
        if let Some(other) = pair_game {
            self.pairs.0[points + other.half_points(1 - side)] += 1;
        }
    }

    fn standing(&self, name: &str, opponent: Option<&str>) -> Standing {
        let [losses, draws, wins] = self.results;
        let games = wins + draws + losses;
        let per_game = |sum: f64| sum / games.max(1) as f64;
        Standing {
            name: name.to_owned(),
            opponent: opponent.map(str::to_owned),
            games,
            wins,
            draws,
            losses,
            score: per_game(wins as f64 + draws as f64 / 2.0),
            mean_margin: per_game(self.margin),
            dots_lost_per_game: per_game(self.dots_lost as f64),
            seconds_per_move: self.seconds / self.moves.max(1) as f64,
            pairs: self.pairs,
            elo: self.pairs.elo(),
            lost_by: self.lost_by,
        }
    }
}

pub struct Tally<'a> {
    terms: &'a Terms,
    games: usize,
    games_planned: usize,
    engines: Vec<Sums>,
    pairings: Vec<([usize; 2], Sums)>,
    endings: Endings,
    /// The games that wait for the other of their pair, by the pair's number.
    unpaired: HashMap<usize, GameResult>,
    sprt: Option<SprtState>,
}

impl<'a> Tally<'a> {
    pub fn new(terms: &'a Terms, shard: Shard) -> Self {
        Self {
            terms,
            games: 0,
            games_planned: terms.fixtures(shard).count(),
            engines: vec![Sums::default(); terms.engines.len()],
            pairings: terms.pairings().into_iter().map(|pairing| (pairing, Sums::default())).collect(),
            endings: Endings::default(),
            unpaired: HashMap::new(),
            sprt: terms.sprt.map(|test| test.judge(&Pairs::default())),
        }
    }

    /// Counts a game of the match that has not been counted yet.
    pub fn add(&mut self, game: &GameResult) {
        let Some(fixture) = self.terms.fixture(game.game) else { return };
        let pair = game.game.div_ceil(2);
        let pair_game = self.unpaired.remove(&pair);
        for (side, engine) in fixture.engines.into_iter().enumerate() {
            self.engines[engine].add(game, side, pair_game.as_ref());
            let pairing = [engine, fixture.engines[1 - side]];
            if let Some((_, sums)) = self.pairings.iter_mut().find(|known| known.0 == pairing) {
                sums.add(game, side, pair_game.as_ref());
            }
        }
        self.games += 1;
        self.endings.add(game.ending);
        if pair_game.is_none() {
            self.unpaired.insert(pair, game.clone());
        } else if !self.is_decided() {
            self.sprt = self.terms.sprt.map(|test| test.judge(&self.engines[0].pairs));
        }
    }

    /// Whether the sequential test has ended. Later games do not reopen it.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|state| state.verdict.is_some())
    }

    pub fn summary(&self) -> Summary {
        let name = |engine: usize| self.terms.engines[engine].name.as_str();
        let pairing =
            |([first, second], sums): &([usize; 2], Sums)| sums.standing(name(*first), Some(name(*second)));
        Summary {
            version: 1,
            games: self.games,
            games_planned: self.games_planned,
            finished: self.games >= self.games_planned || self.is_decided(),
            engines: self
                .engines
                .iter()
                .enumerate()
                .map(|(engine, sums)| sums.standing(name(engine), None))
                .collect(),
            pairings: self.pairings.iter().map(pairing).collect(),
            endings: self.endings,
            sprt: self.sprt,
        }
    }
}
