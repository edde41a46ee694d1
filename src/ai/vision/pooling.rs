//! The blocks that tell each point about its whole zone, or its whole chain.

use super::buffer::Buffer;
use super::kernel::{clip, rounded_to_byte};
use super::shape::{LANES, MAX_WIDTH, Region};
use super::vector::add_product;
use super::{Inputs, UNIT};

impl Region {
    #[inline(always)]
    pub fn count(self, inputs: &Inputs) -> usize {
        match self {
            Self::Zone => 1,
            Self::Chain => inputs.chain_count,
        }
    }

    /// The number of the region that the point at `place` is in, from 0.
    #[inline(always)]
    pub fn number_at(self, inputs: &Inputs, place: usize) -> Option<usize> {
        match self {
            Self::Zone => Some(0),
            Self::Chain => usize::from(inputs.chains[place]).checked_sub(1),
        }
    }
}

/// One thread's working memory for pooling, which holds the sums over each region.
#[derive(Default)]
pub(crate) struct Pooling {
    sums: Buffer<i32>,
    sizes: Buffer<u16>,
    results: Buffer<f32>,
}

impl Pooling {
    #[inline(always)]
    pub fn sum(&mut self, region: Region, inputs: &Inputs, activations: &[u8], width: usize) {
        let count = region.count(inputs);
        let (sums, sizes) = (self.sums.filled(count * width, 0), self.sizes.filled(count, 0));
        for (place, levels) in activations.chunks_exact(width).take(inputs.points.len()).enumerate() {
            let Some(number) = region.number_at(inputs, place) else { continue };
            sizes[number] += 1;
            let sums = sums[number * width..][..width].as_chunks_mut::<LANES>().0;
            for (sums, &levels) in sums.iter_mut().zip(levels.as_chunks::<LANES>().0) {
                for lane in 0..LANES {
                    sums[lane] += i32::from(levels[lane]);
                }
            }
        }
    }

    /// What a region's sums are multiplied by, for each half of its pooled values.
    #[inline(always)]
    pub fn scales(&self, number: usize) -> [f32; 2] {
        let size = f32::from(self.sizes[number].max(1));
        [1.0 / size, 0.25 / size.sqrt()]
    }

    /// Fills `pooled`, which is twice the width long, with what the block's matrix reads of a region.
    #[inline(always)]
    pub fn pool(&self, number: usize, pooled: &mut [f32]) {
        let width = pooled.len() / 2;
        for (half, scale) in pooled.chunks_exact_mut(width).zip(self.scales(number)) {
            for (value, &sum) in half.iter_mut().zip(&self.sums[number * width..][..width]) {
                *value = sum as f32 * (scale / UNIT);
            }
        }
    }

    /// Adds to the `stream`, whose activations are `input` before and `output` after.
    #[inline(always)]
    pub fn run(
        &mut self,
        region: Region,
        inputs: &Inputs,
        weights: &[f32],
        input: &[u8],
        stream: &mut [f32],
        output: &mut [u8],
    ) {
        let (count, width) = (region.count(inputs), stream.len() / inputs.points.len());
        self.sum(region, inputs, input, width);
        self.results.filled(count * width, 0.0);
        let pooled = &mut [0.0; 2 * MAX_WIDTH][..2 * width];
        for number in 0..count {
            self.pool(number, pooled);
            add_product(&mut self.results[number * width..][..width], pooled, weights);
        }
        for (place, values) in stream.chunks_exact_mut(width).enumerate() {
            let Some(number) = region.number_at(inputs, place) else { continue };
            let results = self.results[number * width..][..width].as_chunks::<LANES>().0;
            for (values, &results) in values.as_chunks_mut::<LANES>().0.iter_mut().zip(results) {
                for lane in 0..LANES {
                    values[lane] += results[lane];
                }
            }
        }
        for (level, &value) in output.iter_mut().zip(&*stream) {
            *level = rounded_to_byte(clip(value) * UNIT);
        }
    }
}
