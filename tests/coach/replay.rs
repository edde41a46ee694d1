//! Checks what a reason says by playing its line and counting on the field, with none of the engine's reading.

use std::collections::{HashMap, HashSet, VecDeque};

use tochki::{Board, Game, Move, Player, Point, Reason, ReasonKind, Role};

pub fn played(game: &Game, line: &[(Player, Move)]) -> Option<Game> {
    let mut game = game.clone();
    line.iter().try_for_each(|&(player, action)| game.play(player, action)).ok()?;
    Some(game)
}

/// The side neighbours; `None` for one that is off the field.
fn sides(board: &Board, point: Point) -> [Option<Point>; 4] {
    let (x, y) = (point.x(), point.y());
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        .map(|(x, y)| Point::new(x, y).filter(|&side| board.size().contains(side)))
}

fn group(board: &Board, dot: Point) -> HashSet<Point> {
    let (mut group, mut pending) = (HashSet::from([dot]), vec![dot]);
    while let Some(point) = pending.pop() {
        let own =
            sides(board, point).into_iter().flatten().filter(|&side| board.holder(side) == board.holder(dot));
        pending.extend(own.filter(|&side| group.insert(side)));
    }
    group
}

fn is_open(board: &Board, dot: Point, point: Point) -> bool {
    board.is_free(point) || board.holder(point) == board.holder(dot)
}

/// The fewest free points on a way from `dot` off the field.
fn moves_to_ground(board: &Board, dot: Point) -> Option<usize> {
    let (mut seen, mut queue) = (HashSet::from([dot]), VecDeque::from([(dot, 0)]));
    while let Some((point, moves)) = queue.pop_front() {
        for side in sides(board, point) {
            match side {
                None => return Some(moves),
                Some(side) if !is_open(board, dot, side) || !seen.insert(side) => {}
                Some(side) if board.is_free(side) => queue.push_back((side, moves + 1)),
                Some(side) => queue.push_front((side, moves)),
            }
        }
    }
    None
}

/// The most ways from `dot` off the field that share no free point. By Menger's theorem so many dots enclose it.
fn moves_to_close(board: &Board, dot: Point) -> Option<usize> {
    // A point has an entry and an exit; `None` is all that lies off the field.
    type Node = Option<(Point, bool)>;
    let mut room = HashMap::<Node, HashMap<Node, usize>>::new();
    for point in board.size().points().filter(|&point| is_open(board, dot, point)) {
        room.entry(Some((point, false)))
            .or_default()
            .insert(Some((point, true)), if board.is_free(point) { 1 } else { 99 });
        let onward = sides(board, point).map(|side| (side.map(|side| (side, false)), 99));
        room.entry(Some((point, true))).or_default().extend(onward);
    }
    (0..20).find(|_| {
        let start = Some((dot, true));
        let (mut came_from, mut queue) = (HashMap::from([(start, start)]), VecDeque::from([start]));
        while let Some(node) = queue.pop_front().filter(Option::is_some) {
            for (&next, _) in room.get(&node).into_iter().flatten().filter(|edge| *edge.1 > 0) {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    node
                });
            }
        }
        let mut node = None;
        while let Some(&from) = came_from.get(&node).filter(|_| node != start) {
            *room.entry(from).or_default().entry(node).or_default() -= 1;
            *room.entry(node).or_default().entry(from).or_default() += 1;
            node = from;
        }
        node.is_none()
    })
}

/// Whether `reason`, which was given in `game`, is true there. An estimate is neither.
pub fn is_true(game: &Game, reason: &Reason) -> Option<bool> {
    let Some(end) = played(game, &reason.line) else { return Some(false) };
    let start = played(game, &reason.line[..reason.line.len() - 1])?;
    let (before, after, dots, player) = (start.board(), end.board(), &reason.dots, reason.turn.0);
    let takes =
        |end: &Game| dots.iter().all(|&dot| end.board().is_prisoner(dot) && !game.board().is_prisoner(dot));
    let changes = |count: fn(&Board, Point) -> Option<usize>| {
        count(before, dots[0]).zip(count(after, dots[0])) == reason.change
    };
    let is_joined = |board| group(board, dots[0]).contains(&dots[1]);
    let margin = |end: &Game| {
        end.outcome().margin.map(|by| if end.outcome().winner == Some(player) { by } else { -by })
    };
    Some(match reason.kind {
        ReasonKind::Fate => return None,
        ReasonKind::Ends => margin(&end) == reason.margin,
        ReasonKind::Prepares => margin(&played(&end, &[(player, Move::Ground)])?) == reason.margin,
        ReasonKind::Saves => {
            let mut line = reason.line.clone();
            line.insert(usize::from(reason.role == Role::Answer), reason.turn);
            takes(&end) && !played(game, &line).is_some_and(|end| takes(&end))
        }
        kind if kind.is_capturing() => !dots.is_empty() && takes(&end),
        ReasonKind::Grounds => dots.iter().all(|&dot| after.is_grounded(dot) && !before.is_grounded(dot)),
        ReasonKind::Cuts => {
            !is_joined(after)
                && dots[0].x().abs_diff(dots[1].x()) == 1
                && dots[0].y().abs_diff(dots[1].y()) == 1
        }
        ReasonKind::Joins => is_joined(after) && !is_joined(before),
        ReasonKind::Surrounds | ReasonKind::Frees => changes(moves_to_close),
        ReasonKind::Blocks | ReasonKind::Nears => changes(moves_to_ground),
        kind => panic!("{kind:?} has no place under these rules"),
    })
}
