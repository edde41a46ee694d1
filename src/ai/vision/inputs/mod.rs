//! What the net is shown: [`planes`] over the zone of play, and [`globals`] for the whole position.
//!
//! A net's file names the inputs that it was trained on. So an input may be added at will, but one whose meaning
//! changes needs a new name.

mod chains;
mod globals;
mod planes;

pub(crate) use globals::{GLOBAL_NAMES, GLOBALS};
pub(crate) use planes::{PLANES, plane_names};

use crate::ai::Turn;
use crate::ai::analyser::Fact;
use crate::ai::grid::Grid;
use crate::ai::survey::Survey;
use crate::board::{Board, Player, Point, PointSet};

/// A point that can still change the margin: a loose dot or, where land counts, a free point.
pub(crate) struct Stake {
    pub place: usize,
    /// The [owner](super::head::owner) that it has if nothing changes.
    pub side: f32,
    /// What the margin gains as its owner goes from -1 to 1. For a dot, its share of its group's, prisoners included.
    pub dots: f32,
}

/// The net's input for one position.
#[derive(Default)]
pub(crate) struct Inputs {
    /// The zone's points, in order. The net computes nothing for any other, which is what makes large fields cheap.
    pub points: Vec<Point>,
    pub planes: Vec<[u8; PLANES]>,
    pub globals: [f32; GLOBALS],
    /// For each point, 0 or the number of its chain, from 1. See [`chains`].
    pub chains: Vec<u16>,
    pub chain_count: usize,
    /// The margin as it stands, to which the net adds what it expects.
    pub margin: f32,
    /// False if the komi rules out a draw.
    pub can_draw: bool,
    pub stakes: Vec<Stake>,
    /// For each point of the zone, its place in `points` plus one.
    places: Grid<u16>,
    linker: chains::Linker,
}

impl Inputs {
    #[inline]
    pub fn place_of(&self, point: Point) -> Option<usize> {
        usize::from(self.places[point]).checked_sub(1)
    }

    pub fn compose(&mut self, board: &Board, turn: Turn, survey: &Survey, facts: &[Fact]) {
        self.points.drain(..).for_each(|point| self.places[point] = 0);
        self.points.extend(survey.zone.iter());
        (1..).zip(&self.points).for_each(|(place, &point)| self.places[point] = place);
        self.margin = board.margin(turn.player);
        self.can_draw = self.margin.fract() == 0.0;
        self.globals = globals::measure(board, turn, self.margin, self.points.len());
        self.draw_planes(board, turn, survey, facts);
        if board.rules().scoring.counts_land() {
            self.stake_land(board, turn.player, &survey.at_stake);
        }
    }

    fn stake_land(&mut self, board: &Board, player: Player, at_stake: &PointSet) {
        let count = board.count();
        self.stakes.retain(|stake| at_stake.contains(self.points[stake.place]));
        // A dot in an open ring is already counted as lost.
        for stake in &mut self.stakes {
            stake.side = if count.holder(self.points[stake.place]) == Some(player) { 1.0 } else { -1.0 };
        }
        let land = *at_stake & *board.free();
        let free = self.points.iter().enumerate().filter(|(_, point)| land.contains(**point));
        self.stakes.extend(free.map(|(place, &point)| Stake {
            place,
            side: count.worth(player, point),
            dots: 2.0,
        }));
    }
}
