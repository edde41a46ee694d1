//! The review as comments and variations in the player's own record.

use super::Review;
use super::words::said;
use crate::board::Player;
use crate::catalogue::Language;
use crate::coach::after;
use crate::game::{Game, Move, Step};
use crate::record::Record;

/// The steps of `line` from `game`; none if it is not legal there.
pub(super) fn steps(game: &Game, line: &[(Player, Move)]) -> Vec<Step> {
    after(game, line).map_or(Vec::new(), |end| end.steps()[game.steps().len()..].to_vec())
}

impl Review {
    /// The record with this review's comments and variations in the place of any earlier one's.
    pub fn annotated(&self, language: Language) -> Record {
        let (mut record, nodes) = (self.record.clone(), self.record.move_nodes());
        record.remove_engine_notes();
        record.add_engine_comment(Record::ROOT, &self.summary(language).join("\n"));
        for point in self.turning_points() {
            let words = [&[self.heading(point)], &point.messages()[..]].concat();
            record.add_engine_comment(nodes[point.number - 1], &said(&words, language, "\n"));
        }
        let better =
            self.turning_points().iter().map(|point| (point.number, &point.better, point.about_better()));
        let rescue =
            self.untold_rescue().map(|rescue| (rescue.number, &rescue.line, rescue.messages().into()));
        for (number, line, words) in better.chain(rescue) {
            let parent = record[nodes[number - 1]].parent().unwrap_or(Record::ROOT);
            let line = record.add_engine_variation(parent, &steps(&record.game_at(parent), line));
            if let Some(&first) = line.unwrap_or_default().first() {
                record.add_engine_comment(first, &said(&words, language, "\n"));
            }
        }
        record
    }
}
