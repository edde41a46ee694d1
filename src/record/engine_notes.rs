//! The comments and variations that tochki adds to a record, told apart from everyone else's.

use std::collections::HashSet;

use super::tree::{Node, NodeId, Record};
use crate::board::IllegalMove;
use crate::fingerprint::fingerprint;
use crate::game::Step;

/// Begins each paragraph of tochki's in a comment.
const SIGNATURE: &str = "tochki: ";
const PARAGRAPH_BREAK: &str = "\n\n";
/// A private SGF property on each node that tochki added.
const MARK: &str = "XT";
/// A private SGF property with a checksum of each line that tochki added to the node's comment. People write between them.
const CHECKSUMS: &str = "XC";
/// The most moves in a variation from before there was a mark.
const LONGEST_UNMARKED: usize = 8;

impl Record {
    /// Adds a paragraph below whatever others wrote.
    pub(crate) fn add_engine_comment(&mut self, node: NodeId, text: &str) {
        let comment = &mut self[node].comment;
        if !comment.is_empty() {
            comment.push_str(PARAGRAPH_BREAK);
        }
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let paragraph = [SIGNATURE, &lines.join("\n")].concat();
        comment.push_str(&paragraph);
        self[node].add_values(CHECKSUMS, paragraph.lines().map(checksum));
    }

    /// Adds a line after `parent`, and returns its nodes. On an error nothing changes.
    pub(crate) fn add_engine_variation(
        &mut self,
        parent: NodeId,
        steps: &[Step],
    ) -> Result<Vec<NodeId>, IllegalMove> {
        let mut game = self.game_at(parent);
        steps.iter().try_for_each(|step| game.apply(step.clone()))?;
        let nodes = self.change_lines(|record| record.add_line(parent, steps));
        nodes.iter().for_each(|&id| self[id].add_values(MARK, [String::new()]));
        Ok(nodes)
    }

    /// Removes the comments and variations of tochki's reviews. A move of tochki's stays if it has become part
    /// of the main line, or if someone has commented on it or played on from it.
    pub fn remove_engine_notes(&mut self) {
        let ids: Vec<_> = self.node_ids().collect();
        let unmarked: Vec<_> = ids.iter().flat_map(|&id| self.unmarked_variations(id)).collect();
        unmarked.into_iter().for_each(|id| self[id].add_values(MARK, [String::new()]));
        let end = self.end_of(Self::ROOT);
        // Children come after their parents.
        for &id in ids.iter().rev() {
            let children = std::mem::take(&mut self[id].children);
            self[id].children = children.into_iter().filter(|&child| self.contains(child)).collect();
            let node = &mut self[id];
            remove_engine_comment(node);
            let is_marked = node.properties.iter().any(|property| property.name == MARK);
            node.properties.retain(|property| property.name != MARK);
            if is_marked && id != end && node.children.is_empty() && is_bare(node) {
                *node = Node::default();
            }
        }
    }

    /// The nodes of the variations after `parent` that tochki wrote before it marked them. Each repeats the
    /// last line of its comment on the move that was played.
    fn unmarked_variations(&self, parent: NodeId) -> Vec<NodeId> {
        let [played, ref others @ ..] = self[parent].children[..] else { return Vec::new() };
        let signed = self[played].comment.split(PARAGRAPH_BREAK).filter(|paragraph| is_signed(paragraph));
        let advice: HashSet<_> =
            signed.filter_map(|paragraph| Some(paragraph.rsplit_once('\n')?.1)).collect();
        let is_advice = |&&id: &&NodeId| {
            let first_line = self[id].comment.strip_prefix(SIGNATURE).and_then(|text| text.lines().next());
            first_line.is_some_and(|line| advice.contains(line))
                && self[id].properties.iter().all(|property| property.name != MARK)
        };
        others.iter().filter(is_advice).flat_map(|&id| self.line(id).take(LONGEST_UNMARKED)).collect()
    }
}

fn checksum(line: &str) -> String {
    let letters = line.chars().filter(|letter| !letter.is_whitespace());
    format!("{:06x}", fingerprint(letters.map(u64::from)) >> 16 & 0xff_ffff)
}

fn remove_engine_comment(node: &mut Node) {
    let place = node.properties.iter().position(|property| property.name == CHECKSUMS);
    let checksums = place.map(|place| HashSet::<String>::from_iter(node.properties.remove(place).values));
    let others_part = |paragraph: &str| match &checksums {
        _ if paragraph.is_empty() => Some(String::new()),
        Some(checksums) => {
            let lines =
                Vec::from_iter(paragraph.split('\n').filter(|line| !checksums.contains(&checksum(line))));
            (!lines.is_empty()).then(|| lines.join("\n"))
        }
        // A review from before the checksums.
        None => (!is_signed(paragraph)).then(|| paragraph.into()),
    };
    node.comment =
        Vec::from_iter(node.comment.split(PARAGRAPH_BREAK).filter_map(others_part)).join(PARAGRAPH_BREAK);
    // A first line that someone has reworded is theirs, at the next review too.
    if node.comment.split(PARAGRAPH_BREAK).any(is_signed) {
        node.add_values(CHECKSUMS, [String::new()]);
    }
}

fn is_signed(paragraph: &str) -> bool {
    paragraph.trim_start_matches('\n').starts_with(SIGNATURE)
}

fn is_bare(node: &Node) -> bool {
    node.comment.is_empty() && node.properties.is_empty()
}
