//! Positions drawn from stored games, with what the engine should have made of them.

use super::games::{Lesson, point_at};
use crate::ai::vision::Scene;
use crate::ai::{Arbiter, Blackboard, Turn, Verdict, fingerprint};
use crate::board::{Board, Player, Point, PointSet, Rules, Size};

/// How much of a position's target comes from later in the game, rather than from its own search.
const HINDSIGHT: f32 = 0.94;
/// A win fades with distance, which teaches the engine to finish.
const DISCOUNT: f32 = 0.998;
/// The share of a target that is spread over all points, lest a kind of move that is never tried sink for good.
const DOUBT: f32 = 0.015;
/// One game in this many is held out.
const HELD_OUT: u64 = 40;

/// A lesson's number in its pool, and a ply of it.
pub(super) type Reference = (u32, u16);

/// The positions that can be learned from.
pub(crate) struct Pool<'a> {
    lessons: &'a [Lesson],
    pub(super) training: Vec<Reference>,
    pub(super) held_out: Vec<Reference>,
}

impl<'a> Pool<'a> {
    pub fn new(lessons: &'a [Lesson]) -> Self {
        let mut pool = Self { lessons, training: Vec::new(), held_out: Vec::new() };
        for (number, lesson) in (0..).zip(lessons) {
            let hash = fingerprint(lesson.plies.iter().map(|ply| ply.place.into())) >> 16;
            let part = if hash.is_multiple_of(HELD_OUT) { &mut pool.held_out } else { &mut pool.training };
            part.extend(
                (0..)
                    .zip(&lesson.plies)
                    .filter(|(_, ply)| !ply.policy.is_empty())
                    .map(|(ply, _)| (number, ply)),
            );
        }
        pool
    }

    pub fn positions(&self) -> usize {
        self.training.len()
    }
}

/// One position as the analysers and the net see it, with its targets.
#[derive(Default)]
pub(super) struct Sample {
    pub blackboard: Blackboard,
    pub scene: Scene,
    /// A share for each spot of the survey. They add up to 1, or are all 0 if the move lay outside the zone.
    pub policy: Vec<f32>,
    /// For the mover; `None` if the game has no result.
    pub verdict: Option<Verdict>,
    /// For each point of the scene, who held it at the end: 1 for the mover.
    pub owners: Vec<f32>,
}

impl Sample {
    /// Loads a position under one of the eight symmetries of the field.
    pub fn load(&mut self, pool: &Pool, (lesson, ply): Reference, symmetry: u8, arbiter: &Arbiter) {
        let (lesson, ply) = (&pool.lessons[lesson as usize], usize::from(ply));
        let (width, height) = lesson.size;
        let stored = Size::new(width, height).expect("a lesson is checked when it is read");
        let size = if symmetry & 4 == 0 { stored } else { Size::new(height, width).unwrap_or(stored) };
        let turned = |place| {
            let point = point_at(stored, place);
            let x = if symmetry & 1 == 0 { point.x() } else { width + 1 - point.x() };
            let y = if symmetry & 2 == 0 { point.y() } else { height + 1 - point.y() };
            if symmetry & 4 == 0 { Point::at(x, y) } else { Point::at(y, x) }
        };
        let mut board = Board::new(size, Rules { komi: lesson.komi, ..Rules::default() });
        for ply in &lesson.plies {
            board.place(ply.mover(), turned(ply.place));
        }
        let player = lesson.plies[ply].mover();
        let [own, theirs]: [PointSet; 2] =
            [player, player.opponent()].map(|p| *board.held_by(p) | board.houses_of(p));
        self.verdict = lesson
            .win
            .map(|win| target(lesson, ply, Verdict::exact(win, board.margin(Player::P1))).seen_by(player));
        (ply..lesson.plies.len()).for_each(|_| board.undo());

        let last_dot = lesson.plies[..ply].last().map(|last| turned(last.place));
        // The last move is hidden now and then, as it is in a position that was set up.
        let last_dot = last_dot.filter(|_| !(ply + usize::from(symmetry)).is_multiple_of(11));
        let turn = Turn { player, last_dot, is_root: false };
        self.blackboard.gather(arbiter, &mut board, turn);
        self.scene.compose(&board, turn, &self.blackboard.survey, self.blackboard.facts());
        self.owners.clear();
        self.owners.extend(
            self.scene.points.iter().map(|&p| f32::from(own.contains(p)) - f32::from(theirs.contains(p))),
        );

        let spots = &self.blackboard.survey.spots;
        self.policy.clear();
        self.policy.resize(spots.len(), 0.0);
        for &(place, share) in &lesson.plies[ply].policy {
            if let Ok(spot) = spots.binary_search_by_key(&turned(place), |spot| spot.point) {
                self.policy[spot] = share.into();
            }
        }
        let sum = self.policy.iter().sum::<f32>();
        if sum > 0.0 {
            self.policy
                .iter_mut()
                .for_each(|share| *share = (1.0 - DOUBT) * *share / sum + DOUBT / spots.len() as f32);
        }
    }
}

/// Blends the searches from `ply` on with the end of the game, as TD(λ) does.
fn target(lesson: &Lesson, ply: usize, end: Verdict) -> Verdict {
    lesson.plies[ply..].iter().rev().fold(end, |later, ply| {
        let now = ply.verdict.map_or(later, |(win, lead, draw)| Verdict { win, lead, draw });
        now.towards(HINDSIGHT, Verdict { win: DISCOUNT * later.win, ..later })
    })
}
