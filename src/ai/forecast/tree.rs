//! The tree of foreseen positions, and the choice of the next one to look at (PUCT).

use std::collections::BinaryHeap;

use crate::ai::Verdict;
use crate::board::Player;
use crate::game::Move;

pub(crate) type NodeId = u32;
pub(crate) const ROOT: NodeId = 0;

/// How strongly a prior draws visits.
const EXPLORATION: f32 = 1.1;
/// How much worse than its parent a move that has not been tried is taken to be.
const UNTRIED_PENALTY: f32 = 0.25;
/// What the margin is worth beside the win, which runs from -1 to 1, and the margin that earns half of that.
const MARGIN_WORTH: f32 = 0.35;
const MARGIN_SCALE: f32 = 6.0;

/// A position is first read for combinations at this many visits, and again whenever they have grown so many times.
const FIRST_READING: u32 = 6;
const READING_GROWTH: u32 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub action: Move,
    pub prior: f32,
    /// [`ROOT`] until the move has been tried.
    child: NodeId,
}

impl Edge {
    pub fn new(action: Move, prior: f32) -> Self {
        Self { action, prior, child: ROOT }
    }

    pub fn child(&self) -> Option<NodeId> {
        (self.child != ROOT).then_some(self.child)
    }
}

/// What the move to a node secures by a combination.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Secured {
    /// For the player who made the move.
    pub verdict: Verdict,
    pub is_trap: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub player: Player,
    pub visits: u32,
    /// The threads that are below this node now.
    walkers: u16,
    /// The verdict is exact.
    pub is_proven: bool,
    /// Its edges are all the moves worth a look, and not just the best of them.
    is_complete: bool,
    first_edge: u32,
    edge_count: u16,
    /// The visits at which to look for a combination next, with a budget to match.
    next_reading: u32,
    pub secured: Option<Secured>,
    /// Means over all visits, for the first player.
    win: f64,
    lead: f64,
    win_square: f32,
}

impl Node {
    const FRESH: Self = Self {
        player: Player::P1,
        visits: 0,
        walkers: 0,
        is_proven: false,
        is_complete: false,
        first_edge: 0,
        edge_count: 0,
        next_reading: FIRST_READING,
        secured: None,
        win: 0.0,
        lead: 0.0,
        win_square: 0.0,
    };

    pub fn verdict(&self, player: Player) -> Verdict {
        Verdict { win: self.win as f32, lead: self.lead as f32 }.seen_by(player)
    }

    /// The standard error of the mean win, taken to be wide while there are few visits.
    pub fn uncertainty(&self) -> f32 {
        let visits = self.visits.max(1) as f32;
        let variance = (self.win_square - (self.win * self.win) as f32).max(0.0) + 0.25 / visits;
        if self.is_proven { 0.0 } else { (variance / visits).sqrt() }
    }

    pub fn is_won_by(&self, player: Player) -> bool {
        self.is_proven && self.verdict(player).win > 0.0
    }

    /// A combination outranks the estimates below it, which may not have found its line. It does not quite
    /// silence them, since it knows nothing but threats and captures. A trap is no proof, so its say fades
    /// as the look-ahead checks it.
    fn raised(&self, verdict: Verdict) -> Verdict {
        const TRUST: f32 = 0.85;
        const TRAP_HALF_LIFE: f32 = 1000.0;
        let Some(Secured { verdict: secured, is_trap }) = self.secured.filter(|_| !self.is_proven) else {
            return verdict;
        };
        let trust = if is_trap { TRUST / (1.0 + self.visits as f32 / TRAP_HALF_LIFE) } else { TRUST };
        let (mover, raise) =
            (self.player.opponent(), |value: f32, floor: f32| value + trust * (floor - value).max(0.0));
        let Verdict { win, lead } = verdict.seen_by(mover);
        let is_better = secured.win > win - 0.02;
        if is_better {
            Verdict { win: raise(win, secured.win), lead: raise(lead, secured.lead) }.seen_by(mover)
        } else {
            verdict
        }
    }

    fn record(&mut self, verdict: Verdict) {
        self.visits += 1;
        if !self.is_proven {
            let share = 1.0 / f64::from(self.visits);
            self.win += (f64::from(verdict.win) - self.win) * share;
            self.lead += (f64::from(verdict.lead) - self.lead) * share;
            self.win_square += (verdict.win * verdict.win - self.win_square) * share as f32;
        }
    }

    fn prove(&mut self, verdict: Verdict) {
        (self.is_proven, self.win, self.lead) = (true, verdict.win.into(), verdict.lead.into());
    }
}

/// What a walk down the tree came to.
pub(super) enum Leaf {
    /// A position to judge.
    New,
    /// A position that has earned a search for combinations, with this many visits.
    Reading(u32),
    /// A position whose verdict, for the first player, is known.
    Proven(Verdict),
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
}

#[derive(Clone)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Tree {
    pub(super) fn new(root: &Finding) -> Self {
        let mut tree = Self { nodes: vec![Node::FRESH], edges: Vec::new() };
        tree.expand(ROOT, root);
        tree.nodes[0].next_reading = 0;
        tree.nodes[0].record(root.verdict);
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
        size_of_val(self.nodes.as_slice()) + size_of_val(self.edges.as_slice())
    }

    /// What `node` is worth to `player`: the win, and a little for the margin beyond what the root expects.
    pub fn utility(&self, node: &Node, player: Player) -> f32 {
        let verdict = node.verdict(player);
        let gain = verdict.lead - self.node(ROOT).verdict(player).lead;
        verdict.win + MARGIN_WORTH * gain / (gain.abs() + MARGIN_SCALE)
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
                return Leaf::Proven(node.verdict(Player::P1));
            } else if node.edge_count == 0 {
                return if node.walkers == 1 { Leaf::New } else { Leaf::Taken };
            }
        }
    }

    fn most_urgent(&self, id: NodeId) -> usize {
        let (node, edges) = (self.node(id), self.edges(id));
        let visits = node.visits as f32;
        // Where the win is all but decided, moves differ by little, and priors must pull less to match.
        let spread = 1.0 - 0.6 * (node.win * node.win) as f32;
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
        if finding.edges.is_empty() {
            node.prove(finding.verdict);
        }
    }

    /// Ends a walk with a verdict for the first player.
    pub(super) fn back_up(&mut self, path: &[(Move, NodeId)], mut verdict: Verdict) {
        let mut may_prove = false;
        for id in path.iter().rev().map(|step| step.1).chain([ROOT]) {
            verdict = self.node(id).raised(verdict);
            self.nodes[id as usize].record(verdict);
            if let Some(proof) = may_prove.then(|| self.proof(id)).flatten() {
                self.nodes[id as usize].prove(proof);
            }
            may_prove = self.node(id).is_proven;
        }
        self.retreat(path);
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
        let mean = child.raised(child.verdict(Player::P1));
        (child.win, child.lead) = (mean.win.into(), mean.lead.into());
    }

    pub(super) fn retreat(&mut self, path: &[(Move, NodeId)]) {
        path.iter().for_each(|&(_, id)| self.nodes[id as usize].walkers -= 1);
    }

    /// A node is proven by one move that wins, or by knowing the end of every move.
    fn proof(&self, id: NodeId) -> Option<Verdict> {
        let (node, edges) = (self.node(id), self.edges(id));
        let proven = edges.iter().filter_map(|edge| self.after(edge)).filter(|child| child.is_proven);
        let order = |child: &Node| (child.verdict(node.player).win, child.verdict(node.player).lead);
        let best =
            proven.clone().reduce(|best, child| if order(child) > order(best) { child } else { best })?;
        let is_exhausted = node.is_complete && proven.count() == edges.len();
        (best.is_won_by(node.player) || is_exhausted).then(|| best.verdict(Player::P1))
    }

    /// Takes over what `old` knows below its node `from`, which is this tree's root position, most visited
    /// positions first, until this tree has `bytes`. The positions where it stops keep their verdicts.
    pub(super) fn inherit(&mut self, old: &Self, from: NodeId, bytes: usize) {
        let mut queue = BinaryHeap::new();
        for place in 0..self.edges(ROOT).len() {
            let same_move = old.edges(from).iter().find(|edge| edge.action == self.edges[place].action);
            if let Some(child) = same_move.and_then(Edge::child).filter(|&child| old.node(child).visits > 0) {
                queue.push(self.adopt(place, old, child));
                let (root, child) = (&mut self.nodes[0], old.node(child));
                root.visits += child.visits;
                let share = f64::from(child.visits) / f64::from(root.visits);
                root.win += (child.win - root.win) * share;
                root.lead += (child.lead - root.lead) * share;
            }
        }
        if let Some(proof) = self.proof(ROOT) {
            self.nodes[0].prove(proof);
        }
        while let Some((_, id, old_id)) = queue.pop().filter(|_| self.bytes() < bytes) {
            let node = &mut self.nodes[id as usize];
            (node.first_edge, node.edge_count) = (self.edges.len() as u32, old.node(old_id).edge_count);
            for edge in old.edges(old_id) {
                self.edges.push(Edge::new(edge.action, edge.prior));
                queue.extend(edge.child().map(|child| self.adopt(self.edges.len() - 1, old, child)));
            }
        }
    }

    fn adopt(&mut self, place: usize, old: &Self, old_id: NodeId) -> (u32, NodeId, NodeId) {
        self.edges[place].child = self.nodes.len() as NodeId;
        self.nodes.push(Node { first_edge: 0, edge_count: 0, ..*old.node(old_id) });
        (old.node(old_id).visits, self.edges[place].child, old_id)
    }
}
