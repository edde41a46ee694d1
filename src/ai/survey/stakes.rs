//! What is still to be played for, where empty points count.
//!
//! No grounding ends such a game, so most of its dots are never joined to the edge: it is enough that they could be.
//! A *link* is a free point that would join two groups, or a group and the edge. Two links that serve nothing else make
//! a sure connection, since the enemy can take only one. Dots that are connected to the edge in this way are *safe*.

use super::Front;
use crate::ai::grid::Grid;
use crate::board::{Board, Player, Point, PointSet, SIDES};

/// Each round joins groups all over the field, so only contrived positions need more. The rest stays at stake.
const MAX_ROUNDS: usize = 12;

/// The labels of points that are not held, and of those joined to the edge. Loose groups have the higher ones.
const NOTHING: u16 = 0;
const GROUND: u16 = 1;

/// The dots and the free points that may yet count differently, if both sides answer threats.
pub(super) fn at_stake<'a>(board: &Board, fronts: impl Iterator<Item = &'a Front>) -> PointSet {
    let seats = board.rules().seats();
    let houses = seats.clone().fold(PointSet::EMPTY, |all, player| all | board.houses_of(player));
    // A wall can be attacked from inside its house. Where a threat from outside must be answered there, that costs land.
    let (mut gates, mut stakes) = (PointSet::EMPTY, PointSet::EMPTY);
    for front in fronts {
        for ring in front.rings.iter().filter(|ring| ring.gates().len() <= 2) {
            let inner = ring.gates().iter().filter(|&&gate| houses.contains(gate));
            inner.clone().for_each(|&gate| gates.insert(gate));
            if inner.clone().count() == 1 {
                stakes.extend(ring.gates().iter().copied());
            }
        }
        gates.extend(front.captures.iter().map(|capture| capture.point));
    }
    let safe: Vec<_> = seats.clone().map(|player| safe_points(board, player, &gates, &houses)).collect();
    let neutral = *board.free() - houses;
    for player in seats.clone() {
        let (own, exposed) = (board.houses_of(player), *board.held_by(player) - safe[player.index()]);
        stakes |= exposed | (exposed.grown() & own).flooded(&own);
        let others = seats.clone().filter(|&other| other != player);
        let beside_enemy = others.fold(PointSet::EMPTY, |all, other| all | safe[other.index()]).grown();
        // From these points an enemy reaches safety. They cannot be enclosed, and nor can a point beside two of them.
        let exits = neutral - (*board.inner() - beside_enemy);
        let has_two_exits =
            |point: &Point| SIDES.iter().filter(|&&side| exits.contains(point.step(side))).count() >= 2;
        stakes.extend((neutral - exits).iter().filter(|point| !(can_answer(board) && has_two_exits(point))));
    }
    stakes
}

/// Whether every enemy dot can be answered before the next.
fn can_answer(board: &Board) -> bool {
    board.rules().players == 2 && !board.rules().extra_turn
}

/// The safe points among those that `player` holds. Their houses join the walls round them, except at the `gates`.
fn safe_points(board: &Board, player: Player, gates: &PointSet, houses: &PointSet) -> PointSet {
    if !can_answer(board) {
        return board.grounded_by(player);
    }
    let own_houses = board.houses_of(player);
    let held = *board.held_by(player) | (own_houses - *gates);
    let ground = (held - *board.inner()).flooded(&held);
    let loose = held - ground;
    let (mut labels, mut last) = (Grid::filled(NOTHING), GROUND);
    ground.iter().for_each(|point| labels[point] = GROUND);
    for group in loose.components() {
        last += 1;
        group.iter().for_each(|point| labels[point] = last);
    }
    let ends = |point: Point| {
        let [a, b, c, d] = SIDES.map(|side| labels[point.step(side)]);
        [a, b, c, d, if board.inner().contains(point) { NOTHING } else { GROUND }]
    };
    let playable = *board.free() - held - (*houses - own_houses);
    let clusters = connect((loose.grown() & playable).iter().map(ends).collect(), last);
    ground | loose.iter().filter(|&point| clusters[usize::from(labels[point])] == GROUND).collect()
}

/// For each label up to `last`, the lowest that it is surely connected to. `links` has the labels round each link.
fn connect(mut links: Vec<[u16; 5]>, last: u16) -> Vec<u16> {
    let mut clusters: Vec<u16> = (NOTHING..=last).collect();
    let mut pairs = Vec::new();
    for _ in 0..MAX_ROUNDS {
        pairs.clear();
        for (link, ends) in links.iter().enumerate() {
            let ends = ends.map(|label| clusters[usize::from(label)]);
            for low in ends.into_iter().filter(|&low| low != NOTHING) {
                pairs.extend(ends.into_iter().filter(|&high| high > low).map(|high| (low, high, link)));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let mut has_joined = false;
        for alike in pairs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (a, b) = (clusters[usize::from(alike[0].0)], clusters[usize::from(alike[0].1)]);
            let mut unused = alike.iter().map(|pair| pair.2).filter(|&link| links[link] != [NOTHING; 5]);
            if let Some((first, second)) = unused.next().zip(unused.next()).filter(|_| a != b) {
                (links[first], links[second], has_joined) = ([NOTHING; 5], [NOTHING; 5], true);
                let (low, high) = (a.min(b), a.max(b));
                clusters
                    .iter_mut()
                    .for_each(|cluster| *cluster = if *cluster == high { low } else { *cluster });
            }
        }
        if !has_joined {
            break;
        }
    }
    clusters
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram::game_under;
    use crate::ai::survey::Survey;
    use crate::board::Player::{P1, P2};
    use crate::board::{Rules, Scoring, Size};

    fn surveyed(rules: Rules, rows: &[&str]) -> Survey {
        let mut survey = Survey::default();
        survey.update(&mut game_under(rules, rows).board().clone(), P1);
        survey
    }

    #[test]
    fn a_dot_is_safe_by_two_links_that_no_other_needs() {
        let is_at_stake =
            |rules, rows: &[&str]| [2, 4].map(|x| surveyed(rules, rows).at_stake.contains(Point::at(x, 2)));
        let own_links = ["OOOOO", ".XOX.", "X.O.X"];
        assert_eq!(is_at_stake(Rules::POLISH, &own_links), [false; 2]);
        assert_eq!(is_at_stake(Rules { extra_turn: true, ..Rules::POLISH }, &own_links), [true; 2]);
        // A dot on 3-2 would threaten both.
        assert!(is_at_stake(Rules::POLISH, &["OOOOO", "OX.XO", "O.X.O"]).contains(&true));
    }

    #[test]
    fn a_pool_stands_or_falls_with_its_wall() {
        let pool = Point::at(3, 3);
        let settled = surveyed(Rules::POLISH, &["..XXX.O", ".XXXXXO", ".X...XO", ".XXXXXO", "......O"]);
        assert!(settled.at_stake.is_empty() && settled.spots.is_empty());
        let cut_off = surveyed(Rules::POLISH, &["OOOOOOO", "OXXXXXO", "OX...XO", "OXXXXXO", "OO.OOOO"]);
        assert!(cut_off.at_stake.contains(pool));
        assert!(cut_off.spots.iter().any(|spot| spot.point == Point::at(3, 1)));
    }

    /// The slow twin: whether `dots` of the first player can be kept from every series of `depth` enemy moves.
    fn can_keep(board: &mut Board, dots: &PointSet, depth: usize) -> bool {
        let free = *board.free();
        free.iter().all(|attack| {
            board.place(P2, attack);
            let (is_kept, answers) = ((*dots - *board.held_by(P1)).is_empty(), *board.free());
            let holds = |answer| {
                board.place(P1, answer);
                let holds = can_keep(board, dots, depth - 1);
                board.undo();
                holds
            };
            let is_kept = is_kept && (depth == 1 || answers.is_empty() || answers.iter().any(holds));
            board.undo();
            is_kept
        })
    }

    #[test]
    fn no_series_of_threats_captures_a_safe_dot() {
        let mut ungrounded = 0;
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let rules = Rules { scoring: Scoring::Territory, ..Rules::RUSSIAN };
            let mut board = Board::new(Size::new(6, 6).unwrap(), rules);
            while board.free_count() > 11 {
                let point = random.choice(board.free().iter().collect::<Vec<_>>()).unwrap();
                board.place(if random.bool() { P1 } else { P2 }, point);
            }
            let mut survey = Survey::default();
            survey.update(&mut board, P2);
            let safe = *board.held_by(P1) - survey.at_stake - board.grounded_by(P1);
            ungrounded += safe.len();
            assert!(safe.is_empty() || can_keep(&mut board, &safe, 3), "seed {seed}");
        }
        assert!(ungrounded > 100, "{ungrounded}");
    }
}
