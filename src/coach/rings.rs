//! Where capture is optional, a move is its dot and the rings that it closes. Advice has to name both.

use crate::ai::closing;
use crate::board::{Player, Point};
use crate::catalogue::{Message, Value};
use crate::game::{Game, Move};

/// The chains that the engine closes with `turn`.
pub(crate) fn engine_chains(game: &Game, (player, action): (Player, Move)) -> Vec<Vec<Point>> {
    action.point().map_or(Vec::new(), |point| closing::chains(game.board(), player, point))
}

/// `action` in a sentence, with its `chains`. That it closes none is said only beside a move that closes `others`.
pub(crate) fn with_rings(action: Move, chains: &[Vec<Point>], others: &[Vec<Point>]) -> Value {
    if chains.is_empty() && others.is_empty() {
        return action.into();
    }
    let dots = chains.concat();
    Message::new("move-rings").with("move", action).with("rings", chains.len()).with("list", &dots[..]).into()
}
