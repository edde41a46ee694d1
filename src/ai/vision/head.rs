//! From the features that the last convolution finds at each point to the policy, the owners and the verdict.
//! Play and training share it.

pub(crate) use super::layout::{HIDDEN, OUTPUTS};
use super::shape::{LANES, MAX_WIDTH};
use super::vector::{Lanes, add, add_product, dot, sigmoid, softplus, tanh};
use super::{Inputs, Model};
use crate::ai::Verdict;

/// The slope of a hidden unit below 0, which keeps it from dying early in training.
pub(crate) const LEAK: f32 = 0.1;

/// The columns of the value head's last matrix.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Win,
    Lead,
    Draw,
    Spread,
    Haste,
    Ground,
}

/// What the net makes of a position as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prediction {
    pub verdict: Verdict,
    /// The uncertainty of the lead, in dots.
    pub spread: f32,
    /// The logit of closing the game rather than putting a dot.
    pub ground_logit: f32,
}

/// What a point's `features` add to the arbiter's score.
#[inline(always)]
pub(crate) fn policy_logit(model: &Model, features: &[f32]) -> f32 {
    dot(&model.parameters[model.layout.head.policy.clone()], features)
}

#[inline(always)]
pub(crate) fn owner_logit(model: &Model, features: &[f32]) -> f32 {
    dot(&model.parameters[model.layout.head.owner.clone()], features)
}

/// Who will hold a point, from 1 (the mover) to -1. For a free point where land counts, what it will be worth.
#[inline(always)]
pub(crate) fn owner(model: &Model, features: &[f32]) -> f32 {
    tanh(owner_logit(model, features))
}

/// The value head's working, kept for the gradient.
pub(crate) struct Valuation {
    /// Each channel's sum on two scales and half its maximum, then the outlook. The rest is unused.
    pub pooled: [f32; 3 * MAX_WIDTH + 1],
    pub hidden: [f32; HIDDEN],
    pub outputs: [f32; OUTPUTS],
    /// The factors that turn a channel's sum into its first two pooled values.
    pub sum_scales: [f32; 2],
    /// How the pooled outlook changes with the margin that it measures.
    pub outlook_slope: f32,
    /// The dots in a unit of the lead's output, and twice those in one of the spread's: a larger zone has more at stake.
    pub lead_scale: f32,
    /// Its tanh is the verdict's win, if there is no draw.
    pub win_logit: f32,
    pub prediction: Prediction,
}

impl Valuation {
    /// `features` has a row for each point.
    #[inline(always)]
    pub fn new(model: &Model, features: &[f32], inputs: &Inputs) -> Self {
        let (width, head, parameters) = (model.layout.width, &model.layout.head, &model.parameters);
        let count = inputs.points.len() as f32;
        let (sum_scales, mut pooled) = ([0.2 / count.sqrt(), 1.0 / count], [0.0; 3 * MAX_WIDTH + 1]);
        for first in (0..width).step_by(LANES) {
            let (sums, maxima) = sums_and_maxima(features, width, first);
            for (part, (values, scale)) in
                [(sums, sum_scales[0]), (sums, sum_scales[1]), (maxima, 0.5)].iter().enumerate()
            {
                add(&mut pooled[part * width + first..][..LANES], *scale, values);
            }
        }
        // The margin that the predicted owners come to. They are taught by hundreds of labels a position, so the
        // verdict is learned far sooner through them.
        let mut outlook = inputs.margin;
        for stake in &inputs.stakes {
            outlook +=
                stake.dots * (owner(model, &features[stake.place * width..][..width]) - stake.side) / 2.0;
        }
        let at_stake = 1.0 + (inputs.stakes.len() as f32).sqrt();
        pooled[3 * width] = 6.0 * outlook / (outlook.abs() + at_stake);
        let outlook_slope = 6.0 * at_stake / (outlook.abs() + at_stake).powi(2);

        let mut hidden = [0.0; HIDDEN];
        hidden.copy_from_slice(&parameters[head.value_biases.clone()]);
        add_product(&mut hidden, &pooled[..=3 * width], &parameters[head.value.clone()]);
        add_product(&mut hidden, &inputs.globals, &parameters[head.value_globals.clone()]);
        let mut outputs = [0.0; OUTPUTS];
        outputs.copy_from_slice(&parameters[head.output_biases.clone()]);
        for (unit, weights) in
            hidden.iter_mut().zip(parameters[head.outputs.clone()].as_chunks::<OUTPUTS>().0)
        {
            *unit = unit.max(LEAK * *unit);
            add(&mut outputs, *unit, weights);
        }

        let (output, lead_scale) = (|output: Output| outputs[output as usize], count.sqrt() / 2.0);
        let lead = outlook + lead_scale * output(Output::Lead);
        let spread = 0.5 + lead_scale / 2.0 * softplus(output(Output::Spread));
        let draw = if inputs.can_draw { sigmoid(output(Output::Draw)) } else { 0.0 };
        let win_logit = output(Output::Win) + parameters[head.lead_to_win] * lead / spread;
        let verdict =
            Verdict { win: (1.0 - draw) * tanh(win_logit), lead, draw, haste: tanh(output(Output::Haste)) };
        let prediction = Prediction { verdict, spread, ground_logit: output(Output::Ground) };
        Self { pooled, hidden, outputs, sum_scales, outlook_slope, lead_scale, win_logit, prediction }
    }
}

/// Over all points, for the channels from `first` on.
#[inline(always)]
fn sums_and_maxima(features: &[f32], width: usize, first: usize) -> (Lanes, Lanes) {
    let (mut sums, mut maxima) = ([0.0; LANES], [0.0; LANES]);
    for row in features.chunks_exact(width) {
        let values = &row[first..first + LANES];
        for lane in 0..LANES {
            sums[lane] += values[lane];
            maxima[lane] = if values[lane] > maxima[lane] { values[lane] } else { maxima[lane] };
        }
    }
    (sums, maxima)
}
