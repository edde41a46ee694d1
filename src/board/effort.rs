//! What the board's work costs, for those who must keep to a budget.

use super::layers::Layer;
use super::{Board, Player, Point};

impl Board {
    /// The most rows that a flood between one player's dots can fill: it may come back to a row for each run in it.
    pub(crate) fn longest_flood(&self) -> usize {
        let runs = |player| {
            let held = self.held_by(player);
            (1..=self.size.height()).map(|y| 1 + (held[y] & !(held[y] << 1)).count_ones() as usize).sum()
        };
        self.rules.seats().map(runs).max().unwrap_or(0)
    }

    /// About how many floods [`Board::prey`] takes.
    #[inline]
    pub(crate) fn floods_to_find_prey(&self, player: Player, point: Point) -> usize {
        if self.tally.unsettled { 4 } else { self.may_close(player, point).into() }
    }

    /// About how many floods [`Board::place`] takes.
    #[inline]
    pub(crate) fn floods_to_place(&self, player: Player, point: Point) -> usize {
        let is_housed = Player::ALL.iter().any(|&owner| self.layers[Layer::House(owner)].contains(point));
        let for_houses = if self.tally.unsettled { 2 * self.rules.players } else { is_housed.into() };
        self.floods_to_find_prey(player, point) + for_houses
    }

    /// The rows that undoing every move would write back. A capture or a grounding adds to them.
    #[inline]
    pub(crate) fn rows_changed(&self) -> usize {
        self.layers.mark()
    }
}
