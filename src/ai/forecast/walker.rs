//! One thread of the forecast: it plays a line on its own board, and judges where that ends.

use std::sync::Mutex;

use super::identity::Identity;
use super::tree::{Finding, Leaf, Tree};
use super::{Edge, NodeId, ROOT, Secured, lock};
use crate::ai::decision::{certain_verdict, closing_move, may_close};
use crate::ai::survey::{Combination, Reading};
use crate::ai::{Blackboard, Knowledge, Turn, Verdict};
use crate::board::{Board, Placed, Player};
use crate::game::{Game, Move};

/// The most moves that a foreseen position keeps.
const MAX_EDGES: usize = 24;
/// The most positions that one search for combinations may take: its table must fit a thread's memory.
const MAX_READING: usize = 40_000;
/// Priors are made flatter than the scores say, since a look is cheaper than an oversight.
const PRIOR_TEMPERATURE: f32 = 1.15;
/// How far below the best point the closing move is scored, in logits.
const CLOSING_DISCOUNT: f32 = 2.5;

/// What the board does not tell about a position.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    pub turn: Turn,
    /// A pass would end the game.
    pub others_passed: bool,
}

impl Situation {
    pub fn of(game: &Game, player: Player) -> Self {
        let last_dot = game.moves().last().and_then(|turn| turn.1.point());
        Self { turn: Turn { player, last_dot, is_root: true }, others_passed: game.ends_by_pass(player) }
    }
}

pub(crate) struct Walker<'a> {
    pub knowledge: Knowledge<'a>,
    pub board: Board,
    pub blackboard: &'a mut Blackboard,
    pub root: Situation,
    /// Cuts a long reading short.
    pub is_interrupted: &'a dyn Fn() -> bool,
    path: Vec<(Move, NodeId)>,
    pub(super) edges: Vec<Edge>,
}

impl<'a> Walker<'a> {
    pub fn new(
        knowledge: Knowledge<'a>,
        blackboard: &'a mut Blackboard,
        board: Board,
        root: Situation,
    ) -> Self {
        Self {
            knowledge,
            board,
            blackboard,
            root,
            is_interrupted: &|| false,
            path: Vec::new(),
            edges: Vec::new(),
        }
    }

    /// Adds one visit to the tree, by the root's edge number `first` if given.
    pub fn visit(&mut self, tree: &Mutex<Tree>, first: Option<usize>) {
        let mut path = std::mem::take(&mut self.path);
        let leaf = lock(tree).descend(first, &mut path);
        match leaf {
            Leaf::Proven => lock(tree).back_up(&path),
            Leaf::Reading(visits) => {
                // Positions near the root are few, and what is found there matters most.
                let budget = (visits as usize).saturating_mul(24 >> path.len().min(4));
                let (secured, is_final) =
                    self.after_line(self.root, path.iter().map(|step| step.0), |walker, situation, _| {
                        walker.read_combinations(situation, budget)
                    });
                let (mut locked, id) = (lock(tree), path.last().map_or(ROOT, |step| step.1));
                if is_final {
                    locked.end_reading(id);
                }
                secured.into_iter().for_each(|(action, secured)| locked.secure(id, action, secured));
                locked.retreat(&path);
                drop(locked);
                self.path = path;
                return self.visit(tree, first);
            }
            Leaf::Taken => {
                lock(tree).retreat(&path);
                std::thread::yield_now();
            }
            Leaf::New => {
                self.after_line(self.root, path.iter().map(|step| step.0), |walker, situation, ending| {
                    let finding = walker.find_out(tree, situation, ending);
                    let mut tree = lock(tree);
                    tree.expand(path[path.len() - 1].1, &finding);
                    tree.back_up(&path);
                })
            }
        }
        self.path = path;
    }

    /// Plays `line` from `start`, where the board is, calls `look`, and takes the line back. If the line ends the game, `look`
    /// is given the verdict for the player who ended it.
    pub fn after_line<T>(
        &mut self,
        start: Situation,
        line: impl Iterator<Item = Move>,
        look: impl FnOnce(&mut Self, Situation, Option<Verdict>) -> T,
    ) -> T {
        let (mut situation, mut dots, mut ending) = (start, 0, None);
        for action in line {
            let player = situation.turn.player;
            let mut next = player.opponent();
            match action {
                Move::Dot(point) => {
                    dots += 1;
                    if self.board.place(player, point) == Placed::Captured && self.board.rules().extra_turn {
                        next = player;
                    }
                }
                Move::Pass if !situation.others_passed => {}
                _ => {
                    let lead = self.board.margin(player);
                    let margin =
                        if action == Move::Ground { self.board.grounding_margin(player) } else { lead };
                    ending = Some(Verdict::exact(margin, lead));
                    break;
                }
            }
            let turn = Turn { player: next, last_dot: action.point(), is_root: false };
            situation = Situation { turn, others_passed: action == Move::Pass };
        }
        let result = look(self, situation, ending);
        (0..dots).for_each(|_| self.board.undo());
        result
    }

    /// Judges a new leaf, unless another order of moves has led to the same position.
    fn find_out(&mut self, tree: &Mutex<Tree>, situation: Situation, ending: Option<Verdict>) -> Finding<'_> {
        let (player, identity) = (situation.turn.player, Identity::of(&self.board, situation));
        let known = ending.is_none().then(|| lock(tree).recall(identity, &mut self.edges)).flatten();
        let (verdict, is_complete) = known.unwrap_or_else(|| {
            let (_, verdict, is_complete) = self.judge(situation, ending);
            (verdict.seen_by(player), is_complete)
        });
        Finding { player, verdict, edges: &self.edges, is_complete, identity }
    }

    /// Returns the first move of a combination with what it secures, and whether a larger budget would be wasted.
    fn read_combinations(&mut self, situation: Situation, budget: usize) -> (Option<(Move, Secured)>, bool) {
        // With an extra turn, the defender's capture is not one answer but two.
        if self.board.rules().extra_turn {
            return (None, true);
        }
        let player = situation.turn.player;
        self.blackboard.survey.update(&mut self.board, player);
        let Combination { line, concession, is_trap, .. } = match self.blackboard.survey.find_combination(
            &mut self.board,
            1,
            budget.min(MAX_READING),
            self.is_interrupted,
        ) {
            Reading::Found(combination) => combination,
            other => return (None, budget >= MAX_READING || matches!(other, Reading::Exhausted)),
        };
        if situation.turn.is_root {
            log::debug!("{player} has a combination within {budget} positions: {line:?}");
        }
        let dots = || line.iter().copied().map(Move::Dot);
        let mut judge_after = |line: Vec<Move>| {
            let (mover, verdict, _) = self.after_line(situation, line.into_iter(), Self::judge);
            verdict.seen_by(mover).seen_by(player)
        };
        let fought = judge_after(dots().collect());
        let conceded = concession.map_or(fought, |(moves, capture)| {
            judge_after(dots().take(moves).chain([Move::Pass, Move::Dot(capture)]).collect())
        });
        let worse = if conceded.win < fought.win { conceded } else { fought };
        let verdict = Verdict { lead: fought.lead.min(conceded.lead), ..worse };
        (Some((Move::Dot(line[0]), Secured { verdict, is_trap })), true)
    }

    /// Returns the mover, their verdict, and whether `edges` now has all of their moves.
    fn judge(&mut self, situation: Situation, ending: Option<Verdict>) -> (Player, Verdict, bool) {
        let player = situation.turn.player;
        self.edges.clear();
        if let Some(verdict) =
            ending.or_else(|| certain_verdict(&self.board, player, situation.others_passed))
        {
            return (player, verdict, true);
        }
        let verdict = self.list_moves(situation);
        let is_complete = self.edges.len() <= MAX_EDGES;
        if !is_complete {
            self.edges.select_nth_unstable_by(MAX_EDGES, |a, b| b.prior.total_cmp(&a.prior));
            self.edges.truncate(MAX_EDGES);
        }
        scores_to_priors(&mut self.edges, PRIOR_TEMPERATURE);
        (player, verdict, is_complete)
    }

    /// Reads the blackboard, and fills `edges` with the moves worth a look and, in place of priors, their scores.
    pub(super) fn list_moves(&mut self, Situation { turn, others_passed }: Situation) -> Verdict {
        let verdict = self.blackboard.read(self.knowledge, &mut self.board, turn);
        let points = self.blackboard.survey.spots.iter().map(|spot| spot.point);
        self.edges.clear();
        self.edges.extend(points.map(|point| Edge::new(Move::Dot(point), self.blackboard.score(point))));
        if self.edges.is_empty() || may_close(&self.board, turn.player, others_passed) {
            let best = self.edges.iter().map(|edge| edge.prior).reduce(f32::max).unwrap_or(0.0);
            self.edges.push(Edge::new(closing_move(&self.board), best - CLOSING_DISCOUNT));
        }
        verdict
    }
}

pub(super) fn scores_to_priors(edges: &mut [Edge], temperature: f32) {
    let best = edges.iter().map(|edge| edge.prior).fold(f32::MIN, f32::max);
    edges.iter_mut().for_each(|edge| edge.prior = ((edge.prior - best) / temperature).max(-60.0).exp());
    let sum: f32 = edges.iter().map(|edge| edge.prior).sum();
    edges.iter_mut().for_each(|edge| edge.prior /= sum);
}
