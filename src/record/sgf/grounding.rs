//! The notations of grounding that are not an empty move.

use super::colour;
use super::node::is_move;
use super::syntax::{RawNode, RawProperty, RawTree};
use crate::board::Player;

/// Who grounded after this node, by zagram's comment.
pub fn pressed_stop(tree: &RawTree, node: &RawNode) -> Option<Player> {
    let said = |comment: String| {
        let (before, _) = comment.split_once(" pressed STOP")?;
        colour(before.rsplit(char::is_whitespace).next()?)
    };
    let player = node.all("C").flat_map(|property| tree.texts(property)).find_map(said)?;
    let next = |node: &RawNode| node.children.first().map(|&child| &tree.nodes[child]);
    let mut next_round =
        std::iter::successors(next(node), |node| next(node)).take(2).flat_map(|node| &node.properties);
    let plays_on = next_round.any(|property| colour(&property.name) == Some(player));
    // This program keeps the comment, and writes the grounding as a move.
    (!plays_on && !tree.written_here).then_some(player)
}

/// Whether `RE` says that the game ended by grounding, as notAgo's does.
pub fn result_is_grounding(tree: &RawTree) -> bool {
    tree.in_root("RE").any(|(_, text)| text.to_ascii_uppercase().ends_with("+G"))
}

/// Whether the game has a grounding that cannot be taken for a pass.
pub fn names_grounding(tree: &RawTree) -> bool {
    let grounds = |property: &RawProperty| {
        is_move(&property.name) && matches!(property.values[..], [_, _, ..] | ["grounding"])
    };
    let in_node = |node: &RawNode| node.properties.iter().any(grounds) || pressed_stop(tree, node).is_some();
    result_is_grounding(tree) || tree.nodes.iter().any(in_node)
}
