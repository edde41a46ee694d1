//! How the net's channels behave on the positions that it learns from.

use std::ops::Range;

use crate::ai::vision::layout::Layout;
use crate::ai::vision::{MAX_WIDTH, PLANES, SATURATED, UNIT, Workspace};

/// The share of its past that an [`Activity`] forgets with each batch.
const FORGETTING: f32 = 0.05;
/// A channel that is live at fewer of the points is dead.
pub(super) const DEAD_SHARE: f32 = 0.005;

/// Whether an activation is live: only between 0 and saturation does it change with its weights.
#[inline(always)]
pub(super) fn passes_errors(level: u8) -> bool {
    level.wrapping_sub(1) < SATURATED - 1
}

/// What one channel has lately been like.
#[derive(Clone, Copy)]
pub(super) struct Channel {
    pub mean: f32,
    /// The share of the points at which it [passes errors](passes_errors).
    pub live_share: f32,
}

/// Sums over points, for each plane and each channel that a step puts out.
#[derive(Clone)]
pub(super) struct Activity {
    /// The number of points, then for each channel the sum of its levels and the points at which it was live.
    pub sums: Vec<f32>,
    /// Where in the sums the planes lie, and then each step's channels.
    places: Vec<Range<usize>>,
}

impl Activity {
    pub fn new(layout: &Layout) -> Self {
        let mut end = 1;
        let place = |width: usize| {
            end += 2 * width;
            end - 2 * width..end
        };
        let places =
            [PLANES].into_iter().chain(layout.steps.iter().map(|step| step.outputs)).map(place).collect();
        Self { sums: vec![0.0; end], places }
    }

    /// Counts the activations of the position that `workspace` has traced.
    pub fn note(&mut self, workspace: &Workspace) {
        self.sums[0] += (workspace.activations(0).len() / PLANES - 1) as f32;
        for (number, place) in self.places.iter().enumerate() {
            let (mut levels, mut live) = ([0_u32; MAX_WIDTH], [0_u32; MAX_WIDTH]);
            for row in workspace.activations(number).chunks_exact(place.len() / 2) {
                for ((&level, levels), live) in row.iter().zip(&mut levels).zip(&mut live) {
                    *levels += u32::from(level);
                    *live += u32::from(passes_errors(level));
                }
            }
            for ((sums, levels), live) in
                self.sums[place.clone()].as_chunks_mut().0.iter_mut().zip(levels).zip(live)
            {
                *sums = [sums[0] + levels as f32, sums[1] + live as f32];
            }
        }
    }

    /// Forgets a little, and takes in the counts of a `batch`.
    pub fn update(&mut self, batch: &Self) {
        for (sum, more) in self.sums.iter_mut().zip(&batch.sums) {
            // Left to fade, a sum turns subnormal and makes every step slow.
            *sum = if *sum < 1e-6 { *more } else { (1.0 - FORGETTING) * *sum + more };
        }
    }

    /// The channels that the step of this `number` reads; one more gives those that it puts out. There are none
    /// until something has been counted.
    pub fn channels(&self, number: usize) -> Vec<Channel> {
        let points = self.sums[0];
        let channel =
            |&[levels, live]: &[f32; 2]| Channel { mean: levels / UNIT / points, live_share: live / points };
        self.sums[self.places[number].clone()]
            .as_chunks()
            .0
            .iter()
            .filter(|_| points > 0.0)
            .map(channel)
            .collect()
    }

    /// For each step, how many of the channels that it puts out are dead.
    pub fn dead_channels(&self) -> Vec<usize> {
        let dead =
            |number| self.channels(number).iter().filter(|channel| channel.live_share < DEAD_SHARE).count();
        (1..self.places.len()).map(dead).collect()
    }
}
