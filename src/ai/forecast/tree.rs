//! The tree of foreseen positions, and the choice of the next one to look at (PUCT).

use std::collections::HashMap;

use super::bias::Biases;
use super::identity::Identity;
use super::node::{Edge, FIRST_READING, Node, NodeId, ROOT, Secured};
use crate::ai::Verdict;
use crate::board::Player;
use crate::game::Move;

/// How strongly a prior draws visits.
const EXPLORATION: f32 = 1.1;
/// How much worse than its parent a move that has not been tried is taken to be.
const UNTRIED_PENALTY: f32 = 0.25;
/// What the margin is worth beside the win, which runs from -1 to 1, and the margin that earns half of that.
const MARGIN_WORTH: f32 = 0.35;
const MARGIN_SCALE: f32 = 6.0;
/// How much less than an even game a draw is worth to the player at the root, who thus keeps a fight alive.
const CONTEMPT: f32 = 0.25;

/// A position is read for combinations again whenever its visits have grown so many times.
const READING_GROWTH: u32 = 6;

/// What a walk down the tree came to.
pub(super) enum Leaf {
    /// A position to judge.
    New,
    /// A position that has earned a search for combinations, with this many visits.
    Reading(u32),
    /// A position whose verdict is known.
    Proven,
    /// Another thread is judging it.
    Taken,
}

/// What was found at a new leaf.
pub(super) struct Finding<'a> {
    pub player: Player,
    /// For the first player.
    pub verdict: Verdict,
    /// None if the verdict is exact.
    pub edges: &'a [Edge],
    pub is_complete: bool,
    pub identity: Identity,
}

#[derive(Clone)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// The node at which each position was first judged.
    pub(super) positions: HashMap<u64, NodeId>,
    pub(super) biases: Biases,
}

impl Tree {
    pub(super) fn new(root: &Finding) -> Self {
        let (edges, positions, biases) = Default::default();
        let mut tree =
            Self { nodes: vec![Node { next_reading: 0, ..Node::FRESH }], edges, positions, biases };
        tree.expand(ROOT, root);
        tree.back_up(&[]);
        tree
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn edges(&self, id: NodeId) -> &[Edge] {
        let node = self.node(id);
        &self.edges[node.first_edge as usize..][..node.edge_count.into()]
    }

    /// The position after `edge`, if it has been judged.
    pub fn after(&self, edge: &Edge) -> Option<&Node> {
        edge.child().map(|child| self.node(child)).filter(|child| child.visits > 0)
    }

    pub fn bytes(&self) -> usize {
        // A hash table may be half empty, and holds its old entries too while it grows.
        let tables = 3 * 16 * (self.positions.len() + self.biases.len());
        size_of_val(self.nodes.as_slice()) + size_of_val(self.edges.as_slice()) + tables
    }

    /// What `node` is worth to `player`: the win, a little for the margin beyond what the root expects, and [`CONTEMPT`].
    pub fn utility(&self, node: &Node, player: Player) -> f32 {
        let verdict = node.verdict(player);
        let gain = verdict.lead - self.node(ROOT).verdict(player).lead;
        let contempt = if player == self.node(ROOT).player { CONTEMPT } else { -CONTEMPT };
        verdict.win + MARGIN_WORTH * gain / (gain.abs() + MARGIN_SCALE) - contempt * verdict.draw
    }

    /// Walks from the root to a leaf, by the root's edge number `first` if given. Fills `path` with the
    /// nodes below the root and the moves to them. The walk must be ended by [`Tree::back_up`] or [`Tree::retreat`].
    pub(super) fn descend(&mut self, mut first: Option<usize>, path: &mut Vec<(Move, NodeId)>) -> Leaf {
        path.clear();
        let mut id = ROOT;
        loop {
            let node = &mut self.nodes[id as usize];
            if node.visits >= node.next_reading {
                node.next_reading = node.visits.max(FIRST_READING).saturating_mul(READING_GROWTH);
                return Leaf::Reading(node.visits.max(FIRST_READING));
            }
            let place =
                self.node(id).first_edge as usize + first.take().unwrap_or_else(|| self.most_urgent(id));
            if self.edges[place].child().is_none() {
                self.edges[place].child = self.nodes.len() as NodeId;
                self.nodes.push(Node::FRESH);
            }
            id = self.edges[place].child;
            path.push((self.edges[place].action, id));
            let node = &mut self.nodes[id as usize];
            node.walkers += 1;
            if node.is_proven {
                return Leaf::Proven;
            } else if node.edge_count == 0 {
                return if node.walkers == 1 { Leaf::New } else { Leaf::Taken };
            }
        }
    }

    fn most_urgent(&self, id: NodeId) -> usize {
        let (node, edges) = (self.node(id), self.edges(id));
        let visits = node.visits as f32;
        // Where the win is all but decided, moves differ by little, and priors must pull less to match.
        let spread = 1.0 - 0.6 * node.mean.win.powi(2);
        let pull = spread * (EXPLORATION + 0.5 * (1.0 + visits / 500.0).ln()) * visits.sqrt();
        let tried: f32 = edges.iter().filter(|edge| edge.child().is_some()).map(|edge| edge.prior).sum();
        // At the root an oversight is final, so there every move gets the benefit of the doubt.
        let penalty = if id == ROOT { 0.0 } else { spread * UNTRIED_PENALTY * tried.sqrt() };
        let untried = self.utility(node, node.player) - penalty;
        let urgency = |edge: &Edge| {
            let Some(child) = edge
                .child()
                .map(|child| self.node(child))
                .filter(|child| child.visits + u32::from(child.walkers) > 0)
            else {
                return untried + pull * edge.prior;
            };
            // Each thread below a move counts as a loss, which sends the next one elsewhere.
            let (visits, walkers) = (child.visits as f32, f32::from(child.walkers));
            let utility =
                (visits * self.utility(child, node.player) - 1.5 * walkers) / (visits + walkers).max(1.0);
            utility + pull * edge.prior / (1.0 + visits + walkers)
        };
        let best = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
        edges.iter().map(urgency).enumerate().fold((0, f32::MIN), best).0
    }

    pub(super) fn expand(&mut self, id: NodeId, finding: &Finding) {
        let node = &mut self.nodes[id as usize];
        (node.player, node.is_complete) = (finding.player, finding.is_complete);
        (node.first_edge, node.edge_count) = (self.edges.len() as u32, finding.edges.len() as u16);
        self.edges.extend(finding.edges);
        node.identity = finding.identity;
        // A node that was pruned knows more than one look can tell.
        node.own = if node.visits == 0 { finding.verdict } else { node.mean };
        if finding.edges.is_empty() {
            node.prove(finding.verdict);
        } else {
            self.positions.entry(finding.identity.position).or_insert(id);
        }
    }

    /// If another order of moves has led to the same position, fills `edges` with its moves, and returns its
    /// verdict for the first player and whether the moves are complete.
    pub(super) fn recall(&self, identity: Identity, edges: &mut Vec<Edge>) -> Option<(Verdict, bool)> {
        let &twin = self.positions.get(&identity.position)?;
        edges.clear();
        edges.extend(self.edges(twin).iter().map(|edge| Edge::new(edge.action, edge.prior)));
        Some((self.node(twin).mean, self.node(twin).is_complete))
    }

    /// Notes that reading `id` again would find nothing new.
    pub(super) fn end_reading(&mut self, id: NodeId) {
        self.nodes[id as usize].next_reading = u32::MAX;
    }

    /// Notes that by `action` the mover at `id` secures something, and draws visits to it if that is a gain.
    pub(super) fn secure(&mut self, id: NodeId, action: Move, secured: Secured) {
        let (node, edges) = (*self.node(id), self.edges(id));
        let spare = || edges.iter().rposition(|edge| edge.child().is_none()).filter(|_| !node.is_complete);
        let Some(place) = edges.iter().position(|edge| edge.action == action).or_else(spare) else { return };
        let edge = &mut self.edges[node.first_edge as usize + place];
        edge.action = action;
        if secured.verdict.win > node.verdict(node.player).win {
            edge.prior = edge.prior.max(0.4);
        }
        if edge.child().is_none() {
            edge.child = self.nodes.len() as NodeId;
            self.nodes.push(Node { player: node.player.opponent(), ..Node::FRESH });
        }
        let child = &mut self.nodes[edge.child as usize];
        (child.player, child.secured) = (node.player.opponent(), Some(secured));
        child.mean = child.raised(child.mean);
    }

    pub(super) fn retreat(&mut self, path: &[(Move, NodeId)]) {
        path.iter().for_each(|&(_, id)| self.nodes[id as usize].walkers -= 1);
    }
}
