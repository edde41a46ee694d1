//! Keeping the best of a tree: for the next move, or when it has outgrown its memory.

use std::collections::BinaryHeap;

use super::bias::Evidence;
use super::node::Node;
use super::{Edge, NodeId, ROOT, Root, Tree};
use crate::board::{Board, Player};
use crate::game::{Game, Move};

/// A finished search, kept so that the next one can start from what it found.
#[derive(Clone)]
pub(crate) struct Memory {
    tree: Tree,
    board: Board,
    moves: Vec<(Player, Move)>,
}

impl Memory {
    pub fn new(tree: Tree, game: &Game) -> Self {
        Self { tree, board: game.board().clone(), moves: game.moves().to_vec() }
    }

    /// Copies up to `bytes` of what is known about the position of `game` into its fresh `tree`.
    pub fn hand_down(mut self, game: &Game, tree: &mut Tree, bytes: usize) {
        if let Some(from) =
            self.follow(game).filter(|&id| self.tree.node(id).player == tree.node(ROOT).player)
        {
            tree.inherit(&self.tree, from, bytes);
        }
    }

    fn follow(&mut self, game: &Game) -> Option<NodeId> {
        let mut id = ROOT;
        for &(player, action) in game.moves().strip_prefix(self.moves.as_slice())? {
            let edge = self.tree.edges(id).iter().find(|edge| edge.action == action);
            id = edge.filter(|_| self.tree.node(id).player == player)?.child()?;
            action.point().map(|point| self.board.place(player, point));
        }
        self.board.is_same_position(game.board()).then_some(id)
    }
}

impl Tree {
    /// Forgets the least visited positions, so that no more than `bytes` are left.
    pub fn prune(&mut self, root: &Root, temperature: f32, bytes: usize) {
        let old = std::mem::replace(self, root.plant(temperature));
        self.inherit(&old, ROOT, bytes);
    }

    /// Takes over what `old` knows below its node `from`, which is this tree's root position, most visited
    /// positions first, until this tree has `bytes`. The positions where it stops keep their verdicts.
    fn inherit(&mut self, old: &Self, from: NodeId, bytes: usize) {
        let mut queue = BinaryHeap::new();
        for place in 0..self.edges(ROOT).len() {
            let same_move = old.edges(from).iter().find(|edge| edge.action == self.edges[place].action);
            if let Some(child) = same_move.and_then(Edge::child).filter(|&child| old.node(child).visits > 0) {
                queue.push(self.adopt(place, old, child));
                self.nodes[0].visits += old.node(child).visits;
            }
        }
        self.reconsider(ROOT);
        if let Some(proof) = self.proof(ROOT) {
            self.nodes[0].prove(proof);
        }
        while let Some((_, id, old_id)) = queue.pop().filter(|_| self.bytes() < bytes) {
            let Node { identity, evidence, edge_count, .. } = *old.node(old_id);
            if edge_count > 0 {
                self.positions.entry(identity.position).or_insert(id);
                self.biases.revise(identity.setting, Evidence::NONE, evidence);
                self.nodes[id as usize].evidence = evidence;
            }
            let node = &mut self.nodes[id as usize];
            (node.first_edge, node.edge_count) = (self.edges.len() as u32, edge_count);
            for edge in old.edges(old_id) {
                self.edges.push(Edge::new(edge.action, edge.prior));
                queue.extend(edge.child().map(|child| self.adopt(self.edges.len() - 1, old, child)));
            }
        }
    }

    fn adopt(&mut self, place: usize, old: &Self, old_id: NodeId) -> (u32, NodeId, NodeId) {
        self.edges[place].child = self.nodes.len() as NodeId;
        self.nodes.push(Node { first_edge: 0, edge_count: 0, evidence: Evidence::NONE, ..*old.node(old_id) });
        (old.node(old_id).visits, self.edges[place].child, old_id)
    }
}
