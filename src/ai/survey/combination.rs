//! An exact search for combinations: runs of threats, on any groups, that end in a capture.
//!
//! Where a ladder chases one group, a combination may first force the defender elsewhere, to gain the
//! dots that make the chase or a fork work.

use std::collections::HashMap;

use super::Survey;
use super::ring::Ring;
use crate::ai::fingerprint;
use crate::board::{Board, Placed, Player, Point, PointSet};

/// Groups with more gates than this are too far from capture for a run of threats to reach them.
const MAX_TARGET_GATES: usize = 5;
/// How often a line may turn to a threat that its last two moves had no bearing on.
const MAX_DETOURS: u8 = 4;

/// A line that the attacker can force.
pub(crate) struct Combination {
    /// The moves of both sides in turn, down to the capture.
    pub line: Vec<Point>,
    /// The defender may instead let the smallest threat be carried out: the number of moves up to and
    /// including that threat, and the capture that follows.
    pub concession: (usize, Point),
}

pub(crate) enum Reading {
    Found(Combination),
    /// There is none.
    Exhausted,
    /// The budget ran out.
    Unfinished,
}

struct Target {
    anchor: Point,
    /// A move here may narrow its ring.
    surroundings: PointSet,
}

struct Reader<'a> {
    board: &'a mut Board,
    survey: &'a mut Survey,
    attacker: Player,
    /// The lead in captured dots that counts as a success.
    goal: i32,
    targets: Vec<Target>,
    line: Vec<Point>,
    /// Each threat of the line: the dots that it would win, where, and a dot of their group.
    threats: Vec<(u16, Point, Point)>,
    found: Option<Combination>,
    /// Positions that failed, with the detours that they had left.
    failed: HashMap<u64, u8>,
    budget: usize,
    wants_detours: bool,
    is_interrupted: &'a dyn Fn() -> bool,
}

impl Survey {
    /// Looks at up to `budget` positions for a combination that wins more than any capture there is now.
    /// The survey must be of `board`, which is left as it was.
    pub fn find_combination(
        &mut self,
        board: &mut Board,
        budget: usize,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Reading {
        let (front, attacker) = (&self.attack, self.attack.attacker);
        let target = |group| {
            let ring = front.ring_of(group).filter(|ring| ring.gates().len() <= MAX_TARGET_GATES)?;
            let points: PointSet = front.points_of(group).iter().chain(ring.gates()).copied().collect();
            Some(Target { anchor: group.anchor, surroundings: points.grown_diagonally().grown() })
        };
        let targets = front.groups.iter().filter_map(target).collect();
        let on_hand = front.captures.iter().map(|capture| capture.dots).max().unwrap_or(0);
        let goal = lead(board, attacker) + i32::from(on_hand) + 1;
        let (line, threats, failed) = Default::default();
        let mut reader = Reader {
            board,
            survey: self,
            attacker,
            goal,
            targets,
            line,
            threats,
            found: None,
            failed,
            budget,
            wants_detours: true,
            is_interrupted,
        };
        for detours in 0..=MAX_DETOURS {
            if !std::mem::take(&mut reader.wants_detours) {
                break;
            } else if reader.attacker_wins(detours) {
                return reader.found.map_or(Reading::Exhausted, Reading::Found);
            }
        }
        if reader.budget == 0 { Reading::Unfinished } else { Reading::Exhausted }
    }
}

fn lead(board: &Board, player: Player) -> i32 {
    board.captures(player) as i32 - board.captures(player.opponent()) as i32
}

impl Reader<'_> {
    fn attacker_wins(&mut self, detours: u8) -> bool {
        if self.budget == 0 || (self.budget.is_multiple_of(64) && (self.is_interrupted)()) {
            self.budget = 0;
            return false;
        }
        let hash = |(turn, point): (usize, &Point)| {
            fingerprint([(2 * point.index() + turn % 2) as u64]).wrapping_pow(3)
        };
        let key = self.line.iter().enumerate().map(hash).fold(0, |key, hash| key ^ hash ^ hash >> 29);
        if self.failed.get(&key).is_some_and(|&known| known >= detours) {
            return false;
        }
        self.budget -= 1;
        let (mut direct, mut roundabout) = (Vec::new(), Vec::new());
        for target in 0..self.targets.len() {
            let Target { anchor, surroundings } = &self.targets[target];
            let is_direct = self.line.is_empty()
                || self.line.iter().rev().take(2).any(|&point| surroundings.contains(point));
            let is_direct = is_direct || self.chased() == Some(*anchor);
            if !is_direct && detours == 0 {
                self.wants_detours = true;
            } else if self.list_threats(*anchor, if is_direct { &mut direct } else { &mut roundabout }) {
                return true;
            }
        }
        roundabout.retain(|threat| direct.iter().all(|known| known.0 != threat.0));
        let wins = direct.into_iter().any(|threat| self.threat_wins(threat, detours))
            || roundabout.into_iter().any(|threat| self.threat_wins(threat, detours - 1));
        if !wins {
            self.failed.insert(key, detours);
        }
        wins
    }

    /// The group that the last threat was against.
    fn chased(&self) -> Option<Point> {
        self.threats.last().map(|threat| threat.2)
    }

    fn ring(&mut self, anchor: Point, max_gates: usize) -> Option<Ring> {
        let is_live = !self.board.held_by(self.attacker).contains(anchor);
        let Survey { finder, attack, .. } = &mut *self.survey;
        is_live.then(|| finder.find(self.board, self.attacker, &attack.distance, anchor, max_gates)).flatten()
    }

    /// Lists the points that threaten the group of `anchor`. Returns whether it can be captured to advantage now.
    fn list_threats(&mut self, anchor: Point, threats: &mut Vec<(Point, Point)>) -> bool {
        let Some(ring) = self.ring(anchor, 2) else { return false };
        let is_worthwhile = lead(self.board, self.attacker) + i32::from(ring.dots) >= self.goal;
        match *ring.gates() {
            [gate] => !self.line.is_empty() && self.capture_wins(gate),
            [_, _] if is_worthwhile => {
                self.list_gates(&ring, threats);
                false
            }
            _ => false,
        }
    }

    /// With a gate held by the defender, the ring finder comes upon the next ring further out.
    fn list_gates(&mut self, ring: &Ring, threats: &mut Vec<(Point, Point)>) {
        let fresh: Vec<_> =
            ring.gates().iter().filter(|&&gate| threats.iter().all(|known| known.0 != gate)).collect();
        threats.extend(fresh.iter().map(|&&gate| (gate, ring.anchor)));
        for &gate in fresh {
            if self.board.place(self.attacker.opponent(), gate) == Placed::Quiet
                && let Some(outer) = self.ring(ring.anchor, 2)
            {
                self.list_gates(&outer, threats);
            }
            self.board.undo();
        }
    }

    fn capture_wins(&mut self, gate: Point) -> bool {
        self.board.place(self.attacker, gate);
        let Survey { finder, defences, .. } = &mut *self.survey;
        let wins = lead(self.board, self.attacker) >= self.goal
            && finder.find(self.board, self.attacker.opponent(), &defences[0].distance, gate, 1).is_none();
        self.board.undo();
        if wins
            && let Some((number, threat)) = self.threats.iter().enumerate().min_by_key(|(_, threat)| threat.0)
        {
            let line = self.line.iter().copied().chain([gate]).collect();
            self.found = Some(Combination { line, concession: (2 * number + 1, threat.1) });
        }
        wins
    }

    fn threat_wins(&mut self, (point, anchor): (Point, Point), detours: u8) -> bool {
        let is_sound = self.board.place(self.attacker, point) == Placed::Quiet;
        let mut wins = false;
        if is_sound
            && let Some(ring) = self.ring(anchor, 1)
            && let [gate] = *ring.gates()
        {
            self.line.push(point);
            self.threats.push((ring.dots, gate, anchor));
            // The answer on the gate comes first since it refutes most threats, and is the line that is kept.
            if self.defence_fails(gate, detours) {
                let main_line = self.found.take();
                wins = self.counters(gate).into_iter().all(|counter| self.defence_fails(counter, detours));
                self.found = main_line;
            }
            self.threats.pop();
            self.line.pop();
        }
        self.board.undo();
        wins
    }

    /// The defender's captures, other than on `gate`.
    fn counters(&self, gate: Point) -> Vec<Point> {
        let defender = self.attacker.opponent();
        let beside = self.board.held_by(defender).grown_diagonally() & *self.board.free();
        beside.iter().filter(|&point| point != gate && self.board.prey(defender, point).is_some()).collect()
    }

    fn defence_fails(&mut self, defence: Point, detours: u8) -> bool {
        self.board.place(self.attacker.opponent(), defence);
        self.line.push(defence);
        // The new dot may be caught by itself, far from the group that it came to save.
        self.targets.push(Target { anchor: defence, surroundings: PointSet::of(defence).grown_diagonally() });
        let fails = self.attacker_wins(detours);
        self.targets.pop();
        self.line.pop();
        self.board.undo();
        fails
    }
}
