//! A place in a record, and the game as it stands there.

use super::tree::{Node, NodeId, Record};
use crate::board::{IllegalMove, Player, Point, Rules};
use crate::game::{Closing, Ending, FullMove, Game, Move, Step};

/// A move that the line does not reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no move {wanted}: the game has {length}")]
#[non_exhaustive]
pub struct SeekError {
    /// The number of moves asked for.
    pub wanted: usize,
    /// The number of moves in the line.
    pub length: usize,
}

crate::error::error_codes!(SeekError { Self { wanted, length } => "no-such-move" [wanted, length], });

/// Walks and edits a [`Record`].
///
/// Its *current line* runs from the root to its node, and on by each node's first child.
///
/// ```
/// use tochki::{Cursor, Format, Player, Record};
///
/// let mut cursor = Cursor::new("(;GM[40]SZ[5];B[aa];W[bb])".parse::<Record>()?);
/// cursor.go_to(1)?;
/// cursor.play(Player::P2, "3-3".parse()?)?;
/// cursor.set_comment("The centre");
/// cursor.promote();
/// assert!(cursor.record().write(Format::Sgf)?.contains("B[aa](;W[cc]C[The centre])(;W[bb])"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cursor {
    record: Record,
    /// From the root to the cursor's node, each with the number of steps that the game had before it.
    path: Vec<(NodeId, usize)>,
    game: Game,
    /// The nodes from this one on were played since the cursor last jumped or edited. Undoing removes them.
    first_tentative: NodeId,
}

impl Cursor {
    /// Stands at the end of the main line.
    pub fn new(record: Record) -> Self {
        let end = record.end_of(Record::ROOT);
        let mut cursor =
            Self { game: record.empty_game(), path: Vec::new(), first_tentative: record.next_id(), record };
        cursor.go_to_node(end);
        cursor
    }

    /// The whole tree.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Gives up the tree.
    pub fn into_record(self) -> Record {
        self.record
    }

    /// The game at the cursor.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The node at the cursor.
    pub fn node(&self) -> NodeId {
        self.path.last().map_or(Record::ROOT, |last| last.0)
    }

    /// The current line, from the root to its end.
    pub fn line(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.path.iter().map(|entry| entry.0).chain(self.record.line(self.node()).skip(1))
    }

    /// The number of moves in the current line, those ahead included.
    pub fn length(&self) -> usize {
        self.line().filter_map(|id| self.record[id].turn()).count()
    }

    /// Goes to the position after so many moves of the current line, with the turn at whoever moved next.
    /// On an error it stays where it was.
    pub fn go_to(&mut self, moves: usize) -> Result<(), SeekError> {
        if moves > self.length() {
            return Err(SeekError { wanted: moves, length: self.length() });
        }
        let next = self.line().filter_map(|id| Some((id, self.record[id].turn()?))).nth(moves);
        let Some((id, (player, action))) = next else {
            self.go_to_node(self.record.end_of(self.node()));
            return Ok(());
        };
        self.go_to_node(self.record[id].parent().unwrap_or(Record::ROOT));
        if player != self.game.to_move() && action != Move::Resign {
            self.game.apply(Step::Turn(player)).expect("the next mover is in the game");
        }
        Ok(())
    }

    /// Goes to any node.
    ///
    /// # Panics
    ///
    /// Unless the record [contains](Record::contains) it.
    pub fn go_to_node(&mut self, node: NodeId) {
        let target = self.record.path_to(node);
        // A turn that `go_to` implied is in no node, and must not outlive the jump.
        let mut steps = 0;
        let is_shared = |&(&(id, before), &wanted): &(&(NodeId, usize), &NodeId)| {
            let is_exact = before == steps;
            steps += self.record[id].steps.len();
            id == wanted && is_exact
        };
        let shared = self.path.iter().zip(&target).take_while(is_shared).count();
        self.path.truncate(shared);
        self.game.rewind(self.path.last().map_or(0, |&(id, before)| before + self.record[id].steps.len()));
        target[shared..].iter().for_each(|&id| self.enter(id));
        self.first_tentative = self.record.next_id();
    }

    /// Makes a move. If the record has it here the cursor follows it; otherwise it is added, as the line's
    /// continuation or as its last variation. On an error nothing changes.
    ///
    /// Where capture is optional, a dot closes all rings of `player`; [`Cursor::play_closing`] gives the choice.
    pub fn play(&mut self, player: Player, action: Move) -> Result<NodeId, IllegalMove> {
        self.play_in_full(player, &FullMove { action, closing: Closing::Smallest })
    }

    /// Makes a move as [`Game::play_closing`] does, and enters it as [`Cursor::play`] does.
    pub fn play_closing(
        &mut self,
        player: Player,
        point: Point,
        chains: &[Vec<Point>],
    ) -> Result<NodeId, IllegalMove> {
        self.play_in_full(
            player,
            &FullMove { action: Move::Dot(point), closing: Closing::Chains(chains.to_vec()) },
        )
    }

    pub(crate) fn play_in_full(&mut self, player: Player, full: &FullMove) -> Result<NodeId, IllegalMove> {
        let step = self.game.step_for(player, full)?;
        self.apply(step)
    }

    /// Takes any step as [`Cursor::play`] does a move.
    pub(crate) fn apply(&mut self, step: Step) -> Result<NodeId, IllegalMove> {
        self.game.apply(step.clone())?;
        self.game.retract();
        let (depth, way) = self.way_to(&step).unwrap_or_else(|| (self.path.len(), self.branch(step)));
        self.leave(depth);
        way.into_iter().for_each(|id| self.enter(id));
        Ok(self.node())
    }

    /// Goes back before the last move and returns it. A move that was only just played leaves no variation.
    pub fn undo(&mut self) -> Option<(Player, Move)> {
        let depth = self.path.iter().rposition(|&(id, _)| self.record[id].turn().is_some())?;
        let turn = self.record[self.path[depth].0].turn();
        self.leave(depth);
        turn
    }

    /// Goes back and plays on until it stands where `game` does, which must have the record's start.
    pub(crate) fn follow(&mut self, game: &Game) {
        let shared = self.game.steps().iter().zip(game.steps()).take_while(|(own, new)| own == new).count();
        let is_left = |&(id, before): &(NodeId, usize)| before >= shared && !self.record[id].is_remark();
        self.leave(self.path.iter().position(is_left).unwrap_or(self.path.len()).max(1));
        for step in &game.steps()[shared..] {
            self.apply(step.clone()).expect("the game took this step");
        }
    }

    /// Makes the current line the main line.
    pub fn promote(&mut self) {
        self.promote_node(self.node());
    }

    /// Makes the line through `node` the main line.
    pub(crate) fn promote_node(&mut self, node: NodeId) {
        self.record.promote(node);
        self.first_tentative = self.record.next_id();
    }

    /// Removes the cursor's node and all after it, and stands before it. The root only loses its children.
    pub fn delete(&mut self) {
        let node = self.node();
        self.edit(|record| record.remove(node));
    }

    /// Replaces the comment of the cursor's node.
    pub fn set_comment(&mut self, text: &str) {
        let node = self.node();
        self.record[node].comment = text.into();
        self.first_tentative = self.record.next_id();
    }

    /// Changes the record in any way. If that removes the cursor's node, it stands at the last one before it.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        let result = change(&mut self.record);
        let left = self.path.drain(..).map(|entry| entry.0).rfind(|&id| self.record.contains(id));
        self.game = self.record.empty_game();
        self.go_to_node(left.unwrap_or(Record::ROOT));
        result
    }

    /// Notes that the resignation just made was imposed, for this cause.
    pub(crate) fn note_forfeit(&mut self, cause: Ending) {
        let node = self.node();
        self.record[node].forfeit = Some(cause);
    }

    /// Notes what the clock of `player` showed after their last move.
    pub(crate) fn note_time_left(&mut self, player: Player, time: std::time::Duration) {
        let is_own = |&id: &NodeId| self.record[id].turn().is_some_and(|turn| turn.0 == player);
        if let Some(id) = self.path.iter().map(|entry| entry.0).rfind(is_own) {
            self.record[id].time_left = Some(time);
        }
    }

    /// Plays the game so far again under `rules`, which must have passed their check, or changes nothing.
    /// Unless only the komi is new, the record keeps just the moves up to the cursor and what it says of them.
    pub(crate) fn set_rules(&mut self, rules: Rules) -> Result<(), IllegalMove> {
        let game = self.game.replayed_under(rules)?;
        if rules == (Rules { komi: rules.komi, ..*self.game.rules() }) {
            self.record.set_komi(rules.komi);
            self.game = game;
        } else {
            let is_all_tentative = self.first_tentative == NodeId(1);
            self.promote();
            *self = Self::new(self.record.remarks_on(&game));
            if is_all_tentative {
                self.first_tentative = NodeId(1);
            }
        }
        Ok(())
    }

    /// Goes on to a child of the cursor's node.
    fn enter(&mut self, id: NodeId) {
        self.path.push((id, self.game.steps().len()));
        for step in &self.record[id].steps {
            self.game.apply(step.clone()).expect("a record is legal");
        }
    }

    /// Goes back until the path has `depth` nodes.
    fn leave(&mut self, depth: usize) {
        for (id, before) in self.path.drain(depth..).rev() {
            self.game.rewind(before);
            if id >= self.first_tentative {
                self.record.remove_newest();
            }
        }
    }

    /// The node that takes `step` from this position: how much of the path leads to it, and the rest of the
    /// way. Nodes that change nothing may lie on either side of the cursor.
    fn way_to(&self, step: &Step) -> Option<(usize, Vec<NodeId>)> {
        let position = self.path.iter().rposition(|&(id, _)| !self.record[id].is_remark()).unwrap_or(0);
        (position..self.path.len()).rev().find_map(|depth| {
            let children = |id: NodeId, length: usize| {
                self.record[id].children.iter().rev().map(move |&child| (child, length))
            };
            let searched = self.path.get(depth + 1).map(|entry| entry.0);
            let mut pending: Vec<_> =
                children(self.path[depth].0, 0).filter(|child| Some(child.0) != searched).collect();
            let mut way = Vec::new();
            while let Some((id, length)) = pending.pop() {
                way.truncate(length);
                way.push(id);
                if self.record[id].steps.first() == Some(step) {
                    return Some((depth + 1, way));
                } else if self.record[id].is_remark() {
                    pending.extend(children(id, length + 1));
                }
            }
            None
        })
    }

    /// Adds `step` after the cursor's node and any remarks on it, and returns the way there.
    fn branch(&mut self, step: Step) -> Vec<NodeId> {
        let remarks = self.record.line(self.node()).skip(1).take_while(|&id| self.record[id].is_remark());
        let mut way: Vec<_> = remarks.collect();
        let parent = way.last().copied().unwrap_or(self.node());
        way.push(self.record.change_lines(|record| record.add(parent, Node::of(step))));
        way
    }
}

impl From<&Game> for Cursor {
    /// Stands at the end of a record of `game`.
    fn from(game: &Game) -> Self {
        Self::new(Record::from_game(game))
    }
}

impl Record {
    /// The game after so many moves of the main line, with the turn at whoever moved next.
    pub fn game_after(&self, moves: usize) -> Result<Game, SeekError> {
        // The main line alone, since the variations can be any number.
        let mut cursor = Cursor::from(&self.game());
        cursor.go_to(moves)?;
        Ok(cursor.game)
    }
}
