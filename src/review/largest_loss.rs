//! The loser's largest loss, and the last move that could have prevented it.
//!
//! A large group is lost by degrees, long before it is enclosed. So rescues are tried backwards, until one holds
//! in games that are played on from it.

use serde::{Deserialize, Serialize};

use super::shown_line;
use super::timeline::Timeline;
use crate::board::{Player, Point, PointSet};
use crate::coach::{Coach, after, moves_near, own_dots};
use crate::engine::{EngineError, Limits};
use crate::game::Move;

/// A smaller capture is told, if it mattered, as a turning point.
const LEAST_DOTS: usize = 6;
/// No rescue is looked for where the brief search gave the dots a smaller chance. One that leaves that much holds.
const HOPELESS: f32 = 0.25;
const SAVED: f32 = 0.6;
/// The most rescues that are tried, and the share of the review's limit that the search for one gets.
const MOST_PROBES: usize = 8;
/// A rescue must hold each time that it is played on from.
const TRIALS: usize = 2;
const FINDING: f32 = 0.003;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LargestLoss {
    /// The number of the move that took the dots. If `None`, they were still to be taken when play stopped.
    pub taken_by: Option<usize>,
    pub dots: Vec<Point>,
    pub last_chance: Option<Rescue>,
}

/// A line that would have saved dots, in the place of move `number`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Rescue {
    pub number: usize,
    pub line: Vec<(Player, Move)>,
}

impl LargestLoss {
    /// For one of two players.
    pub fn of(
        timeline: &mut Timeline,
        victim: Player,
        coach: &mut Coach,
    ) -> Result<Option<Self>, EngineError> {
        let left = own_dots(timeline.position(timeline.plies.len()).board(), victim);
        let live = |moves: usize| timeline.plies.get(moves).map_or(left, |ply| ply.live[victim.index()]);
        let captures =
            (1..=timeline.plies.len()).map(|number| (Some(number), live(number - 1) - live(number) - left));
        // A grounding gives up sound groups too.
        let grounding = timeline.plies.last().filter(|last| last.turn.1 == Move::Ground);
        let mut doomed = grounding.map_or(&timeline.last_survival, |last| &last.survival).doomed() & left;
        let doomed = std::iter::from_fn(|| {
            let part = PointSet::of(doomed.first()?).flooded_diagonally(&doomed);
            doomed = doomed - part;
            Some((None, part))
        });
        let largest = captures.chain(doomed).max_by_key(|loss| loss.1.len());
        let Some((taken_by, dots)) = largest.filter(|loss| loss.1.len() >= LEAST_DOTS) else {
            return Ok(None);
        };
        let is_open = |&number: &usize| {
            let ply = timeline.ply(number);
            ply.turn.0 == victim && ply.survival.of_dots(&dots) >= Some(HOPELESS)
        };
        let chances: Vec<_> = (1..taken_by.unwrap_or(timeline.plies.len())).rev().filter(is_open).collect();
        let last_chance =
            first_success(chances.len(), |place| rescue(timeline, chances[place], &dots, coach))?;
        Ok(Some(Self { taken_by, dots: dots.iter().collect(), last_chance }))
    }
}

/// A move in the place of move `number` after which `dots` still stand when the game has been played on.
fn rescue(
    timeline: &mut Timeline,
    number: usize,
    dots: &PointSet,
    coach: &mut Coach,
) -> Result<Option<Rescue>, EngineError> {
    let ((owner, played), before) = (timeline.ply(number).turn, timeline.position(number - 1));
    let placed = *dots & before.board().dots();
    let mut allow = moves_near(&before, owner, &placed);
    allow.retain(|&action| action != played);
    if allow.is_empty() || coach.stop.is_set() {
        return Ok(None);
    }
    let line = coach.judge(&before, owner, owner, &Limits { allow, ..coach.share(FINDING) })?.line;
    let rescued = after(&before, &line[..1])?;
    for _ in 0..TRIALS {
        coach.vary(1);
        if coach.play_out(rescued.clone(), owner)?.survival.of_dots(&placed) < Some(SAVED) {
            return Ok(None);
        }
    }
    Ok(Some(Rescue { number, line: shown_line(&rescued, line[0], &line[1..]) }))
}

/// The first of `count` places at which `probe` finds something, if it does at all later ones: by doubling steps,
/// and then by halving.
fn first_success<T>(
    count: usize,
    mut probe: impl FnMut(usize) -> Result<Option<T>, EngineError>,
) -> Result<Option<T>, EngineError> {
    let (mut untried, mut found) = (0..count, None);
    for _ in 0..MOST_PROBES {
        if untried.is_empty() {
            break;
        }
        let place = if found.is_some() {
            untried.start.midpoint(untried.end)
        } else {
            (2 * untried.start).min(count - 1)
        };
        match probe(place)? {
            Some(success) => (untried.end, found) = (place, Some(success)),
            None => untried.start = place + 1,
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_success_is_found_with_few_probes() {
        for (count, first) in [(0, 0), (1, 0), (40, 0), (40, 1), (40, 5), (40, 13), (5, 4), (9, 9)] {
            let found = first_success(count, |place| Ok((place >= first).then_some(place)));
            assert_eq!(found, Ok((first < count).then_some(first)), "{count} {first}");
        }
    }
}
