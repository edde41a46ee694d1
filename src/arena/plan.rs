//! What a match consists of: who plays whom, from which opening, on what terms.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::openings::{Openings, SeededOpenings};
use super::stats::Sprt;
use crate::board::rule_options::RULE_OPTIONS;
use crate::board::{Rules, Size};
use crate::game::TimeControl;

/// The most games between two engines.
pub const MAX_GAMES: usize = 1_000_000;

/// An engine in a match.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    pub time_control: TimeControl,
    /// Whether the referee grounds for it.
    pub adjudicated: bool,
}

impl Entrant {
    /// An engine that keeps its own time, named by its command without the folders.
    pub fn new(command: Vec<String>) -> Self {
        let short =
            |word: &String| Path::new(word).file_name().unwrap_or(word.as_ref()).display().to_string();
        let name = command.iter().map(short).collect::<Vec<_>>().join(" ").replace(char::is_control, " ");
        Self { name, command, time_control: TimeControl::Unlimited, adjudicated: true }
    }
}

/// Everything that bears on the games of a match.
#[derive(Clone)]
pub struct Plan {
    pub engines: Vec<Entrant>,
    /// Whether only the first engine meets the others.
    pub gauntlet: bool,
    /// The games between each two engines that meet.
    pub games: usize,
    pub size: Size,
    pub rules: Rules,
    pub openings: Openings,
    /// By how much a move may overstep its time.
    pub margin: Duration,
    /// The longest wait for an answer that no time control limits.
    pub silence: Duration,
    pub sprt: Option<Sprt>,
}

impl Plan {
    /// A round robin under the sport rules, from seeded openings.
    pub fn new(engines: Vec<Entrant>, size: Size, games: usize) -> Self {
        Self {
            engines,
            gauntlet: false,
            games,
            size,
            rules: Rules::default(),
            openings: Openings::Seeded(SeededOpenings::usual(size, 0)),
            margin: Duration::from_millis(200),
            silence: Duration::from_secs(60),
            sprt: None,
        }
    }

    /// The names of the engines, made distinct.
    pub(super) fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for engine in &self.engines {
            let numbered = (2..).map(|number| format!("{} #{number}", engine.name));
            let free = [engine.name.clone()].into_iter().chain(numbered).find(|name| !names.contains(name));
            names.extend(free);
        }
        names
    }

    pub(super) fn check(&self, shard: Shard) -> Result<(), String> {
        if self.engines.len() < 2 {
            Err("a match needs two engines or more; give --engine for each".into())
        } else if self.sprt.is_some() && self.engines.len() > 2 {
            Err("--sprt compares two engines; play each pair as a match of its own".into())
        } else if self.sprt.is_some() && shard.count > 1 {
            Err("a shard cannot stop by --sprt, since it sees only its own games; \
                 give --sprt to `tochki report` instead"
                .into())
        } else {
            self.openings.game(self.size, self.rules, 0).map(drop)
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let odd = (self.games % 2 == 1)
            .then(|| "the last of an odd number of games has no pair, and does not count towards Elo".into());
        let repeats = self.openings.count().filter(|&count| count < self.games.div_ceil(2)).map(|count| {
            format!(
                "the openings repeat after {} games; a game that is played again does not count towards Elo",
                2 * count
            )
        });
        odd.into_iter().chain(repeats).collect()
    }

    pub(super) fn terms(&self) -> Terms {
        let engines = self.engines.iter().zip(self.names()).map(|(engine, name)| EngineTerms {
            name,
            command: engine.command.clone(),
            time: engine.time_control.spell(),
            adjudicated: engine.adjudicated,
        });
        // Only what differs from the sport rules is named, so that a later option leaves old logs as they are.
        let rules = self.rules.in_effect();
        let chosen = RULE_OPTIONS.iter().filter(|option| !option.is_default(&rules));
        let rules = chosen.map(|option| (option.name, json!(option.get(&rules)))).collect();
        let conditions = [
            ("size", json!(self.size.to_string())),
            ("rules", rules),
            ("openings", self.openings.describe(self.games.div_ceil(2))),
            ("time_margin", json!(self.margin.as_secs_f64())),
            ("silence", json!(self.silence.as_secs_f64())),
        ];
        Terms {
            engines: engines.collect(),
            gauntlet: self.gauntlet,
            games: self.games,
            sprt: self.sprt,
            conditions: conditions.into_iter().map(|(key, value)| (key.into(), value)).collect(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EngineTerms {
    pub name: String,
    pub command: Vec<String>,
    pub time: Option<String>,
    pub adjudicated: bool,
}

/// A plan as the log has it: enough to sum the match up, and to tell it from any other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub engines: Vec<EngineTerms>,
    pub gauntlet: bool,
    pub games: usize,
    pub sprt: Option<Sprt>,
    /// What is only ever compared.
    #[serde(flatten)]
    pub conditions: Map<String, Value>,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Its number in the whole match, from 1. Games `2n - 1` and `2n` are a pair.
    pub game: usize,
    /// From 0.
    pub opening: usize,
    /// The engine that plays P1 and P3, and the one that plays P2 and P4.
    pub engines: [usize; 2],
}

impl Terms {
    /// The same match with only its first `games` games between each two engines.
    pub fn cut_to(&self, games: usize) -> Self {
        let mut terms = Self { games: games.min(self.games), ..self.clone() };
        if let Some(Value::Array(openings)) = terms.conditions.get_mut("openings") {
            openings.truncate(games.div_ceil(2));
        }
        terms
    }

    /// Whether this is the match `earlier`, with as many games or more.
    pub fn extends(&self, earlier: &Self) -> bool {
        json!(self.cut_to(earlier.games)) == json!(earlier)
    }

    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.engines.len();
        let firsts = if self.gauntlet { 0..1 } else { 0..count };
        firsts.flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    /// The game with this number, if the match has one.
    pub fn fixture(&self, game: usize) -> Option<Fixture> {
        let pairings = self.pairings();
        let (pair, is_return) = (game.checked_sub(1)? / 2, game.is_multiple_of(2));
        let opening = pair.checked_div(pairings.len())?;
        let [first, second] = pairings[pair % pairings.len()];
        let engines = if is_return { [second, first] } else { [first, second] };
        (2 * opening + usize::from(is_return) < self.games).then_some(Fixture { game, opening, engines })
    }

    /// The games of `shard`, in the order of play.
    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> {
        let last = 2 * self.games.div_ceil(2) * self.pairings().len();
        (1..=last).filter_map(|game| self.fixture(game)).filter(move |fixture| shard.has(fixture.opening))
    }
}

/// A share of a match's openings. It prints as `2/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    pub fn has(self, opening: usize) -> bool {
        opening % self.count + 1 == self.number
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        let shard =
            text.split_once('/').and_then(read).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(engines: usize, games: usize, gauntlet: bool) -> Terms {
        let engines = vec![Entrant::new(vec!["bin/bot".into()]); engines];
        Plan { gauntlet, ..Plan::new(engines, Size::default(), games) }.terms()
    }

    #[test]
    fn every_pairing_plays_every_opening_from_both_sides() {
        let seats = |terms: Terms| {
            terms.fixtures(Shard::default()).map(|f| (f.opening, f.engines)).collect::<Vec<_>>()
        };
        assert_eq!(seats(terms(2, 3, false)), [(0, [0, 1]), (0, [1, 0]), (1, [0, 1])]);
        assert_eq!(seats(terms(3, 2, true)), [(0, [0, 1]), (0, [1, 0]), (0, [0, 2]), (0, [2, 0])]);
        assert_eq!(seats(terms(4, 10, false)).len(), 60);
    }

    #[test]
    fn shards_part_a_match_and_keep_its_pairs_whole() {
        let terms = terms(3, 14, false);
        let mut games = Vec::new();
        for shard in ["1/3", "2/3", "3/3"] {
            let part: Vec<_> = terms.fixtures(shard.parse().unwrap()).map(|fixture| fixture.game).collect();
            assert!(part.chunks(2).all(|pair| pair[0] % 2 == 1 && pair[1] == pair[0] + 1));
            games.extend(part);
        }
        games.sort_unstable();
        assert_eq!(games, Vec::from_iter(1..=42));
        assert!(["0/3", "4/3", "1/0", "3"].iter().all(|text| text.parse::<Shard>().is_err()));
    }

    #[test]
    fn engines_with_one_command_get_distinct_names() {
        let names: Vec<_> = terms(3, 2, false).engines.into_iter().map(|engine| engine.name).collect();
        assert_eq!(names, ["bot", "bot #2", "bot #3"]);
    }
}
