//! One attacker against the dots that they might enclose.

use std::ops::Range;

use super::budget::{Budget, SET_STEPS};
use super::recall::Recall;
use super::ring::{MAX_GATES, Ring, RingFinder, WideGroups};
use crate::ai::grid::Grid;
use crate::board::{Board, Player, Point, PointSet, SIDES, bits, fill_runs};

/// The distance of a point from which no way leads to the edge.
pub(crate) const UNREACHABLE: u8 = u8::MAX;

/// The steps that all fronts together may spend on rings, and on captures.
const RING_STEPS: usize = 160_000;
const CAPTURE_STEPS: usize = 80_000;
/// Rings are estimated at a step for each group and each point that its paths may cross. They mostly take far
/// fewer, and never seven times as many, so up to this estimate they need no budget.
const MAX_RING_ESTIMATE: usize = 100_000;

/// Held points that side steps join, and that are not grounded.
#[derive(Clone)]
pub(crate) struct Group {
    /// One of its points.
    pub anchor: Point,
    /// Its dots, prisoners included: what its capture would swing.
    pub dots: u16,
    /// The moves that it needs to reach ground.
    pub distance: u8,
    points: Range<usize>,
    ring: Option<usize>,
}

/// A capture that can be made with one move.
#[derive(Clone, Copy)]
pub(crate) struct Capture {
    pub point: Point,
    pub dots: u16,
    /// One of the dots taken.
    pub anchor: Point,
}

pub(crate) struct Front {
    pub attacker: Player,
    /// For each point, the free points on the shortest way from it to ground, itself included.
    pub distance: Grid<u8>,
    pub groups: Vec<Group>,
    /// The narrowest ring round each group that has one, as far as the budget went; groups may share a ring.
    pub rings: Vec<Ring>,
    pub captures: Vec<Capture>,
    /// For each point of a group, its place in `groups` plus one.
    group_numbers: Grid<u16>,
    group_points: Vec<Point>,
    /// For each point of a group, the gates that its ring is known to have at least.
    widths: Grid<u8>,
}

impl Default for Front {
    fn default() -> Self {
        Self {
            attacker: Player::P1,
            distance: Grid::filled(UNREACHABLE),
            groups: Vec::new(),
            rings: Vec::new(),
            captures: Vec::new(),
            group_numbers: Grid::default(),
            group_points: Vec::new(),
            widths: Grid::default(),
        }
    }
}

impl Front {
    pub fn group_at(&self, point: Point) -> Option<&Group> {
        self.groups.get(usize::from(self.group_numbers[point]).wrapping_sub(1))
    }

    pub fn is_one_group(&self, a: Point, b: Point) -> bool {
        a == b || self.group_numbers[a] != 0 && self.group_numbers[a] == self.group_numbers[b]
    }

    /// The different groups at the sides of `point`.
    pub fn groups_beside(&self, point: Point) -> impl Iterator<Item = &Group> {
        let numbers = SIDES.map(|side| self.group_numbers[point.step(side)]);
        let is_new = move |&side: &usize| numbers[side] != 0 && !numbers[..side].contains(&numbers[side]);
        (0..4).filter(is_new).map(move |side| &self.groups[usize::from(numbers[side]) - 1])
    }

    /// Whether the defender has a grounded point at the side of `point`.
    pub fn touches_ground(&self, point: Point) -> bool {
        SIDES.iter().any(|&side| self.distance[point.step(side)] == 0)
    }

    pub fn points_of(&self, group: &Group) -> &[Point] {
        &self.group_points[group.points.clone()]
    }

    pub fn ring_of(&self, group: &Group) -> Option<&Ring> {
        group.ring.map(|ring| &self.rings[ring])
    }

    pub(super) fn wider_than(&self, gates: usize) -> WideGroups<'_> {
        WideGroups { widths: &self.widths, gates }
    }

    /// `loose` are the ungrounded points under attack.
    pub(super) fn survey(
        &mut self,
        board: &Board,
        attacker: Player,
        loose: &PointSet,
        finder: &mut RingFinder,
        recall: &mut Recall,
        budget: &mut Budget,
    ) {
        self.attacker = attacker;
        let (ground, fronts) = (self.measure_distances(board), board.rules().players);
        recall.begin(board, attacker, ground);
        self.find_groups(board, loose);
        // Remembered rings cost nothing, so a budget must not count them: earlier surveys would decide where it ends.
        let estimate = self.groups.len() * (*board.inner() - *board.held_by(attacker) - ground).len();
        let has_all_rings = if estimate <= MAX_RING_ESTIMATE / fronts {
            budget.spend(estimate);
            self.find_rings(board, finder, recall, budget.clone().allow(usize::MAX))
        } else {
            recall.forget();
            self.find_rings(board, finder, recall, budget.allow(RING_STEPS / fronts))
        };
        self.captures.clear();
        if !has_all_rings || self.rings.iter().any(|ring| ring.gates().len() <= 1) {
            self.find_captures(board, loose, budget.allow(CAPTURE_STEPS / fronts));
        }
    }

    /// Returns whether the budget was enough.
    fn find_rings(
        &mut self,
        board: &Board,
        finder: &mut RingFinder,
        recall: &mut Recall,
        budget: &mut Budget,
    ) -> bool {
        self.rings.clear();
        for group in &mut self.groups {
            if budget.is_spent() {
                return false;
            }
            group.ring =
                recall.ring(finder, budget, board, self.attacker, &self.distance, group.anchor).map(|ring| {
                    budget.spend(self.rings.len() / 4);
                    self.rings
                        .iter()
                        .position(|known| known.gates() == ring.gates() && known.dots == ring.dots)
                        .unwrap_or_else(|| {
                            self.rings.push(ring);
                            self.rings.len() - 1
                        })
                });
            let width = group.ring.map_or(MAX_GATES + 1, |ring| self.rings[ring].gates().len());
            self.group_points[group.points.clone()]
                .iter()
                .for_each(|&point| self.widths[point] = width as u8);
        }
        true
    }

    /// Sends waves in from the ground, a row at a time. Returns the points at distance 0.
    fn measure_distances(&mut self, board: &Board) -> PointSet {
        let open = PointSet::field(board.size()) - *board.held_by(self.attacker);
        let (edge, held) = (open - *board.inner(), open - *board.free());
        let ground = edge.flooded(&held);
        self.distance.fill(board.size().height(), UNREACHABLE);
        ground.iter().for_each(|point| self.distance[point] = 0);
        let (mut wave, mut unseen) = (((ground.grown() & open) | edge) - ground, open - ground);
        let (mut rows, mut distance) = (wave.rows(), 1);
        while rows != 0 {
            // Held points cost no move, so they join the wave that touches them.
            let (mut pending, mut next, mut next_rows) = (rows, PointSet::EMPTY, 0);
            while pending != 0 {
                let y = pending.trailing_zeros() as usize;
                pending &= pending - 1;
                let mut row = std::mem::take(&mut wave[y]) & unseen[y];
                let beside = (row << 1 | row >> 1) & held[y] & unseen[y];
                if (beside | row & held[y]) != 0 {
                    row |= fill_runs(beside | row & held[y], held[y] & unseen[y]);
                }
                unseen[y] &= !row;
                bits(row).for_each(|x| self.distance[Point::at(x, y)] = distance);
                for (y, reached) in [(y - 1, row), (y, row << 1 | row >> 1), (y + 1, row)] {
                    let (now, later) = (reached & unseen[y] & held[y], reached & unseen[y] & !held[y]);
                    (wave[y], next[y]) = (wave[y] | now, next[y] | later);
                    pending |= u64::from(now != 0) << y;
                    next_rows |= u64::from(later != 0) << y;
                }
            }
            (wave, rows, distance) = (next, next_rows, (distance + 1).min(UNREACHABLE - 1));
        }
        ground
    }

    fn find_groups(&mut self, board: &Board, loose: &PointSet) {
        self.group_points
            .drain(..)
            .for_each(|point| (self.group_numbers[point], self.widths[point]) = (0, 0));
        self.groups.clear();
        for anchor in loose.iter() {
            if self.group_numbers[anchor] != 0 {
                continue;
            }
            let (number, start) = (self.groups.len() as u16 + 1, self.group_points.len());
            self.group_numbers[anchor] = number;
            self.group_points.push(anchor);
            let (mut dots, mut end) = (0, start);
            while let Some(&point) = self.group_points.get(end) {
                end += 1;
                dots += u16::from(board.has_dot(point));
                for next in SIDES.map(|side| point.step(side)) {
                    if loose.contains(next) && self.group_numbers[next] == 0 {
                        self.group_numbers[next] = number;
                        self.group_points.push(next);
                    }
                }
            }
            self.groups.push(Group {
                anchor,
                dots,
                distance: self.distance[anchor],
                points: start..end,
                ring: None,
            });
        }
    }

    fn find_captures(&mut self, board: &Board, loose: &PointSet, budget: &mut Budget) {
        let prizes = board.dots() & *loose;
        for point in (board.held_by(self.attacker).grown_diagonally() & *board.free()).iter() {
            if budget.is_spent() {
                break;
            } else if let Some(prey) = budget.prey(board, self.attacker, point).map(|prey| prey & prizes)
                && let Some(anchor) = prey.first()
            {
                budget.spend(16 * SET_STEPS);
                self.captures.push(Capture { point, dots: prey.len() as u16, anchor });
            }
        }
    }
}
