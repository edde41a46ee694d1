//! One game of a study: its tree, the edits that it takes, and how it is shown.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::ai::closing;
use crate::board::{Player, Point};
use crate::game::{FullMove, Game, Move, Step};
use crate::record::{Cursor, Format, Loaded, NodeId, Note, Record};
use crate::refusal::Refusal;
use crate::render::ResultState;
use crate::serve::limits::{STUDY_NODES, STUDY_NODES_FOR_MANY};
use crate::serve::translations::{self, Translations};
use crate::serve::wire::Word;

/// A change to a chapter, at one of its nodes.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case")]
pub enum Edit {
    /// Follows these moves from the node, and adds those that the tree lacks.
    Play {
        line: Vec<(Word<Player>, Word<FullMove>)>,
    },
    Promote,
    Delete,
    Comment {
        text: String,
    },
}

#[derive(Clone)]
pub struct Chapter {
    cursor: Cursor,
    notes: Vec<Note>,
    /// As the `review` module made it.
    pub review: Option<Value>,
}

/// A line of the list of games.
#[derive(Serialize)]
pub struct Heading {
    names: Vec<String>,
    date: Option<String>,
    moves: usize,
    result: Option<ResultState>,
    /// The node of the position to solve.
    problem: Option<usize>,
}

#[derive(Serialize)]
pub struct Tree<'a> {
    nodes: Vec<TreeNode<'a>>,
    notes: Vec<Translations>,
    review: &'a Option<Value>,
}

#[derive(Serialize)]
struct TreeNode<'a> {
    id: usize,
    children: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<(Word<Player>, Word<Move>)>,
    #[serde(skip_serializing_if = "str::is_empty")]
    comment: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<&'static str>,
}

impl Chapter {
    pub fn new(Loaded { record, notes }: Loaded) -> Result<Self, Refusal> {
        let chapter = Self { cursor: Cursor::new(record), notes, review: None };
        chapter.check_size().map(|()| chapter)
    }

    /// A game of the same players, on the same field and under the same rules, from `dots`.
    pub fn set_up(&self, dots: Vec<(Player, Point)>, mover: Player) -> Result<Self, Refusal> {
        let like = self.cursor.game();
        let mut game = Game::new(like.size(), *like.rules())?;
        if !dots.is_empty() {
            game.apply(Step::unordered(dots, like.rules().has_optional_capture()))?;
        }
        let mut record = Record::from_game(&game);
        record.set_first_mover(mover)?;
        for player in like.rules().seats() {
            record.set_name(player, self.record().name(player).unwrap_or_default());
        }
        Self::new(Loaded { record, notes: Vec::new() })
    }

    pub fn record(&self) -> &Record {
        self.cursor.record()
    }

    pub fn format(&self) -> Format {
        Format::for_game(self.cursor.game())
    }

    pub fn node(&self, index: usize) -> Result<NodeId, Refusal> {
        self.record().node_at(index).ok_or(Refusal::NoSuchNode)
    }

    pub fn check_size(&self) -> Result<(), Refusal> {
        let most = if self.format() == Format::Sgf { STUDY_NODES } else { STUDY_NODES_FOR_MANY };
        if self.record().node_ids().nth(most).is_some() { Err(Refusal::LargeTree { most }) } else { Ok(()) }
    }

    /// The game at a node, with the turn at `mover`, or else at whoever moves next in the record.
    pub fn game_at(&self, node: NodeId, mover: Option<Player>) -> Game {
        let (record, mut game) = (self.record(), self.record().game_at(node));
        let next = record[node].children().first().and_then(|&child| record[child].turn());
        let next = next.filter(|turn| turn.1 != Move::Resign).map(|turn| turn.0);
        let is_new = |&player: &Player| player != game.to_move() && game.check_can_move(player).is_ok();
        if let Some(player) = mover.or(next).filter(is_new) {
            game.apply(Step::Turn(player)).expect("the player is in the game");
        }
        game
    }

    /// Gives each bare dot the rings that the engine would close, since a later engine may differ.
    pub fn complete(&self, node: usize, edit: &mut Edit) -> Result<(), Refusal> {
        let Edit::Play { line } = edit else { return Ok(()) };
        let mut game = self.record().game_at(self.node(node)?);
        for (Word(player), Word(full)) in line {
            *full = closing::completed(&game, *player, full.clone());
            game.play_in_full(*player, full)?;
        }
        Ok(())
    }

    /// Returns the node at which the edit leaves off. After an error the chapter may be half changed.
    pub fn apply(&mut self, node: usize, edit: &Edit) -> Result<NodeId, Refusal> {
        self.cursor.go_to_node(self.node(node)?);
        match edit {
            Edit::Play { line } => {
                for (player, full) in line {
                    self.cursor.play_in_full(player.0, &full.0)?;
                }
            }
            Edit::Promote => self.cursor.promote(),
            Edit::Delete => self.cursor.delete(),
            Edit::Comment { text } => self.cursor.set_comment(text),
        }
        Ok(self.cursor.node())
    }

    pub fn heading(&self) -> Heading {
        let (record, game) = (self.record(), self.record().game());
        let name = |player| crate::serve::setup::tidy_name(record.name(player).unwrap_or_default());
        Heading {
            names: game.rules().seats().map(name).collect(),
            date: record.property("DT").map(crate::text::excerpt),
            moves: game.moves().len(),
            result: ResultState::of(record.stated_result().unwrap_or(game.outcome())),
            problem: self.problem().map(NodeId::index),
        }
    }

    /// A problem's main line has `TE` on its first move, or on the first that has a rival with `BM`.
    fn problem(&self) -> Option<NodeId> {
        let (record, moves) = (self.record(), self.record().move_nodes());
        let has_bad_rival = |&id: &NodeId| {
            let rivals = record[id].parent().map_or(&[][..], |parent| record[parent].children());
            rivals.iter().any(|&rival| record[rival].has_property("BM"))
        };
        let keys = [moves.first().copied(), moves.iter().copied().find(has_bad_rival)];
        record[keys.into_iter().flatten().find(|&id| record[id].has_property("TE"))?].parent()
    }

    pub fn tree(&self) -> Tree<'_> {
        let node = |id: NodeId| {
            let node = &self.record()[id];
            let mark = [("TE", "good"), ("BM", "bad")].into_iter().find(|mark| node.has_property(mark.0));
            TreeNode {
                id: id.index(),
                children: node.children().iter().map(|child| child.index()).collect(),
                turn: node.turn().map(|(player, action)| (Word(player), Word(action))),
                comment: &node.comment,
                mark: mark.map(|mark| mark.1),
            }
        };
        let notes = self.notes.iter().map(|note| translations::of_error(note)).collect();
        Tree { nodes: self.record().node_ids().map(node).collect(), notes, review: &self.review }
    }

    /// A text history holds one line, so in that format each variation becomes a game of its own.
    pub fn write(&self, format: Format) -> Result<String, Refusal> {
        let record = self.record();
        let mut text = record.write(format)?;
        let main_end = record.line(Record::ROOT).last();
        let is_other_end = |&id: &NodeId| record[id].children().is_empty() && Some(id) != main_end;
        for end in record.node_ids().filter(is_other_end).filter(|_| format == Format::History) {
            let mut variation = record.clone();
            variation.promote(end);
            text.extend(["\n", &variation.write(format)?]);
        }
        Ok(text)
    }
}
