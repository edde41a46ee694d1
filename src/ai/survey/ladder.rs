//! An exact search of ladders: the attacker threatens a capture with every move.

use super::ring::{Horizon, Ring, RingFinder, open_country};
use super::{Budget, Capture, Front};
use crate::board::{AROUND, Board, Placed, Player, Point, PointSet, SIDES};

/// Enough moves for a ladder across the largest field. One that is still unread after them, or at the end of
/// the survey's budget, counts as escaped.
const MOVE_BUDGET: u32 = 300;

/// Fills in what becomes of the rings with one or two gates. `counters` are the defender's captures.
pub(super) fn read_ladders(
    front: &mut Front,
    counters: &[Capture],
    board: &mut Board,
    finder: &mut RingFinder,
    budget: &mut Budget,
) {
    let (mut rings, attacker, mut open) = (std::mem::take(&mut front.rings), front.attacker, None);
    for ring in rings.iter_mut().filter(|ring| ring.gates().len() <= 2) {
        let defender = board.holder(ring.anchor).expect("a group is held");
        // Open country stays as it is now. That misses only a ladder whose own dots close a way through it.
        let open = open.get_or_insert_with(|| open_country(board, attacker, 2));
        Ladder { board, finder, budget, front, open, attacker, defender, counters, moves: 0, attacks: 0 }
            .read(ring);
    }
    front.rings = rings;
}

struct Ladder<'a> {
    board: &'a mut Board,
    finder: &'a mut RingFinder,
    budget: &'a mut Budget,
    front: &'a Front,
    open: &'a PointSet,
    attacker: Player,
    defender: Player,
    counters: &'a [Capture],
    moves: u32,
    /// The attacker's dots in the line.
    attacks: usize,
}

impl Ladder<'_> {
    fn read(&mut self, ring: &mut Ring) {
        match *ring.gates() {
            [gate] => ring.hopeless = !self.escapes(ring.anchor, gate, gate, None),
            [_, _] => ring.ladder = self.winning_gate(ring, None),
            _ => {}
        }
    }

    fn winning_gate(&mut self, ring: &Ring, last_defence: Option<Point>) -> Option<Point> {
        let &[a, b] = ring.gates() else { return None };
        let wins = |&(attack, gate): &(Point, Point)| {
            self.moves += 1;
            if self.moves > MOVE_BUDGET || self.budget.is_spent() {
                return false;
            }
            let placed = self.budget.place(self.board, self.attacker, attack);
            self.attacks += 1;
            let wins = placed != Placed::Suicide
                && (!self.board.is_free(gate)
                    || self.board.earns_extra_turn(placed)
                    || !self.escapes(ring.anchor, gate, attack, last_defence));
            self.attacks -= 1;
            self.board.undo();
            wins
        };
        [(a, b), (b, a)].into_iter().find(wins).map(|(attack, _)| attack)
    }

    /// Only a dot on the last gate, or a capture, can open a ring.
    fn escapes(
        &mut self,
        anchor: Point,
        gate: Point,
        last_attack: Point,
        last_defence: Option<Point>,
    ) -> bool {
        let near_attack = SIDES.iter().map(|&side| last_attack.step(side));
        let near_defence = last_defence.into_iter().flat_map(|dot| AROUND.map(|step| dot.step(step)));
        let mut counters =
            self.counters.iter().map(|capture| capture.point).chain(near_attack).chain(near_defence);
        self.escapes_by(anchor, gate, true)
            || counters.any(|point| {
                self.budget.spend(1);
                self.budget.is_spent()
                    || point != gate
                        && self.board.is_free(point)
                        && self.budget.prey(self.board, self.defender, point).is_some()
                        && self.escapes_by(anchor, point, false)
            })
    }

    fn escapes_by(&mut self, anchor: Point, defence: Point, is_gate: bool) -> bool {
        if self.budget.is_spent() {
            return true;
        }
        let placed = self.budget.place(self.board, self.defender, defence);
        // Paths from the head of the fleeing group are the shortest.
        let neck =
            SIDES.iter().map(|&side| defence.step(side)).find(|&dot| self.front.is_one_group(dot, anchor));
        let anchor = if neck.is_some() { defence } else { anchor };
        // A dot on the last gate is all that joins the old ring's inside to the field, unless it has broken the ring.
        let dead_end = neck.filter(|_| is_gate && placed == Placed::Quiet);
        let escapes = !self.board.held_by(self.attacker).contains(anchor)
            && match self.narrow_ring(anchor, dead_end) {
                None => true,
                Some(ring) if self.board.earns_extra_turn(placed) => self.escapes_on_the_move(&ring, defence),
                Some(ring) => ring.gates().len() == 2 && self.winning_gate(&ring, Some(defence)).is_none(),
            };
        self.board.undo();
        escapes
    }

    /// Whether the defender gets out of `ring` with the extra turn that their capture on `last_defence` has earned.
    fn escapes_on_the_move(&mut self, ring: &Ring, last_defence: Point) -> bool {
        match *ring.gates() {
            [gate] => self.escapes(ring.anchor, gate, gate, Some(last_defence)),
            // Two gates, and the move: no ladder has begun.
            _ => true,
        }
    }

    fn narrow_ring(&mut self, anchor: Point, dead_end: Option<Point>) -> Option<Ring> {
        let ring = self.finder.find_short_of(
            Horizon { open: self.open, wide: Some(self.front.wider_than(2 + self.attacks)), dead_end },
            self.board,
            self.attacker,
            &self.front.distance,
            anchor,
            2,
        );
        self.budget.spend(self.finder.steps());
        ring
    }
}
