//! Carrying what a walk has found back up the tree.

use super::bias::Evidence;
use super::node::Node;
use super::{NodeId, ROOT, Tree};
use crate::ai::Verdict;
use crate::board::Player;
use crate::game::Move;

/// How fast a move's say in its parent's verdict falls with its utility.
const CHOOSINESS: f32 = 3.0;

impl Tree {
    /// Ends a walk whose last position has a verdict.
    pub(super) fn back_up(&mut self, path: &[(Move, NodeId)]) {
        let mut may_prove = false;
        for id in path.iter().rev().map(|step| step.1).chain([ROOT]) {
            self.nodes[id as usize].visits += 1;
            self.reconsider(id);
            if let Some(proof) = may_prove.then(|| self.proof(id)).flatten() {
                self.nodes[id as usize].prove(proof);
            }
            may_prove = self.node(id).is_proven;
        }
        self.retreat(path);
    }

    /// Blends a position's own verdict with those of its moves. A move counts by its visits, and for less if it
    /// has turned out worse than the others, since the mover would not choose it.
    pub(super) fn reconsider(&mut self, id: NodeId) {
        let mut node = *self.node(id);
        if node.is_proven {
            return;
        }
        let children = || self.edges(id).iter().filter_map(|edge| self.after(edge));
        let visits = children().map(|child| child.visits).sum::<u32>() as f32;
        let usual =
            children().map(|child| child.visits as f32 * self.utility(child, node.player)).sum::<f32>()
                / visits;
        let (mut sum, mut square, mut mass) = (Verdict::EVEN, 0.0, 0.0);
        for child in children() {
            let visits = child.visits as f32;
            let merit = CHOOSINESS * (self.utility(child, node.player) - usual) * visits.sqrt().sqrt();
            let weight = visits / (1.0 + (-merit.max(-20.0)).exp());
            (sum, square, mass) =
                (sum.plus(weight, child.mean), square + weight * child.win_square, mass + weight);
        }
        let (found, square) = (Verdict::EVEN.plus(1.0 / mass.max(1e-9), sum), square / mass.max(1e-9));
        if visits > 0.0 {
            let evidence = Evidence::new(node.own, found, visits);
            self.biases.revise(
                node.identity.setting,
                std::mem::replace(&mut node.evidence, evidence),
                evidence,
            );
        }
        let own = self.biases.corrected(node.identity.setting, node.own);
        let share = (visits / node.visits as f32).min(1.0);
        let mean = own.towards(share, found);
        let variance = (1.0 - share) * own.win.powi(2) + share * square - mean.win.powi(2);
        node.mean = node.raised(mean);
        node.win_square = variance + node.mean.win.powi(2);
        self.nodes[id as usize] = node;
    }

    /// A node is proven by one move that wins, or by knowing the end of every move.
    pub(super) fn proof(&self, id: NodeId) -> Option<Verdict> {
        let (node, edges) = (self.node(id), self.edges(id));
        let proven = edges.iter().filter_map(|edge| self.after(edge)).filter(|child| child.is_proven);
        let order = |child: &Node| (child.verdict(node.player).win, child.verdict(node.player).lead);
        let best =
            proven.clone().reduce(|best, child| if order(child) > order(best) { child } else { best })?;
        let is_exhausted = node.is_complete && proven.count() == edges.len();
        (best.is_won_by(node.player) || is_exhausted).then(|| best.verdict(Player::P1))
    }
}
