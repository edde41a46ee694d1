//! The narrowest ring that an attacker can close round a group.
//!
//! The dots that the ring still needs are as many as the group's separate paths to the edge (Menger's
//! theorem), so this is a maximum flow in which a free point carries one path and a dot any number.

use crate::ai::grid::Grid;
use crate::board::{Board, Player, Point, PointSet, SIDES};

/// Rings that need more dots than this are not looked for.
pub(crate) const MAX_GATES: usize = 6;

/// What a search costs before its first point.
const SEARCH_STEPS: usize = 4;

const NOWHERE: Point = Point::at(0, 0);

/// A ring that is not yet closed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    gates: [Point; MAX_GATES],
    width: u8,
    /// The dots of any colour that it would take.
    pub dots: u16,
    /// A dot inside.
    pub anchor: Point,
    /// With two gates: the one from which the attacker wins a ladder.
    pub ladder: Option<Point>,
    /// With one gate: the defender cannot get away even by moving first.
    pub hopeless: bool,
}

impl Ring {
    /// The free points that the attacker needs, of all such sets the one nearest to the group.
    pub fn gates(&self) -> &[Point] {
        &self.gates[..self.width.into()]
    }
}

#[derive(Clone, Copy)]
struct Cell {
    /// The neighbours before and after this free point on its path, if it carries one.
    from: Point,
    to: Point,
    /// The searches that last came to the point, and last went on from it.
    entered: u32,
    left: u32,
}

pub(super) struct RingFinder {
    cells: Grid<Cell>,
    search: u32,
    /// The free points that carry a path or once did.
    used: Vec<Point>,
    /// The points of the searches that reached the edge, and all points of the last one.
    paths: Vec<Point>,
    inside: Vec<Point>,
    dots_met: u16,
    steps: usize,
}

/// Where a search need not go on.
pub(super) struct Horizon<'a> {
    /// A free point here is as good as the edge.
    pub open: &'a PointSet,
    /// And so is a dot of these.
    pub wide: Option<WideGroups<'a>>,
    /// A dot through which no path leads out. The ring's count of dots may lack those behind it.
    pub dead_end: Option<Point>,
}

/// The groups that had rings of more than `gates` when they were surveyed. Each dot of the attacker's takes one gate
/// at most, so with those dots added to the gates that a search allows, it can find no ring round them.
#[derive(Clone, Copy)]
pub(super) struct WideGroups<'a> {
    pub widths: &'a Grid<u8>,
    pub gates: usize,
}

impl WideGroups<'_> {
    #[inline]
    fn contains(self, dot: Point) -> bool {
        usize::from(self.widths[dot]) > self.gates
    }
}

/// What a search reads.
struct Terrain<'a> {
    free: &'a PointSet,
    wall: &'a PointSet,
    inner: &'a PointSet,
    open: &'a PointSet,
    wide: Option<WideGroups<'a>>,
    board: &'a Board,
    /// Distances to ground. They only steer the search, so they may be a few moves old.
    distance: &'a Grid<u8>,
}

impl Default for RingFinder {
    fn default() -> Self {
        let cells = Grid::filled(Cell { from: NOWHERE, to: NOWHERE, entered: 0, left: 0 });
        Self {
            cells,
            search: 0,
            used: Vec::new(),
            paths: Vec::new(),
            inside: Vec::new(),
            dots_met: 0,
            steps: 0,
        }
    }
}

impl RingFinder {
    /// The narrowest ring of `attacker` round the live dot `anchor`, if it has at most `max_gates` gates.
    pub fn find(
        &mut self,
        board: &Board,
        attacker: Player,
        distance: &Grid<u8>,
        anchor: Point,
        max_gates: usize,
    ) -> Option<Ring> {
        self.find_short_of(
            Horizon { open: &PointSet::EMPTY, wide: None, dead_end: None },
            board,
            attacker,
            distance,
            anchor,
            max_gates,
        )
    }

    /// The same, without looking past `horizon`.
    pub fn find_short_of(
        &mut self,
        Horizon { open, wide, dead_end }: Horizon,
        board: &Board,
        attacker: Player,
        distance: &Grid<u8>,
        anchor: Point,
        max_gates: usize,
    ) -> Option<Ring> {
        if self.search > u32::MAX / 2 {
            *self = Self::default();
        }
        for point in self.used.drain(..) {
            (self.cells[point].from, self.cells[point].to) = (NOWHERE, NOWHERE);
        }
        let terrain = Terrain {
            free: board.free(),
            wall: board.held_by(attacker),
            inner: board.inner(),
            open,
            wide,
            board,
            distance,
        };
        self.paths.clear();
        self.steps = SEARCH_STEPS;
        (0..=max_gates).find(|_| {
            self.inside.clear();
            self.search += 1;
            self.dots_met = 0;
            self.cells[dead_end.unwrap_or(NOWHERE)].left = self.search;
            let known = self.paths.len();
            let gets_out = self.leave(&terrain, anchor);
            self.steps += self.paths.len() - known + self.inside.len();
            !gets_out
        })?;
        let mut ring = Ring {
            gates: [NOWHERE; MAX_GATES],
            width: 0,
            dots: self.dots_met,
            anchor,
            ladder: None,
            hopeless: false,
        };
        for &point in &self.used {
            let is_gate = self.cells[point].entered == self.search && self.cells[point].left != self.search;
            if is_gate && !ring.gates().contains(&point) {
                ring.gates[usize::from(ring.width)] = point;
                ring.width += 1;
            }
        }
        ring.gates[..ring.width.into()].sort_unstable();
        Some(ring)
    }

    /// After [`RingFinder::find`]: points among which run as many separate paths as it found.
    pub fn paths(&self) -> &[Point] {
        &self.paths
    }

    /// After [`RingFinder::find`]: the steps that it took. It visits a point at most once for each gate, and once more.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// After a ring was found: the points that it encloses round its anchor.
    pub fn inside(&self) -> &[Point] {
        &self.inside
    }

    /// Finds a way on from `point` to the edge, moving other paths aside if need be.
    fn leave(&mut self, terrain: &Terrain, point: Point) -> bool {
        if std::mem::replace(&mut self.cells[point].left, self.search) == self.search {
            return false;
        }
        let is_on_path = self.go_on(terrain, point);
        if is_on_path { &mut self.paths } else { &mut self.inside }.push(point);
        is_on_path
    }

    #[inline(always)]
    fn go_on(&mut self, terrain: &Terrain, point: Point) -> bool {
        let is_free = terrain.free.contains(point);
        let is_beyond_horizon = if is_free {
            terrain.open.contains(point)
        } else {
            terrain.wide.is_some_and(|wide| wide.contains(point))
        };
        if is_beyond_horizon || terrain.distance[point] == 0 || !terrain.inner.contains(point) {
            return true;
        }
        let sides = nearest_first(terrain.distance, point);
        for next in sides {
            if !terrain.wall.contains(next) && self.enter(terrain, point, next) {
                if is_free {
                    self.cells[point].to = next;
                }
                return true;
            }
        }
        if !is_free {
            self.dots_met += u16::from(terrain.board.has_dot(point));
            // A path that runs into this dot may go elsewhere, and leave its way out to us.
            return sides.into_iter().any(|side| self.cells[side].to == point && self.leave(terrain, side));
        }
        let from = self.cells[point].from;
        let backs_out = from != NOWHERE && self.first_entry(point) && self.leave(terrain, from);
        if backs_out {
            (self.cells[point].from, self.cells[point].to) = (NOWHERE, NOWHERE);
        }
        backs_out
    }

    #[inline]
    fn enter(&mut self, terrain: &Terrain, from: Point, point: Point) -> bool {
        if !terrain.free.contains(point) {
            return self.cells[point].left != self.search && self.leave(terrain, point);
        }
        let rival = self.cells[point].from;
        let found =
            self.first_entry(point) && self.leave(terrain, if rival == NOWHERE { point } else { rival });
        if found {
            self.cells[point].from = from;
            self.used.push(point);
        }
        found
    }

    #[inline]
    fn first_entry(&mut self, point: Point) -> bool {
        std::mem::replace(&mut self.cells[point].entered, self.search) != self.search
    }
}

/// The points with a way to the edge that is wider than `gates`, an even number. A ring of so many gates cannot cross
/// that way, so a search for one need follow no path beyond them.
pub(super) fn open_country(board: &Board, attacker: Player, gates: usize) -> PointSet {
    let near = (0..gates / 2).fold(*board.held_by(attacker), |near, _| near.grown_diagonally());
    let clear = PointSet::field(board.size()) - near;
    (clear - *board.inner()).flooded(&clear)
}

/// The side neighbours, nearest to ground first.
#[inline]
fn nearest_first(distance: &Grid<u8>, point: Point) -> [Point; 4] {
    let [a, b, c, d] =
        SIDES.map(|side| u32::from(distance[point.step(side)]) << 16 | point.step(side).index() as u32);
    let (a, b, c, d) = (a.min(b), a.max(b), c.min(d), c.max(d));
    let (first, b, c, last) = (a.min(c), a.max(c), b.min(d), b.max(d));
    [first, b.min(c), b.max(c), last].map(|key| Point::from_index(key as u16))
}
