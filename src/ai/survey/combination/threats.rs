//! Runs of threats. The defender has only the gate and their own captures to choose from, so this is exact.

use super::{Combination, Reader, Threat, lead};
use crate::ai::survey::{Ring, SET_STEPS, Survey};
use crate::board::{Placed, Point};

/// A point that threatens a capture, and a dot of the group that it threatens.
pub(super) type Attack = (Point, Point);

impl Reader<'_> {
    pub(super) fn threats_win(&mut self, detours: u8) -> bool {
        if !self.admits(self.key, detours) {
            return false;
        }
        let (mut direct, mut roundabout) = (Vec::new(), Vec::new());
        for target in 0..self.targets.len() {
            let (anchor, is_direct) = (self.targets[target].anchor, self.is_in_focus(&self.targets[target]));
            if !is_direct && detours == 0 {
                self.was_cut_short = true;
            } else if self.list_attacks(anchor, if is_direct { &mut direct } else { &mut roundabout }) {
                return true;
            }
        }
        self.budget.spend(direct.len() * roundabout.len() / 16);
        roundabout.retain(|attack| direct.iter().all(|known| known.0 != attack.0));
        let mut wins_by = |attacks: Vec<Attack>, detours| {
            attacks.into_iter().any(|attack| self.attack_wins(attack, &|reader| reader.threats_win(detours)))
        };
        let wins = wins_by(direct, detours) || wins_by(roundabout, detours.saturating_sub(1));
        if !wins {
            self.failed.insert(self.key, detours);
        }
        wins
    }

    /// Lists the attacks on the group of `anchor`. Returns whether it can be captured to advantage now.
    pub(super) fn list_attacks(&mut self, anchor: Point, attacks: &mut Vec<Attack>) -> bool {
        let Some(ring) = self.ring(anchor, 2) else { return false };
        let is_worthwhile = lead(self.board, self.attacker) + i32::from(ring.dots) >= self.goal;
        match *ring.gates() {
            [gate] => !self.line.is_empty() && self.capture_wins(gate),
            [_, _] if is_worthwhile => {
                self.list_gates(&ring, attacks);
                false
            }
            _ => false,
        }
    }

    /// With a gate held by the defender, the ring finder comes upon the next ring further out.
    fn list_gates(&mut self, ring: &Ring, attacks: &mut Vec<Attack>) {
        self.budget.spend(4 + attacks.len() / 8);
        let fresh: Vec<_> =
            ring.gates().iter().filter(|&&gate| attacks.iter().all(|known| known.0 != gate)).collect();
        attacks.extend(fresh.iter().map(|&&gate| (gate, ring.anchor)));
        for &gate in fresh {
            if self.must_stop() {
                return;
            }
            if self.budget.place(self.board, self.attacker.opponent(), gate) == Placed::Quiet
                && let Some(outer) = self.ring(ring.anchor, 2)
            {
                self.list_gates(&outer, attacks);
            }
            self.board.undo();
        }
    }

    fn capture_wins(&mut self, gate: Point) -> bool {
        self.after(self.attacker, gate, |reader, _| {
            let Self { board, attacker, .. } = reader;
            let Survey { finder, defences, .. } = &mut *reader.survey;
            let lead = lead(board, *attacker);
            let wins = lead >= reader.goal
                && reader.quarry.is_none_or(|quarry| !(*quarry & *board.held_by(*attacker)).is_empty())
                && finder.find(board, attacker.opponent(), &defences[0].distance, gate, 1).is_none();
            if lead >= reader.goal {
                reader.budget.spend(finder.steps());
            }
            if wins {
                let smallest = reader.threats.iter().min_by_key(|threat| threat.dots);
                let concession = smallest.map(|threat| (threat.moves, threat.gate));
                let gain = (lead - reader.first_lead) as u16;
                reader.found =
                    Some(Combination { line: reader.line.clone(), concession, is_trap: false, gain });
            }
            wins
        })
    }

    /// Whether the attacker `wins` after every answer to an attack.
    pub(super) fn attack_wins(&mut self, (point, anchor): Attack, wins: &impl Fn(&mut Self) -> bool) -> bool {
        self.after(self.attacker, point, |reader, placed| {
            let Some(ring) = reader.ring(anchor, 1).filter(|_| placed == Placed::Quiet) else { return false };
            let [gate] = *ring.gates() else { return false };
            reader.threats.push(Threat { moves: reader.line.len(), dots: ring.dots, gate, anchor });
            // The answer on the gate refutes most threats, and spares looking for captures.
            let is_won = reader.defences_fail([gate], wins) && {
                let (main_line, counters) = (reader.found.take(), reader.counters(gate));
                let is_won = counters.is_some_and(|counters| reader.defences_fail(counters, wins));
                reader.found = main_line.or(reader.found.take());
                is_won
            };
            reader.threats.pop();
            is_won
        })
    }

    /// The defender's captures, other than on `gate`, unless the search must stop before it has them all.
    pub(super) fn counters(&mut self, gate: Point) -> Option<Vec<Point>> {
        let defender = self.attacker.opponent();
        let beside = self.board.held_by(defender).grown_diagonally() & *self.board.free();
        self.budget.spend(4 * SET_STEPS);
        let mut counters = Vec::new();
        for point in beside.iter().filter(|&point| point != gate) {
            if self.must_stop() {
                return None;
            }
            counters.extend(self.budget.prey(self.board, defender, point).map(|_| point));
        }
        Some(counters)
    }
}
