//! From a tree of properties to a record, playing every line on the way.

use std::sync::Arc;

use super::grounding::{pressed_stop, result_is_grounding};
use super::node::NodeReader;
use super::syntax::RawTree;
use super::{colour, controller, header};
use crate::game::{Game, Move, Step};
use crate::record::error::IllegalStep;
use crate::record::tree::{Node, NodeId};
use crate::record::{Loaded, Note, ReadError, Record, Terms, result};

/// A node that is still to be read.
#[derive(Clone, Copy)]
struct Visit {
    raw: usize,
    parent: Option<NodeId>,
    /// The number of steps before it.
    depth: usize,
    on_main_line: bool,
    /// False after an illegal move in a variation, and for the dots that zagram adds after a grounding.
    played: bool,
}

pub fn read(tree: &RawTree, terms: Terms) -> Result<Loaded, ReadError> {
    let terms = if terms.if_controlled && !controller::wrote(tree) { Terms::default() } else { terms };
    let Loaded { mut record, mut notes } = header::read(tree, terms)?;
    let mut reader = NodeReader::new(tree, record.size, record.rules.has_optional_capture());
    reader.pattern = controller::missing_pattern(tree, record.size, terms)?;
    reader.passes_on_tt = terms.are_given() && record.size.width().max(record.size.height()) < 20;
    notes.extend(controller::doubt(tree, terms));
    let mut game = record.empty_game();
    let (mut first_broken, mut broken) = (None, 0);
    let mut pending = vec![Visit { raw: 0, parent: None, depth: 0, on_main_line: true, played: true }];
    while let Some(mut visit) = pending.pop() {
        let raw = &tree.nodes[visit.raw];
        game.rewind(visit.depth);
        let steps = if visit.played { reader.steps(raw, &mut game) } else { Ok(Vec::new()) };
        let play =
            |steps: Vec<Step>| Ok(steps.iter().try_for_each(|step| IllegalStep::apply(&mut game, step))?);
        if let Err(illegal) = steps.and_then(play) {
            if visit.on_main_line {
                return Err(illegal);
            }
            first_broken.get_or_insert(illegal);
            broken += 1;
            game.rewind(visit.depth);
            visit.played = false;
        }
        let node = reader.annotations(raw, visit.parent.is_none(), visit.played);
        let mut last = attach(&mut record, visit.parent, node, &game.steps()[visit.depth..]);
        if let Some(stop) = pressed_stop(tree, raw).map(|player| Step::Move(player, Move::Ground))
            && visit.played
            && game.apply(stop.clone()).is_ok()
        {
            last = record.add(last, Node::of(stop));
            visit.played = false;
        }
        let next = Visit { parent: Some(last), depth: game.steps().len(), ..visit };
        let children = raw.children.iter().enumerate().rev();
        pending.extend(children.map(|(rank, &raw)| Visit {
            raw,
            on_main_line: next.on_main_line && rank == 0,
            ..next
        }));
        if visit.on_main_line && raw.children.is_empty() {
            let written = tree.in_root("RE").next().and_then(|(_, text)| result::parse(&text, colour));
            let overruled = written.filter(|_| game.is_over());
            notes.extend(overruled.and_then(|written| result::discrepancy(written, game.outcome())));
            if let Some(step) = ending(tree, &game) {
                IllegalStep::apply(&mut game, &step)?;
                record.add(last, Node::of(step));
            }
        }
    }
    notes.extend(reader.setup_note);
    notes.extend(first_broken.map(|first| Note::BrokenVariations { cause: Arc::new(first), count: broken }));
    Ok(Loaded { record, notes })
}

/// Adds a node for each step, and returns the last. What the file said goes with the move, or with the root.
fn attach(record: &mut Record, parent: Option<NodeId>, node: Node, steps: &[Step]) -> NodeId {
    let mut groups: Vec<&[Step]> = steps.chunk_by(|_, next| matches!(next, Step::Turn(_))).collect();
    let fits_root = |step: &Step| !step.setup().is_empty() || matches!(step, Step::Turn(_));
    if steps.first().is_none_or(|first| parent.is_none() && !fits_root(first)) {
        groups.insert(0, &[]);
    }
    let annotated =
        parent.and_then(|_| groups.iter().position(|group| group.iter().any(|step| step.turn().is_some())));
    let (mut node, mut last) = (Some(node), parent);
    for (index, group) in groups.into_iter().enumerate() {
        let node = Node {
            steps: group.to_vec(),
            ..node.take_if(|_| index == annotated.unwrap_or(0)).unwrap_or_default()
        };
        last = Some(match last {
            Some(parent) => record.add(parent, node),
            None => {
                record[Record::ROOT] = node;
                Record::ROOT
            }
        });
    }
    last.unwrap_or(Record::ROOT)
}

/// What `RE` adds to a main line that ends in `game`: only what the moves cannot tell.
fn ending(tree: &RawTree, game: &Game) -> Option<Step> {
    let (_, text) = tree.in_root("RE").next().filter(|_| !game.is_over())?;
    let grounding = Step::Move(game.to_move(), Move::Ground);
    if result_is_grounding(tree) {
        return Some(grounding);
    }
    let outcome = result::parse(&text, colour)?;
    let from_notago = tree.in_root("AP").any(|(_, name)| name.to_ascii_lowercase().starts_with("notago"));
    let grounds_to_a_draw =
        game.rules().allows_grounding() && game.board().grounding_margin(game.to_move()) == 0.0;
    match (outcome.winner, outcome.margin) {
        (None, _) if from_notago && grounds_to_a_draw => Some(grounding),
        (Some(_), Some(_)) => None,
        _ => Some(result::step_for(outcome, game)),
    }
}
