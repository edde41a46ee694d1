//! Start patterns.

use std::fmt;
use std::str::FromStr;

use crate::board::{BadRules, IllegalMove, Player, Point, Size};
use crate::error::{error_codes, text_arguments};

/// The dots that stand on the field before the first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// No dots.
    #[default]
    Empty,
    /// Four dots in the centre.
    Cross,
    /// Two crosses side by side.
    DoubleCross,
    /// Four crosses round the centre.
    FourCrosses,
    /// Four crosses at the distances from the centre that this seed gives, as on notAgo.
    /// It prints as `random-crosses-7`, or with the seed 0 as `random-crosses`.
    RandomCrosses(u64),
}

/// A start pattern that is unknown, or too large for the field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadStart {
    /// No pattern has this name.
    #[error("the start patterns are empty, cross, double-cross, four-crosses and random-crosses")]
    Unknown,
    /// The field is too small.
    #[error("the start pattern {0} does not fit on {1}")]
    DoesNotFit(Start, Size),
    /// Too few or too many players.
    #[error("a game has 2 to 4 players, not {0}")]
    Players(usize),
}

error_codes!(BadStart {
    Self::Unknown => "unknown-start" [],
    Self::DoesNotFit(start, size) => "start-does-not-fit" [start, size],
    Self::Players(players) => "bad-players" [players],
});

text_arguments!(Start);

/// Why a game cannot begin.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BadGame {
    /// The rules make no sense.
    #[error(transparent)]
    Rules(#[from] BadRules),
    /// The pattern does not fit.
    #[error(transparent)]
    Start(#[from] BadStart),
    /// The rules forbid one of the pattern's dots.
    #[error(transparent)]
    Setup(#[from] IllegalMove),
}

impl Start {
    const NAMES: [(Self, &str); 5] = [
        (Self::Empty, "empty"),
        (Self::Cross, "cross"),
        (Self::DoubleCross, "double-cross"),
        (Self::FourCrosses, "four-crosses"),
        (Self::RandomCrosses(0), Self::RANDOM),
    ];
    const RANDOM: &str = "random-crosses";

    /// The pattern with `seed`, if it is random and has none of its own.
    pub(crate) fn or_seeded(self, seed: u64) -> Self {
        if self == Self::RandomCrosses(0) { Self::RandomCrosses(seed) } else { self }
    }

    /// The pattern's dots on a field of `size`.
    ///
    /// With three players a cross has one dot of each; with four, likewise.
    pub fn dots(self, size: Size, players: usize) -> Result<Vec<(Player, Point)>, BadStart> {
        if !(2..=Player::ALL.len()).contains(&players) {
            return Err(BadStart::Players(players));
        }
        let (width, height) = (size.width() as i32, size.height() as i32);
        let (left, top) = ((width + 1) / 2 - 1, height / 2 - 1);
        // The top left corner of each cross, from 0 at the top left, and whether its colours are swapped.
        let crosses = match self {
            Self::Empty => vec![],
            Self::Cross => vec![(left, top, 0)],
            Self::DoubleCross => vec![(left - 1, top, 0), (left + 1, top, 1)],
            Self::FourCrosses => {
                let (a, b) =
                    if size == Size::default() { (11, 10) } else { ((width - 3) / 3, (height - 3) / 3) };
                let (right, bottom) = (width - 2 - a, height - 2 - b);
                vec![(a, b, 0), (right, b, 0), (right, bottom, 0), (a, bottom, 0)]
            }
            Self::RandomCrosses(seed) => {
                let mut random = fastrand::Rng::with_seed(seed);
                // 4 to 7 points on 39x32, and in proportion on other fields. Crosses that touch could capture.
                let mut shift =
                    |side: i32, usual: i32| ((random.i32(4..=7) * side + usual / 2) / usual).max(2);
                let cross = |(right, down): (i32, i32)| {
                    (width / 2 - 1 + right * shift(width, 39), top + down * shift(height, 32), 0)
                };
                [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(cross).into()
            }
        };
        let mut dots: Vec<(Player, Point)> = Vec::new();
        for (x, y, swap) in crosses {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().take(if players == 3 { 3 } else { 4 });
            for (corner, (dx, dy)) in corners.enumerate() {
                let point = Point::new((x + dx + 1) as usize, (height - y - dy) as usize)
                    .filter(|&point| size.contains(point) && dots.iter().all(|dot| dot.1 != point))
                    .ok_or(BadStart::DoesNotFit(self, size))?;
                dots.push((Player::ALL[(corner + swap) % players], point));
            }
        }
        Ok(dots)
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::RandomCrosses(seed @ 1..) => write!(f, "{}-{seed}", Self::RANDOM),
            _ => {
                Self::NAMES.iter().filter(|known| known.0 == *self).try_for_each(|known| f.write_str(known.1))
            }
        }
    }
}

impl FromStr for Start {
    type Err = BadStart;

    fn from_str(text: &str) -> Result<Self, BadStart> {
        let name = text.to_ascii_lowercase().replace('_', "-");
        let seed = || name.strip_prefix(Self::RANDOM)?.strip_prefix('-')?.parse().ok();
        let known = Self::NAMES.iter().find(|known| known.1 == name).map(|known| known.0);
        known.or_else(|| seed().map(Self::RandomCrosses)).ok_or(BadStart::Unknown)
    }
}
