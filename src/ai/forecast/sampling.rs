//! Visits spent at the root by sequential halving, which varies the move and improves on the prior even with a few
//! (Danihelka and others, "Policy improvement by planning with Gumbel", 2022).

use super::node::{Edge, Node};
use super::selection::Goal;
use super::{Worker, lock, softmax};
use crate::ai::{Evaluator, Verdict};
use crate::game::Move;

/// The logits that a utility of 1 is worth: so many, and so many more for each visit of the most visited move.
const TRUST: (f32, f32) = (25.0, 0.5);
/// The most moves that are compared.
const MAX_CONTENDERS: usize = 16;
/// The first move of a combination has at least this share of the best prior: the net can learn a move that it
/// overlooks only if the search tries it.
const COMBINATION_SHARE: f32 = 0.135;

pub(crate) struct Improvement {
    pub chosen: Move,
    /// For the mover.
    pub verdict: Verdict,
    /// The root's moves, each with its share.
    pub policy: Vec<(Move, f32)>,
    /// The Kullback-Leibler divergence of the policy from the priors.
    pub surprise: f32,
}

pub(crate) fn gumbel_noise(random: &mut fastrand::Rng) -> f32 {
    -(-random.f32().max(1e-9).ln()).max(1e-9).ln()
}

impl<E: Evaluator + ?Sized> Worker<'_, E> {
    /// Spends about `visits` more on moves drawn by their `priors`, with `noise` for each in logits.
    pub fn sample(
        &mut self,
        priors: &[(Move, f32)],
        visits: u32,
        mut noise: impl FnMut() -> f32,
    ) -> Improvement {
        let search = self.search;
        if search.style.reads {
            // A root is read for combinations on its first visit.
            self.visit(None);
        }
        let mut priors = priors.to_vec();
        let least = COMBINATION_SHARE * priors.iter().map(|known| known.1).fold(0.0, f32::max);
        for edge in lock(&search.root).edges.iter().filter(|edge| edge.secured.is_some()) {
            priors
                .iter_mut()
                .filter(|known| known.0 == edge.action)
                .for_each(|known| known.1 = known.1.max(least));
        }
        let gains = || {
            let goal = search.goal();
            lock(&search.root).gains(goal)
        };
        let mut contenders: Vec<_> =
            priors.iter().map(|&(action, prior)| (action, prior.ln() + noise())).collect();
        contenders.sort_by(|a, b| b.1.total_cmp(&a.1));
        // With few visits, a first look at one more move is worth more than a second look at another.
        contenders.truncate((4 * visits as usize).isqrt().clamp(2, MAX_CONTENDERS));
        let rounds = contenders.len().next_power_of_two().ilog2().max(1);
        for _ in 0..rounds {
            for &(action, _) in &contenders {
                (0..(visits / rounds / contenders.len() as u32).max(1))
                    .for_each(|_| self.visit(Some(action)));
            }
            let gains = gains();
            let merit = |&(action, score): &(Move, f32)| score + value_of(&gains, action);
            contenders.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            contenders.truncate(contenders.len().div_ceil(2));
        }
        let gains = gains();
        let mut policy: Vec<_> =
            priors.iter().map(|&(action, prior)| (action, prior.ln() + value_of(&gains, action))).collect();
        softmax(&mut policy, |known| &mut known.1, 1.0);
        let surprise = policy.iter().zip(&priors).map(|(new, old)| new.1 * (new.1 / old.1).ln()).sum();
        let (mut sum, mut mass) = (Verdict::EVEN, 0.0);
        for edge in lock(&search.root).visited() {
            let weight = (value_of(&policy, edge.action) + 1e-6) * edge.visits() as f32;
            (sum, mass) = (sum.plus(weight, edge.verdict()), mass + weight);
        }
        let verdict = Verdict::EVEN.plus(1.0 / mass, sum).a_move_earlier();
        Improvement { chosen: contenders[0].0, verdict, policy, surprise }
    }
}

/// 0 for a move that is not listed.
fn value_of(values: &[(Move, f32)], action: Move) -> f32 {
    values.iter().find(|known| known.0 == action).map_or(0.0, |known| known.1)
}

impl Node {
    /// What the search adds to the score of each move that it has tried, in logits. Any other is taken to be as good
    /// as these are on average.
    fn gains(&self, goal: Goal) -> Vec<(Move, f32)> {
        let weight = |edge: &Edge| edge.prior + 1e-9;
        let mass: f32 = self.visited().map(weight).sum();
        let mean = self.visited().map(|edge| weight(edge) * goal.worth(edge)).sum::<f32>() / mass;
        let trust = TRUST.0 + TRUST.1 * self.visited().map(Edge::visits).max().unwrap_or(0) as f32;
        self.visited().map(|edge| (edge.action, trust * (goal.worth(edge) - mean))).collect()
    }
}
