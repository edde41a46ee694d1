//! From the last layer's activations to scores, ownership and the verdict. Play and training share it.

use std::ops::Range;

use super::inputs::{Inputs, Stake};
const GLOBALS: usize = 11;
use super::{CHANNELS, Channels};
use crate::ai::Verdict;

/// The sum, the mean and the maximum of each channel, the [`OUTLOOK`], the globals, and a constant 1.
pub(crate) const POOLED: usize = OUTLOOK + GLOBALS + 2;
/// The margin that the predicted ownership comes to, measured against all that is at stake. Ownership is
/// taught by hundreds of labels a position, so the verdict is learned far sooner through it.
pub(crate) const OUTLOOK: usize = 3 * CHANNELS;
pub(crate) const HIDDEN: usize = 64;

const fn after(before: Range<usize>, length: usize) -> Range<usize> {
    before.end..before.end + length
}

pub(crate) const POLICY: Range<usize> = 0..CHANNELS;
pub(crate) const OWNER: Range<usize> = after(POLICY, CHANNELS);
pub(crate) const MIX: Range<usize> = after(OWNER, POOLED * HIDDEN);
pub(crate) const WIN: Range<usize> = after(MIX, HIDDEN);
pub(crate) const LEAD: Range<usize> = after(WIN, HIDDEN);
pub(crate) const DRAW: Range<usize> = after(LEAD, HIDDEN);
pub(crate) const PARAMETERS: usize = DRAW.end;

/// Summed in eight lanes, so that it vectorises and gives the same bits everywhere.
#[inline]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    let [a, b, c, d] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (a + c) + (b + d)
}

/// Who will hold a point, from 1 (the mover) to -1.
#[inline]
pub(crate) fn owner(head: &[f32], channels: &Channels) -> f32 {
    dot(&head[OWNER], channels).tanh()
}

/// The value head's working, kept for the gradient.
pub(crate) struct Valuation {
    pub pooled: [f32; POOLED],
    pub hidden: [f32; HIDDEN],
    /// The factors that turn a channel's sum into its first two pooled values.
    pub sum_scales: [f32; 2],
    /// How the pooled outlook changes with the margin that it measures.
    pub outlook_slope: f32,
    /// A larger zone has more at stake.
    pub lead_scale: f32,
    pub verdict: Verdict,
}

impl Valuation {
    pub fn new(head: &[f32], activations: &[Channels], scene: &Inputs) -> Self {
        let (mut sums, mut maxima) = ([0.0_f32; CHANNELS], [0.0_f32; CHANNELS]);
        for channels in activations {
            for (channel, &value) in channels.iter().enumerate() {
                sums[channel] += value;
                maxima[channel] = if value > maxima[channel] { value } else { maxima[channel] };
            }
        }
        let count = activations.len() as f32;
        let sum_scales = [0.2 / count.sqrt(), 1.0 / count];
        let mut pooled = [1.0; POOLED];
        for channel in 0..CHANNELS {
            pooled[channel] = sums[channel] * sum_scales[0];
            pooled[CHANNELS + channel] = sums[channel] * sum_scales[1];
            pooled[2 * CHANNELS + channel] = maxima[channel] / 2.0;
        }
        let swing = |stake: &Stake| stake.dots * (owner(head, &activations[stake.place]) - stake.side) / 2.0;
        let outlook = scene.margin + scene.stakes.iter().map(swing).sum::<f32>();
        let spread = 1.0 + (scene.stakes.len() as f32).sqrt();
        pooled[OUTLOOK] = 6.0 * outlook / (outlook.abs() + spread);
        let outlook_slope = 6.0 * spread / (outlook.abs() + spread).powi(2);
        pooled[OUTLOOK + 1..][..GLOBALS].copy_from_slice(&scene.globals[..GLOBALS]);
        let mut hidden = [0.0_f32; HIDDEN];
        for (input, weights) in pooled.iter().zip(head[MIX].as_chunks::<HIDDEN>().0) {
            hidden.iter_mut().zip(weights).for_each(|(unit, weight)| *unit += input * weight);
        }
        // A leak keeps units from dying early in training.
        let hidden = hidden.map(|unit| unit.max(LEAK * unit));
        let lead_scale = count.sqrt() / 2.0;
        let verdict = Verdict {
            win: dot(&head[WIN], &hidden).tanh(),
            haste: dot(&head[WIN], &hidden).tanh(),
            lead: outlook + lead_scale * dot(&head[LEAD], &hidden),
            draw: if scene.can_draw { 1.0 / (1.0 + (-dot(&head[DRAW], &hidden)).exp()) } else { 0.0 },
        };
        Self { pooled, hidden, sum_scales, outlook_slope, lead_scale, verdict }
    }
}

pub(crate) const LEAK: f32 = 0.1;
