//! Bounds on reading. They count work and not time, so that a position always reads the same.

use crate::board::{Board, Placed, Player, Point, PointSet};

/// Putting a dot and taking it back, without its floods.
const MOVE_STEPS: usize = 6;
/// One operation on whole sets of points.
pub(crate) const SET_STEPS: usize = 2;

/// Counts steps: a point that the ring finder visits, two rows of a flood, or other work of about 20 ns.
///
/// It stops nothing by itself. A reader asks [`Budget::is_spent`] before each piece of work, and so overdraws by
/// one piece at most.
#[derive(Clone, Copy, Default)]
pub(crate) struct Budget {
    spent: usize,
    limit: usize,
    /// The board does not count the steps of its floods, so each is charged as the longest.
    flood_steps: usize,
}

impl Budget {
    /// For reading on `board`. It has no steps to spend yet.
    pub fn new(board: &Board) -> Self {
        Self { spent: 0, limit: 0, flood_steps: board.longest_flood() / 2 }
    }

    /// Leaves `steps` to spend, whatever was left or overdrawn.
    pub fn allow(&mut self, steps: usize) -> &mut Self {
        self.limit = self.spent.saturating_add(steps);
        self
    }

    /// Leaves to spend what brings all its spending to `total`.
    pub fn allow_up_to(&mut self, total: usize) {
        self.limit = total;
    }

    pub fn spent(&self) -> usize {
        self.spent
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.spent = self.spent.saturating_add(steps);
    }

    /// [`Board::place`], paid for with its undo.
    #[inline]
    pub fn place(&mut self, board: &mut Board, player: Player, point: Point) -> Placed {
        let (floods, rows) = (board.floods_to_place(player, point), board.rows_changed());
        let placed = board.place(player, point);
        self.spend(MOVE_STEPS + floods * self.flood_steps + 2 * (board.rows_changed() - rows));
        placed
    }

    /// [`Board::prey`], paid for.
    #[inline]
    pub fn prey(&mut self, board: &Board, player: Player, point: Point) -> Option<PointSet> {
        let floods = board.floods_to_find_prey(player, point);
        self.spend(1 + floods * self.flood_steps);
        if floods == 0 { None } else { board.prey(player, point) }
    }

    /// [`Board::enclosed_by`], paid for.
    pub fn enclosed_by(&mut self, board: &Board, wall: &PointSet) -> PointSet {
        self.spend(8 * SET_STEPS + self.flood_steps);
        board.enclosed_by(wall)
    }
}
