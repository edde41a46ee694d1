//! Beating a player who answers each dot with its mirror image.
//!
//! Everything won far from the mirror's centre is lost again on the other side. At the centre a ring and its image
//! share dots, so whoever closes first breaks the other's.

use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::{Board, Player, Point};

pub struct Mirror;

const BREAKS: usize = 0;
const APPROACHES: usize = 1;
const FEATURES: &[Feature] = &[Feature::named("breaks"), Feature::named("approaches")];

/// With fewer dots each, a symmetry is as likely to be chance.
const LEAST_DOTS: usize = 5;
/// A plan takes its moves from so many points and their images, and has at most so many. That bounds its search
/// to 27,000 positions.
const PAIRS: usize = 10;
const LONGEST_PLAN: usize = 6;

impl Analyser for Mirror {
    describe!("mirror", FEATURES);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let (board, player) = (position.board(), position.player());
        if !position.is_root() || position.last_dot().is_none() || board.rules().players != 2 {
            return;
        }
        let Some(reflection) = Reflection::between(board, player) else { return };
        let pairs = reflection.central_pairs(board);
        let margin = board.margin(player);
        let Some(plan) = shortest_plan(&mut board.clone(), player, &pairs, margin, LONGEST_PLAN) else {
            return;
        };
        if let Some(point) = position.points().min_by_key(|point| point.distance(plan.first)) {
            facts.report(point, if point == plan.first { BREAKS } else { APPROACHES }, 1);
        }
    }
}

/// A reflection in a point, or in a line along the grid.
#[derive(Clone, Copy)]
struct Reflection {
    /// Twice the coordinates of the centre of all dots.
    sums: [usize; 2],
    flips: [bool; 2],
}

impl Reflection {
    /// The one that takes the dots of `player` to the opponent's, if there is one.
    fn between(board: &Board, player: Player) -> Option<Self> {
        let [own, others] = [player, player.opponent()].map(|owner| board.dots_of(owner));
        if own.len() != others.len() || own.len() < LEAST_DOTS {
            return None;
        }
        let sums = [Point::x, Point::y].map(|axis| board.dots().iter().map(axis).sum::<usize>() / own.len());
        let matches = |reflection: &Self| {
            own.iter().all(|dot| reflection.image(dot).is_some_and(|image| others.contains(image)))
        };
        [[true, true], [true, false], [false, true]]
            .map(|flips| Self { sums, flips })
            .into_iter()
            .find(matches)
    }

    fn image(self, point: Point) -> Option<Point> {
        let image =
            |axis: usize, at| if self.flips[axis] { self.sums[axis].checked_sub(at) } else { Some(at) };
        Point::new(image(0, point.x())?, image(1, point.y())?)
    }

    /// The free points nearest to the centre, each with its image.
    fn central_pairs(self, board: &Board) -> Vec<[Point; 2]> {
        let pair =
            |point| Some([point, self.image(point).filter(|&image| point < image && board.is_free(image))?]);
        let mut pairs: Vec<_> = board.free().iter().filter_map(pair).collect();
        pairs.sort_by_key(|[point, _]| {
            (2 * point.x()).abs_diff(self.sums[0]).pow(2) + (2 * point.y()).abs_diff(self.sums[1]).pow(2)
        });
        pairs.truncate(PAIRS);
        pairs
    }
}

struct Plan {
    first: Point,
    moves: usize,
}

/// The fewest moves, up to `longest`, that raise the `margin` of `player` when each is mirrored.
/// They keep the order of the `pairs`, so the dots to be captured come before the ring.
fn shortest_plan(
    board: &mut Board,
    player: Player,
    pairs: &[[Point; 2]],
    margin: f32,
    mut longest: usize,
) -> Option<Plan> {
    let mut best = None;
    for (place, &[one, other]) in pairs.iter().enumerate() {
        for (first, image) in [(one, other), (other, one)] {
            if longest == 0 || board.play(player, first).is_err() {
                continue;
            }
            let is_mirrored = board.play(player.opponent(), image).is_ok();
            let moves = if board.margin(player) > margin {
                Some(1)
            } else if is_mirrored {
                shortest_plan(board, player, &pairs[place + 1..], margin, longest - 1)
                    .map(|rest| rest.moves + 1)
            } else {
                None
            };
            (0..=usize::from(is_mirrored)).for_each(|_| board.undo());
            if let Some(moves) = moves {
                (best, longest) = (Some(Plan { first, moves }), moves - 1);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Game, Move, Rules, Settings, Size};

    /// The margin after following this analyser alone against a mirror, and the moves that took.
    fn follow(size: Size, image: impl Fn(Point) -> Point) -> (f32, usize) {
        let (mut game, mut engine) =
            (Game::new(size, Rules::default()).unwrap(), Engine::new(Settings::default()));
        let mut opening = (2..2 + LEAST_DOTS).map(|x| Point::at(x, 2));
        let mut advice = |game: &Game| {
            let layer = engine.layer(game, Player::P1, "mirror").unwrap();
            size.points().zip(layer).find(|scored| scored.1 > 0.0).map(|scored| scored.0)
        };
        while game.board().margin(Player::P1) == 0.0 {
            let (advised, given) = (advice(&game), opening.next());
            assert_ne!(advised.is_some(), given.is_some(), "{size} after {:?}", game.moves());
            let point = given.or(advised).unwrap();
            game.play(Player::P1, Move::Dot(point)).unwrap();
            game.play(Player::P2, Move::Dot(image(point))).unwrap();
        }
        (game.board().margin(Player::P1), game.moves().len() / 2 - LEAST_DOTS)
    }

    #[test]
    fn a_mirror_loses_dots_at_its_centre() {
        for (width, height) in [(39, 32), (20, 20), (30, 35)] {
            let turned = |point: Point| Point::at(width + 1 - point.x(), height + 1 - point.y());
            let (margin, moves) = follow(Size::new(width, height).unwrap(), turned);
            assert!(margin > 0.0 && moves <= 15, "{width}x{height}: {margin} in {moves}");
        }
        let (margin, moves) =
            follow(Size::new(20, 20).unwrap(), |point| Point::at(21 - point.x(), point.y()));
        assert!(margin > 0.0 && moves <= 15, "{margin} in {moves}");
    }
}
