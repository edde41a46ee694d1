//! A game with its variations, comments and whatever else its file said.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use super::result;
use crate::board::{Player, Rules, Size};
use crate::game::{Clock, Ending, Game, Move, Outcome, Overtime, Step};

/// Names a node of one [`Record`], whatever is done to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) usize);

#[cfg(feature = "serve")]
impl NodeId {
    /// Nodes count from 0, in the order of their making.
    pub(crate) fn index(self) -> usize {
        self.0
    }
}

/// An SGF property that has no bearing on the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Property {
    pub name: String,
    pub values: Vec<String>,
}

/// One move, or something said between moves.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// What the record says here.
    pub comment: String,
    /// What the mover's clock showed after the move.
    pub time_left: Option<Duration>,
    /// If the move is a resignation that a referee imposed: [`Ending::Time`] or [`Ending::Forfeit`].
    pub forfeit: Option<Ending>,
    /// At most one, besides a [`Step::Turn`] at the end.
    pub(super) steps: Vec<Step>,
    pub(super) properties: Vec<Property>,
    /// `None` at the root, and in a node that has been removed.
    pub(super) parent: Option<NodeId>,
    pub(super) children: Vec<NodeId>,
}

impl Node {
    pub(super) fn of(step: Step) -> Self {
        Self { steps: vec![step], ..Self::default() }
    }

    /// The move, if the node holds one.
    pub fn turn(&self) -> Option<(Player, Move)> {
        self.steps.iter().find_map(Step::turn)
    }

    /// The node before this one; `None` at the root.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The nodes after this one: first the line's continuation, then its variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// Whether it has an SGF property that has no bearing on the position, such as `TE` or `BM`.
    pub fn has_property(&self, name: &str) -> bool {
        self.properties.iter().any(|property| property.name == name)
    }

    /// Whether it leaves the position alone. Whose turn it is does not tell two lines apart.
    pub(super) fn is_remark(&self) -> bool {
        self.steps.iter().all(|step| matches!(step, Step::Turn(_)))
    }

    /// Adds to the values of a property.
    pub(super) fn add_values(&mut self, name: &str, values: impl IntoIterator<Item = String>) {
        // Looking back only so far keeps a node with very many names quick to read.
        match self.properties.iter_mut().rev().take(64).find(|property| property.name == name) {
            Some(property) => property.values.extend(values),
            None => {
                self.properties.push(Property { name: name.into(), values: values.into_iter().collect() })
            }
        }
    }
}

/// A game as a tree of moves, with its players' names and comments. Every line of it is legal.
///
/// Index it with a [`NodeId`] to see a [`Node`]. A [`Cursor`](crate::Cursor) walks it and adds moves.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) size: Size,
    pub(super) rules: Rules,
    pub(super) names: [String; 4],
    /// A flat list, so that no depth of variations can overflow the stack.
    nodes: Vec<Node>,
    /// The file's `RE`, and the end of the line that it speaks of.
    stated_result: Option<(NodeId, String)>,
}

impl Record {
    /// The node before the first move. It holds the comment on the whole game.
    pub const ROOT: NodeId = NodeId(0);

    /// A record with no moves. The rules must have passed their check.
    pub(super) fn new(size: Size, rules: Rules) -> Self {
        Self { size, rules, names: Default::default(), nodes: vec![Node::default()], stated_result: None }
    }

    /// A record of all that has happened in `game`.
    pub fn from_game(game: &Game) -> Self {
        let mut record = Self::new(game.size(), *game.rules());
        let has_setup = game.steps().first().is_some_and(|step| !step.setup().is_empty());
        let (setup, rest) = game.steps().split_at(has_setup.into());
        record[Self::ROOT].steps = setup.to_vec();
        record.add_line(Self::ROOT, rest);
        record
    }

    /// A record of `game` with all that this one says up to the point where its main line leaves that game.
    pub(super) fn remarks_on(&self, game: &Game) -> Self {
        let mut record = Self { names: self.names.clone(), ..Self::from_game(game) };
        let (mut moves, mut target) = (record.move_nodes().into_iter(), Self::ROOT);
        for node in self.line(Self::ROOT).map(|id| &self[id]) {
            if node.turn().is_some() {
                let Some(next) = moves.next().filter(|&next| record[next].turn() == node.turn()) else {
                    break;
                };
                (target, record[next].time_left) = (next, node.time_left);
            }
            let kept = &mut record[target];
            kept.comment.extend((!kept.comment.is_empty() && !node.comment.is_empty()).then_some('\n'));
            kept.comment.push_str(&node.comment);
            node.properties
                .iter()
                .for_each(|property| kept.add_values(&property.name, property.values.clone()));
        }
        record.remove_property("RE");
        record
    }

    /// The game at the end of the main line.
    pub fn game(&self) -> Game {
        self.game_at(self.end_of(Self::ROOT))
    }

    /// The game at a node that the record [contains](Record::contains).
    pub fn game_at(&self, node: NodeId) -> Game {
        let mut game = self.empty_game();
        for step in self.path_to(node).into_iter().flat_map(|id| &self[id].steps) {
            game.apply(step.clone()).expect("a record is legal");
        }
        game
    }

    /// A player's name.
    pub fn name(&self, player: Player) -> Option<&str> {
        Some(self.names[player.index()].as_str()).filter(|name| !name.is_empty())
    }

    /// Names a player. Runs of white space become one space.
    pub fn set_name(&mut self, player: Player, name: &str) {
        self.names[player.index()] = name.split_whitespace().collect::<Vec<_>>().join(" ");
    }

    /// The first value of a root property, such as `DT`.
    pub fn property(&self, name: &str) -> Option<&str> {
        let property = self[Self::ROOT].properties.iter().find(|property| property.name == name)?;
        property.values.first().map(String::as_str)
    }

    /// Sets a root property that has no bearing on the position, such as `DT`, `EV` or `GN`.
    pub(crate) fn set_property(&mut self, name: &str, value: &str) {
        self.remove_property(name);
        self[Self::ROOT].add_values(name, [value.into()]);
    }

    /// Gives a move one of SGF's annotations, such as `TE` for a good one.
    pub(crate) fn annotate_move(&mut self, node: NodeId, name: &str) {
        self[node].add_values(name, ["1".into()]);
    }

    pub(super) fn remove_property(&mut self, name: &str) {
        self[Self::ROOT].properties.retain(|property| property.name != name);
    }

    /// A result that the file stated goes with the komi that it was counted with.
    pub(super) fn set_komi(&mut self, komi: f32) {
        if komi != self.rules.komi {
            (self.rules.komi, self.stated_result) = (komi, None);
            self.remove_property("RE");
        }
    }

    /// Records how many of the first player's setup dots are a handicap. With 0 it records none.
    pub fn set_handicap(&mut self, count: usize) {
        if count == 0 { self.remove_property("HA") } else { self.set_property("HA", &count.to_string()) }
    }

    /// Records the clock that each player started with.
    pub fn set_clock(&mut self, clock: &Clock) {
        self.set_property("TM", &seconds(clock.main));
        let overtime = match clock.overtime {
            Overtime::None => return self.remove_property("OT"),
            Overtime::Increment(increment) => format!("0+{}", seconds(increment)),
            Overtime::Delay(delay) => format!("{} sec / move", seconds(delay)),
            Overtime::Periods { period, count } => format!("{count}x{} byo-yomi", seconds(period)),
            Overtime::Canadian { period, moves, .. } => format!("{moves}/{} Canadian", seconds(period)),
        };
        self.set_property("OT", &overtime);
    }

    /// Ends the main line with `outcome`, unless its moves already give that.
    /// An outcome with no ending, or won by a player who has left, changes nothing.
    pub fn set_result(&mut self, outcome: Outcome) {
        let mut game = self.game();
        let step = result::step_for(outcome, &game);
        if outcome.ending.is_some() && outcome != game.outcome() && game.apply(step.clone()).is_ok() {
            self.add(self.end_of(Self::ROOT), Node::of(step));
        }
    }

    /// Says that the game has no result, in place of the one that ends its main line.
    #[cfg(feature = "serve")]
    pub(crate) fn set_void(&mut self) {
        let end = self.end_of(Self::ROOT);
        if matches!(self[end].steps[..], [Step::Verdict(_)]) {
            self.remove(end);
        }
        self.set_property("RE", "Void");
    }

    /// Gives the first turn to `player`, in a record that has no moves yet.
    #[cfg(feature = "serve")]
    pub(crate) fn set_first_mover(&mut self, player: Player) -> Result<(), crate::board::IllegalMove> {
        self.game().apply(Step::Turn(player))?;
        self[Self::ROOT].steps.push(Step::Turn(player));
        Ok(())
    }

    /// The node of this [index](NodeId::index), unless it has been removed.
    #[cfg(feature = "serve")]
    pub(crate) fn node_at(&self, index: usize) -> Option<NodeId> {
        Some(NodeId(index)).filter(|&node| self.contains(node))
    }

    /// The node of each move of the main line.
    pub fn move_nodes(&self) -> Vec<NodeId> {
        self.line(Self::ROOT).filter(|&id| self[id].turn().is_some()).collect()
    }

    /// Adds a variation after `parent`, or its continuation if it has none, and returns the new nodes.
    /// The steps must be legal there.
    pub(crate) fn add_line(&mut self, mut parent: NodeId, steps: &[Step]) -> Vec<NodeId> {
        let add = |step: &Step| {
            parent = self.add(parent, Node::of(step.clone()));
            parent
        };
        steps.iter().map(add).collect()
    }

    pub(super) fn add(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = self.next_id();
        self.nodes.push(Node { parent: Some(parent), ..node });
        self[parent].children.push(id);
        id
    }

    pub(super) fn next_id(&self) -> NodeId {
        NodeId(self.nodes.len())
    }

    /// Whether `node` is in the tree, and has not been removed.
    pub fn contains(&self, node: NodeId) -> bool {
        node == Self::ROOT || self.nodes.get(node.0).is_some_and(|node| node.parent.is_some())
    }

    /// Every node, each after its parent.
    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + '_ {
        (0..self.nodes.len()).map(NodeId).filter(|&id| self.contains(id))
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        self.change_lines(|record| {
            for link in record.path_to(node).windows(2) {
                record[link[0]].children.sort_by_key(|&child| child != link[1]);
            }
        });
    }

    /// Removes `node` and all after it. The root only loses its children.
    pub fn remove(&mut self, node: NodeId) {
        self.change_lines(|record| {
            let mut pending = std::mem::take(&mut record[node].children);
            if let Some(parent) = record[node].parent {
                record[parent].children.retain(|&child| child != node);
                pending.push(node);
            }
            while let Some(id) = pending.pop() {
                pending.extend(std::mem::take(&mut record[id]).children);
            }
        });
    }

    /// Takes back the last [`Record::add`], and frees its id.
    pub(super) fn remove_newest(&mut self) {
        self.remove(NodeId(self.nodes.len() - 1));
        self.nodes.pop();
    }

    /// Runs `change`, and keeps the file's `RE` just as long as the main line is the one that it speaks of.
    pub(super) fn change_lines<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        if let Some(text) = self.property("RE") {
            self.stated_result = Some((self.end_of(Self::ROOT), text.into()));
        }
        let result = change(self);
        match self.stated_result.clone() {
            Some((end, _)) if end != self.end_of(Self::ROOT) => self.remove_property("RE"),
            Some((_, text)) if self.property("RE").is_none() => self.set_property("RE", &text),
            _ => {}
        }
        result
    }

    /// The nodes from the root to `node`.
    pub(super) fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        assert!(self.contains(node), "the record has no node {}", node.0);
        let mut path: Vec<_> = std::iter::successors(Some(node), |&id| self[id].parent).collect();
        path.reverse();
        path
    }

    /// `first`, and after it each node's first child. From the root, that is the main line.
    pub fn line(&self, first: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(first), |&id| self[id].children.first().copied())
    }

    pub(super) fn end_of(&self, first: NodeId) -> NodeId {
        self.line(first).last().unwrap_or(first)
    }

    pub(super) fn empty_game(&self) -> Game {
        Game::new(self.size, self.rules).expect("the rules were checked")
    }

    /// Whether a text history would leave nothing out.
    pub(crate) fn fits_history(&self) -> bool {
        self.nodes.iter().all(|node| node.children.len() < 2)
            && self.nodes[1..].iter().all(|node| node.properties.is_empty())
    }
}

impl Index<NodeId> for Record {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Record {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}

/// A time in seconds, to the millisecond.
pub(super) fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64()).trim_end_matches('0').trim_end_matches('.').into()
}

pub(super) fn parse_seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()
}

pub(super) fn parse_komi(text: &str) -> Option<f32> {
    // Adding zero makes a plain 0 of the -0 that KataGoDots writes.
    text.replace(',', ".").parse().ok().map(|komi: f32| komi + 0.0)
}
