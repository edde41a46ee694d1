//! What the net is shown: the survey and the analysers' facts, as planes over the zone of play.

use std::sync::LazyLock;

use super::{CHANNELS, MAX_ACTIVATION, UNIT};
use crate::ai::analyser::{Fact, strength};
use crate::ai::arbiter::Arbiter;
use crate::ai::blackboard::Turn;
use crate::ai::grid::Grid;
use crate::ai::survey::{Front, Survey};
use crate::board::{Board, Point};

/// Names the meaning of the planes. Any change to them needs a new number, and a newly trained net.
pub(super) const SCHEMA: u32 = 1;
pub(crate) const PLANES: usize = 2 * CHANNELS;
pub(crate) const GLOBALS: usize = 11;

const FRONT_PLANES: usize = 11;
const FIRST_FRONT_PLANE: usize = 16;
const FIRST_FACT_PLANE: usize = FIRST_FRONT_PLANE + 2 * FRONT_PLANES;
const FACT_PLANES: [&str; PLANES - FIRST_FACT_PLANE] = [
    "capture.takes",
    "capture.can-wait",
    "escape.saves",
    "escape.hopeless",
    "build.threatens",
    "build.tightens",
    "build.surrounds",
    "build.encircles",
    "block.forestalls",
    "block.loosens",
    "block.opens",
    "block.breaks-out",
    "grounding.grounds",
    "grounding.nears",
    "grounding.denies",
    "grounding.hinders",
    "ladder.catches",
    "ladder.saves",
    "fork.forks",
    "fork.averts",
    "counter.frees",
    "link.joins-chains",
    "link.parts-chains",
    "link.joins-groups",
    "link.parts-groups",
    "cut.cuts",
];

/// The plane of each built-in feature, or 0 if it has none.
static PLANE_OF_FEATURE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let arbiter = Arbiter::built_in();
    let mut planes = vec![0; arbiter.weights.len()];
    for (plane, name) in (FIRST_FACT_PLANE as u8..).zip(FACT_PLANES) {
        planes[arbiter.feature_number(name).expect("planes show built-in features")] = plane;
    }
    planes
});

/// A live dot that can still be captured.
pub(crate) struct Stake {
    pub place: usize,
    /// 1 if it is the mover's, else -1.
    pub side: f32,
    /// Its share of its group's dots, prisoners included.
    pub dots: f32,
}

/// The net's input for one position.
#[derive(Default)]
pub(crate) struct Scene {
    /// The zone's points. The net computes nothing for any other, which is what makes large fields cheap.
    pub points: Vec<Point>,
    /// For each point, its cell in a grid of `stride` columns that has a margin round the field.
    pub cells: Vec<usize>,
    pub stride: usize,
    pub grid_cells: usize,
    pub planes: Vec<[u8; PLANES]>,
    pub globals: [f32; GLOBALS],
    /// The margin as it stands, to which the net adds what it expects.
    pub margin: f32,
    /// False if the komi rules out a draw.
    pub can_draw: bool,
    pub stakes: Vec<Stake>,
    /// For each point of the zone, its place in `points` plus one.
    places: Grid<u16>,
}

fn level(value: f32) -> u8 {
    (value * UNIT).clamp(0.0, MAX_ACTIVATION * UNIT) as u8
}

fn flag(is_set: bool) -> u8 {
    u8::from(is_set) * UNIT as u8
}

impl Scene {
    #[inline]
    pub fn place_of(&self, point: Point) -> Option<usize> {
        usize::from(self.places[point]).checked_sub(1)
    }

    pub fn compose(&mut self, board: &Board, turn: Turn, survey: &Survey, facts: &[Fact]) {
        let (size, player, opponent) = (board.size(), turn.player, turn.player.opponent());
        self.points.drain(..).for_each(|point| self.places[point] = 0);
        self.points.extend(survey.zone.iter());
        (self.stride, self.grid_cells) = (size.width() + 2, (size.width() + 2) * (size.height() + 2));
        self.cells.clear();
        self.cells.extend(self.points.iter().map(|point| point.y() * self.stride + point.x()));
        let standing = self.weigh_standing(board, turn);
        let (own_houses, their_houses) = (board.houses_of(player), board.houses_of(opponent));
        let fronts = [&survey.defences[0], &survey.attack];
        self.planes.clear();
        self.planes.resize(self.points.len(), [0; PLANES]);
        for (place, (&point, planes)) in (1..).zip(self.points.iter().zip(&mut self.planes)) {
            self.places[point] = place;
            let depth = size.depth(point);
            let flags = [
                true,
                board.is_free(point),
                board.held_by(player).contains(point),
                board.held_by(opponent).contains(point),
                own_houses.contains(point),
                their_houses.contains(point),
                depth == 0,
                depth == 1,
                depth == 2,
                turn.last_dot == Some(point),
            ];
            planes[..10].copy_from_slice(&flags.map(flag));
            planes[10..FIRST_FRONT_PLANE].copy_from_slice(&standing);
            for (front, planes) in
                fronts.iter().zip(planes[FIRST_FRONT_PLANE..].chunks_exact_mut(FRONT_PLANES))
            {
                let distance = front.distance[point];
                planes[..3].copy_from_slice(&[
                    flag(distance == 0),
                    4_u8.saturating_sub(distance) * 10,
                    distance.min(14) * 3,
                ]);
            }
        }
        self.stakes.clear();
        self.draw_groups(fronts[0], FIRST_FRONT_PLANE + 3, 1.0);
        self.draw_groups(fronts[1], FIRST_FRONT_PLANE + FRONT_PLANES + 3, -1.0);
        let plane_of_feature = &*PLANE_OF_FEATURE;
        for fact in facts {
            let plane =
                plane_of_feature.get(usize::from(fact.feature)).map_or(0, |&plane| usize::from(plane));
            if let Some(place) = self.place_of(fact.point).filter(|_| plane != 0) {
                let shown = &mut self.planes[place][plane];
                *shown = (*shown + level(0.4 + 0.6 * fact.strength())).min(level(MAX_ACTIVATION));
            }
        }
    }

    fn draw_groups(&mut self, front: &Front, first_plane: usize, side: f32) {
        for group in &front.groups {
            let ring = front.ring_of(group);
            let gates = ring.map_or(usize::MAX, |ring| ring.gates().len());
            let shown = [
                level(0.5 * strength(group.dots)),
                ring.map_or(0, |ring| level(0.5 * strength(ring.dots))),
                flag(ring.is_some_and(|ring| ring.hopeless || ring.ladder.is_some())),
                flag(gates <= 1),
                flag(gates == 2),
                flag(gates == 3),
                flag(gates == 4),
                flag(gates == 5),
            ];
            let first_stake = self.stakes.len();
            for &point in front.points_of(group) {
                if let Some(place) = self.place_of(point) {
                    self.planes[place][first_plane..][..shown.len()].copy_from_slice(&shown);
                    self.stakes.push(Stake { place, side, dots: 0.0 });
                }
            }
            let stakes = &mut self.stakes[first_stake..];
            let dots = f32::from(group.dots) / stakes.len() as f32;
            stakes.iter_mut().for_each(|stake| stake.dots = dots);
        }
    }

    /// Sets the globals, and returns the planes that tell every point how the game stands.
    fn weigh_standing(&mut self, board: &Board, turn: Turn) -> [u8; 6] {
        let margin = board.margin(turn.player);
        let [own_loose, their_loose] =
            [turn.player, turn.player.opponent()].map(|p| board.loose_dots(p) as f32);
        // How far each side is from winning by grounding.
        let (own_gap, their_gap) = ((own_loose - margin).max(0.0), (their_loose + margin).max(0.0));
        let squash = |value: f32, scale: f32| value / (value.abs() + scale);
        let nearness = |gap: f32| 2.0 / (1.0 + gap / 2.0);
        (self.margin, self.can_draw) = (margin, margin.fract() == 0.0);
        self.globals = [
            3.0 * squash(margin, 4.0),
            4.0 * squash(margin, 20.0),
            3.0 * squash(margin, 1.0 + own_loose),
            3.0 * squash(margin, 1.0 + their_loose),
            nearness(own_gap),
            nearness(their_gap),
            nearness(own_loose),
            nearness(their_loose),
            2.0 * squash(own_loose, 20.0),
            2.0 * squash(their_loose, 20.0),
            2.0 * squash(self.points.len() as f32, 150.0),
        ];
        let [lead, _, _, _, own_near, their_near, _, _, own_many, their_many, _] = self.globals;
        [lead, -lead, own_near, their_near, own_many, their_many].map(|value| level(value / 2.0))
    }
}
