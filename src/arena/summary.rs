//! The figures of a match or of several, kept current game by game.

use std::collections::{HashMap, HashSet};

use serde::{Serialize, Serializer};

use super::ending_name::EndingName;
use super::match_game::GameResult;
use super::plan::{Shard, Terms};
use super::ratings::{Rating, rate};
use super::stats::{Elo, Pairs, Sprt, SprtState};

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

/// A match so far, or several pooled. This is what `--json` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    version: u32,
    pub matches: usize,
    pub games: usize,
    pub games_planned: usize,
    /// The games that the same engines had played before from the same sides, move for move.
    pub repeated: usize,
    /// Whether every game is played, or the sequential test has ended.
    pub finished: bool,
    /// Each engine against all others, in the order of the plan.
    pub engines: Vec<Standing>,
    /// Each two engines that meet, from the side of the earlier.
    pub pairings: Vec<Standing>,
    pub ratings: Vec<Rating>,
    pub endings: Endings,
    pub sprt: Option<SprtState>,
}

impl Summary {
    /// The points that the engine called `name` has made against `opponent`, and their games, if they have met.
    pub(super) fn points(&self, name: &str, opponent: &str) -> Option<(f64, usize)> {
        self.pairings.iter().filter(|pairing| pairing.games > 0).find_map(|pairing| {
            let wins = match (pairing.name.as_str(), pairing.opponent.as_deref()?) {
                names if names == (name, opponent) => pairing.wins,
                names if names == (opponent, name) => pairing.losses,
                _ => return None,
            };
            Some((wins as f64 + pairing.draws as f64 / 2.0, pairing.games))
        })
    }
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
    /// Adds a game from `side`. `pair_game` is the other game of its pair, if the pair now counts.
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

/// What makes two games the same: the engines by side, the course and the result.
type Identity = ([usize; 2], String, String);

#[derive(Default)]
pub struct Tally {
    matches: usize,
    games: usize,
    games_planned: usize,
    engines: Vec<(String, Sums)>,
    pairings: Vec<([usize; 2], Sums)>,
    endings: Endings,
    /// The games that wait for the other of their pair, by the numbers of the match and of the pair.
    unpaired: HashMap<(usize, usize), GameResult>,
    played: HashSet<Identity>,
    /// The games of the pairs that count.
    counted: HashSet<Identity>,
    repeated: usize,
    sprt: Option<SprtState>,
    /// The engine that is rated 0.
    pub anchor: Option<usize>,
}

impl Tally {
    /// Engines of one name are one engine. `sprt` is a test of the first.
    pub fn new(matches: &[&Terms], shard: Shard, sprt: Option<Sprt>) -> Self {
        let sprt = sprt.map(|test| test.judge(&Pairs::default()));
        let mut tally = Self { matches: matches.len(), sprt, ..Self::default() };
        for terms in matches {
            tally.games_planned += terms.fixtures(shard).count();
            let engines: Vec<_> = terms.engines.iter().map(|engine| tally.enrol(&engine.name)).collect();
            for pairing in terms.pairings() {
                let mut pairing = pairing.map(|engine| engines[engine]);
                pairing.sort_unstable();
                if tally.pairings.iter().all(|known| known.0 != pairing) {
                    tally.pairings.push((pairing, Sums::default()));
                }
            }
        }
        tally
    }

    fn enrol(&mut self, name: &str) -> usize {
        self.engine(name).unwrap_or_else(|| {
            self.engines.push((name.into(), Sums::default()));
            self.engines.len() - 1
        })
    }

    pub fn engine(&self, name: &str) -> Option<usize> {
        self.engines.iter().position(|known| known.0 == name)
    }

    pub fn names(&self) -> Vec<&str> {
        self.engines.iter().map(|engine| engine.0.as_str()).collect()
    }

    /// Counts a game of the match at `index` that has not been counted yet.
    pub fn add(&mut self, index: usize, game: &GameResult) {
        let engines = game.engines.each_ref().map(|name| self.enrol(name));
        let identity =
            |game: &GameResult, engines| Some((engines, game.course.clone()?, game.result.clone()));
        self.repeated += usize::from(identity(game, engines).is_some_and(|own| !self.played.insert(own)));
        let pair = (index, game.game.div_ceil(2));
        let other = self.unpaired.remove(&pair);
        if other.is_none() {
            self.unpaired.insert(pair, game.clone());
        }
        let pair_game = other.filter(|other| {
            let both = [identity(game, engines), identity(other, [engines[1], engines[0]])];
            let is_new = both.iter().flatten().all(|own| !self.counted.contains(own));
            self.counted.extend(both.into_iter().flatten().filter(|_| is_new));
            is_new
        });
        for (side, engine) in engines.into_iter().enumerate() {
            self.engines[engine].1.add(game, side, pair_game.as_ref());
            let pairing = [engine, engines[1 - side]];
            if let Some((_, sums)) = self.pairings.iter_mut().find(|known| known.0 == pairing) {
                sums.add(game, side, pair_game.as_ref());
            }
        }
        self.games += 1;
        self.endings.add(game.ending);
        if pair_game.is_some() && !self.is_decided() {
            self.sprt = self.sprt.map(|state| state.test.judge(&self.engines[0].1.pairs));
        }
    }

    /// Whether the sequential test has ended. Later games do not reopen it.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|state| state.verdict.is_some())
    }

    pub fn summary(&self) -> Summary {
        let names = self.names();
        let pairing =
            |([first, second], sums): &([usize; 2], Sums)| sums.standing(names[*first], Some(names[*second]));
        let meetings: Vec<_> = self.pairings.iter().map(|(engines, sums)| (*engines, sums.pairs)).collect();
        Summary {
            version: 1,
            matches: self.matches,
            games: self.games,
            games_planned: self.games_planned,
            repeated: self.repeated,
            finished: self.games >= self.games_planned || self.is_decided(),
            engines: self.engines.iter().map(|(name, sums)| sums.standing(name, None)).collect(),
            pairings: self.pairings.iter().map(pairing).collect(),
            ratings: rate(&names, &meetings, self.anchor),
            endings: self.endings,
            sprt: self.sprt,
        }
    }
}
