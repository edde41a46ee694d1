//! What the root of a game says about all of it: size, rules and names.

use super::grounding::names_grounding;
use super::node::is_move;
use super::points;
use super::rules::{self, RulesProperty};
use super::syntax::RawTree;
use crate::board::{BadSize, Player, Rules, Size};
use crate::record::error::Flaw;
use crate::record::tree::parse_komi;
use crate::record::{Loaded, Note, ReadError, Record, Terms};
use crate::text::excerpt;

/// A record with no moves yet.
pub fn read(tree: &RawTree, terms: Terms) -> Result<Loaded, ReadError> {
    match check_game(tree) {
        Err(ReadError::Go) if terms.are_given() => {}
        checked => checked?,
    }
    let mut spelled = RulesProperty::default();
    for (property, text) in tree.in_root("RU").filter(|_| terms.rules.is_none()) {
        spelled.read(&text).map_err(|cause| tree.error(property, &text, cause))?;
    }
    spelled.rules.extra_turn |= tree.in_root("RUAT").any(|(_, text)| !matches!(text.as_str(), "0" | ""));
    let properties = || tree.nodes.iter().flat_map(|node| &node.properties);
    let scored = |name: &str| is_move(name) || matches!(name, "TB" | "TW");
    let has_chains = properties()
        .filter(|property| scored(&property.name))
        .flat_map(|property| &property.values)
        .any(|value| value.contains('.'));
    let rules = terms.rules.unwrap_or_else(|| spelled.settle(has_chains, names_grounding(tree)));
    let mut rules = Rules { players: 2, komi: terms.komi.unwrap_or(0.0), ..rules };
    if terms.are_given() {
        rules.check().map_err(|cause| ReadError::Terms { cause: cause.into() })?;
    }
    for (property, text) in tree.in_root("KM").filter(|(_, text)| !text.is_empty() && terms.komi.is_none()) {
        rules.komi = parse_komi(&text).ok_or_else(|| tree.error(property, &text, Flaw::Komi))?;
        rules.check().map_err(|cause| tree.error(property, &text, cause))?;
    }
    let mut record = Record::new(size(tree)?, rules);
    for (name, player) in [("PB", Player::P1), ("PR", Player::P2), ("PW", Player::P2)] {
        if let Some((_, text)) = tree.in_root(name).find(|(_, text)| !text.is_empty()) {
            record.set_name(player, &text);
        }
    }
    let unknown = excerpt(&spelled.unknown.join(", "));
    let note = (!unknown.is_empty()).then_some(Note::UnknownRules { rules: unknown });
    let doubt = (may_be_go(tree) && !terms.are_given()).then_some(Note::MayBeGo);
    Ok(Loaded { record, notes: note.into_iter().chain(doubt).collect() })
}

/// Dots files may lack `GM`, and so may Go files, which then give themselves away by rules or komi.
fn check_game(tree: &RawTree) -> Result<(), ReadError> {
    let has = |name, test: fn(&str) -> bool| tree.in_root(name).any(|(_, text)| test(&text));
    match tree.in_root("GM").find(|(_, text)| !text.is_empty()) {
        Some((_, number)) if number == "40" => Ok(()),
        Some((_, number)) if number == "1" => Err(ReadError::Go),
        Some((property, number)) => Err(tree.error(property, &number, Flaw::OtherGame)),
        None if has("RU", rules::is_go) => Err(ReadError::Go),
        None if may_be_go(tree) && has("KM", |komi| komi.parse().is_ok_and(|komi: f32| komi >= 5.5)) => {
            Err(ReadError::Go)
        }
        None => Ok(()),
    }
}

fn may_be_go(tree: &RawTree) -> bool {
    let lacks = |name| tree.in_root(name).all(|(_, text)| text.is_empty());
    lacks("GM") && lacks("RU") && tree.in_root("SZ").any(|(_, size)| ["9", "13", "19"].contains(&&*size))
}

fn size(tree: &RawTree) -> Result<Size, ReadError> {
    if let Some(late) = tree.nodes[1..].iter().find_map(|node| node.all("SZ").next()) {
        return Err(tree.error(late, "", Flaw::LateSize));
    }
    let mut sizes = Vec::new();
    for (property, text) in tree.in_root("SZ") {
        let size = parse_size(&text).map_err(|cause| tree.error(property, &text, cause))?;
        if sizes.first().is_some_and(|&first| first != size) {
            return Err(tree.error(property, &text, Flaw::SecondSize));
        }
        sizes.push(size);
    }
    match (sizes.first(), tree.in_root("SZX").next(), tree.in_root("SZY").next()) {
        (Some(&size), ..) => Ok(size),
        (None, Some((property, width)), Some((_, height))) => {
            format!("{width}:{height}").parse::<Size>().map_err(|cause| tree.error(property, &width, cause))
        }
        (None, ..) => Ok(Size::default()),
    }
}

/// Reads `39:32` or `20`, or VPoints' `39-32` and `NG`.
fn parse_size(text: &str) -> Result<Size, BadSize> {
    match text.chars().take(3).map(points::ordinal).collect::<Vec<_>>()[..] {
        [Some(width), Some(height)] => Size::new(width, height),
        _ => text.replacen('-', ":", 1).parse(),
    }
}
