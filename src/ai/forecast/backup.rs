//! Carrying what a visit has found back up the tree.

use super::bias::{Biases, Evidence};
use super::node::{Edge, Node, Summary};
use super::selection::Goal;
use crate::ai::{Prospects, Verdict};

/// How fast a move's say in its parent's verdict falls with its utility.
const SHARPNESS: f32 = 3.0;

impl Edge {
    /// Ends a visit that came to `after` below this move.
    pub(super) fn back_up(&mut self, after: Summary) {
        self.workers -= 1;
        if self.after.is_proven {
            self.after.visits += 1;
        } else if after.visits >= self.after.visits {
            // A thread that is overtaken on its way up brings old news.
            self.after = after;
        }
    }
}

impl Node {
    /// Blends the position's own verdict with those of its moves. A move counts by its visits, and for less if it
    /// has turned out worse than the others, since the mover would not choose it.
    pub(super) fn reconsider(&mut self, goal: Goal, biases: &Biases) -> Summary {
        let below: u32 = self.visited().map(Edge::visits).sum();
        let (visits, bytes) = (self.own_visits + below, self.bytes());
        if let Some(proof) = self.proof() {
            let mean = proof.map(Verdict::a_move_earlier);
            self.summary = Summary { visits, mean, win_variance: 0.0, is_proven: true, bytes };
            return self.summary;
        }
        let usual =
            self.visited().map(|edge| edge.visits() as f32 * goal.worth(edge)).sum::<f32>() / below as f32;
        let (mut sum, mut square, mut mass) = (Prospects::EVEN, 0.0, 1e-20);
        for edge in self.visited() {
            let (visits, prospects) = (edge.visits() as f32, edge.prospects());
            let verdict = prospects[self.player];
            let merit = SHARPNESS * (goal.utility(verdict, self.player) - usual) * visits.sqrt().sqrt();
            let weight = visits / (1.0 + (-merit.max(-20.0)).exp());
            sum = sum.plus(weight, prospects);
            (square, mass) =
                (square + weight * (edge.after.win_variance + verdict.win.powi(2)), mass + weight);
        }
        let found = Prospects::EVEN.plus(1.0 / mass, sum).map(Verdict::a_move_earlier);
        let mut own = self.own;
        // A node that stands for a pruned one has been corrected already.
        if self.own_visits == 1 {
            if below > 0 {
                let new = Evidence::new(self.own, found, below as f32);
                let (old, epoch) = std::mem::replace(&mut self.evidence, (new, biases.epoch));
                biases.revise(self.pattern, if epoch == biases.epoch { old } else { Evidence::NONE }, new);
            }
            own = biases.corrected(self.pattern, own);
        }
        let share = below as f32 / visits as f32;
        let mean = own.towards(share, found);
        let [own_win, mean_win] = [own, mean].map(|prospects| prospects[self.player].win);
        let win_variance =
            ((1.0 - share) * own_win.powi(2) + share * square / mass - mean_win.powi(2)).max(0.0);
        self.summary = Summary { visits, mean, win_variance, is_proven: false, bytes };
        self.summary
    }

    /// The exact result, known by one move that wins for the mover, or by the end of every move.
    fn proof(&self) -> Option<Prospects> {
        let proven = self.edges.iter().filter(|edge| edge.after.is_proven);
        let merit = |edge: &Edge| (edge.verdict().win, edge.verdict().lead);
        let best = proven.clone().reduce(|best, next| if merit(next) > merit(best) { next } else { best })?;
        let is_exhausted = self.is_complete && self.untried.is_empty() && proven.count() == self.edges.len();
        (best.verdict().win > 0.0 || is_exhausted).then_some(best.after.mean)
    }
}
