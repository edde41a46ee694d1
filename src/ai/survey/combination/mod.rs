//! A search for combinations: lines that the attacker can force, and that end in a capture.
//!
//! Where a ladder chases one group, a combination may first force the defender elsewhere, to gain the
//! dots that make the chase or a fork work. [`threats`] reads runs of threats, and [`traps`] the quiet moves
//! after which such a run cannot be stopped.

mod threats;
mod traps;

use std::collections::HashMap;

use super::ring::{Horizon, Ring};
use super::{Budget, SET_STEPS, Survey};
use crate::board::{Board, Placed, Player, Point, PointSet};
use crate::fingerprint::fingerprint;

/// Groups with more gates than this are too far from capture for a combination to reach them.
const MAX_TARGET_GATES: usize = 5;
/// How often a line may turn to a threat that its last two moves had no bearing on.
const MAX_DETOURS: u8 = 4;
/// Traps are rare and their search seldom ends early, so it gets this fraction of the budget, if that is enough.
const TRAP_SHARE: usize = 4;
const MIN_TRAP_BUDGET: usize = 36;
/// The steps that a search may take for each position of its budget, and besides. Only crowded fields need more.
const POSITION_STEPS: usize = 8_000;
const SPARE_STEPS: usize = 200_000;
/// The steps after which a search asks again whether it is interrupted.
const POLL_STEPS: usize = 20_000;
/// Longer than a ladder across the largest field, and short enough for a thread's stack.
const MAX_LINE: usize = 240;

/// A line that the attacker can force.
pub(crate) struct Combination {
    /// The moves of both sides in turn, down to the capture.
    pub line: Vec<Point>,
    /// The defender may instead let the smallest threat be carried out: the number of moves up to and
    /// including that threat, and the capture that follows.
    pub concession: Option<(usize, Point)>,
    /// It has a quiet move.
    pub is_trap: bool,
    /// The dots that it wins: by so many the attacker's lead has grown at its end.
    pub gain: u16,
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

/// A move of the line that threatens a capture.
struct Threat {
    /// The length of the line with it.
    moves: usize,
    dots: u16,
    gate: Point,
    anchor: Point,
}

struct Reader<'a> {
    board: &'a mut Board,
    survey: &'a mut Survey,
    attacker: Player,
    /// The attacker's lead in captured dots before the line, and the lead that counts as a success.
    first_lead: i32,
    goal: i32,
    /// If given, only the capture of one of these dots is a success.
    quarry: Option<&'a PointSet>,
    targets: Vec<Target>,
    line: Vec<Point>,
    /// The attacker's dots in it.
    attacks: usize,
    /// A hash of the line's dots, whatever their order.
    key: u64,
    threats: Vec<Threat>,
    found: Option<Combination>,
    /// Every point that the attacker's last success relied on.
    proof: Vec<Point>,
    /// Positions that failed, with the detours or the patience that they had left.
    failed: HashMap<u64, u8>,
    /// The positions that it may still look at.
    positions: usize,
    budget: Budget,
    next_poll: usize,
    /// The search turned something down for lack of detours or patience.
    was_cut_short: bool,
    is_interrupted: &'a dyn Fn() -> bool,
}

impl Survey {
    /// Looks at up to `positions` positions for a combination that wins at least `least_gain` dots, and more than any
    /// capture there is now. The survey must be of `board`, which is left as it was.
    pub fn find_combination(
        &mut self,
        board: &mut Board,
        least_gain: u16,
        positions: usize,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Reading {
        let on_hand = self.attack.captures.iter().map(|capture| capture.dots).max().unwrap_or(0);
        self.read_for(board, least_gain.max(on_hand + 1), None, positions, is_interrupted)
    }

    /// The same for a combination that gains anything by taking some of `quarry`, whatever else there is to capture.
    pub fn find_capture_of(
        &mut self,
        board: &mut Board,
        quarry: &PointSet,
        positions: usize,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Reading {
        self.read_for(board, 1, Some(quarry), positions, is_interrupted)
    }

    fn read_for(
        &mut self,
        board: &mut Board,
        gain: u16,
        quarry: Option<&PointSet>,
        positions: usize,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Reading {
        let (front, attacker) = (&self.attack, self.attack.attacker);
        let target = |group| {
            let ring = front.ring_of(group).filter(|ring| ring.gates().len() <= MAX_TARGET_GATES)?;
            let points: PointSet = front.points_of(group).iter().chain(ring.gates()).copied().collect();
            Some(Target { anchor: group.anchor, surroundings: points.grown_diagonally().grown() })
        };
        let mut targets: Vec<_> = front.groups.iter().filter_map(target).collect();
        if let Some(quarry) = quarry {
            targets.retain(|target| !(target.surroundings & *quarry).is_empty());
            targets.sort_by_key(|target| !quarry.contains(target.anchor));
        }
        let first_lead = lead(board, attacker);
        let goal = first_lead + i32::from(gain);
        let (line, threats, proof, failed) = Default::default();
        let mut budget = self.budget;
        budget.allow(positions.saturating_mul(POSITION_STEPS).saturating_add(SPARE_STEPS));
        let mut reader = Reader {
            board,
            survey: self,
            attacker,
            first_lead,
            goal,
            quarry,
            targets,
            line,
            attacks: 0,
            key: 0,
            threats,
            found: None,
            proof,
            failed,
            positions,
            budget,
            next_poll: 0,
            was_cut_short: false,
            is_interrupted,
        };
        let reading = reader.read();
        self.budget = reader.budget;
        reading
    }
}

fn lead(board: &Board, player: Player) -> i32 {
    board.captures(player) as i32 - board.captures(player.opponent()) as i32
}

impl Reader<'_> {
    fn read(&mut self) -> Reading {
        let for_traps = self.positions / TRAP_SHARE;
        match self.deepen(0..=MAX_DETOURS, Self::threats_win) {
            Reading::Exhausted if for_traps < MIN_TRAP_BUDGET => return Reading::Unfinished,
            Reading::Exhausted => self.positions = for_traps,
            reading => return reading,
        }
        match self.deepen(traps::PATIENCE, Self::trap_wins) {
            Reading::Found(found) => Reading::Found(Combination { is_trap: true, ..found }),
            reading => reading,
        }
    }

    /// Whether the search is out of steps or interrupted. From then on the attacker wins nothing.
    fn must_stop(&mut self) -> bool {
        if !self.budget.is_spent() && self.budget.spent() >= self.next_poll {
            self.next_poll = self.budget.spent().saturating_add(POLL_STEPS);
            if (self.is_interrupted)() {
                self.budget.allow(0);
            }
        }
        if self.budget.is_spent() {
            self.positions = 0;
        }
        self.budget.is_spent()
    }

    /// Searches with more and more `leeway`, while that can change anything.
    fn deepen(&mut self, leeway: impl Iterator<Item = u8>, wins: fn(&mut Self, u8) -> bool) -> Reading {
        for leeway in leeway {
            self.was_cut_short = false;
            if wins(self, leeway) {
                return self.found.take().map_or(Reading::Exhausted, Reading::Found);
            } else if !self.was_cut_short || self.positions == 0 {
                break;
            }
        }
        if self.positions == 0 { Reading::Unfinished } else { Reading::Exhausted }
    }

    /// Pays for one more position, unless it has failed under `key` with as much `leeway` before.
    fn admits(&mut self, key: u64, leeway: u8) -> bool {
        if self.must_stop() || self.positions == 0 {
            return false;
        }
        self.budget.spend(8 * SET_STEPS + self.targets.len());
        let is_new = self.failed.get(&key).is_none_or(|&known| known < leeway);
        self.positions -= usize::from(is_new);
        is_new
    }

    /// Whether `wins` holds with a dot of `player` on `point`. If not, the proof is left as it was.
    fn after(&mut self, player: Player, point: Point, wins: impl FnOnce(&mut Self, Placed) -> bool) -> bool {
        if self.must_stop() || self.line.len() >= MAX_LINE {
            return false;
        }
        let hash = fingerprint([(4 * point.index() + player.index()) as u64]).wrapping_pow(3);
        let (key, proof) = (self.key, self.proof.len());
        let placed = self.budget.place(self.board, player, point);
        self.key ^= hash ^ hash >> 29;
        self.line.push(point);
        self.proof.push(point);
        self.attacks += usize::from(player == self.attacker);
        let wins = wins(self, placed);
        self.attacks -= usize::from(player == self.attacker);
        self.line.pop();
        self.board.undo();
        self.key = key;
        if !wins {
            self.proof.truncate(proof);
        }
        wins
    }

    /// Whether the attacker `wins` after each of `defences`. The line that is kept is the one that wins least.
    fn defences_fail(
        &mut self,
        defences: impl IntoIterator<Item = Point>,
        wins: &impl Fn(&mut Self) -> bool,
    ) -> bool {
        let mut best: Option<Combination> = None;
        for defence in defences {
            self.budget.spend(2 * SET_STEPS);
            // The new dot may be caught by itself, far from the group that it came to save.
            self.targets
                .push(Target { anchor: defence, surroundings: PointSet::of(defence).grown_diagonally() });
            let fails = self.after(self.attacker.opponent(), defence, |reader, placed| {
                // Two moves in a row are taken to refute any line.
                placed == Placed::Suicide || !reader.board.earns_extra_turn(placed) && wins(reader)
            });
            self.targets.pop();
            if !fails {
                return false;
            }
            best = best.into_iter().chain(self.found.take()).min_by_key(|found| found.gain);
        }
        self.found = best;
        true
    }

    fn ring(&mut self, anchor: Point, max_gates: usize) -> Option<Ring> {
        if self.must_stop() || self.board.held_by(self.attacker).contains(anchor) {
            return None;
        }
        let (Survey { finder, attack, recalls, .. }, gates) = (&mut *self.survey, max_gates + self.attacks);
        let open = recalls[self.attacker.index()].open_country(gates);
        let horizon = Horizon { open, wide: Some(attack.wider_than(gates)), dead_end: None };
        let ring =
            finder.find_short_of(horizon, self.board, self.attacker, &attack.distance, anchor, max_gates);
        self.budget.spend(finder.steps());
        ring
    }

    /// Whether the line's last two moves bear on a target.
    fn is_in_focus(&self, Target { anchor, surroundings }: &Target) -> bool {
        self.line.is_empty()
            || self.line.iter().rev().take(2).any(|&point| surroundings.contains(point))
            || self.threats.last().is_some_and(|threat| threat.anchor == *anchor)
    }
}
