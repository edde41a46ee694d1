//! Reading out the fate of given dots, for those who must show the line and not only act on it.
//!
//! The combination reader finds the lines. Each is then played, and only what it really takes is reported.

use super::closing::{self, with_captures_assumed};
use super::survey::{Combination, Reading, Survey};
use crate::board::{Board, Player, Point, PointSet};
use crate::game::Move;

/// The positions that one reading may look at.
const POSITIONS: usize = 600;
/// The most defences that are tried. Dots that have more are not called trapped.
const MOST_DEFENCES: usize = 90;

/// A line, and the dots that it takes of those that stood before it.
#[derive(Clone, Debug)]
pub(crate) struct Catch {
    pub line: Vec<(Player, Point)>,
    pub dots: PointSet,
    /// Their owner can save them, at the price of more dots elsewhere.
    pub is_fork: bool,
}

/// Dots that are lost although their owner moves first.
pub(crate) struct Trap {
    /// The defence that loses least, and what follows.
    pub toughest: Catch,
    /// What falls after every defence. It is empty in a fork.
    pub certain: PointSet,
}

/// The live dots of all but `attacker`. A dot in a ring that the count gives to another player is not live.
pub(crate) fn prey_of(board: &Board, attacker: Player) -> PointSet {
    let count = board.count();
    let others = board.rules().seats().filter(|&other| other != attacker);
    others.fold(PointSet::EMPTY, |all, other| all | (*board.dots_of(other) & *count.holding(other)))
}

impl Catch {
    /// The line, as moves of a game.
    pub fn turns(&self) -> Vec<(Player, Move)> {
        self.line.iter().map(|&(player, point)| (player, Move::Dot(point))).collect()
    }

    /// Plays `line`. It is a catch if it is legal, takes dots, and gains for `attacker` on balance.
    pub fn of(board: &Board, attacker: Player, line: Vec<(Player, Point)>) -> Option<Self> {
        let mut end = board.clone();
        for &(player, point) in &line {
            end.is_legal(player, point).then(|| closing::play(&mut end, player, point))?;
        }
        let dots = prey_of(board, attacker) & *end.count().holding(attacker);
        let gains = !dots.is_empty() && end.margin(attacker) > board.margin(attacker);
        gains.then_some(Self { line, dots, is_fork: false })
    }
}

pub(crate) struct Hunter<'a> {
    survey: Survey,
    is_interrupted: &'a dyn Fn() -> bool,
}

impl<'a> Hunter<'a> {
    /// Once interrupted it finds no more lines, which proves nothing.
    pub fn new(is_interrupted: &'a dyn Fn() -> bool) -> Self {
        Self { survey: Survey::default(), is_interrupted }
    }

    /// How `attacker`, moving first, forces the capture of some of `quarry`. If the defender can give up fewer
    /// dots elsewhere instead, that is the catch.
    pub fn catch(&mut self, board: &Board, attacker: Player, quarry: &PointSet) -> Option<Catch> {
        if quarry.is_empty() || (self.is_interrupted)() {
            return None;
        }
        with_captures_assumed(&mut board.clone(), attacker, |read| {
            self.survey.update(read, attacker);
            let at_once = self.survey.attack.captures.iter().filter_map(|capture| {
                read.prey(attacker, capture.point).filter(|prey| !(*prey & *quarry).is_empty())?;
                Catch::of(board, attacker, vec![(attacker, capture.point)])
            });
            let at_once = at_once.max_by_key(|catch| catch.dots.len());
            if at_once.is_some() || board.rules().players > 2 {
                return at_once;
            }
            match self.survey.find_capture_of(read, quarry, POSITIONS, self.is_interrupted) {
                Reading::Found(combination) => cheapest(board, attacker, &combination),
                Reading::Exhausted | Reading::Unfinished => None,
            }
        })
    }

    /// Up to `most` catches of different dots, the largest first.
    pub fn catches(
        &mut self,
        board: &Board,
        attacker: Player,
        mut quarry: PointSet,
        most: usize,
    ) -> Vec<Catch> {
        let mut catches = Vec::new();
        while catches.len() < most
            && let Some(catch) = self.catch(board, attacker, &quarry)
        {
            let rest = quarry - catch.dots;
            quarry = if rest == quarry { PointSet::EMPTY } else { rest };
            catches.push(catch);
        }
        catches.sort_by_key(|catch| std::cmp::Reverse(catch.dots.len()));
        catches
    }

    /// Whether some of `quarry` falls after every defence: `first`, the captures, and the points on and beside
    /// the attacker's line.
    pub fn trap(
        &mut self,
        board: &Board,
        attacker: Player,
        quarry: &PointSet,
        first: Option<Point>,
    ) -> Option<Trap> {
        let threat = self.catch(board, attacker, quarry).filter(|_| board.rules().players == 2)?;
        let (mut certain, mut toughest) = (threat.dots, None::<Catch>);
        let defences = defences(board, attacker.opponent(), &threat, first);
        for (tried, &defence) in defences.iter().enumerate() {
            let catch = self.despite(board, attacker, quarry, defence).filter(|_| tried < MOST_DEFENCES)?;
            certain = if catch.is_fork { PointSet::EMPTY } else { certain & catch.dots };
            if toughest.as_ref().is_none_or(|known| catch.dots.len() < known.dots.len()) {
                toughest = Some(catch);
            }
        }
        Some(Trap { toughest: toughest?, certain })
    }

    /// A move that need not threaten at once, after which all of `quarry` is [trapped](Self::trap).
    pub fn net(&mut self, board: &Board, attacker: Player, quarry: &PointSet) -> Option<Catch> {
        let near = quarry.grown_diagonally();
        let far = near.grown_diagonally() - near;
        let points = near.iter().chain(far.iter());
        points.filter(|&point| board.is_legal(attacker, point)).find_map(|point| {
            let mut after = board.clone();
            closing::play(&mut after, attacker, point);
            let trap = self.trap(&after, attacker, quarry, None)?;
            let line = [(attacker, point)].into_iter().chain(trap.toughest.line).collect();
            (*quarry - trap.certain).is_empty().then(|| Catch::of(board, attacker, line))?
        })
    }

    /// The moves after which `threat` has no successor against the same dots.
    pub fn rescues(&mut self, board: &Board, attacker: Player, threat: &Catch) -> Vec<Point> {
        let defences = defences(board, attacker.opponent(), threat, None).into_iter().take(MOST_DEFENCES);
        let holds = |&defence: &Point| {
            self.despite(board, attacker, &threat.dots, defence).is_none() && !(self.is_interrupted)()
        };
        defences.filter(holds).collect()
    }

    /// The catch that follows `defence`, with a line that begins there.
    fn despite(
        &mut self,
        board: &Board,
        attacker: Player,
        quarry: &PointSet,
        defence: Point,
    ) -> Option<Catch> {
        let (defender, mut after) = (attacker.opponent(), board.clone());
        let placed = closing::play(&mut after, defender, defence);
        if after.earns_extra_turn(placed) {
            return None;
        }
        let catch = self.catch(&after, attacker, quarry)?;
        let line = [(defender, defence)].into_iter().chain(catch.line).collect();
        Some(Catch { line, dots: catch.dots & board.dots(), ..catch }).filter(|catch| !catch.dots.is_empty())
    }
}

/// The combination's main line, or the one in which the defender gives way, if that costs fewer dots.
fn cheapest(board: &Board, attacker: Player, combination: &Combination) -> Option<Catch> {
    let turns = [attacker, attacker.opponent()].into_iter().cycle().zip(combination.line.iter().copied());
    let main = Catch::of(board, attacker, turns.clone().collect())?;
    let conceded = combination.concession.and_then(|(moves, gate)| {
        let taken_after = |answer: Option<Point>| {
            let answer = answer.map(|point| (attacker.opponent(), point));
            Catch::of(
                board,
                attacker,
                turns.clone().take(moves).chain(answer).chain([(attacker, gate)]).collect(),
            )
        };
        let unanswered = taken_after(None).filter(|catch| catch.dots.len() < main.dots.len())?;
        // Whoever gives these dots up spends the move on the others, where the attack would have gone on.
        let attack = combination.line.iter().skip(moves + 1).step_by(2);
        let answered =
            attack.filter_map(|&point| taken_after(Some(point))).find(|catch| catch.dots == unanswered.dots);
        Some(Catch { is_fork: !(unanswered.dots - main.dots).is_empty(), ..answered.unwrap_or(unanswered) })
    });
    Some(conceded.unwrap_or(main))
}

/// The moves that may stop `threat`, the likeliest first.
fn defences(board: &Board, defender: Player, threat: &Catch, first: Option<Point>) -> Vec<Point> {
    let line = threat.line.iter().map(|turn| turn.1);
    let beside = line.clone().collect::<PointSet>().grown_diagonally() | threat.dots.grown();
    let reach = board.held_by(defender).grown_diagonally() & *board.free();
    let captures = reach.iter().filter(|&point| board.prey(defender, point).is_some());
    let mut untried = *board.free() - board.houses_of(defender.opponent());
    let is_new = |&point: &Point| {
        let is_new = untried.contains(point) || board.is_free(point) && board.prey(defender, point).is_some();
        untried.remove(point);
        is_new && board.is_legal(defender, point)
    };
    line.chain(first).chain(captures).chain(beside.iter()).filter(is_new).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram::game;
    use crate::board::Player::{P1, P2};

    fn trap(rows: &[&str]) -> Option<Trap> {
        let game = game(rows);
        Hunter::new(&|| false).trap(game.board(), P1, &prey_of(game.board(), P1), None)
    }

    #[test]
    fn a_net_holds_and_a_mere_threat_does_not() {
        let net = ["........", "........", "..X.X...", "..XO....", "...XX...", "........", "........"];
        assert_eq!(trap(&net).unwrap().certain, PointSet::of(Point::at(4, 4)));
        let threat = ["........", "........", "...X....", "..XO....", "...X....", "........", "........"];
        assert!(trap(&threat).is_none());
    }

    #[test]
    fn a_fork_wins_the_smaller_group_and_neither_for_certain() {
        let rows =
            [".........", ".........", "..X.XX...", ".XOXOOX..", ".....X...", ".........", "........."];
        let Trap { toughest, certain } = trap(&rows).unwrap();
        assert_eq!((toughest.dots.len(), certain), (1, PointSet::EMPTY));
    }

    #[test]
    fn dots_that_are_given_up_to_save_others_are_a_fork_and_the_line_shows_the_saving() {
        let game = game(&[
            "..........",
            "..........",
            ".....XX...",
            "..XO.OOX..",
            "...X..X...",
            "..........",
            "..........",
        ]);
        let catch = Hunter::new(&|| false).catch(game.board(), P1, &prey_of(game.board(), P1)).unwrap();
        assert_eq!((catch.dots, catch.is_fork), (PointSet::of(Point::at(4, 4)), true), "{catch:?}");
        assert_eq!(catch.line, [(P1, Point::at(5, 4)), (P2, Point::at(6, 3)), (P1, Point::at(4, 5))]);
    }
}
