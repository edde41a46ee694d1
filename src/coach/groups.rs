//! Groups as a player counts them, and their chances.

use crate::ai::{Survey, UNREACHABLE};
use crate::board::{Board, Player, Point, PointSet};
use crate::game::{Ending, Game};

/// Held points that side steps join.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub owner: Player,
    /// With its bases.
    pub points: PointSet,
    /// Its owner's dots.
    pub dots: PointSet,
    /// The moves that join it to the edge, if any can.
    pub to_ground: Option<usize>,
    /// The moves that close a ring round it, if they are few.
    pub to_close: Option<usize>,
}

impl Group {
    pub fn all_of(board: &Board, owner: Player) -> Vec<Self> {
        let (mut survey, grounded) = (Survey::default(), board.grounded_by(owner));
        survey.update(&mut board.clone(), owner);
        let group = |points: PointSet| {
            let anchor = points.first()?;
            let seen = || survey.defences.iter().filter_map(|front| Some((front, front.group_at(anchor)?)));
            let distance =
                seen().map(|(_, group)| group.distance).max().filter(|&moves| moves != UNREACHABLE);
            Some(Self {
                owner,
                points,
                dots: points & *board.dots_of(owner),
                to_ground: if grounded.contains(anchor) { Some(0) } else { distance.map(usize::from) },
                to_close: seen().filter_map(|(front, group)| Some(front.ring_of(group)?.gates().len())).min(),
            })
        };
        board.held_by(owner).components().filter_map(group).filter(|group| !group.dots.is_empty()).collect()
    }

    pub fn is_grounded(&self) -> bool {
        self.to_ground == Some(0)
    }

    pub fn holding(groups: &[Self], dot: Point) -> Option<&Self> {
        groups.iter().find(|group| group.points.contains(dot))
    }
}

/// For each dot of a position, the chance that its owner holds it at the end, in percent.
#[derive(Clone, Debug)]
pub(crate) struct Survival(Vec<(Point, u8)>);

impl Survival {
    /// From a search's `ownership`, which is seen by `viewer`.
    pub fn of(board: &Board, viewer: Player, ownership: &[f32]) -> Self {
        let chance = |dot: Point| {
            let side = if board.dots_of(viewer).contains(dot) { 1.0 } else { -1.0 };
            (dot, (50.0 + 50.0 * side * ownership[board.size().index(dot)]).round() as u8)
        };
        Self(board.dots().iter().map(chance).collect())
    }

    /// In a game that is over. What the player who grounded gave up has not survived.
    pub fn at_end(game: &Game) -> Self {
        let (board, count) = (game.board(), game.board().count());
        let survives = |dot| {
            let gave_up =
                count.holder(dot).map(Ending::Grounding) == game.ending() && !board.is_grounded(dot);
            (count.holder(dot) == board.dot(dot)) != gave_up
        };
        Self(board.dots().iter().map(|dot| (dot, 100 * u8::from(survives(dot)))).collect())
    }

    /// The mean chance, from 0 to 1, of those of `dots` that the position has.
    pub fn of_dots(&self, dots: &PointSet) -> Option<f32> {
        let known = self.0.iter().filter(|known| dots.contains(known.0));
        let (sum, count) =
            known.fold((0.0, 0.0), |(sum, count), known| (sum + f32::from(known.1), count + 1.0));
        (count > 0.0).then(|| sum / count / 100.0)
    }

    /// Moves each chance the given `share` of the way to that in `later`, a position with the same dots and more.
    pub fn shift_towards(&mut self, share: f32, later: &Self) {
        let mut later = later.0.iter();
        for (dot, chance) in &mut self.0 {
            let Some(&(_, target)) = later.find(|known| known.0 == *dot) else { return };
            *chance = (f32::from(*chance) + share * (f32::from(target) - f32::from(*chance))).round() as u8;
        }
    }

    /// The dots that are more likely lost than not.
    pub fn doomed(&self) -> PointSet {
        self.0.iter().filter(|known| known.1 < 50).map(|known| known.0).collect()
    }
}
