//! The groundwork that all analysers share: groups, distances to ground, rings, captures and ladders.

mod budget;
#[cfg(test)]
mod budget_tests;
mod combination;
mod front;
mod ladder;
mod recall;
mod ring;
mod stakes;
#[cfg(test)]
mod tests;

pub(crate) use budget::{Budget, SET_STEPS};
pub(crate) use combination::{Combination, Reading};
pub(crate) use front::{Capture, Front, Group, UNREACHABLE};
use ladder::read_ladders;
use recall::Recall;
pub(crate) use ring::Ring;
use ring::RingFinder;

use super::Fact;
use crate::board::{Board, Player, Point, PointSet, Scoring};

/// The steps that a survey may take. The ladders get what the rings and the captures leave.
const SURVEY_STEPS: usize = 380_000;
/// What a front's ladders leave for each front that is read after it.
const LADDER_RESERVE: usize = 30_000;
/// Of the captures that take one dot, so many are tried as the subject of a fact.
const MAX_CAPTURES_TRIED: usize = 16;

/// A point worth a look, with the [`PointSet::window`]s round it.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub point: Point,
    pub own: usize,
    pub theirs: usize,
}

pub(crate) struct Survey {
    /// The mover's attack on everyone else.
    pub attack: Front,
    /// The attack of each other player on the mover.
    pub defences: Vec<Front>,
    /// The points that can still change hands: loose groups or, where land counts, the [`stakes`].
    pub at_stake: PointSet,
    /// Where the play is: the points near what is at stake.
    pub zone: PointSet,
    /// The moves worth a look: the zone's free points, but for suicides.
    pub spots: Vec<Spot>,
    /// All that the other players hold.
    pub theirs: PointSet,
    /// The free points in the others' houses from which the mover has no capture.
    pub suicides: PointSet,
    /// What the survey has spent.
    pub budget: Budget,
    finder: RingFinder,
    /// For each attacker.
    recalls: Vec<Recall>,
}

impl Default for Survey {
    fn default() -> Self {
        Self {
            attack: Front::default(),
            defences: Vec::new(),
            at_stake: PointSet::EMPTY,
            zone: PointSet::EMPTY,
            spots: Vec::new(),
            theirs: PointSet::EMPTY,
            suicides: PointSet::EMPTY,
            budget: Budget::default(),
            finder: RingFinder::default(),
            recalls: Vec::new(),
        }
    }
}

impl Survey {
    /// Surveys the position for `player`. The board is used to read ladders, and is left as it was.
    pub fn update(&mut self, board: &mut Board, player: Player) {
        let others = board.rules().seats().filter(|&other| other != player);
        let loose_of = |player| *board.held_by(player) - board.grounded_by(player);
        let own_loose = loose_of(player);
        let their_loose = others.clone().fold(PointSet::EMPTY, |all, other| all | loose_of(other));
        self.theirs = others.clone().fold(PointSet::EMPTY, |all, other| all | *board.held_by(other));
        self.recalls.resize_with(board.rules().players, Recall::default);
        self.budget = Budget::new(board);
        let Self { finder, recalls, budget, .. } = self;
        self.attack.survey(board, player, &their_loose, finder, &mut recalls[player.index()], budget);
        self.defences.resize_with(board.rules().players - 1, Front::default);
        for (front, other) in self.defences.iter_mut().zip(others.clone()) {
            front.survey(board, other, &own_loose, finder, &mut recalls[other.index()], budget);
        }
        for (later, front) in (1..board.rules().players).rev().zip(&mut self.defences) {
            budget.allow_up_to(SURVEY_STEPS - later * LADDER_RESERVE);
            read_ladders(front, &self.attack.captures, board, finder, budget);
        }
        budget.allow_up_to(SURVEY_STEPS);
        read_ladders(&mut self.attack, &self.defences[0].captures, board, finder, budget);
        self.suicides = others.fold(PointSet::EMPTY, |all, other| all | board.houses_of(other));
        self.attack.captures.iter().for_each(|capture| self.suicides.remove(capture.point));
        self.at_stake = if board.rules().scoring.counts_land() {
            stakes::at_stake(board, self.defences.iter().chain([&self.attack]))
        } else {
            own_loose | their_loose
        };
        self.mark_zone(board, player);
    }

    /// The dots that `fact` is about: those of its group, or of the ring or the capture round that group.
    pub fn dots_at_stake(&self, board: &Board, player: Player, fact: &Fact) -> PointSet {
        let Some(anchor) = fact.group else { return PointSet::EMPTY };
        let Some(holder) = board.holder(anchor) else { return PointSet::EMPTY };
        let group = PointSet::of(anchor).flooded(board.held_by(holder));
        let fronts =
            if holder == player { self.defences.as_slice() } else { std::slice::from_ref(&self.attack) };
        let regions = fronts.iter().flat_map(|front| {
            let rings = front.rings.iter().filter(|ring| ring.anchor == anchor).map(|ring| {
                let wall = *board.held_by(front.attacker) | ring.gates().iter().copied().collect();
                PointSet::of(anchor).flooded(&board.enclosed_by(&wall))
            });
            let captures =
                front.captures.iter().filter(|capture| capture.anchor == anchor).take(MAX_CAPTURES_TRIED);
            captures.filter_map(|capture| board.prey(front.attacker, capture.point)).chain(rings)
        });
        let mut choices = [group].into_iter().chain(regions).map(|region| region & board.dots());
        choices.find(|dots| dots.len() == usize::from(fact.magnitude)).unwrap_or(group & board.dots())
    }

    /// Where land counts, the other points are neutral, or safe moves that are worth more unplayed.
    fn points_that_change_the_count(&self, board: &Board) -> PointSet {
        let neutral =
            board.rules().seats().fold(*board.free(), |rest, player| rest - board.houses_of(player));
        let mut points = self.at_stake.grown() & neutral;
        // A house has to be held, and can be forced shut, where its wall is nearly enclosed.
        for front in self.defences.iter().chain([&self.attack]) {
            let narrow = front.rings.iter().filter(|ring| ring.gates().len() <= 2);
            points.extend(narrow.flat_map(Ring::gates).copied().filter(|&gate| self.at_stake.contains(gate)));
            points.extend(front.captures.iter().map(|capture| capture.point));
        }
        points
    }

    fn mark_zone(&mut self, board: &Board, player: Player) {
        let counts_land = board.rules().scoring.counts_land();
        let mut seeds = if counts_land { board.dots() } else { self.at_stake };
        for front in self.defences.iter().chain([&self.attack]) {
            front.rings.iter().flat_map(Ring::gates).for_each(|&gate| seeds.insert(gate));
            front.captures.iter().for_each(|capture| seeds.insert(capture.point));
        }
        if seeds.is_empty() {
            seeds = most_open_point(board).into_iter().collect();
        }
        // Three steps out, through free points only; gates and captures lie a step out already.
        let free = *board.free();
        let mut zone = seeds | (seeds - free).grown_diagonally();
        zone |= (zone & free).grown_diagonally();
        zone |= (zone & free).grown();
        self.zone = (zone & PointSet::field(board.size())) - *board.in_bases();
        let mut playable = free;
        if counts_land {
            playable = self.points_that_change_the_count(board);
            // A settled position keeps its whole zone, since the net has no view of an empty one.
            let near = self.zone & (self.at_stake | playable).grown_diagonally().grown();
            self.zone = if near.is_empty() { self.zone } else { near };
        }
        if board.rules().scoring != Scoring::Zagram {
            playable = playable - self.suicides;
        }
        let own = board.held_by(player);
        self.spots.clear();
        for point in (self.zone & playable).iter() {
            // Dots of different players make no shape together, so the one with the most there stands for all.
            let mut windows = self.defences.iter().map(|front| board.held_by(front.attacker).window(point));
            let first = windows.next().unwrap_or(0);
            let theirs = windows
                .fold(first, |most, next| if next.count_ones() > most.count_ones() { next } else { most });
            self.spots.push(Spot { point, own: own.window(point), theirs });
        }
    }
}

/// Whether `dot` can still be captured, at once or in a ladder, after its owner `player` has played on `point`.
pub(crate) fn is_caught_after(board: &Board, player: Player, point: Point, dot: Point) -> bool {
    let (mut board, mut survey) = (board.clone(), Survey::default());
    board.place(player, point);
    survey.update(&mut board, player);
    let ring = |front: &Front| front.ring_of(front.group_at(dot)?).copied();
    survey.defences.iter().filter_map(ring).any(|ring| ring.gates().len() <= 1 || ring.ladder.is_some())
}

/// The free point farthest from all dots and from the edge: the centre of an empty field.
pub(crate) fn most_open_point(board: &Board) -> Option<Point> {
    let size = board.size();
    let mut open = *board.free();
    let mut closed = PointSet::field(size).grown_diagonally() - open;
    // The margin's row 0 is never part of a grown set.
    closed[0] = u64::MAX;
    loop {
        closed = closed.grown_diagonally();
        if (open - closed).is_empty() {
            let off_centre =
                |p: &Point| (2 * p.x()).abs_diff(size.width() + 1) + (2 * p.y()).abs_diff(size.height() + 1);
            return open.iter().min_by_key(off_centre);
        }
        open = open - closed;
    }
}
