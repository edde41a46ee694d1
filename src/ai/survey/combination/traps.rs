//! Traps: quiet moves that prepare a run of threats which no answer stops.
//!
//! The answers that are tried are those on and beside the run, and captures. A counter-attack from further away is
//! not seen, so a trap is strong evidence and no proof.

use std::ops::RangeInclusive;

use super::Reader;
use crate::ai::survey::SET_STEPS;
use crate::board::{Placed, Point, PointSet};

/// A line's patience pays for its quiet moves, and for the threats before the last of them at 1 each.
const QUIET_COST: u8 = 3;
pub(super) const PATIENCE: RangeInclusive<u8> = QUIET_COST..=5 * QUIET_COST;

impl Reader<'_> {
    pub(super) fn trap_wins(&mut self, patience: u8) -> bool {
        if self.threats_win(0) {
            return true;
        } else if patience < QUIET_COST {
            self.was_cut_short = true;
            return false;
        } else if !self.admits(!self.key, patience) {
            return false;
        }
        let (mut attacks, mut near) = (Vec::new(), PointSet::EMPTY);
        for target in 0..self.targets.len() {
            if self.is_in_focus(&self.targets[target]) {
                self.budget.spend(SET_STEPS);
                near |= self.targets[target].surroundings;
                self.list_attacks(self.targets[target].anchor, &mut attacks);
            }
        }
        if !self.line.is_empty() {
            let last: PointSet = self.line.iter().rev().take(2).copied().collect();
            near = last.grown_diagonally().grown_diagonally();
        }
        let near = near & *self.board.free() & self.board.dots().grown_diagonally().grown();
        let quiet = near - attacks.iter().map(|attack| attack.0).collect();
        let wins = attacks
            .into_iter()
            .any(|attack| self.attack_wins(attack, &|reader| reader.trap_wins(patience - 1)))
            || quiet.iter().any(|point| self.quiet_move_wins(point, patience - QUIET_COST));
        if !wins {
            self.failed.insert(!self.key, patience);
        }
        wins
    }

    fn quiet_move_wins(&mut self, point: Point, patience: u8) -> bool {
        self.after(self.attacker, point, |reader, placed| {
            let start = reader.proof.len() - 1;
            if placed != Placed::Quiet || !reader.threats_win(0) {
                return false;
            }
            let Some(counters) = reader.counters(point) else { return false };
            let run: Vec<Point> = reader.proof[start..].to_vec();
            reader.budget.spend(run.len());
            let beside = run.iter().copied().collect::<PointSet>().grown_diagonally();
            let mut untried = beside & *reader.board.free();
            let order: Vec<Point> = run.into_iter().chain(counters).chain(untried.iter()).collect();
            untried |= order.iter().copied().filter(|&point| reader.board.is_free(point)).collect();
            let defences = order.into_iter().filter(|&point| {
                let is_new = untried.contains(point);
                untried.remove(point);
                is_new
            });
            reader.defences_fail(defences, &|reader| reader.trap_wins(patience))
        })
    }
}
