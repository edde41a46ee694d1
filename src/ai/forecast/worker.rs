//! One thread of the forecast: it plays a line on its own board, and judges where that ends.

use std::sync::{Arc, Mutex};

use super::cache::{Cache, Evaluation};
use super::node::{FIRST_READING, Node, Shared, Summary};
use super::selection::Goal;
use super::{Search, Secured, after_line, bias, lock, softmax};
use crate::ai::decision::certain_prospects;
use crate::ai::survey::{Combination, Reading};
use crate::ai::{Evaluator, Prospects, Turn, Verdict};
use crate::board::Board;
use crate::game::Move;

/// Priors are made flatter than the scores say, since a look is cheaper than an oversight.
const PRIOR_TEMPERATURE: f32 = 1.15;
/// The visits at which a position gets all its moves, and the share of the prior that is then spread over them.
const WIDENING_VISITS: u32 = 100;
const WIDENING_SHARE: f32 = 0.1;
/// A position is read for combinations again whenever its visits have grown so many times.
const READING_GROWTH: u32 = 6;
/// The most positions that one search for combinations may take: its table must fit a thread's memory.
const MAX_READING: usize = 40_000;

/// What a descent came to.
enum Leaf {
    /// A move whose position is to be judged.
    New,
    /// A move whose verdict is known.
    Proven,
    /// A move whose position another thread is judging.
    Taken,
    /// A position that has earned a search for combinations.
    ToRead(Shared),
    /// A position that has earned all its moves.
    ToWiden(Shared),
}

pub(crate) struct Worker<'a, E: ?Sized> {
    pub search: &'a Search,
    pub evaluator: &'a mut E,
    /// Cuts long work short.
    is_interrupted: &'a dyn Fn() -> bool,
    board: Board,
    /// Each node on the way down, with the place and the move of the edge taken.
    path: Vec<(Shared, usize, Move)>,
    moves: Vec<(Move, f32)>,
}

impl<'a, E: Evaluator + ?Sized> Worker<'a, E> {
    pub fn new(search: &'a Search, evaluator: &'a mut E, is_interrupted: &'a dyn Fn() -> bool) -> Self {
        let board = search.board.clone();
        Self { search, evaluator, is_interrupted, board, path: Vec::new(), moves: Vec::new() }
    }

    /// Adds one visit to the tree, by the root's move `first` if given, unless it is interrupted or meets another thread.
    pub fn visit(&mut self, first: Option<Move>) {
        loop {
            let goal = self.search.goal();
            match self.descend(goal, first) {
                Leaf::New => {
                    let after = self.expand(goal);
                    return self.back_up(goal, after);
                }
                Leaf::Proven => return self.back_up(goal, Summary::default()),
                Leaf::Taken => {
                    self.retreat();
                    return std::thread::yield_now();
                }
                Leaf::ToRead(node) => self.read(&node),
                Leaf::ToWiden(node) => self.widen(&node),
            }
            self.retreat();
            if (self.is_interrupted)() {
                return;
            }
        }
    }

    /// Fills the path, which [`Worker::back_up`] or [`Worker::retreat`] must empty again.
    fn descend(&mut self, goal: Goal, mut first: Option<Move>) -> Leaf {
        let mut shared = self.search.root.clone();
        loop {
            let mut node = lock(&shared);
            let visits = node.summary.visits;
            if self.search.style.reads && visits >= node.next_reading {
                node.next_reading = visits.max(FIRST_READING).saturating_mul(READING_GROWTH);
                return Leaf::ToRead(shared.clone());
            } else if visits >= WIDENING_VISITS && !node.is_widened {
                node.is_widened = true;
                return Leaf::ToWiden(shared.clone());
            }
            let given = first.take().and_then(|action| node.take_up(action));
            let place = given.unwrap_or_else(|| node.select(goal, self.path.is_empty()));
            let edge = &mut node.edges[place];
            edge.workers += 1;
            let next = match &edge.child {
                _ if edge.after.is_proven => Err(Leaf::Proven),
                Some(child) => Ok(child.clone()),
                None if edge.workers == 1 => Err(Leaf::New),
                None => Err(Leaf::Taken),
            };
            let action = edge.action;
            drop(node);
            self.path.push((shared, place, action));
            match next {
                Ok(child) => shared = child,
                Err(leaf) => return leaf,
            }
        }
    }

    fn back_up(&mut self, goal: Goal, mut after: Summary) {
        for (node, place, _) in self.path.drain(..).rev() {
            let mut node = lock(&node);
            node.edges[place].back_up(after);
            after = node.reconsider(goal, &self.search.biases);
        }
    }

    fn retreat(&mut self) {
        self.path.drain(..).for_each(|(node, place, _)| lock(&node).edges[place].workers -= 1);
    }

    /// Calls `look` at the end of the path.
    fn at_leaf<T>(
        &mut self,
        look: impl FnOnce(&mut Judge<E>, &mut Board, Turn, Option<Prospects>) -> T,
    ) -> T {
        let mut judge =
            Judge { evaluator: &mut *self.evaluator, cache: &self.search.cache, moves: &mut self.moves };
        let line = self.path.iter().map(|step| step.2);
        after_line(&mut self.board, self.search.turn, line, |board, turn, ending| {
            look(&mut judge, board, turn, ending)
        })
    }

    /// Judges the position at the end of the path, and gives it a node unless the game is decided there.
    fn expand(&mut self, goal: Goal) -> Summary {
        let judged = self.at_leaf(|judge, board, turn, ending| {
            let evaluation = judge.evaluate(board, turn, ending)?;
            let node = Node::new(turn.player, evaluation.prospects, evaluation.moves());
            Ok(Node { is_complete: evaluation.is_complete(), pattern: bias::pattern(board, turn), ..node })
        });
        let (parent, place, _) = &self.path[self.path.len() - 1];
        let edge = &mut lock(parent).edges[*place];
        let visits = edge.visits() + 1;
        match judged {
            Err(mean) => Summary { visits, mean, is_proven: true, ..Summary::default() },
            Ok(mut node) => {
                // A position that was pruned knew more than one look can tell.
                if visits > 1 {
                    (node.own, node.own_visits) = (edge.after.mean, visits);
                }
                let after = node.reconsider(goal, &self.search.biases);
                edge.child = Some(Arc::new(Mutex::new(node)));
                after
            }
        }
    }

    fn widen(&mut self, node: &Shared) {
        self.at_leaf(|judge, board, turn, _| judge.list_moves(board, turn));
        let even = WIDENING_SHARE / self.moves.len() as f32;
        self.moves.iter_mut().for_each(|(_, prior)| *prior += even);
        let mut node = lock(node);
        node.offer(&self.moves);
        node.is_complete = true;
    }

    /// Looks for a combination that wins more than any found there before.
    fn read(&mut self, node: &Shared) {
        let (visits, least_gain) = {
            let node = lock(node);
            (node.summary.visits.max(FIRST_READING) as usize, node.least_gain)
        };
        // Positions near the root are few, and what is found there matters most.
        let budget = visits.saturating_mul(24 >> self.path.len().min(4)).min(MAX_READING);
        let is_interrupted = self.is_interrupted;
        self.at_leaf(|judge, board, turn, _| {
            let reading = match board.rules().players {
                2 => judge.evaluator.read(board, turn.player, least_gain, budget, is_interrupted),
                // Nothing is forced where others move between a threat and its answer.
                _ => Reading::Exhausted,
            };
            match reading {
                Reading::Found(combination) if !is_interrupted() => {
                    let secured = judge.weigh(board, turn, &combination);
                    let mut node = lock(node);
                    node.least_gain = combination.gain + 1;
                    node.secure(Move::Dot(combination.line[0]), secured);
                }
                Reading::Found(_) => {}
                Reading::Unfinished if budget < MAX_READING => {}
                Reading::Unfinished | Reading::Exhausted => lock(node).next_reading = u32::MAX,
            }
        });
    }
}

/// The evaluator behind its cache.
struct Judge<'a, E: ?Sized> {
    evaluator: &'a mut E,
    cache: &'a Cache,
    moves: &'a mut Vec<(Move, f32)>,
}

impl<E: Evaluator + ?Sized> Judge<'_, E> {
    /// Fills `moves` with all moves and their priors, and returns the prospects.
    fn list_moves(&mut self, board: &mut Board, turn: Turn) -> Prospects {
        let prospects = self.evaluator.evaluate(board, turn, self.moves);
        softmax(self.moves, |known| &mut known.1, PRIOR_TEMPERATURE);
        prospects
    }

    /// The evaluation or, as the error, the exact result.
    fn evaluate(
        &mut self,
        board: &mut Board,
        turn: Turn,
        ending: Option<Prospects>,
    ) -> Result<Evaluation, Prospects> {
        if let Some(result) = ending.or_else(|| certain_prospects(board, turn)) {
            return Err(result);
        }
        let key = Cache::key(board, turn);
        Ok(self.cache.get(key).unwrap_or_else(|| {
            let evaluation = Evaluation::new(self.list_moves(board, turn), self.moves);
            self.cache.put(key, evaluation);
            evaluation
        }))
    }

    /// A combination secures the worse of its line and of what the defender may concede instead.
    fn weigh(&mut self, board: &mut Board, turn: Turn, combination: &Combination) -> Secured {
        let dots = || combination.line.iter().copied().map(Move::Dot);
        let mut judge_after = |line: Vec<Move>| {
            let judged =
                after_line(board, turn, line, |board, turn, ending| self.evaluate(board, turn, ending));
            judged.map_or_else(|exact| exact, |evaluation| evaluation.prospects)[turn.player]
        };
        let fought = judge_after(dots().collect());
        let conceded = combination.concession.map_or(fought, |(moves, capture)| {
            judge_after(dots().take(moves).chain([Move::Pass, Move::Dot(capture)]).collect())
        });
        let worse = if conceded.win < fought.win { conceded } else { fought };
        Secured {
            verdict: Verdict { lead: fought.lead.min(conceded.lead), ..worse },
            is_trap: combination.is_trap,
        }
    }
}
