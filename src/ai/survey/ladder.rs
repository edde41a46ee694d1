//! An exact search of ladders: the attacker threatens a capture with every move.

use super::Capture;
use super::ring::{Ring, RingFinder};
use crate::ai::grid::Grid;
use crate::board::{AROUND, Board, Placed, Player, Point, SIDES};

/// Enough moves for a ladder across the largest field. One that is still unread after them counts as escaped.
const MOVE_BUDGET: u32 = 300;

pub(super) struct Ladder<'a> {
    pub board: &'a mut Board,
    pub finder: &'a mut RingFinder,
    pub distance: &'a Grid<u8>,
    pub attacker: Player,
    pub defender: Player,
    /// What the defender could capture before the ladder began.
    pub counters: &'a [Capture],
    pub moves: u32,
}

impl Ladder<'_> {
    /// Fills in what becomes of a ring with one or two gates.
    pub fn read(&mut self, ring: &mut Ring) {
        self.moves = 0;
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
            if self.moves > MOVE_BUDGET {
                return false;
            }
            let wins = self.board.place(self.attacker, attack) != Placed::Suicide
                && (!self.board.is_free(gate) || !self.escapes(ring.anchor, gate, attack, last_defence));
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
        self.escapes_by(anchor, gate)
            || counters.any(|point| {
                point != gate
                    && self.board.is_free(point)
                    && self.board.prey(self.defender, point).is_some()
                    && self.escapes_by(anchor, point)
            })
    }

    fn escapes_by(&mut self, anchor: Point, defence: Point) -> bool {
        self.board.place(self.defender, defence);
        let escapes = !self.board.held_by(self.attacker).contains(anchor)
            && match self.finder.find(self.board, self.attacker, self.distance, anchor, 2) {
                None => true,
                Some(ring) => ring.gates().len() == 2 && self.winning_gate(&ring, Some(defence)).is_none(),
            };
        self.board.undo();
        escapes
    }
}
