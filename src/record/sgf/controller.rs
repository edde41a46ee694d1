//! The records of Go's controllers, which know nothing of the dots that the engines began with.

use super::node::is_move;
use super::points;
use super::syntax::RawTree;
use crate::board::{Player, Point, Size};
use crate::record::{Note, ReadError, Terms};

fn is_by(tree: &RawTree, program: &str) -> bool {
    tree.in_root("AP").any(|(_, name)| name.to_lowercase().starts_with(program))
}

pub fn wrote(tree: &RawTree) -> bool {
    is_by(tree, "gogui") || is_by(tree, "gomill")
}

/// The dots of the start pattern, unless the game begins by playing them.
pub fn missing_pattern(tree: &RawTree, size: Size, terms: Terms) -> Result<Vec<(Player, Point)>, ReadError> {
    let dots = terms
        .start
        .unwrap_or_default()
        .dots(size, 2)
        .map_err(|cause| ReadError::Terms { cause: cause.into() })?;
    let first_move =
        tree.nodes.iter().flat_map(|node| &node.properties).find(|property| is_move(&property.name));
    let point = first_move.and_then(|property| points::point(&tree.texts(property).next()?, size).ok());
    Ok(if dots.iter().any(|dot| Some(dot.1) == point) { Vec::new() } else { dots })
}

/// What to tell the user if the file shows that it was played under other terms than it is read with.
pub fn doubt(tree: &RawTree, terms: Terms) -> Option<Note> {
    // twogtp's comment has the engines' commands. ringmaster keeps no trace of them.
    let names = |flag: &str| tree.in_root("C").any(|(_, comment)| comment.contains(flag));
    let has_go_komi = tree.in_root("KM").any(|(_, komi)| komi == "6.5");
    let doubts = [
        ("--start", terms.start.is_none() && (names(" --start") || is_by(tree, "gomill"))),
        ("--rules", terms.rules.is_none() && names(" --rules")),
        ("--komi", terms.komi.is_none() && (has_go_komi || names(" --komi"))),
    ];
    let flags: Vec<_> = doubts.iter().filter(|doubt| doubt.1).map(|doubt| doubt.0).collect();
    (wrote(tree) && !flags.is_empty()).then(|| Note::Controller { flags: flags.join(", ") })
}
