//! The inputs that each point has. "Own" is the mover's.

use std::sync::LazyLock;

use super::chains::gates;
use super::{Inputs, Stake};
use crate::ai::Turn;
use crate::ai::analyser::{Fact, strength};
use crate::ai::arbiter::Arbiter;
use crate::ai::survey::{Front, Survey};
use crate::ai::vision::{MAX_ACTIVATION, UNIT};
use crate::board::{Board, Player, PointSet};

/// What is on the point, and where it lies.
const POINT: [&str; 10] = [
    "zone",
    "free",
    "own",
    "theirs",
    "own-house",
    "their-house",
    "first-line",
    "second-line",
    "third-line",
    "last-dot",
];
/// Six globals again, the same at every point.
const STANDING: [&str; 6] =
    ["ahead", "behind", "own-grounding-near", "their-grounding-near", "own-loose-many", "their-loose-many"];
/// For each side, as `own-` and `their-`: how far the point is from that side's ground.
const WAY: [&str; 3] = ["grounded", "ground-near", "ground-distance"];
/// For each side, on the dots of its loose groups: the logarithms of the dots in the group and in its narrowest ring,
/// whether a ladder or a last gate catches it, and the moves that the ring needs.
const GROUP: [&str; 8] =
    ["group-size", "ring-size", "caught", "one-gate", "two-gates", "three-gates", "four-gates", "five-gates"];
/// The analysers' facts, by their strength.
const FACTS: [&str; 26] = [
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
/// The steps to the edge, and the nearness of the last dot.
const BEARINGS: [&str; 2] = ["depth", "last-dot-near"];
/// On the loose dots of either side, what is known of the whole group and its [chain](super::chains), so that no depth
/// is spent on carrying it along. `dots` are in proportion, where a `size` is a logarithm. `race` is the ring's gates less
/// the moves to ground, and `touches-ground` follows any diagonals, even those that are cut.
const WHOLE: [&str; 11] = [
    "group-dots",
    "ring-dots",
    "prisoners",
    "six-gates",
    "race",
    "chain-size",
    "chain-dots",
    "chain-distance",
    "chain-gates",
    "chain-linked-to-ground",
    "touches-ground",
];
/// A base is outside the zone, so its neighbours are marked; and each gate has the dots of its largest ring.
const SURROUNDINGS: [&str; 3] = ["beside-base", "own-gate-dots", "their-gate-dots"];

const FIRST_SIDE: usize = POINT.len() + STANDING.len();
const SIDE: usize = WAY.len() + GROUP.len();
const FIRST_FACT: usize = FIRST_SIDE + 2 * SIDE;
const FIRST_BEARING: usize = FIRST_FACT + FACTS.len();
const FIRST_WHOLE: usize = FIRST_BEARING + BEARINGS.len();
const BESIDE_BASE: usize = FIRST_WHOLE + WHOLE.len();
pub(crate) const PLANES: usize = BESIDE_BASE + SURROUNDINGS.len();

pub(crate) fn plane_names() -> Vec<String> {
    let sides =
        ["own", "their"].map(|side| WAY.iter().chain(&GROUP).map(move |name| format!("{side}-{name}")));
    let first = POINT.into_iter().chain(STANDING).map(String::from);
    let last = FACTS.into_iter().chain(BEARINGS).chain(WHOLE).chain(SURROUNDINGS).map(String::from);
    first.chain(sides.into_iter().flatten()).chain(last).collect()
}

/// The plane of each built-in feature, or 0 if it has none.
static PLANE_OF_FEATURE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let arbiter = Arbiter::built_in();
    let mut planes = vec![0; arbiter.weights.len()];
    for (plane, name) in (FIRST_FACT as u8..).zip(FACTS) {
        planes[arbiter.feature_number(name).expect("planes show built-in features")] = plane;
    }
    planes
});

fn level(value: f32) -> u8 {
    (value * UNIT).clamp(0.0, MAX_ACTIVATION * UNIT) as u8
}

fn flag(is_set: bool) -> u8 {
    u8::from(is_set) * UNIT as u8
}

fn in_proportion(dots: u16) -> u8 {
    dots.min(level(MAX_ACTIVATION).into()) as u8
}

/// The points of the mover, or of all the others together.
struct Side {
    held: PointSet,
    grounded: PointSet,
    houses: PointSet,
}

impl Side {
    fn of(board: &Board, belongs: impl Fn(Player) -> bool) -> Self {
        let mut side = Self { held: PointSet::EMPTY, grounded: PointSet::EMPTY, houses: PointSet::EMPTY };
        for player in board.rules().seats().filter(|&player| belongs(player)) {
            side.held |= *board.held_by(player);
            side.grounded |= board.grounded_by(player);
            side.houses |= board.houses_of(player);
        }
        side
    }
}

impl Inputs {
    pub(super) fn draw_planes(&mut self, board: &Board, turn: Turn, survey: &Survey, facts: &[Fact]) {
        let fronts = [&survey.defences[0], &survey.attack];
        let sides = [true, false].map(|is_own| Side::of(board, |player| (player == turn.player) == is_own));
        self.draw_points(board, turn, fronts, &sides);
        self.stakes.clear();
        self.chains.clear();
        self.chains.resize(self.points.len(), 0);
        self.chain_count = 0;
        self.draw_groups(board, fronts[0], &sides[0], 0);
        self.draw_groups(board, fronts[1], &sides[1], 1);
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

    fn draw_points(&mut self, board: &Board, turn: Turn, fronts: [&Front; 2], [own, theirs]: &[Side; 2]) {
        let size = board.size();
        let [lead, _, _, _, own_near, their_near, _, _, own_many, their_many, ..] = self.globals;
        let standing =
            [lead, -lead, own_near, their_near, own_many, their_many].map(|value| level(value / 2.0));
        let beside_base = board.in_bases().grown();
        self.planes.clear();
        self.planes.resize(self.points.len(), [0; PLANES]);
        for (&point, planes) in self.points.iter().zip(&mut self.planes) {
            let depth = size.depth(point);
            let flags: [bool; POINT.len()] = [
                true,
                board.is_free(point),
                own.held.contains(point),
                theirs.held.contains(point),
                own.houses.contains(point),
                theirs.houses.contains(point),
                depth == 0,
                depth == 1,
                depth == 2,
                turn.last_dot == Some(point),
            ];
            planes[..POINT.len()].copy_from_slice(&flags.map(flag));
            planes[POINT.len()..FIRST_SIDE].copy_from_slice(&standing);
            for (front, planes) in fronts.iter().zip(planes[FIRST_SIDE..].chunks_exact_mut(SIDE)) {
                let distance = front.distance[point];
                let way = [flag(distance == 0), 4_u8.saturating_sub(distance) * 10, distance.min(14) * 3];
                planes[..WAY.len()].copy_from_slice(&way);
            }
            let nearness = turn.last_dot.map_or(0, |last| 6_usize.saturating_sub(last.distance(point)));
            planes[FIRST_BEARING..FIRST_WHOLE].copy_from_slice(&[2 * depth as u8, 5 * nearness as u8]);
            planes[BESIDE_BASE] = flag(beside_base.contains(point));
        }
    }

    /// `side` is 0 for the mover's groups, and 1 for the opponent's.
    fn draw_groups(&mut self, board: &Board, front: &Front, owner: &Side, side: usize) {
        let held = &owner.held;
        let touching_ground = owner.grounded.flooded_diagonally(held);
        let chain_count = self.linker.link(board, front, held);
        for (number, group) in front.groups.iter().enumerate() {
            let (ring, gates, chain) = (front.ring_of(group), gates(front, group), self.linker.chain(number));
            let first_stake = self.stakes.len();
            for &point in front.points_of(group) {
                if let Some(place) = self.place_of(point) {
                    self.stakes.push(Stake { place, side: [1.0, -1.0][side], dots: 0.0 });
                }
            }
            let stakes = &mut self.stakes[first_stake..];
            let dots = f32::from(group.dots) / stakes.len() as f32;
            let of_side: [u8; GROUP.len()] = [
                level(0.5 * strength(group.dots)),
                ring.map_or(0, |ring| level(0.5 * strength(ring.dots))),
                flag(ring.is_some_and(|ring| ring.hopeless || ring.ladder.is_some())),
                flag(gates <= 1),
                flag(gates == 2),
                flag(gates == 3),
                flag(gates == 4),
                flag(gates == 5),
            ];
            let whole: [u8; WHOLE.len()] = [
                in_proportion(group.dots),
                ring.map_or(0, |ring| in_proportion(ring.dots)),
                level(dots - 1.0),
                flag(gates == 6),
                4 * (gates + 8).saturating_sub(group.distance),
                level(0.5 * strength(chain.dots)),
                in_proportion(chain.dots),
                3 * chain.distance.min(16),
                5 * chain.gates,
                flag(chain.is_linked_to_ground),
                flag(touching_ground.contains(group.anchor)),
            ];
            for stake in stakes {
                stake.dots = dots;
                self.chains[stake.place] = self.chain_count as u16 + chain.number + 1;
                let planes = &mut self.planes[stake.place];
                planes[FIRST_SIDE + side * SIDE + WAY.len()..][..GROUP.len()].copy_from_slice(&of_side);
                planes[FIRST_WHOLE..BESIDE_BASE].copy_from_slice(&whole);
            }
        }
        self.chain_count += usize::from(chain_count);
        for ring in &front.rings {
            for &gate in ring.gates() {
                if let Some(place) = self.place_of(gate) {
                    let shown = &mut self.planes[place][BESIDE_BASE + 1 + side];
                    *shown = in_proportion(ring.dots).max(*shown);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Point;
    use crate::ai::{Blackboard, diagram};

    #[test]
    fn each_name_stands_for_its_own_plane() {
        let game = diagram::game(&[".......", "..XX...", ".XOO...", "..XX...", ".......", "......."]);
        let (mut blackboard, mut inputs) = (Blackboard::default(), Inputs::default());
        let turn = Turn::of(&game, Player::P1);
        blackboard.gather(&Arbiter::built_in(), &mut game.board().clone(), turn);
        inputs.compose(game.board(), turn, &blackboard.survey, blackboard.facts());
        let names = plane_names();
        assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), PLANES);
        let shown = |x, name: &str| {
            let plane = names.iter().position(|known| known == name).unwrap();
            inputs.planes[inputs.place_of(Point::at(x, 4)).unwrap()][plane]
        };
        let on_dot =
            ["theirs", "their-one-gate", "own-one-gate", "group-dots", "depth"].map(|name| shown(4, name));
        assert_eq!(on_dot, [20, 20, 0, 2, 4]);
        assert_eq!(["free", "capture.takes", "their-gate-dots"].map(|name| shown(5, name)), [20, 27, 2]);
    }
}
