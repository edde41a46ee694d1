//! The net's loss on one position, and its gradient as far back as the last convolution.

use super::sample::Sample;
use crate::ai::forecast::softmax;
use crate::ai::vision::head::{self, HIDDEN, Valuation};
use crate::ai::vision::{CHANNELS, Channels};

/// The weights of the losses, beside the policy's 1.
const WIN_WEIGHT: f32 = 1.5;
const LEAD_WEIGHT: f32 = 0.5;
const DRAW_WEIGHT: f32 = 0.7;
const OWNER_WEIGHT: f32 = 4.0;

/// Sums over positions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub positions: f32,
    /// Cross-entropies of the move, with the net and by the arbiter alone.
    pub policy: f32,
    pub arbiter: f32,
    /// How often the best point is the target's best, with the net and by the arbiter alone.
    pub hits: f32,
    pub arbiter_hits: f32,
    /// The squared error of the win, from -1 to 1.
    pub win: f32,
    /// What the gradient is of.
    pub total: f32,
}

impl std::ops::AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.policy += other.policy;
        self.arbiter += other.arbiter;
        self.hits += other.hits;
        self.arbiter_hits += other.arbiter_hits;
        self.win += other.win;
        self.total += other.total;
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.positions == 0.0 {
            return f.write_str("too few games to hold any out");
        }
        let mean = |sum: f32| sum / self.positions;
        write!(
            f,
            "held-out loss {:.3}, move {:.3} and {:.1}% named (arbiter alone {:.3} and {:.1}%), win error {:.3}",
            mean(self.total),
            mean(self.policy),
            100.0 * mean(self.hits),
            mean(self.arbiter),
            100.0 * mean(self.arbiter_hits),
            mean(self.win),
        )
    }
}

/// Turns `scores` into their errors against `target`. Returns the cross-entropy, and 1 if the best points agree.
pub(super) fn policy_errors(scores: &mut [f32], target: &[f32]) -> (f32, f32) {
    let best = |values: &[f32]| (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mass: f32 = target.iter().sum();
    let hit = mass > 0.0 && best(scores) == best(target);
    softmax(scores, |score| score, 1.0);
    let loss = scores
        .iter()
        .zip(target)
        .filter(|(_, wanted)| **wanted > 0.0)
        .map(|(share, wanted)| -wanted * share.ln())
        .sum();
    scores.iter_mut().zip(target).for_each(|(share, wanted)| *share = mass * *share - wanted);
    (loss, hit.into())
}

/// The cross-entropy of a value from -1 to 1. Its gradient before the tanh is `value - target`.
fn tanh_loss(value: f32, target: f32) -> f32 {
    let side = |sign: f32| (1.0 + sign * target) * ((1.0 + sign * value) / 2.0).max(1e-7).ln();
    -(side(1.0) + side(-1.0)) / 2.0
}

/// Measures the losses of the `last` activations, fills `all_errors` with their errors, and adds to the
/// `gradient` of the `head`.
pub(super) fn measure(
    head: &[f32],
    sample: &Sample,
    last: &[Channels],
    all_errors: &mut Vec<Channels>,
    gradient: &mut [f32],
) -> Losses {
    let valuation = Valuation::new(head, last, &sample.inputs);
    all_errors.clear();
    all_errors.resize(last.len(), [0.0; CHANNELS]);
    let mut losses = Losses { positions: 1.0, ..Losses::default() };

    let spots = sample.blackboard.survey.spots.iter();
    let places = spots.filter_map(|spot| Some((spot.point, sample.inputs.place_of(spot.point)?)));
    let score = |(point, place): (_, usize)| {
        sample.blackboard.score(point) + head::dot(&head[head::POLICY], &last[place])
    };
    let mut scores: Vec<f32> = places.clone().map(score).collect();
    (losses.policy, losses.hits) = policy_errors(&mut scores, &sample.policy);
    losses.total = losses.policy;
    for ((_, place), error) in places.zip(scores) {
        add(&mut gradient[head::POLICY], error, &last[place]);
        add(&mut all_errors[place], error, &head[head::POLICY]);
    }

    let Some(target) = sample.verdict else { return losses };
    let owner_weight = OWNER_WEIGHT / last.len() as f32;
    for ((channels, errors), &wanted) in last.iter().zip(&mut *all_errors).zip(&sample.owners) {
        let owner = head::owner(head, channels);
        losses.total += owner_weight * tanh_loss(owner, wanted);
        add(&mut gradient[head::OWNER], owner_weight * (owner - wanted), channels);
        add(errors, owner_weight * (owner - wanted), &head[head::OWNER]);
    }

    let verdict = valuation.verdict;
    let lead_gap = (verdict.lead - target.lead) / valuation.lead_scale;
    let (win_error, lead_error) =
        (WIN_WEIGHT * (verdict.win - target.win), LEAD_WEIGHT * lead_gap.clamp(-1.0, 1.0));
    losses.win = (verdict.win - target.win).powi(2);
    losses.total += WIN_WEIGHT * tanh_loss(verdict.win, target.win)
        + lead_error * (lead_gap - lead_gap.clamp(-1.0, 1.0) / 2.0);
    let draw_weight = if sample.inputs.can_draw { DRAW_WEIGHT } else { 0.0 };
    let draw_error = draw_weight * (verdict.draw - target.draw);
    losses.total += draw_weight * tanh_loss(2.0 * verdict.draw - 1.0, 2.0 * target.draw - 1.0);
    add(&mut gradient[head::DRAW], draw_error, &valuation.hidden);
    add(&mut gradient[head::WIN], win_error, &valuation.hidden);
    add(&mut gradient[head::LEAD], lead_error, &valuation.hidden);
    let hidden_errors: [f32; HIDDEN] = std::array::from_fn(|unit| {
        let slope = if valuation.hidden[unit] > 0.0 { 1.0 } else { head::LEAK };
        slope
            * (win_error * head[head::WIN][unit]
                + lead_error * head[head::LEAD][unit]
                + draw_error * head[head::DRAW][unit])
    });
    for (gradient, &input) in gradient[head::MIX].chunks_exact_mut(HIDDEN).zip(&valuation.pooled) {
        add(gradient, input, &hidden_errors);
    }
    let pooled_error = |input: usize| head::dot(&head[head::MIX][input * HIDDEN..][..HIDDEN], &hidden_errors);
    let outlook_error =
        lead_error / valuation.lead_scale + valuation.outlook_slope * pooled_error(head::OUTLOOK);
    for stake in &sample.inputs.stakes {
        let error = outlook_error * stake.dots * (1.0 - head::owner(head, &last[stake.place]).powi(2)) / 2.0;
        add(&mut gradient[head::OWNER], error, &last[stake.place]);
        add(&mut all_errors[stake.place], error, &head[head::OWNER]);
    }
    let [sum_scale, mean_scale] = valuation.sum_scales;
    let shared: Channels =
        std::array::from_fn(|c| sum_scale * pooled_error(c) + mean_scale * pooled_error(CHANNELS + c));
    all_errors.iter_mut().for_each(|errors| add(errors, 1.0, &shared));
    for channel in 0..CHANNELS {
        let maximum = 2.0 * valuation.pooled[2 * CHANNELS + channel];
        if let Some(place) = last.iter().position(|channels| channels[channel] == maximum) {
            all_errors[place][channel] += pooled_error(2 * CHANNELS + channel) / 2.0;
        }
    }
    losses
}

#[inline]
pub(super) fn add(sums: &mut [f32], factor: f32, values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
