//! How the net's channels behave on the positions that it learns from.

use crate::ai::vision::UNIT;

/// The share of its past that an [`Activity`] forgets with each batch.
const FORGETTING: f32 = 0.05;

/// Sums over points, for each channel of one grid.
#[derive(Clone, Default)]
struct Counts {
    levels: Vec<f32>,
    firings: Vec<f32>,
    points: f32,
}

/// For each convolution, what its inputs have lately been like.
#[derive(Clone, Default)]
pub(super) struct Activity(Vec<Counts>);

impl Activity {
    /// Counts the inputs of `layer` at one position's points.
    pub fn note<const WIDTH: usize>(&mut self, layer: usize, points: impl Iterator<Item = [u8; WIDTH]>) {
        let (mut levels, mut firings, mut count) = ([0_u32; WIDTH], [0_u32; WIDTH], 0.0);
        for point in points {
            for (channel, level) in point.into_iter().enumerate() {
                levels[channel] += u32::from(level);
                firings[channel] += u32::from(level > 0);
            }
            count += 1.0;
        }
        let [levels, firings] = [levels, firings].map(|sums| sums.map(|sum| sum as f32).to_vec());
        self.add_counts(layer, &Counts { levels, firings, points: count });
    }

    fn add_counts(&mut self, layer: usize, more: &Counts) {
        self.0.resize_with(self.0.len().max(layer + 1), Counts::default);
        let counts = &mut self.0[layer];
        for (sums, more) in [(&mut counts.levels, &more.levels), (&mut counts.firings, &more.firings)] {
            sums.resize(more.len(), 0.0);
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
        counts.points += more.points;
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().enumerate().for_each(|(layer, counts)| self.add_counts(layer, counts));
    }

    pub fn fade(&mut self) {
        for Counts { levels, firings, points } in &mut self.0 {
            levels.iter_mut().chain(firings).chain([points]).for_each(|sum| *sum *= 1.0 - FORGETTING);
        }
    }

    /// The mean of each input of `layer`. Empty if nothing has been counted.
    pub fn means(&self, layer: usize) -> Vec<f32> {
        self.0
            .get(layer)
            .map_or(Vec::new(), |counts| counts.levels.iter().map(|sum| sum / UNIT / counts.points).collect())
    }

    /// For each input of `layer`, the share of the points at which it is above 0.
    pub fn firing_shares(&self, layer: usize) -> Vec<f32> {
        self.0
            .get(layer)
            .map_or(Vec::new(), |counts| counts.firings.iter().map(|sum| sum / counts.points).collect())
    }
}
