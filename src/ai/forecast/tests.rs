//! The search against values worked out by hand, over an evaluator that is a table.

use super::bias::Biases;
use super::cache::{Cache, FIRST_MOVES};
use super::node::{Node, Summary};
use super::selection::Goal;
use super::*;
use crate::ai::survey::{Combination, Reading};
use crate::ai::{Evaluator, Prospects, Turn, Verdict, diagram};
use crate::board::{Board, Player, Point, Rules, Size};
use crate::game::{Game, Move};

const GOAL: Goal = Goal { root_player: Player::P1, root_leads: [0.0; 4], contempt: 0.0 };
const STYLE: Style = Style { temperature: 1.0, contempt: 0.0, reads: true, bytes: 1 << 24 };

fn dot(x: usize, y: usize) -> Move {
    Move::Dot(Point::at(x, y))
}

fn win(win: f32) -> Verdict {
    Verdict { win, ..Verdict::EVEN }
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}

/// A node of the first player, even by itself, whose moves have a prior, visits and a win.
fn node(moves: &[(f32, u32, f32)]) -> Node {
    let priors: Vec<_> = (1..).zip(moves).map(|(x, known)| (dot(x, 1), known.0)).collect();
    let mut node = Node::new(Player::P1, Prospects::EVEN, &priors);
    for (x, &(_, visits, mean)) in (1..).zip(moves).filter(|(_, known)| known.1 > 0) {
        let place = node.take_up(dot(x, 1)).unwrap();
        node.edges[place].after =
            Summary { visits, mean: Prospects::of_two(Player::P1, win(mean)), ..Summary::default() };
        node.summary.visits += visits;
    }
    node
}

fn selected(mut node: Node, is_root: bool) -> Move {
    let place = node.select(GOAL, is_root);
    node.edges[place].action
}

/// The test double. Each dot adds its worth to its owner's win, and the points score as `score` says.
struct Table {
    worth: fn(Point) -> f32,
    score: fn(Point) -> f32,
    /// Each with its gain, the smallest first.
    combinations: Vec<(Point, u16)>,
    evaluations: u32,
}

impl Table {
    fn new(worth: fn(Point) -> f32, score: fn(Point) -> f32) -> Self {
        Self { worth, score, combinations: Vec::new(), evaluations: 0 }
    }
}

impl Evaluator for Table {
    fn evaluate(&mut self, board: &mut Board, turn: Turn, moves: &mut Vec<(Move, f32)>) -> Prospects {
        self.evaluations += 1;
        *moves = board.free().iter().map(|point| (Move::Dot(point), (self.score)(point))).collect();
        let sum = |player| board.dots_of(player).iter().map(self.worth).sum::<f32>();
        let lead = |player| turn.players().map(|other| sum(player) - sum(other)).sum::<f32>();
        Prospects::from_fn(|player| win(lead(player).clamp(-0.9, 0.9)))
    }

    fn read(&mut self, board: &mut Board, _: Player, least: u16, _: usize, _: &dyn Fn() -> bool) -> Reading {
        let found = self.combinations.iter().find(|known| known.1 >= least && board.dots().len() == 2);
        found.map_or(Reading::Exhausted, |&(point, gain)| {
            Reading::Found(Combination { line: vec![point], concession: None, is_trap: false, gain })
        })
    }
}

/// Two loose dots keep the game open.
fn game() -> Game {
    diagram::game(&["......", "......", "..XO..", "......", "......", "......"])
}

fn searched(game: &Game, table: &mut Table, visits: u32) -> Search {
    let search = Search::new(game, &Root::evaluate(table, game, game.to_move()), STYLE, None);
    let mut worker = Worker::new(&search, table, &|| false);
    while search.visits() < visits && !search.is_proven() {
        worker.visit(None);
    }
    search
}

#[test]
fn utility_weighs_the_win_its_haste_the_margin_and_the_draw() {
    let goal = Goal { root_leads: [2.0, -2.0, 0.0, 0.0], contempt: 0.25, ..GOAL };
    let verdict = Verdict { win: 0.2, lead: 8.0, draw: 0.4, haste: 0.1 };
    // 0.2 + 0.25 * 0.1 + 0.35 * 6 / 12 - 0.25 * 0.4
    assert_near(goal.utility(verdict, Player::P1), 0.3);
    assert_near(goal.utility(verdict.seen_by(Player::P2), Player::P2), -0.3);
}

#[test]
fn selection_weighs_results_against_priors() {
    // Four visits give a pull of 2.208. The tried move has its win + 2.208 * 0.64 / 4, which is 0.353 more.
    // The other has 2.208 * 0.36 = 0.795, less 0.25 * sqrt(0.64) = 0.2 below the root.
    let after = |win| node(&[(0.64, 3, win), (0.36, 0, 0.0)]);
    assert_eq!([0.43, 0.45].map(|win| selected(after(win), true)), [dot(2, 1), dot(1, 1)]);
    assert_eq!([0.23, 0.25].map(|win| selected(after(win), false)), [dot(2, 1), dot(1, 1)]);
}

#[test]
fn a_thread_below_a_move_sends_the_next_one_elsewhere() {
    let mut node = node(&[(0.64, 3, 0.45), (0.36, 0, 0.0)]);
    node.edges[0].workers = 1;
    assert_eq!(selected(node, true), dot(2, 1));
}

#[test]
fn backup_gives_the_better_move_more_say() {
    // The merits are 3 * ±0.5, so the weights are 0.8176 and 0.1824, and the moves come to 0.3176. The node's own 0 is
    // corrected by 0.7 of that, and has one visit of three.
    let summary = node(&[(0.5, 1, 0.5), (0.5, 1, -0.5)]).reconsider(GOAL, &Biases::new(1 << 16, 0));
    assert_eq!((summary.visits, summary.is_proven), (3, false));
    assert_near(summary.mean[Player::P1].win, 0.3176 * (0.7 + 2.0) / 3.0);
}

#[test]
fn one_winning_move_proves_a_node_but_a_loss_takes_them_all() {
    let is_proven = |wins: [f32; 2], proven: usize, is_complete| {
        let mut node = Node { is_complete, ..node(&[(0.5, 1, wins[0]), (0.5, 1, wins[1])]) };
        node.edges[..proven].iter_mut().for_each(|edge| edge.after.is_proven = true);
        node.reconsider(GOAL, &Biases::new(1 << 16, 0)).is_proven
    };
    assert!(is_proven([1.0, -0.5], 1, false));
    assert!(!is_proven([-1.0, -0.5], 1, true));
    assert!(!is_proven([-1.0, -1.0], 2, false));
    assert!(is_proven([-1.0, -1.0], 2, true));
}

#[test]
fn a_combination_raises_its_move_and_fades_with_the_visits() {
    let raised = |visits, mean| {
        let mut node = node(&[(1.0, visits, mean)]);
        node.secure(dot(1, 1), Secured { verdict: win(0.8), is_trap: false });
        node.edges[0].verdict().win
    };
    assert_near(raised(100, 0.0), 0.8 * 0.85 / 2.0);
    assert_near(raised(900, 0.0), 0.8 * 0.85 / 10.0);
    assert_near(raised(100, 0.9), 0.9);
}

#[test]
fn a_small_combination_does_not_hide_a_large_one() {
    let combinations = vec![(Point::at(1, 1), 1), (Point::at(6, 6), 5)];
    let search = searched(&game(), &mut Table { combinations, ..Table::new(|_| 0.0, |_| 0.0) }, 50);
    assert_eq!(search.ranked(0).iter().filter(|edge| edge.secured.is_some()).count(), 2);
}

#[test]
fn sampling_follows_the_noise_and_improves_on_the_priors() {
    let (game, mut table) =
        (game(), Table::new(|point| if point == Point::at(2, 1) { 0.04 } else { 0.0 }, |_| 0.0));
    let root = Root {
        moves: vec![(dot(1, 1), 0.0), (dot(2, 1), 0.0)],
        ..Root::evaluate(&mut table, &game, Player::P1)
    };
    let mut sample = |mut noises: Vec<f32>| {
        let search = Search::new(&game, &root, STYLE, None);
        let mut worker = Worker::new(&search, &mut table, &|| false);
        let found = worker.sample(&root.priors(1.0), 2, || noises.remove(0));
        (found, search.visits())
    };
    let (found, visits) = sample(vec![0.0, 0.0]);
    assert_eq!((found.chosen, visits), (dot(2, 1), 4));
    // The better move has two visits, so its gain of 0.04 is worth 26 * 0.04 = 1.04 logits.
    let share = 1.0 / (1.0 + (-1.04_f32).exp());
    assert_near(found.policy[1].1, share);
    assert_near(found.surprise, share * (2.0 * share).ln() + (1.0 - share) * (2.0 - 2.0 * share).ln());
    assert_near(found.verdict.win, 0.04 * 2.0 * share / (1.0 + share));
    assert_eq!([1.0, 1.1].map(|noise| sample(vec![noise, 0.0]).0.chosen), [dot(2, 1), dot(1, 1)]);
}

#[test]
fn a_position_that_is_visited_often_gets_all_its_moves() {
    let score = |point: Point| if point == Point::at(1, 1) { 9.0 } else { 0.0 };
    let moves = |visits| {
        let best = searched(&game(), &mut Table::new(|_| 0.0, score), visits).ranked(0).remove(0);
        let node = lock(best.child.as_ref().unwrap());
        node.edges.len() + node.untried.len()
    };
    assert_eq!([moves(50), moves(300)], [FIRST_MOVES, 33]);
}

#[test]
fn a_position_is_judged_once_in_whatever_order_it_is_reached() {
    let mut table = Table::new(|_| 0.0, |point| if point.y() == 1 { 20.0 } else { 0.0 });
    let search = searched(&game(), &mut table, 500);
    assert!(table.evaluations < search.visits() * 9 / 10, "{}", table.evaluations);
}

#[test]
fn each_of_three_players_is_foreseen_to_play_for_their_own_result() {
    let rules = Rules { players: 3, ..Rules::default() };
    let mut game = Game::new(Size::new(6, 6).unwrap(), rules).unwrap();
    game.set_position(&[2, 3, 4].map(|x| (Player::ALL[x - 2], Point::at(x, 4)))).unwrap();
    let worth = |point: Point| if point.y() == 1 && point.x() < 4 { 0.4 / point.x() as f32 } else { 0.0 };
    let mut table = Table::new(worth, |point| if point.y() == 1 { 20.0 } else { 0.0 });
    let search = searched(&game, &mut table, 400);
    let line = search.line(&search.ranked(0)[0]);
    assert_eq!(line[..3], [1, 2, 3].map(|x| (Player::ALL[x - 1], dot(x, 1))));
}

#[test]
fn the_cache_tells_apart_what_the_net_can() {
    let key = |moves: [Move; 3]| {
        let mut game = game();
        moves.into_iter().for_each(|action| game.play(Player::P1, action).unwrap());
        Cache::key(game.board(), Turn::of(&game, Player::P2))
    };
    let [a, b, c] = [1, 2, 3].map(|x| dot(x, 1));
    assert_eq!(key([a, b, c]), key([b, a, c]));
    assert_ne!(key([a, b, c]), key([a, c, b]));
}

#[test]
fn pruning_keeps_the_visits_and_the_verdict_within_the_memory() {
    let mut table = Table::new(|point| point.x() as f32 / 50.0, |_| 0.0);
    let mut search = searched(&game(), &mut table, 2000);
    let (verdict, bytes) = (search.verdict(), lock(&search.root).summary.bytes);
    search.style.bytes = bytes;
    search.prune_if_full(&|| false);
    assert!(lock(&search.root).summary.bytes < bytes / 2);
    Worker::new(&search, &mut table, &|| false).visit(None);
    assert_eq!(search.visits(), 2001);
    assert!((search.verdict().win - verdict.win).abs() < 0.01);
}

#[test]
fn a_copy_of_a_search_shares_no_node_with_it() {
    let mut table = Table::new(|_| 0.0, |_| 0.0);
    let search = searched(&game(), &mut table, 100);
    let (copy, best) = (search.clone(), search.ranked(0).remove(0));
    Worker::new(&copy, &mut table, &|| false).visit(Some(best.action));
    assert_eq!(lock(best.child.as_ref().unwrap()).summary.visits, best.visits());
    assert_eq!([search.visits(), copy.visits()], [100, 101]);
}
