//! The review as comments and variations in the player's own record.

use super::Review;
use crate::ai::closing::play_in;
use crate::record::Record;

impl Review {
    pub fn annotated(&self) -> Record {
        let (mut record, nodes) = (self.record.clone(), self.record.move_nodes());
        record.remove_engine_notes();
        record.add_engine_comment(Record::ROOT, &self.verdict());
        for point in &self.turning_points {
            let node = nodes[point.number - 1];
            record.add_engine_comment(node, &format!("{}\n{}", point.about_played(), point.about_better()));
            let mut game = point.before.clone();
            for &(player, action) in &point.better.line {
                play_in(&mut game, player, action).expect("the line was tried");
            }
            let steps = &game.steps()[point.before.steps().len()..];
            let parent = record[node].parent().unwrap_or(Record::ROOT);
            let line = record.add_engine_variation(parent, steps).expect("the line was played out");
            record.add_engine_comment(line[0], &point.about_better());
        }
        record
    }
}
