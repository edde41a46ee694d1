//! What grounding would give now, and the way to a grounding that wins.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::groups::Group;
use super::{Reason, ReasonKind, signed};
use crate::board::{Board, IllegalMove, Player, Point, PointSet, SIDES};
use crate::catalogue::Message;
use crate::game::{Game, Move};

/// The groups whose joint ways are worked out exactly. The work triples with each.
const GROUPS_AT_ONCE: usize = 6;
const LONGEST_WAY: usize = 40;
/// A longer way to a winning grounding is told only if it is asked for.
pub(super) const NEAR_WAY: usize = 8;

/// The sum behind a grounding: `captured - lost - given_up - freed + komi`. It needs no search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GroundingAdvice {
    /// Who would ground.
    pub player: Player,
    /// The result for them. Above 0 they should ground, and below it never.
    pub margin: f32,
    /// The dots that they hold prisoner.
    pub captured: usize,
    /// The dots that the opponent holds prisoner.
    pub lost: usize,
    /// Their dots that are not joined to the edge.
    pub given_up: Vec<Point>,
    /// Their prisoners in bases that are not joined to the edge.
    pub freed: Vec<Point>,
    /// The komi in their favour.
    pub komi: f32,
    /// The fewest dots found after which grounding wins if the opponent does not interfere, and its margin then.
    /// It takes no captures into account.
    pub way: Option<(Vec<Point>, f32)>,
}

impl GroundingAdvice {
    /// The advice for `player`, unless the rules have no grounding.
    pub fn new(game: &Game, player: Player) -> Result<Self, IllegalMove> {
        let (board, rules) = (game.board(), game.rules());
        if !rules.allows_grounding() {
            return Err(IllegalMove::NoGrounding);
        } else if player.index() >= rules.players {
            return Err(IllegalMove::NoSuchPlayer(player));
        }
        let loose = (*board.held_by(player) - board.grounded_by(player)) & board.dots();
        Ok(Self {
            player,
            margin: board.grounding_margin(player),
            captured: board.captures(player),
            lost: board.captures(player.opponent()),
            given_up: (loose & *board.dots_of(player)).iter().collect(),
            freed: (loose - *board.dots_of(player)).iter().collect(),
            komi: rules.komi_for(player) - rules.komi_for(player.opponent()),
            way: winning_way(board, player, LONGEST_WAY),
        })
    }

    pub(super) fn reason(&self) -> Reason {
        let reason = Reason::new(ReasonKind::Ends, (self.player, Move::Ground), &PointSet::EMPTY);
        Reason { dots: self.given_up.clone(), margin: Some(self.margin), ..reason }
    }

    /// Whether to ground, the sum, the dots given up, and the way: a sentence each.
    pub fn messages(&self) -> Vec<Message> {
        let verdict = match self.margin {
            0.0 => "ground-draws",
            0.0.. => "ground-wins",
            _ => "ground-loses",
        };
        let sum = Message::new("ground-sum")
            .with("captured", self.captured)
            .with("lost", self.lost)
            .with("given", self.given_up.len())
            .with("freed", self.freed.len())
            .with("komi", signed(self.komi))
            .with("margin", signed(self.margin));
        let mut messages =
            vec![Message::new(verdict).with("who", self.player).with("by", self.margin.abs()), sum];
        if !self.given_up.is_empty() {
            let dots = &self.given_up[..];
            messages.push(Message::new("ground-gives-up").with("n", dots.len()).with("list", dots));
        }
        messages.extend(match &self.way {
            Some((way, _)) if way.is_empty() => None,
            Some((way, margin)) => {
                let line = Vec::from_iter(way.iter().map(|&point| (self.player, Move::Dot(point))));
                Some(
                    Message::new("ground-way")
                        .with("n", way.len())
                        .with("by", *margin)
                        .with("line", &line[..]),
                )
            }
            None => Some(Message::new("ground-no-way")),
        });
        messages
    }
}

/// Up to `longest` dots after which grounding wins for `player`, and by how much.
pub(super) fn winning_way(board: &Board, player: Player, longest: usize) -> Option<(Vec<Point>, f32)> {
    if !board.rules().allows_grounding() || board.margin(player) <= 0.0 {
        return None;
    }
    let (start, mut board, mut way) = (board, board.clone(), Vec::new());
    while board.grounding_margin(player) <= 0.0 {
        let mut groups = Group::all_of(&board, player);
        let left = longest - way.len();
        groups.retain(|group| group.to_ground.is_some_and(|moves| (1..=left).contains(&moves)));
        let worth = |group: &Group| 100 * (group.points & board.dots()).len() / group.to_ground.unwrap_or(1);
        groups.sort_by_cached_key(|group| Reverse(worth(group)));
        groups.truncate(GROUPS_AT_ONCE);
        let now = board.grounding_margin(player);
        let tried = joint_ways(&board, player, &groups)
            .into_iter()
            .filter(|dots| dots.len() <= left)
            .filter_map(|dots| {
                let trial = with_dots(&board, player, dots.iter())?;
                Some((trial.grounding_margin(player), dots, trial)).filter(|tried| tried.0 > now)
            });
        // The shortest that wins, or else the most for each move.
        let merit = |(margin, dots, _): &(f32, PointSet, Board)| match dots.len() as f32 {
            moves if *margin > 0.0 => (true, margin / 10_000.0 - moves),
            moves => (false, (margin - now) / moves),
        };
        let (_, dots, next) =
            tried.max_by(|a, b| merit(a).partial_cmp(&merit(b)).expect("margins are finite"))?;
        way.extend(dots.iter());
        board = next;
    }
    // The last step may win by so much that an earlier one is needless.
    for dot in way.clone() {
        let rest = way.iter().copied().filter(|&other| other != dot);
        if let Some(end) = with_dots(start, player, rest).filter(|end| end.grounding_margin(player) > 0.0) {
            way.retain(|&other| other != dot);
            board = end;
        }
    }
    Some((way, board.grounding_margin(player)))
}

fn with_dots(board: &Board, player: Player, mut dots: impl Iterator<Item = Point>) -> Option<Board> {
    let mut board = board.clone();
    dots.try_for_each(|dot| board.play(player, dot).map(drop)).ok()?;
    Some(board)
}

/// How the cheapest tree that holds a point and a set of groups was made.
#[derive(Clone, Copy)]
enum Origin {
    Group,
    Step(Point),
    Merge(usize),
}

/// For each subset of `groups`, the fewest dots that join it to the edge: Steiner trees, by Dreyfus and Wagner.
fn joint_ways(board: &Board, player: Player, groups: &[Group]) -> Vec<PointSet> {
    const FAR: usize = 10_000;
    let (size, free) = (board.size(), *board.free() - board.houses_of(player.opponent()));
    let (open, price) = (free | *board.held_by(player), |point| usize::from(free.contains(point)));
    let splits = |set: usize| (1..set).filter(move |part| part & set == *part && *part < set - part);
    let mut trees = vec![vec![(FAR, Origin::Group); size.area()]; 1 << groups.len()];
    let mut ways = vec![Some(PointSet::EMPTY)];
    for set in 1..trees.len() {
        let mut tree = std::mem::take(&mut trees[set]);
        if set.is_power_of_two() {
            groups[set.ilog2() as usize].points.iter().for_each(|point| tree[size.index(point)].0 = 0);
        }
        for part in splits(set) {
            for point in open.iter() {
                let at = size.index(point);
                let cost = trees[part][at].0 + trees[set - part][at].0 - price(point);
                if cost < tree[at].0 {
                    tree[at] = (cost, Origin::Merge(part));
                }
            }
        }
        let mut queue: BinaryHeap<_> =
            open.iter().map(|point| (Reverse(tree[size.index(point)].0), point)).collect();
        while let Some((Reverse(cost), point)) = queue.pop().filter(|next| next.0.0 < FAR) {
            for next in SIDES.map(|side| point.step(side)).into_iter().filter(|&next| open.contains(next)) {
                if cost + price(next) < tree[size.index(next)].0 {
                    tree[size.index(next)] = (cost + price(next), Origin::Step(point));
                    queue.push((Reverse(cost + price(next)), next));
                }
            }
        }
        let landing = (open - *board.inner()).iter().min_by_key(|&point| tree[size.index(point)].0);
        let landing = landing.filter(|&point| tree[size.index(point)].0 < FAR);
        trees[set] = tree;
        let (mut pending, mut whole) = (Vec::from_iter(landing.map(|point| (set, point))), PointSet::EMPTY);
        while let Some((set, point)) = pending.pop() {
            whole.insert(point);
            match trees[set][size.index(point)].1 {
                Origin::Group => {}
                Origin::Step(from) => pending.push((set, from)),
                Origin::Merge(part) => pending.extend([(part, point), (set - part, point)]),
            }
        }
        // The groups may do better on different sides.
        let apart = splits(set).filter_map(|part| Some(ways[part]? | ways[set - part]?));
        ways.push(landing.map(|_| whole & free).into_iter().chain(apart).min_by_key(PointSet::len));
    }
    ways.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram::game;

    #[test]
    fn groups_share_their_way_to_the_edge() {
        let mut rows = ["........."; 9];
        (rows[3], rows[5]) = ("...X.X...", "....X....");
        let mut game = game(&rows);
        game.set_komi(-1.0).unwrap();
        // Alone each of the three needs 3 dots.
        let advice = GroundingAdvice::new(&game, Player::P1).unwrap();
        let (way, margin) = advice.way.unwrap();
        assert_eq!((advice.margin, advice.given_up.len(), way.len(), margin), (-2.0, 3, 5, 1.0));
        assert!(GroundingAdvice::new(&game, Player::P2).unwrap().way.is_none());
    }
}
