//! Where capture is optional, a move is its dot and the rings that it closes. Advice has to name both.

use crate::board::Point;
use crate::catalogue::{Message, Value};
use crate::game::Move;

/// `action` in a sentence, with its `chains`. That it closes none is said only beside a move that closes `others`.
pub(crate) fn with_rings(action: Move, chains: &[Vec<Point>], others: &[Vec<Point>]) -> Value {
    if chains.is_empty() && others.is_empty() {
        return action.into();
    }
    let dots = chains.concat();
    Message::new("move-rings").with("move", action).with("rings", chains.len()).with("list", &dots[..]).into()
}
