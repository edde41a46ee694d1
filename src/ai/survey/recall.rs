//! Rings remembered from the last survey. The positions of a search differ by a few dots, and most rings by none.

use std::ops::Range;

use super::Budget;
use super::ring::{Horizon, MAX_GATES, Ring, RingFinder, open_country};
use crate::ai::grid::Grid;
use crate::board::{Board, Player, Point, PointSet, SIDES};

/// Open country is found for a lone dot, whose ring has four gates at most, and for any group.
const OPEN_GATES: [usize; 2] = [SIDES.len(), MAX_GATES];

struct Memo {
    anchor: Point,
    ring: Option<Ring>,
    /// In the trail: the paths which show that no ring is narrower, and then the points inside this one.
    trail: Range<usize>,
    inside: usize,
}

#[derive(Default)]
struct Memos {
    /// In the order of their anchors.
    list: Vec<Memo>,
    trail: Vec<Point>,
}

/// One attacker's rings.
pub(super) struct Recall {
    old: Memos,
    new: Memos,
    /// All that the rings of the last survey were found from.
    terrain: [PointSet; 5],
    open: [PointSet; 2],
    changed: PointSet,
    beside_changed: PointSet,
}

impl Default for Recall {
    fn default() -> Self {
        let (old, new) = Default::default();
        let none = PointSet::EMPTY;
        Self { old, new, terrain: [none; 5], open: [none; 2], changed: none, beside_changed: none }
    }
}

impl Recall {
    /// Turns to a new position, in which the points of `ground` need no move to reach the edge.
    pub fn begin(&mut self, board: &Board, attacker: Player, ground: PointSet) {
        let terrain = [*board.held_by(attacker), *board.free(), board.dots(), *board.inner(), ground];
        self.changed = PointSet::EMPTY;
        for (&old, new) in self.terrain.iter().zip(terrain) {
            self.changed |= old ^ new;
        }
        (self.terrain, self.beside_changed) = (terrain, self.changed.grown());
        for (old, gates) in self.open.iter_mut().zip(OPEN_GATES) {
            let new = open_country(board, attacker, gates);
            // A path may have ended there.
            self.changed |= std::mem::replace(old, new) - new;
        }
        std::mem::swap(&mut self.old, &mut self.new);
        self.new.list.clear();
        self.new.trail.clear();
    }

    /// Points of this position's [`open_country`] for so many `gates`.
    pub fn open_country(&self, gates: usize) -> &PointSet {
        OPEN_GATES.iter().position(|&most| gates <= most).map_or(&PointSet::EMPTY, |place| &self.open[place])
    }

    /// Makes every ring of this position be found afresh.
    pub fn forget(&mut self) {
        self.old.list.clear();
    }

    /// What [`RingFinder::find`] would return. Anchors must come in their order.
    pub fn ring(
        &mut self,
        finder: &mut RingFinder,
        budget: &mut Budget,
        board: &Board,
        attacker: Player,
        distance: &Grid<u8>,
        anchor: Point,
    ) -> Option<Ring> {
        let known = self.old.list.binary_search_by_key(&anchor, |memo| memo.anchor).ok().and_then(|place| {
            let memo = &self.old.list[place];
            let (paths, inside) = self.old.trail[memo.trail.clone()].split_at(memo.trail.len() - memo.inside);
            let holds = !inside.iter().any(|&point| self.beside_changed.contains(point))
                && !paths.iter().any(|&point| self.changed.contains(point));
            holds.then_some((memo.ring, paths, inside))
        });
        let (ring, paths, inside) = known.unwrap_or_else(|| {
            let is_lone = SIDES
                .map(|side| anchor.step(side))
                .iter()
                .all(|&side| board.is_free(side) || board.held_by(attacker).contains(side));
            let horizon = Horizon { open: &self.open[usize::from(!is_lone)], wide: None, dead_end: None };
            let ring = finder.find_short_of(horizon, board, attacker, distance, anchor, MAX_GATES);
            budget.spend(finder.steps());
            (ring, finder.paths(), if ring.is_some() { finder.inside() } else { &[] })
        });
        let start = self.new.trail.len();
        self.new.trail.extend_from_slice(paths);
        self.new.trail.extend_from_slice(inside);
        self.new.list.push(Memo { anchor, ring, trail: start..self.new.trail.len(), inside: inside.len() });
        ring
    }
}
