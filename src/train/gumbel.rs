//! Search at the root by sequential halving, which improves on the prior even with a few visits
//! (Danihelka and others, "Policy improvement by planning with Gumbel", 2022).

use std::sync::Mutex;

use crate::ai::Verdict;
use crate::ai::forecast::{Edge, ROOT, Root, Tree, Walker, lock};
use crate::game::Move;

pub(super) struct Improvement {
    pub chosen: Move,
    /// For the mover.
    pub verdict: Verdict,
    /// A share for each of the root's moves.
    pub policy: Vec<f32>,
}

pub(super) fn gumbel_noise(random: &mut fastrand::Rng) -> f32 {
    -(-random.f32().max(1e-9).ln()).max(1e-9).ln()
}

pub(super) fn search(
    walker: &mut Walker,
    root: &Root,
    tree: &Mutex<Tree>,
    visits: u32,
    random: &mut fastrand::Rng,
) -> Improvement {
    let scores = scores_after_reading(walker, root, tree);
    let noisy: Vec<f32> = scores.iter().map(|score| score + gumbel_noise(random)).collect();
    let mut field: Vec<usize> = (0..noisy.len()).collect();
    field.sort_by(|&a, &b| noisy[b].total_cmp(&noisy[a]));
    field.truncate((visits as usize / 4).clamp(2, 16));
    let rounds = field.len().next_power_of_two().ilog2().max(1);
    for _ in 0..rounds {
        for &edge in &field {
            (0..(visits / rounds / field.len() as u32).max(1)).for_each(|_| walker.visit(tree, Some(edge)));
        }
        let gains = gains(&lock(tree), root);
        field.sort_by(|&a, &b| (noisy[b] + gains[b]).total_cmp(&(noisy[a] + gains[a])));
        field.truncate(field.len().div_ceil(2));
    }
    let tree = lock(tree);
    let mut policy: Vec<f32> =
        scores.iter().zip(gains(&tree, root)).map(|(score, gain)| score + gain).collect();
    softmax(&mut policy);
    let (mut verdict, mut mass) = (Verdict::EVEN, 0.0);
    for (child, share) in
        tree.edges(ROOT).iter().zip(&policy).filter_map(|(edge, share)| Some((tree.after(edge)?, share)))
    {
        let weight = (share + 1e-6) * child.visits as f32;
        verdict = verdict.plus(weight, child.verdict(root.player));
        mass += weight;
    }
    Improvement { chosen: root.moves[field[0]].0, verdict: Verdict::EVEN.plus(1.0 / mass, verdict), policy }
}

/// The root's scores, with the first move of a combination near the top: the blackboard can learn
/// a move that it overlooks only if the search tries it.
fn scores_after_reading(walker: &mut Walker, root: &Root, tree: &Mutex<Tree>) -> Vec<f32> {
    // A root is read on its first visit.
    walker.visit(tree, None);
    let (tree, best) = (lock(tree), root.moves.iter().map(|known| known.1).fold(f32::MIN, f32::max));
    let score = |(edge, &(_, score)): (&Edge, &(Move, f32))| {
        let is_secured = edge.child().is_some_and(|child| tree.node(child).secured.is_some());
        if is_secured { score.max(best - 2.0) } else { score }
    };
    tree.edges(ROOT).iter().zip(&root.moves).map(score).collect()
}

/// What the search adds to each move's score, in logits. A move not tried is taken to be as good as the
/// tried ones are on average.
fn gains(tree: &Tree, root: &Root) -> Vec<f32> {
    let edges = tree.edges(ROOT);
    let tried = edges.iter().filter_map(|edge| Some((edge.prior + 1e-9, tree.after(edge)?)));
    let mass: f32 = tried.clone().map(|(prior, _)| prior).sum();
    let mean =
        tried.clone().map(|(prior, child)| prior * tree.utility(child, root.player)).sum::<f32>() / mass;
    let trust = (50 + tried.map(|(_, child)| child.visits).max().unwrap_or(0)) as f32 * 0.5;
    edges
        .iter()
        .map(|edge| trust * tree.after(edge).map_or(0.0, |child| tree.utility(child, root.player) - mean))
        .collect()
}

pub(super) fn softmax(scores: &mut [f32]) {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - best).max(-60.0).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}
