//! What one dot does to the position, found by reading and by counting. No estimate enters here.

use std::cmp::Reverse;

use super::grounding::{NEAR_WAY, winning_way};
use super::groups::Group;
use super::reason::{land, own_dots};
use super::{Reason, ReasonKind};
use crate::ai::{Catch, Hunter, closing, prey_of};
use crate::board::{AROUND, Board, Player, Point, PointSet, Scoring};
use crate::game::Move;

/// How many different catches are looked for round a move, for each side.
const CATCHES: usize = 3;
/// Nobody counts the moves of a longer way to the edge.
const LONGEST_TOLD: usize = 16;

/// A dot, with the position before and after it.
pub(super) struct Effects<'a> {
    before: &'a Board,
    after: Board,
    player: Player,
    point: Point,
}

impl<'a> Effects<'a> {
    /// The point must be legal.
    pub fn of(before: &'a Board, player: Player, point: Point) -> Self {
        let mut after = before.clone();
        closing::play(&mut after, player, point);
        Self { before, after, player, point }
    }

    fn turn(&self) -> (Player, Move) {
        (self.player, Move::Dot(self.point))
    }

    fn rivals(&self) -> impl Iterator<Item = Player> + '_ {
        self.before.rules().seats().filter(|&other| other != self.player)
    }

    /// The ungrounded ones of `dots` whose groups come within three steps of the move.
    pub fn near(&self, dots: PointSet) -> PointSet {
        let reach = (0..3).fold(PointSet::of(self.point), |reach, _| reach.grown_diagonally());
        reach.flooded(&dots).iter().filter(|&dot| !self.before.is_grounded(dot)).collect()
    }

    /// All that the dot does, the weightiest first. `answer` is the reply that a search expects.
    pub fn all(&self, hunter: &mut Hunter, answer: Option<Point>) -> Vec<Reason> {
        let mut reasons = Vec::from_iter(self.capture());
        reasons.extend(self.attack(hunter, answer));
        reasons.extend(self.rescue(hunter, answer));
        reasons.extend(self.preparation());
        reasons.extend(self.shape());
        reasons.sort_by_key(|reason| (reason.kind, Reverse(reason.dots.len())));
        reasons
    }

    fn capture(&self) -> Option<Reason> {
        let catch = Catch::of(self.before, self.player, vec![(self.player, self.point)])?;
        Some(Reason::of_catch(ReasonKind::Captures, self.turn(), &catch))
    }

    /// What the move traps or threatens that was not lost anyway.
    fn attack(&self, hunter: &mut Hunter, answer: Option<Point>) -> Option<Reason> {
        let Self { before, ref after, player, .. } = *self;
        let mut threats = hunter.catches(after, player, self.near(prey_of(after, player)), CATCHES);
        threats.retain(|threat| hunter.trap(before, player, &threat.dots, None).is_none());
        let reason = |kind, catch: &Catch| Reason::of_catch(kind, self.turn(), catch).behind(self.turn());
        let together = threats.iter().fold(PointSet::EMPTY, |all, threat| all | threat.dots);
        let quarries =
            threats.iter().map(|threat| threat.dots).chain((threats.len() > 1).then_some(together));
        for quarry in quarries {
            match hunter.trap(after, player, &quarry, answer) {
                Some(trap) if trap.certain.is_empty() => {
                    return Some(reason(ReasonKind::Forks, &trap.toughest));
                }
                Some(trap) => {
                    return Some(reason(ReasonKind::Traps, &Catch { dots: trap.certain, ..trap.toughest }));
                }
                None => {}
            }
        }
        let is_new = |threat: &&Catch| {
            let old = hunter.catch(before, player, &threat.dots);
            old.is_none_or(|old| old.line.len() > threat.line.len() || old.dots.len() < threat.dots.len())
        };
        threats.iter().find(is_new).map(|threat| reason(ReasonKind::Threatens, threat))
    }

    /// The largest loss that was coming, and no longer is.
    fn rescue(&self, hunter: &mut Hunter, answer: Option<Point>) -> Option<Reason> {
        let (own, left) = (own_dots(self.before, self.player), own_dots(&self.after, self.player));
        let near = self.near(own);
        self.rivals().find_map(|rival| {
            let mut dangers = hunter.catches(self.before, rival, near, CATCHES);
            // A ladder can be broken from afar.
            dangers.extend(hunter.catch(self.before, rival, &(own - near)));
            // A counter-threat only puts the loss off until it has been answered.
            let mut answered = self.after.clone();
            if let Some(answer) = answer.filter(|&answer| answered.is_legal(rival, answer)) {
                closing::play(&mut answered, rival, answer);
            }
            let is_averted = |danger: &Catch| {
                let fails = |board| Catch::of(board, rival, danger.line.clone()).is_none();
                (danger.dots - left).is_empty()
                    && fails(&self.after)
                    && fails(&answered)
                    && hunter.catch(&self.after, rival, &danger.dots).is_none()
            };
            let averted = dangers.into_iter().find(is_averted)?;
            Some(Reason::of_catch(ReasonKind::Saves, self.turn(), &averted))
        })
    }

    fn preparation(&self) -> Option<Reason> {
        let (way, margin) = winning_way(&self.after, self.player, NEAR_WAY)?;
        let (old, _) = winning_way(self.before, self.player, NEAR_WAY + 1)?;
        let line = [self.point].iter().chain(&way).map(|&point| (self.player, Move::Dot(point))).collect();
        let reason = Reason::new(ReasonKind::Prepares, self.turn(), &PointSet::EMPTY);
        let (change, margin) = (Some((old.len(), way.len())), Some(margin));
        (way.len() < old.len()).then_some(Reason { line, change, margin, ..reason })
    }

    /// What the dot does to the groups round it.
    fn shape(&self) -> Vec<Reason> {
        let Self { before, ref after, player, point } = *self;
        let grounded = (after.grounded_by(player) - before.grounded_by(player)) & own_dots(before, player);
        let mut reasons = Vec::from_iter(
            (!grounded.is_empty()).then(|| Reason::new(ReasonKind::Grounds, self.turn(), &grounded)),
        );
        for owner in before.rules().seats() {
            let (old, new) = (Group::all_of(before, owner), Group::all_of(after, owner));
            reasons.extend(if owner == player { self.join(&old, &new) } else { self.cut(&new) });
            for old in old.iter().filter(|group| !group.is_grounded()) {
                let new = old.dots.first().and_then(|dot| Group::holding(&new, dot));
                reasons.extend(new.filter(|new| !new.is_grounded()).and_then(|new| self.change(old, new)));
            }
        }
        let change = (land(before, player), land(after, player));
        if before.rules().scoring != Scoring::Dots && change.1 > change.0 {
            let reason = Reason::new(ReasonKind::Encloses, self.turn(), &PointSet::EMPTY);
            reasons.push(Reason { change: Some(change), ..reason });
        }
        reasons.retain(|reason| !reason.dots.contains(&point));
        reasons
    }

    fn join(&self, old: &[Group], new: &[Group]) -> Option<Reason> {
        Group::holding(new, self.point).filter(|group| !group.is_grounded())?;
        let sides = PointSet::of(self.point).grown();
        let mut beside = old.iter().filter_map(|group| (group.dots & sides).first());
        let pair = [beside.next()?, beside.next()?];
        Some(Reason::new(ReasonKind::Joins, self.turn(), &pair.into_iter().collect()))
    }

    /// Two enemy dots that stand crosswise to the new one and an own one.
    fn cut(&self, theirs: &[Group]) -> Option<Reason> {
        [1, 3, 5, 7].into_iter().find_map(|corner| {
            let [first, own, second] =
                [corner - 1, corner, corner + 1].map(|at| self.point.step(AROUND[at % 8]));
            let [a, b] = [Group::holding(theirs, first)?, Group::holding(theirs, second)?];
            let is_cut = self.after.held_by(self.player).contains(own)
                && a.points != b.points
                && !(a.is_grounded() && b.is_grounded());
            is_cut.then(|| Reason::new(ReasonKind::Cuts, self.turn(), &[first, second].into_iter().collect()))
        })
    }

    fn change(&self, old: &Group, new: &Group) -> Option<Reason> {
        let (ring, way) = (old.to_close.zip(new.to_close), old.to_ground.zip(new.to_ground));
        let way = way.filter(|&(from, to)| from.min(to) <= LONGEST_TOLD);
        let (falls, rises) = (|(from, to): (usize, usize)| to < from, |(from, to): (usize, usize)| to > from);
        let (kind, change) = match old.owner == self.player {
            true if ring.is_some_and(rises) => (ReasonKind::Frees, ring),
            true if way.is_some_and(falls) => (ReasonKind::Nears, way),
            false if ring.is_some_and(|ring| falls(ring) && ring.1 > 0) => (ReasonKind::Surrounds, ring),
            false if way.is_some_and(rises) => (ReasonKind::Blocks, way),
            _ => return None,
        };
        Some(Reason { change, ..Reason::new(kind, self.turn(), &old.dots) })
    }
}
