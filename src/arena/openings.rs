//! The positions that games start from.

use std::path::Path;

use serde_json::{Value, json};

use crate::board::{Player, Point, Rules, Size};
use crate::game::{Game, Move, Start};
use crate::protocol::{Dialect, parse};
use crate::record::Collection;
use crate::refusal::Refusal;

/// How far from the start pattern a seeded dot may lie.
const REACH: usize = 3;

type Dots = Vec<(Player, Point)>;

/// A start pattern with a few random dots near it.
#[derive(Clone, Copy, Debug)]
pub struct SeededOpenings {
    pub start: Start,
    /// The dots added for each player; fewer where they would crowd the field.
    pub dots: usize,
    pub seed: u64,
}

impl SeededOpenings {
    /// The cross, unless it would crowd the field, and two dots each.
    pub fn usual(size: Size, seed: u64) -> Self {
        Self { start: if size.area() < 16 { Start::Empty } else { Start::Cross }, dots: 2, seed }
    }

    /// Opening number `index`. The added dots capture nothing, and leave most of the field free.
    pub fn game(&self, size: Size, rules: Rules, index: usize) -> Result<Game, String> {
        let seed = fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(index as u64);
        let mut dots =
            self.start.or_seeded(seed).dots(size, rules.players).map_err(|error| error.to_string())?;
        let mut trial = position(size, rules, &dots)?;
        let pattern: Vec<_> = dots.iter().map(|dot| dot.1).collect();
        let centre = [Point::at(size.width().div_ceil(2), size.height().div_ceil(2))];
        let anchors = if pattern.is_empty() { &centre[..] } else { &pattern };
        let mut points: Vec<_> = size.points().collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut points);
        // A dot at the side of the pattern could decide the game, so those come last.
        points.sort_by_cached_key(|&point| {
            let distance = anchors.iter().map(|&anchor| anchor.distance(point)).min();
            let touches =
                pattern.iter().any(|dot| dot.x().abs_diff(point.x()) + dot.y().abs_diff(point.y()) == 1);
            (touches, distance.max(Some(REACH)))
        });
        let mut points = points.into_iter();
        let rounds = self.dots.min(trial.board().free_count() / 3 / rules.players);
        for player in (0..rounds).flat_map(|_| rules.seats()) {
            dots.extend(
                points.find(|&point| put_quietly(&mut trial, player, point)).map(|point| (player, point)),
            );
        }
        position(size, rules, &dots)
    }
}

/// Puts a dot unless it is illegal or changes any score.
fn put_quietly(game: &mut Game, player: Player, point: Point) -> bool {
    let captures = |game: &Game| Player::ALL.map(|player| game.board().captures(player));
    let before = captures(game);
    if game.play(player, Move::Dot(point)).is_err() {
        return false;
    }
    let is_quiet = captures(game) == before;
    if !is_quiet {
        game.undo();
    }
    is_quiet
}

fn position(size: Size, rules: Rules, dots: &[(Player, Point)]) -> Result<Game, String> {
    let mut game = Game::new(size, rules).map_err(|error| error.to_string())?;
    game.set_position(dots).map_err(|error| error.to_string())?;
    if game.is_over() { Err(format!("the opening leaves no point to play on {size}")) } else { Ok(game) }
}

/// Where the openings of a match come from.
#[derive(Clone, Debug)]
pub enum Openings {
    Seeded(SeededOpenings),
    /// Taken in order, and from the top again after the last. Never empty.
    Listed(Vec<Dots>),
}

impl Openings {
    /// Reads a file with an opening a line, such as `P1 3-4 P2 5-6`, or of game records, and checks each.
    pub fn read(path: &Path, size: Size, rules: Rules) -> Result<Self, String> {
        let read = || {
            let bytes = crate::file::read_file(path).map_err(|error| error.to_string())?;
            let list = match read_lines(&crate::text::decode_lines(&bytes), size, rules) {
                Ok(list) => list,
                Err(problem) => read_records(Collection::new(&bytes).map_err(|_| problem)?, size, rules)?,
            };
            if list.is_empty() {
                return Err("it has no openings; write one a line, such as `P1 3-4 P2 5-6`".into());
            }
            Ok(Self::Listed(list))
        };
        read().map_err(|problem: String| format!("{}: {problem}", path.display()))
    }

    pub(super) fn game(&self, size: Size, rules: Rules, index: usize) -> Result<Game, String> {
        match self {
            Self::Seeded(seeded) => seeded.game(size, rules, index),
            Self::Listed(list) => position(size, rules, &list[index % list.len()]),
        }
    }

    /// How many there are, if they are few.
    pub(super) fn count(&self) -> Option<usize> {
        match self {
            Self::Seeded(seeded) => {
                (seeded.dots == 0 && seeded.start != Start::RandomCrosses(0)).then_some(1)
            }
            Self::Listed(list) => Some(list.len()),
        }
    }

    /// What tells the first `count` openings from any others.
    pub(super) fn describe(&self, count: usize) -> Value {
        let spell =
            |dots: &Dots| Dialect::Dots.turns(dots.iter().map(|&(player, point)| (player, Move::Dot(point))));
        match self {
            Self::Seeded(SeededOpenings { start, dots, seed }) => {
                json!({ "start": start.to_string(), "dots": dots, "seed": seed })
            }
            Self::Listed(list) => list.iter().take(count).map(spell).collect(),
        }
    }
}

fn read_lines(text: &str, size: Size, rules: Rules) -> Result<Vec<Dots>, String> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim());
    let read = |(line, number): (&str, usize)| {
        let checked = read_dots(line).and_then(|dots| position(size, rules, &dots).map(|_| dots));
        checked.map_err(|problem| format!("line {number}: {problem}"))
    };
    lines.zip(1..).filter(|(line, _)| !line.is_empty()).map(read).collect()
}

/// The dots of each game, in the order in which they were placed.
fn read_records(games: Collection, size: Size, rules: Rules) -> Result<Vec<Dots>, String> {
    let read = |game: Game| {
        if game.size() != size {
            return Err(format!("its field is {0}, and the match's is {size}; give --size {0}", game.size()));
        }
        let played = game.moves().iter().filter_map(|&(player, action)| Some((player, action.point()?)));
        let dots: Dots = game.setup().iter().copied().chain(played).collect();
        position(size, rules, &dots).map(|_| dots)
    };
    let games = games.map(|loaded| read(loaded.map_err(|error| error.to_string())?.record.game()));
    games.zip(1..).map(|(dots, number)| dots.map_err(|problem| format!("game {number}: {problem}"))).collect()
}

fn read_dots(line: &str) -> Result<Dots, String> {
    let dots = parse::all(line, parse::repeated((parse::player, parse::vertex)));
    dots.map_err(Refusal::spelled_out).map_err(|refusal| refusal.to_string())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_usual_openings_are_varied_near_the_cross_and_repeatable() {
        let size = Size::new(20, 20).unwrap();
        let opening =
            |seed, index| SeededOpenings::usual(size, seed).game(size, Rules::default(), index).unwrap();
        let setups: HashSet<_> =
            (0..100).map(|n| opening(n / 50, n as usize % 50).setup().to_vec()).collect();
        assert_eq!(setups.len(), 100);
        for setup in &setups {
            assert_eq!((setup.len(), &setup[..4]), (8, &Start::Cross.dots(size, 2).unwrap()[..]));
            assert!(
                setup.iter().all(|(_, point)| [point.x(), point.y()].iter().all(|n| (7..=14).contains(n)))
            );
        }
        // A log names its openings by their seed alone, so they must never change.
        let added: Vec<_> = opening(1, 7).setup()[4..].iter().map(|dot| dot.1.to_string()).collect();
        assert_eq!(added.join(" "), "7-8 13-8 11-8 13-7");
    }

    #[test]
    fn every_field_gets_a_level_opening_with_room_to_play() {
        let sides = [2, 3, 4, 5, 8, 52];
        for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
            let size = Size::new(width, height).unwrap();
            for (players, dots) in [(2, 2), (3, 2), (4, 2), (2, 40)] {
                let openings = SeededOpenings { dots, ..SeededOpenings::usual(size, 3) };
                let game = openings.game(size, Rules { players, ..Rules::default() }, width).unwrap();
                assert_eq!((game.to_move(), game.setup().len() % players), (Player::P1, 0), "{size}");
                assert!(
                    game.board().free_count() >= size.area() / 2 && game.outcome().winner.is_none(),
                    "{size}"
                );
            }
        }
    }

    #[test]
    fn a_bad_line_is_named() {
        let read = |text: &str| {
            read_lines(
                &crate::text::decode_lines(text.as_bytes()),
                Size::new(5, 5).unwrap(),
                Rules::default(),
            )
        };
        assert_eq!(read("\u{feff}# two\r\nP1 1-1 p2 B2 # dots\r\n\r\n").unwrap()[0].len(), 2);
        assert_eq!(read("P1 1-1\n\nP1 6-1").unwrap_err(), "line 3: 6-1 is off the field");
        assert!(read("P1 1-1 P2").unwrap_err().starts_with("line 1: syntax error: expected a vertex"));
    }
}
