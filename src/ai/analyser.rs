//! The contract between an analyser and the blackboard.

use super::survey::{Front, Spot, Survey};
use crate::board::{Board, Player, Point};
use crate::catalogue::Message;

/// Looks at a position for one thing, and reports facts. It never prices them: the arbiter owns every weight.
///
/// ```
/// use tochki::{Analyser, Engine, Facts, Feature, Game, Player, Point, Position, Rules, Settings, Size};
///
/// struct Diagonal;
///
/// impl Analyser for Diagonal {
///     fn name(&self) -> &'static str {
///         "long-diagonal"
///     }
///
///     fn about(&self) -> &'static str {
///         "points on the long diagonal"
///     }
///
///     fn features(&self) -> &'static [Feature] {
///         const { &[Feature::new("lies-on", "lies on the long diagonal")] }
///     }
///
///     fn analyse(&self, position: &Position, facts: &mut Facts) {
///         for point in position.points().filter(|point| point.x() == point.y()) {
///             facts.report(point, 0, 1);
///         }
///     }
/// }
///
/// let mut engine = Engine::new(Settings::default());
/// engine.add_analyser(Diagonal, &[2.5])?;
/// let game = Game::new(Size::new(9, 9)?, Rules::default())?;
/// let layer = engine.layer(&game, Player::P1, "long-diagonal")?;
/// assert_eq!(layer[game.size().index(Point::new(5, 5).unwrap())], 2.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Analyser: Send + Sync {
    /// Its name: lower-case words joined by hyphens.
    fn name(&self) -> &'static str;

    /// What it looks for, in one line.
    fn about(&self) -> &'static str;

    /// The kinds of fact that it reports.
    fn features(&self) -> &'static [Feature];

    /// Reports what it sees. This runs for every position of the forecast, so slow work belongs behind
    /// [`Position::is_root`].
    fn analyse(&self, position: &Position, facts: &mut Facts);
}

/// A kind of fact, which has one weight.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    pub(crate) name: &'static str,
    phrase: Phrase,
}

/// Where a feature's words are.
#[derive(Clone, Copy, Debug)]
enum Phrase {
    /// In the catalogue, as `fact-ANALYSER-FEATURE`.
    Own,
    /// In the catalogue, as `fact-ANALYSER`.
    Shared,
    Given(&'static str),
}

impl Feature {
    /// In `phrase`, `{n}` stands for the fact's magnitude, `{s}` for a plural ending, and `{good}` for
    /// "good" or "bad" by the sign of the weight.
    pub const fn new(name: &'static str, phrase: &'static str) -> Self {
        Self { name, phrase: Phrase::Given(phrase) }
    }

    /// A feature that the catalogue has words for.
    pub(crate) const fn named(name: &'static str) -> Self {
        Self { name, phrase: Phrase::Own }
    }

    /// One of many features that the catalogue words alike.
    pub(crate) const fn one_of_many(name: &'static str) -> Self {
        Self { name, phrase: Phrase::Shared }
    }

    pub(crate) fn message(&self, analyser: &str, magnitude: u16, weight: f32) -> Message {
        let (id, sign) =
            (format!("fact-{analyser}-{}", self.name), if weight < 0.0 { "bad" } else { "good" });
        let message = match self.phrase {
            Phrase::Own => Message::new(id),
            Phrase::Shared => Message::new(format!("fact-{analyser}")),
            Phrase::Given(phrase) => Message::new(id).or(phrase
                .replace("{n}", &magnitude.to_string())
                .replace("{s}", if magnitude == 1 { "" } else { "s" })
                .replace("{good}", sign)),
        };
        message.with("n", usize::from(magnitude)).with("sign", sign)
    }
}

/// What an analyser may look at.
pub struct Position<'a> {
    pub(crate) board: &'a Board,
    pub(crate) player: Player,
    pub(crate) last_dot: Option<Point>,
    pub(crate) is_root: bool,
    pub(crate) survey: &'a Survey,
}

impl Position<'_> {
    /// The board.
    pub fn board(&self) -> &Board {
        self.board
    }

    /// The player for whom the points are judged.
    pub fn player(&self) -> Player {
        self.player
    }

    /// Where the last move put a dot, if it did.
    pub fn last_dot(&self) -> Option<Point> {
        self.last_dot
    }

    /// Whether this is the position on the field, and not one that the forecast foresees.
    pub fn is_root(&self) -> bool {
        self.is_root
    }

    /// The points that the engine considers: those within three steps of the play, but for suicides.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.spots().iter().map(|spot| spot.point)
    }

    pub(crate) fn spots(&self) -> &[Spot] {
        &self.survey.spots
    }

    pub(crate) fn attack(&self) -> &Front {
        &self.survey.attack
    }

    pub(crate) fn defences(&self) -> &[Front] {
        &self.survey.defences
    }

    /// The attack of the first of the other players.
    pub(crate) fn defence(&self) -> &Front {
        &self.survey.defences[0]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub point: Point,
    /// Counted over all analysers.
    pub feature: u16,
    pub magnitude: u16,
    /// A dot of the group concerned.
    pub group: Option<Point>,
}

impl Fact {
    /// What the feature's weight is multiplied by: 1 for a magnitude of 1, and growing slowly.
    #[inline]
    pub fn strength(&self) -> f32 {
        strength(self.magnitude)
    }
}

#[inline]
pub(crate) fn strength(magnitude: u16) -> f32 {
    if magnitude == 1 { 1.0 } else { (1.0 + f32::from(magnitude)).log2() }
}

/// Where an analyser writes. A fact adds its feature's weight times log2(1 + magnitude) to its point.
#[derive(Debug)]
pub struct Facts {
    pub(crate) list: Vec<Fact>,
    /// The features of the analyser that is writing.
    pub(crate) features: std::ops::Range<usize>,
}

impl Facts {
    pub(crate) const NONE: Self = Self { list: Vec::new(), features: 0..0 };

    /// Reports that `point` has the analyser's feature number `feature`. A magnitude of 0 is no fact.
    ///
    /// # Panics
    /// If the analyser has no such feature.
    #[inline]
    pub fn report(&mut self, point: Point, feature: usize, magnitude: u16) {
        self.push(point, feature, magnitude, None);
    }

    /// Like [`Facts::report`], for a fact about the group that the dot `group` belongs to.
    #[inline]
    pub fn report_on_group(&mut self, point: Point, feature: usize, magnitude: u16, group: Point) {
        self.push(point, feature, magnitude, Some(group));
    }

    #[inline]
    fn push(&mut self, point: Point, feature: usize, magnitude: u16, group: Option<Point>) {
        assert!(feature < self.features.len(), "the analyser has no feature {feature}");
        if magnitude > 0 {
            self.list.push(Fact { point, feature: (self.features.start + feature) as u16, magnitude, group });
        }
    }
}

impl std::fmt::Debug for Position<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Position")
            .field("board", self.board)
            .field("player", &self.player)
            .finish_non_exhaustive()
    }
}
