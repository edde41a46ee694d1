//! A reason as data, how it is checked, and how it is said.

use serde::{Deserialize, Serialize};

use super::groups::Group;
use super::{after, with_rings};
use crate::ai::{Catch, closing, prey_of};
use crate::board::{Board, Player, Point, PointSet};
use crate::catalogue::Message;
use crate::game::{Game, Move};

/// What a move does. The kinds are in the order of their weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ReasonKind {
    /// It grounds, and so ends the game. The dots are those given up.
    Ends,
    /// It captures the dots.
    Captures,
    /// It completes a ring round the dots, and leaves it open.
    Encircles,
    /// The dots fall after every defence that was tried. The line has the toughest.
    Traps,
    /// Some dots fall after every defence, and the line has the fewest.
    Forks,
    /// It begins a line that forces the capture of the dots.
    Takes,
    /// The line would have taken the dots, and after the move no such line is found.
    Saves,
    /// If it is not answered, the line takes the dots.
    Threatens,
    /// The line that the search foresees takes the dots. It is not forced.
    Foresees,
    /// It shortens the way to a grounding that wins. The line is that way, if nobody interferes.
    Prepares,
    /// It joins the dots to the edge.
    Grounds,
    /// It cuts the diagonal link between the two dots.
    Cuts,
    /// It joins the groups of the two dots.
    Joins,
    /// The ring round the dots needs fewer moves: see [`Reason::change`].
    Surrounds,
    /// The ring round the dots needs more moves.
    Frees,
    /// The dots need more moves to reach the edge.
    Blocks,
    /// The dots need fewer moves to reach the edge.
    Nears,
    /// It adds to the empty points that count for the player.
    Encloses,
    /// It changes the chance of the dots to survive, in percent. This alone is an estimate, and has no proof.
    Fate,
}

/// Whose move a reason is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The move that was asked about.
    Move,
    /// What the opponent would play if it were not made.
    Otherwise,
    /// The answer that refutes it.
    Answer,
    /// The better move.
    Better,
    /// The move that was asked about, where it is a mistake in spite of this.
    Despite,
}

/// One consequence of a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// What happens.
    pub kind: ReasonKind,
    /// How `turn` relates to the move that was asked about.
    pub role: Role,
    /// The move that does it.
    pub turn: (Player, Move),
    /// The chains of the rings that it closes, if it is the opponent's and capture is optional.
    #[serde(default)]
    pub chains: Vec<Vec<Point>>,
    /// The dots that it happens to.
    pub dots: Vec<Point>,
    /// For a fate, which may be of either side's dots: whose they are.
    pub owner: Option<Player>,
    /// The line that shows it, from the position that was asked about. Players need not alternate in it.
    /// The move that was asked about closes its own rings, and any other those that the engine would.
    pub line: Vec<(Player, Move)>,
    /// For the kinds that change a count: the count without the move, and with it.
    pub change: Option<(usize, usize)>,
    /// For a grounding, and the way to one: its margin.
    pub margin: Option<f32>,
}

impl ReasonKind {
    /// As JSON has it, such as `traps`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether the line ends with the dots captured, or in a ring that is left open.
    pub fn is_capturing(self) -> bool {
        (Self::Captures..=Self::Foresees).contains(&self)
    }
}

impl Role {
    /// As JSON has it, such as `otherwise`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Reason {
    pub(super) fn new(kind: ReasonKind, turn: (Player, Move), dots: &PointSet) -> Self {
        let (chains, dots) = (Vec::new(), dots.iter().collect());
        Self {
            kind,
            role: Role::Move,
            turn,
            chains,
            dots,
            owner: None,
            line: vec![turn],
            change: None,
            margin: None,
        }
    }

    /// With the catch's line in place of the move.
    pub(super) fn of_catch(kind: ReasonKind, turn: (Player, Move), catch: &Catch) -> Self {
        let line = catch.turns();
        Self { line, ..Self::new(kind, turn, &catch.dots) }
    }

    /// The same, seen from before `turn`.
    pub(super) fn behind(mut self, turn: (Player, Move)) -> Self {
        self.line.insert(0, turn);
        self
    }

    pub(super) fn in_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(crate) fn dot_set(&self) -> PointSet {
        self.dots.iter().copied().collect()
    }

    /// With the rings that the opponent's move closes in `game`, or in `next` if it is the answer.
    pub(super) fn with_chains(self, game: &Game, next: &Game) -> Self {
        let chains = match self.role {
            Role::Otherwise => closing::chains(game.board(), self.turn),
            Role::Answer => closing::chains(next.board(), self.turn),
            _ => Vec::new(),
        };
        Self { chains, ..self }
    }

    /// The reason if it [holds](Self::holds). A capture whose ring stays open is not yet called one.
    pub(super) fn checked(self, game: &Game) -> Option<Self> {
        let is_left_open = |end: Game| !self.dots.iter().any(|&dot| end.board().is_prisoner(dot));
        let is_ring = self.kind == ReasonKind::Captures && after(game, &self.line).is_ok_and(is_left_open);
        let kind = if is_ring { ReasonKind::Encircles } else { self.kind };
        self.holds(game).then_some(Self { kind, ..self })
    }

    /// Plays the line from `game`, and checks the dots and the counts against the field.
    pub(super) fn holds(&self, game: &Game) -> bool {
        let (Ok(end), player) = (after(game, &self.line), self.turn.0) else { return false };
        let mut start = end.clone();
        start.undo();
        let (before, board, dots) = (start.board(), end.board(), self.dot_set());
        let group = |board: &Board| {
            let dot = *self.dots.first()?;
            Group::holding(&Group::all_of(board, board.dot(dot)?), dot).cloned()
        };
        let changes = |count: fn(Group) -> Option<usize>| {
            group(before).and_then(count).zip(group(board).and_then(count)) == self.change
        };
        let is_one_group = |board| group(board).is_some_and(|group| (dots - group.points).is_empty());
        match self.kind {
            ReasonKind::Ends | ReasonKind::Prepares => self.margin == Some(board.grounding_margin(player)),
            ReasonKind::Grounds => {
                self.dots.iter().all(|&dot| board.is_grounded(dot) && !before.is_grounded(dot))
            }
            ReasonKind::Cuts => !is_one_group(board),
            ReasonKind::Joins => is_one_group(board) && !is_one_group(before),
            ReasonKind::Surrounds | ReasonKind::Frees => changes(|group| group.to_close),
            ReasonKind::Blocks | ReasonKind::Nears => changes(|group| group.to_ground),
            ReasonKind::Encloses => self.change == Some((land(before, player), land(board, player))),
            ReasonKind::Fate => true,
            _ => {
                let is_taken = |&dot: &Point| {
                    let was_live =
                        game.board().is_free(dot) || game.board().count().holder(dot) == board.dot(dot);
                    was_live && board.count().holder(dot) != board.dot(dot)
                };
                !self.dots.is_empty() && self.dots.iter().all(is_taken)
            }
        }
    }

    /// The reason as a sentence, without its line.
    pub fn message(&self) -> Message {
        let (from, to) = self.change.unwrap_or_default();
        let mut phrase = Message::new(format!("reason-{}", self.kind.name()))
            .with("n", self.dots.len())
            .with("list", &self.dots[..])
            .with("owner", self.owner.unwrap_or(self.turn.0))
            .with("from", from)
            .with("to", to)
            .with("margin", super::signed(self.margin.unwrap_or(0.0)));
        if let [first, second] = self.dots[..] {
            phrase = phrase.with("first", first).with("second", second);
        }
        let sentence = match (self.role, self.turn.1) {
            (Role::Move | Role::Despite, Move::Ground) => "role-grounding".into(),
            (Role::Answer | Role::Better, Move::Ground) => format!("role-grounding.{}", self.role.name()),
            (role, _) => format!("role-{}", role.name()),
        };
        let action = with_rings(self.turn.1, &self.chains, &[]);
        Message::new(sentence).with("who", self.turn.0).with("move", action).with("does", phrase)
    }

    /// The same, followed by the line unless the sentence says all of it.
    pub fn message_with_line(&self) -> Message {
        if self.line.last() == Some(&self.turn) && self.line.len() <= 2 {
            return self.message();
        }
        let with = |line| Message::new("with-line").with("text", self.message()).with("line", line);
        match self.kind {
            ReasonKind::Saves => {
                with(&self.line[usize::from(self.role == Role::Answer)..]).variant("averted")
            }
            ReasonKind::Threatens => with(&self.line[..]).variant("unanswered"),
            ReasonKind::Prepares => with(&self.line[..]).variant("undisturbed"),
            _ => with(&self.line[..]),
        }
    }
}

/// The empty points that `player` has enclosed.
pub(super) fn land(board: &Board, player: Player) -> usize {
    board.count().land(player).len()
}

/// The live dots of `player`.
pub(crate) fn own_dots(board: &Board, player: Player) -> PointSet {
    let rival = board.rules().seats().find(|&other| other != player).unwrap_or(player);
    prey_of(board, rival) & *board.dots_of(player)
}
