//! A place in a record.

use super::Record;
use super::tree::NodeId;
use crate::board::Rules;
use crate::game::{Game, Move, Step};

/// A move that the line does not reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no move {wanted}: the game has {length}")]
pub struct SeekError {
    wanted: usize,
    length: usize,
}

/// A record, one line of it, and the game at some move of that line.
#[derive(Clone)]
pub struct Replay {
    record: Record,
    /// From the root to a leaf.
    line: Vec<NodeId>,
    game: Game,
}

impl Replay {
    /// Stands at the end of the main line.
    pub fn new(record: Record) -> Self {
        Self { line: record.line(Record::ROOT).collect(), game: record.game(), record }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of moves in the current line.
    pub fn length(&self) -> usize {
        self.line.iter().filter_map(|&id| self.record[id].turn()).count()
    }

    /// Goes to the position after `moves` moves of the current line, with the turn at whoever moved next.
    /// On an error it stays where it was.
    pub fn go_to(&mut self, moves: usize) -> Result<(), SeekError> {
        if moves > self.length() {
            return Err(SeekError { wanted: moves, length: self.length() });
        }
        let mut game = self.record.empty_game();
        for step in self.line.iter().flat_map(|&id| &self.record[id].steps) {
            if let Some((player, action)) = step.turn().filter(|_| game.moves().len() == moves) {
                if player != game.to_move() && action != Move::Resign {
                    game.apply(Step::Turn(player)).expect("the next mover is in the game");
                }
                break;
            }
            game.apply(step.clone()).expect("a record is legal");
        }
        self.game = game;
        Ok(())
    }

    /// Moves to where `game` stands. If it has left the current line, the line becomes the variation that it
    /// took, which is added if the record lacks it.
    /// A game with another field, other rules or without the record's start gets a new record, which keeps
    /// the names and what was said of the moves that the two share.
    pub fn follow(&mut self, game: &Game) {
        let rules = Rules { komi: game.rules().komi, ..self.record.rules };
        let steps: Vec<Step> = game.steps().iter().filter(|step| is_played(step)).cloned().collect();
        let same_game = game.size() == self.record.size && *game.rules() == rules;
        let Some(mut rest) = self.after(Record::ROOT, &steps).filter(|_| same_game) else {
            *self = Self::new(self.record().remarks_on(game));
            return;
        };
        if rules != self.record.rules {
            self.record.rules = rules;
            self.record.remove_property("RE");
        }
        let mut depth = 0;
        while !rest.is_empty() {
            let (path, left) =
                self.next_nodes(depth, rest).unwrap_or_else(|| (self.branch(depth, rest), &[]));
            let reached = depth + path.len();
            if !self.line[depth + 1..].starts_with(&path) {
                self.line.splice(depth + 1.., path);
                let end = self.line[reached];
                self.line.extend(self.record.line(end).skip(1));
                self.record.remove_property("RE");
            }
            (depth, rest) = (reached, left);
        }
        self.game = game.clone();
    }

    /// Adds `steps` after the line's node at `depth` and any remarks on it. Returns the way to their end.
    fn branch(&mut self, depth: usize, steps: &[Step]) -> Vec<NodeId> {
        let is_remark = |&id: &NodeId| !self.record[id].steps.iter().any(is_played);
        let mut path: Vec<_> = self.line[depth + 1..].iter().copied().take_while(is_remark).collect();
        path.extend(self.record.add_line(self.line[depth + path.len()], steps));
        path
    }

    /// What is left of `steps` after the node `id`, if they go through it.
    fn after<'a>(&self, id: NodeId, steps: &'a [Step]) -> Option<&'a [Step]> {
        let own = self.record[id].steps.iter().filter(|step| is_played(step));
        let count = own.clone().count();
        own.zip(steps).all(|(own, step)| own == step).then(|| steps.get(count..)).flatten()
    }

    /// The way from the line's node at `depth`, through nodes that change nothing, to one that `steps` begin with.
    fn next_nodes<'a>(&self, depth: usize, steps: &'a [Step]) -> Option<(Vec<NodeId>, &'a [Step])> {
        let (mut path, mut pending) = (Vec::new(), Vec::new());
        pending.extend(self.record[self.line[depth]].children.iter().rev().map(|&child| (child, 0)));
        // The current line comes first, in case another has the same moves.
        pending.extend(self.line.get(depth + 1).map(|&next| (next, 0)));
        while let Some((id, length)) = pending.pop() {
            path.truncate(length);
            path.push(id);
            match self.after(id, steps) {
                Some(rest) if rest.len() < steps.len() => return Some((path, rest)),
                Some(_) => {
                    pending.extend(self.record[id].children.iter().rev().map(|&child| (child, length + 1)))
                }
                None => {}
            }
        }
        None
    }

    /// The record with the current line as its main line.
    pub fn record(&self) -> Record {
        let mut record = self.record.clone();
        for link in self.line.windows(2) {
            record[link[0]].children.sort_by_key(|&child| child != link[1]);
        }
        record
    }
}

/// Whose turn it is does not tell two lines apart.
fn is_played(step: &Step) -> bool {
    !matches!(step, Step::Turn(_))
}
