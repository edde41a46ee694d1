//! Which held points are joined to the edge, and what grounding would cost.
//!
//! A grounded point can never be enclosed, so the grounded set only grows.

use super::layers::Layer;
use super::set::{bits, fill_runs};
use super::{Board, Player, Point, PointSet};

impl Board {
    /// The margin that `player` would end with by grounding now, komi included.
    /// It has meaning only where the rules allow grounding.
    #[inline]
    pub fn grounding_margin(&self, player: Player) -> f32 {
        let other = player.opponent();
        let dots =
            self.captures(player) as i32 - self.captures(other) as i32 - self.loose_dots(player) as i32;
        dots as f32 + self.rules.komi_for(player) - self.rules.komi_for(other)
    }

    /// Whether someone holds `point` and has joined it to the edge by side steps.
    pub fn is_grounded(&self, point: Point) -> bool {
        self.holder(point).is_some_and(|holder| self.grounded_by(holder).contains(point))
    }

    /// The dots, own and captured, that `player` holds and has not grounded.
    #[inline]
    pub(crate) fn loose_dots(&self, player: Player) -> usize {
        if self.tracks_grounding {
            self.tally.loose[player.index()].into()
        } else {
            ((*self.held_by(player) - self.grounded_by(player)) & self.dots()).len()
        }
    }

    pub(crate) fn grounded_by(&self, player: Player) -> PointSet {
        let held = self.held_by(player);
        if self.tracks_grounding {
            self.layers[Layer::Grounded] & *held
        } else {
            (*held - self.inner).flooded(held)
        }
    }

    #[inline]
    pub(super) fn ground_from_dot(&mut self, player: Player, dot: Point) {
        let y = dot.y();
        if (self.beside_ground(player, y) | !self.inner[y]) & dot.bit() != 0 {
            self.spread_ground(player, 1 << y);
        }
    }

    pub(super) fn ground_from_base(&mut self, player: Player, base: &PointSet, rows: u64) {
        let touching = bits(rows).filter(|&y| self.beside_ground(player, y) & base[y] != 0);
        self.spread_ground(player, touching.fold(0, |rows, y| rows | 1 << y));
    }

    /// The points of row `y` that have a grounded point of `player` at their side.
    #[inline]
    fn beside_ground(&self, player: Player, y: usize) -> u64 {
        let grounded = |y: usize| self.layers[Layer::Grounded][y] & self.held_by(player)[y];
        grounded(y - 1) | grounded(y) << 1 | grounded(y) >> 1 | grounded(y + 1)
    }

    fn spread_ground(&mut self, player: Player, mut pending_rows: u64) {
        while pending_rows != 0 {
            let y = pending_rows.trailing_zeros() as usize;
            pending_rows &= pending_rows - 1;
            let loose = |y: usize| self.held_by(player)[y] & !self.layers[Layer::Grounded][y];
            let fresh = fill_runs((self.beside_ground(player, y) | !self.inner[y]) & loose(y), loose(y));
            for next in [y - 1, y + 1] {
                pending_rows |= u64::from(fresh & loose(next) != 0) << next;
            }
            self.tally.loose[player.index()] -= (fresh & self.dots_in_row(y)).count_ones() as u16;
            self.layers.add(Layer::Grounded, y, fresh);
        }
    }
}
