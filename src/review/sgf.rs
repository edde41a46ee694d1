//! The review as comments and variations in the player's own record.

use super::Review;
use crate::game::Step;
use crate::record::Record;

impl Review {
    pub fn annotated(&self) -> Record {
        let (mut record, nodes) = (self.record.clone(), self.record.move_nodes());
        remark(&mut record[Record::ROOT].comment, &self.verdict());
        for point in &self.turning_points {
            let node = nodes[point.number - 1];
            remark(&mut record[node].comment, &format!("{}\n{}", point.about_played(), point.about_better()));
            let steps: Vec<_> =
                point.better.line.iter().map(|&(player, action)| Step::Move(player, action)).collect();
            let first = record.add_alternative(node, &steps)[0];
            remark(&mut record[first].comment, &point.about_better());
        }
        record
    }
}

/// Adds to a comment, below whatever the player wrote.
fn remark(comment: &mut String, text: &str) {
    if !comment.is_empty() {
        comment.push_str("\n\n");
    }
    comment.push_str("tochki: ");
    comment.push_str(text);
}
