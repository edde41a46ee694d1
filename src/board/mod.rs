//! The position: dots, captures, houses and grounding, with exact undo.
//!
//! Every property of a point is a bit in a [`PointSet`]. A player *holds* their live dots and all
//! points in their bases. A move can close a contour only if it joins two arcs of one chain, so most
//! moves cost a table look-up; the rest flood the gaps between those arcs.

mod base;
mod capture;
mod chains;
mod codes;
mod count;
mod edit;
mod effort;
mod grounding;
mod layers;
mod point;
#[cfg(test)]
mod ring_twin;
mod rings;
pub(crate) mod rule_options;
mod rules;
mod set;
#[cfg(test)]
mod wave_twin;
pub(crate) mod zobrist;

pub use base::Base;
pub(crate) use chains::Arcs;
use chains::Chains;
pub(crate) use count::Count;
use layers::{Layer, Layers};
pub(crate) use point::printed_as;
pub(crate) use point::{AROUND, SIDES, STRIDE};
pub use point::{BadSize, BadSpelling, Player, Point, Size};
pub use rules::{BadRules, Capturing, Rules, Scoring};
pub(crate) use set::{PointSet, bits, fill_runs};

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The point is not on the field.
    #[error("{0} is off the field")]
    OffField(Point),
    /// The point has a dot.
    #[error("{0} already has a dot")]
    Occupied(Point),
    /// The point is out of play.
    #[error("{0} lies inside a base")]
    InBase(Point),
    /// The dot would be captured at once, and the rules forbid that.
    #[error("a dot on {0} would be captured at once, and suicide is forbidden")]
    Suicide(Point),
    /// A capture written in a record is no closed chain of one player's live dots.
    #[error("the capture chain through {0} is not a closed chain of one player's live dots")]
    BrokenChain(Point),
    /// The ring is another player's.
    #[error("the ring through {0} is another player's")]
    ForeignRing(Point),
    /// The ring has nothing to capture.
    #[error("the ring through {0} holds no live enemy dot")]
    EmptyRing(Point),
    /// The rules leave no choice of rings.
    #[error("capture is automatic under these rules, so a move names no chains")]
    AutomaticCapture,
    /// The game has fewer players.
    #[error("there is no {0} in this game")]
    NoSuchPlayer(Player),
    /// The player has left the game.
    #[error("{0} has resigned")]
    Resigned(Player),
    /// The rules have no grounding.
    #[error("these rules have no grounding")]
    NoGrounding,
    /// The rules have grounding, and so no passing.
    #[error("there is no passing where a player can ground")]
    NoPassing,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

/// What became of a dot just placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placed {
    Quiet,
    /// It took at least one live dot.
    Captured,
    Suicide,
}

/// The counts that a move keeps current.
#[derive(Clone, Copy, Default)]
struct Tally {
    captures: [u16; 4],
    /// Dots of any colour that each player holds and has not grounded.
    loose: [u16; 4],
    free: u16,
    /// See [`Board::hash`].
    hash: u64,
    /// There are live dots inside a contour, so any move nearby may capture.
    unsettled: bool,
    last_placer: Option<Player>,
    /// Had nobody passed, the other player would have put the last dot.
    turns_are_swapped: bool,
}

/// What one undo restores.
#[derive(Clone, Copy)]
struct Frame {
    /// A dot that was placed past the journal.
    dot: Option<(Player, Point)>,
    layers: u32,
    chains: u16,
    tally: Tally,
}

/// A position. Moves are made through a [`Game`](crate::Game).
#[derive(Clone)]
pub struct Board {
    size: Size,
    rules: Rules,
    /// The points that are not on the edge: all that a contour can enclose.
    inner: PointSet,
    layers: Layers,
    chains: Chains,
    tally: Tally,
    frames: Vec<Frame>,
    tracks_grounding: bool,
}

impl std::fmt::Debug for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Board").field("size", &self.size).field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Board {
    pub(crate) fn new(size: Size, rules: Rules) -> Self {
        let field = PointSet::field(size);
        Self {
            size,
            rules,
            inner: field - PointSet::edge(size),
            layers: Layers::new(field),
            chains: Chains::new(size.area()),
            tally: Tally { free: size.area() as u16, ..Tally::default() },
            frames: Vec::with_capacity(size.area()),
            tracks_grounding: rules.allows_grounding(),
        }
    }

    /// The size of the field.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whose dot stands on `point`, live or captured.
    pub fn dot(&self, point: Point) -> Option<Player> {
        self.rules.seats().find(|&player| self.dots_of(player).contains(point))
    }

    /// The owner of the base that `point` lies in, or else of the dot on it.
    pub fn holder(&self, point: Point) -> Option<Player> {
        self.rules.seats().find(|&player| self.held_by(player).contains(point))
    }

    /// The owner of the base that `point` lies in. A base's outline is not in it.
    pub fn base_owner(&self, point: Point) -> Option<Player> {
        self.holder(point).filter(|_| self.in_bases().contains(point))
    }

    /// The owner of the house that the empty `point` lies in.
    pub fn house_owner(&self, point: Point) -> Option<Player> {
        let has_house = |&player: &Player| self.layers[Layer::House(player)].contains(point);
        self.rules.seats().find(has_house).filter(|_| self.is_free(point))
    }

    /// Whether `point` has a dot that another player holds.
    pub fn is_prisoner(&self, point: Point) -> bool {
        self.dot(point).is_some_and(|owner| self.holder(point) != Some(owner))
    }

    /// Whether `point` has a dot that is a prisoner, or was one and has been freed.
    pub fn was_prisoner(&self, point: Point) -> bool {
        self.layers[Layer::Taken].contains(point)
    }

    /// Whether `point` is on the field, empty, and in no base.
    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.free().contains(point)
    }

    /// Whether `player` may put a dot on `point`.
    pub fn is_legal(&self, player: Player, point: Point) -> bool {
        player.index() < self.rules.players
            && self.is_free(point)
            && (self.rules.suicide || !self.is_suicide(player, point))
    }

    /// The points where `player` may put a dot, by rows from the top left.
    pub fn legal_points(&self, player: Player) -> impl Iterator<Item = Point> + '_ {
        self.size.points().filter(move |&point| self.is_legal(player, point))
    }

    /// The number of dots that `player` holds prisoner.
    pub fn captures(&self, player: Player) -> usize {
        self.tally.captures[player.index()].into()
    }

    /// The captured dots of `player`, plus the empty points in their bases and houses.
    pub fn territory(&self, player: Player) -> usize {
        self.captures(player) + ((*self.held_by(player) - self.dots()) | self.houses_of(player)).len()
    }

    /// The score of `player` as it stands under the rules, komi included.
    pub fn score(&self, player: Player) -> f32 {
        let points = match self.rules.scoring {
            Scoring::Dots => self.captures(player) as f32,
            _ => self.count().score(player),
        };
        points + self.rules.komi_for(player)
    }

    /// The score of `player` less the best score of the others.
    pub fn margin(&self, player: Player) -> f32 {
        let others = self.rules.seats().filter(|&other| other != player);
        self.score(player) - others.map(|other| self.score(other)).fold(f32::MIN, f32::max)
    }

    #[inline]
    pub(crate) fn free(&self) -> &PointSet {
        &self.layers[Layer::Free]
    }

    pub(crate) fn free_count(&self) -> usize {
        self.tally.free.into()
    }

    #[inline]
    pub(crate) fn held_by(&self, player: Player) -> &PointSet {
        &self.layers[Layer::Held(player)]
    }

    #[inline]
    pub(crate) fn dots_of(&self, player: Player) -> &PointSet {
        &self.layers[Layer::Dots(player)]
    }

    #[inline]
    pub(crate) fn has_dot(&self, point: Point) -> bool {
        self.dots_in_row(point.y()) & point.bit() != 0
    }

    pub(crate) fn dots(&self) -> PointSet {
        self.rules.seats().fold(PointSet::EMPTY, |dots, player| dots | *self.dots_of(player))
    }

    pub(crate) fn in_bases(&self) -> &PointSet {
        &self.layers[Layer::Base]
    }

    pub(crate) fn houses_of(&self, player: Player) -> PointSet {
        self.layers[Layer::House(player)] & *self.free()
    }

    /// The points that are not on the edge.
    pub(crate) fn inner(&self) -> &PointSet {
        &self.inner
    }

    pub(crate) fn is_same_position(&self, other: &Self) -> bool {
        let is_same = |player| {
            self.held_by(player) == other.held_by(player) && self.dots_of(player) == other.dots_of(player)
        };
        (self.size, self.rules) == (other.size, other.rules) && self.rules.seats().all(is_same)
    }

    /// Whether the player whose dot was `placed` so moves again.
    pub(crate) fn earns_extra_turn(&self, placed: Placed) -> bool {
        placed == Placed::Captured && self.rules.extra_turn
    }

    pub(crate) fn set_komi(&mut self, komi: f32) {
        self.rules.komi = komi;
    }

    /// Puts a dot, or says why not.
    pub(crate) fn play(&mut self, player: Player, point: Point) -> Result<Placed, IllegalMove> {
        self.check_free(point)?;
        if !self.is_legal(player, point) {
            return Err(IllegalMove::Suicide(point));
        }
        Ok(self.place(player, point))
    }

    pub(crate) fn check_free(&self, point: Point) -> Result<(), IllegalMove> {
        if self.is_free(point) {
            Ok(())
        } else if !self.size.contains(point) {
            Err(IllegalMove::OffField(point))
        } else if self.dot(point).is_some() {
            Err(IllegalMove::Occupied(point))
        } else {
            Err(IllegalMove::InBase(point))
        }
    }

    /// Puts a dot on a point that the caller knows to be free. It captures at once, even where capture is optional.
    #[inline]
    pub(crate) fn place(&mut self, player: Player, point: Point) -> Placed {
        debug_assert!(self.is_free(point));
        self.open_frame(Some((player, point)));
        self.flip_dot(player, point);
        let (arcs, closed) = self.count_dot(player, point);
        let housed =
            Player::ALL.iter().fold(0, |row, &owner| row | self.layers[Layer::House(owner)][point.y()]);
        if closed == 0 && housed & point.bit() == 0 && !self.tally.unsettled {
            return Placed::Quiet;
        }
        self.resolve(player, point, arcs, closed)
    }

    #[inline]
    fn open_frame(&mut self, dot: Option<(Player, Point)>) {
        let (layers, chains) = (self.layers.mark() as u32, self.chains.mark() as u16);
        self.frames.push(Frame { dot, layers, chains, tally: self.tally });
    }

    #[inline]
    fn flip_dot(&mut self, player: Player, point: Point) {
        for layer in [Layer::Dots(player), Layer::Held(player), Layer::Free] {
            self.layers.flip(layer, point.y(), point.bit());
        }
    }

    /// Enters a new dot in the tally, the chains and the grounding.
    /// Returns its arcs and how many contours it may have closed.
    #[inline]
    fn count_dot(&mut self, player: Player, point: Point) -> (&'static Arcs, usize) {
        self.tally.free -= 1;
        self.tally.last_placer = Some(player);
        self.tally.hash ^= zobrist::of_new_dot(player, point);
        self.tally.loose[player.index()] += 1;
        if self.tracks_grounding {
            self.ground_from_dot(player, point);
        }
        let arcs = Arcs::of(self.held_by(player).window(point));
        (arcs, self.chains.add(point, arcs))
    }

    /// Takes back the last change, if there is one.
    #[inline]
    pub(crate) fn undo(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        self.layers.rewind(frame.layers as usize);
        self.chains.rewind(frame.chains.into());
        self.tally = frame.tally;
        if let Some((player, point)) = frame.dot {
            self.flip_dot(player, point);
        }
    }
}
