//! The root of the forecast: where a search starts from, and what it takes over from the one before.

use std::sync::{Arc, Mutex};

use super::bias::{self, Biases};
use super::cache::Cache;
use super::node::{Edge, Node, Shared};
use super::selection::Goal;
use super::{lock, softmax};
use crate::ai::{Evaluator, Prospects, Turn, Verdict, closing};
use crate::board::{Board, Player};
use crate::game::{Game, Move};

/// A larger tree takes too long to free while a clock runs.
const SLOW_TO_FREE: usize = 4 << 20;

/// The position to search, judged but not yet looked beyond.
#[derive(Clone)]
pub(crate) struct Root {
    pub turn: Turn,
    pub prospects: Prospects,
    /// The moves to choose from, with their scores in logits. Never empty.
    pub moves: Vec<(Move, f32)>,
}

impl Root {
    pub fn evaluate(evaluator: &mut (impl Evaluator + ?Sized), game: &Game, player: Player) -> Self {
        let (turn, mut moves) = (Turn::of(game, player), Vec::new());
        let prospects = evaluator.evaluate(&mut game.board().clone(), turn, &mut moves);
        Self { turn, prospects, moves }
    }

    /// For the mover.
    pub fn verdict(&self) -> Verdict {
        self.prospects[self.turn.player]
    }

    /// The moves with the shares that their scores give them, made flatter by a `temperature` above 1.
    pub fn priors(&self, temperature: f32) -> Vec<(Move, f32)> {
        let mut priors = self.moves.clone();
        softmax(&mut priors, |known| &mut known.1, temperature);
        priors
    }
}

/// All that differs between a search for play and one for training.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Of the root's priors.
    pub temperature: f32,
    /// How much less than an even game a draw is worth to the player at the root, who thus keeps a fight alive.
    pub contempt: f32,
    /// Whether to look for combinations.
    pub reads: bool,
    /// The memory for the tree and its tables, in bytes.
    pub bytes: usize,
}

/// A tree and the tables that its threads share. Kept after its move, it gives the next search a start.
pub(crate) struct Search {
    pub(super) root: Shared,
    pub(super) board: Board,
    pub(super) turn: Turn,
    pub(super) style: Style,
    pub(super) cache: Arc<Cache>,
    pub(super) biases: Biases,
    /// The moves of the game up to the root.
    history: Vec<(Player, Move)>,
}

impl Search {
    /// `previous` is of use if it had the same evaluator, and `game` has gone on from it.
    pub fn new(game: &Game, root: &Root, style: Style, previous: Option<Self>) -> Self {
        let (board, turn) = (game.board().clone(), root.turn);
        let previous = previous.filter(|old| {
            (old.board.size(), old.board.rules()) == (board.size(), board.rules())
                && old.turn.players().eq(turn.players())
        });
        let mut node = Node::new(turn.player, root.prospects, &root.priors(style.temperature));
        (node.next_reading, node.is_widened, node.pattern) = (0, true, bias::pattern(&board, turn));
        if let Some(old) = previous.as_ref().and_then(|previous| previous.follow(game)) {
            for old in lock(&old).visited().filter(|edge| edge.mover == turn.player) {
                if let Some(edge) = node.take_up(old.action).map(|place| &mut node.edges[place]) {
                    *edge = Edge { prior: edge.prior, ..old.clone() };
                }
            }
        }
        let epoch = previous.as_ref().map_or(0, |previous| previous.biases.epoch.wrapping_add(1));
        let search = Self {
            root: Arc::new(Mutex::new(node)),
            board,
            turn,
            style,
            cache: previous.map_or_else(|| Arc::new(Cache::new(style.bytes / 8)), |old| old.cache.clone()),
            biases: Biases::new(style.bytes / 16, epoch),
            history: game.moves().to_vec(),
        };
        let goal = search.goal();
        lock(&search.root).reconsider(goal, &search.biases);
        search
    }

    /// The node of the position that `game` has come to, if it was foreseen.
    fn follow(&self, game: &Game) -> Option<Shared> {
        let (mut node, mut board) = (self.root.clone(), self.board.clone());
        for &(player, action) in game.moves().strip_prefix(self.history.as_slice())? {
            let is_played = |edge: &&Edge| (edge.mover, edge.action) == (player, action);
            let child = lock(&node).edges.iter().find(is_played)?.child.clone()?;
            node = child;
            action.point().map(|point| closing::play(&mut board, player, point));
        }
        board.is_same_position(game.board()).then_some(node)
    }

    pub(super) fn goal(&self) -> Goal {
        let mean = lock(&self.root).summary.mean;
        let root_leads = Player::ALL.map(|player| mean[player].lead);
        Goal { root_player: self.turn.player, root_leads, contempt: self.style.contempt }
    }

    /// For the mover.
    pub fn verdict(&self) -> Verdict {
        lock(&self.root).summary.mean[self.turn.player]
    }

    pub fn visits(&self) -> u32 {
        lock(&self.root).summary.visits
    }

    pub fn is_proven(&self) -> bool {
        lock(&self.root).summary.is_proven
    }
}

impl Clone for Search {
    fn clone(&self) -> Self {
        Self {
            root: Arc::new(Mutex::new(lock(&self.root).duplicate())),
            board: self.board.clone(),
            cache: self.cache.clone(),
            biases: Biases::new(self.style.bytes / 16, self.biases.epoch.wrapping_add(1)),
            history: self.history.clone(),
            ..*self
        }
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        let mut root = lock(&self.root);
        if root.summary.bytes > SLOW_TO_FREE {
            let edges = std::mem::take(&mut root.edges);
            // If no thread can be had, the closure is dropped here, and the edges with it.
            drop(std::thread::Builder::new().spawn(move || drop(edges)));
        }
    }
}
