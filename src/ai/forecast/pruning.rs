//! Forgetting the least visited positions, when the tree has outgrown its memory.

use super::node::Shared;
use super::{Search, lock};

/// The subtrees that go first: a dozen nodes.
const SMALLEST_CUT: usize = 8 << 10;

impl Search {
    /// If the tree is full, cuts it to half. A move that loses its subtree keeps its verdict and its visits.
    /// Other threads may search meanwhile.
    pub fn prune_if_full(&self, is_interrupted: &dyn Fn() -> bool) {
        let (most, mut bytes, mut cut) =
            (self.style.bytes * 3 / 4, lock(&self.root).summary.bytes, SMALLEST_CUT);
        if bytes >= most {
            while bytes > most / 2 && cut < most && !is_interrupted() {
                (bytes, cut) = (prune(&self.root, cut, is_interrupted), 2 * cut);
            }
        }
    }
}

/// Drops the subtrees of up to `cut` bytes, and returns the bytes that are left.
fn prune(shared: &Shared, cut: usize, is_interrupted: &dyn Fn() -> bool) -> usize {
    let edges = lock(shared).edges.len();
    for place in (0..edges).take_while(|_| !is_interrupted()) {
        let mut node = lock(shared);
        let edge = &mut node.edges[place];
        if edge.after.bytes <= cut && edge.workers == 0 {
            (edge.child, edge.after.bytes) = (None, 0);
        } else if let Some(child) = edge.child.clone() {
            drop(node);
            let bytes = prune(&child, cut, is_interrupted);
            lock(shared).edges[place].after.bytes = bytes;
        }
    }
    let mut node = lock(shared);
    node.summary.bytes = node.bytes();
    node.summary.bytes
}
