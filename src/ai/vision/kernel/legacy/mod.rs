//! The products for 32 channels on a padded grid.

mod product;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use super::{Isa, Kind, clip, rounded_to_byte};
use crate::ai::vision::{CHANNELS, Channels, UNIT};

/// The points that one pass keeps in registers.
const TILE: usize = 8;

/// The weights of four neighbouring inputs, for every output.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Quads(pub [[i8; 4]; CHANNELS]);

type Sums = [[i32; CHANNELS]; TILE];
/// For each point, the inputs of three neighbouring cells.
type Rows<'a, const QUADS: usize> = [&'a [[u8; 4]; QUADS]; TILE];

/// A value for each input of a 3x3 window.
type Window<const QUADS: usize> = [[[i16; 4]; QUADS]; 3];

/// A 3x3 convolution whose rows of three cells have `QUADS` times four inputs.
pub(crate) struct Layer<const QUADS: usize> {
    weights: Box<[[Quads; QUADS]; 3]>,
    /// The same weights, as the portable twin reads them.
    by_output: Box<[Window<QUADS>; CHANNELS]>,
    scales: Channels,
    biases: Channels,
}

/// One layer's work on one position.
pub(crate) struct Pass<'a> {
    /// The activations of every cell of the grid; 0 outside the zone.
    pub input: &'a [u8],
    pub cells: &'a [usize],
    pub stride: usize,
    /// Where each point's result goes, before it is clipped.
    pub results: &'a mut [Channels],
    /// Whether to add to `results` instead of replacing them.
    pub adds: bool,
    /// The grid that gets the clipped results.
    pub output: &'a mut [[u8; CHANNELS]],
}

impl<const QUADS: usize> Layer<QUADS> {
    /// `weights` are by tap and input, for every output.
    pub fn quantised(weights: &[Channels], biases: &[f32]) -> Self {
        let largest =
            |output: usize| weights.iter().fold(1e-9_f32, |largest, row| largest.max(row[output].abs()));
        let steps: Channels = std::array::from_fn(|output| largest(output) / 127.0);
        let quads = |first: usize| {
            Quads(std::array::from_fn(|output| {
                std::array::from_fn(|i| (weights[first + i][output] / steps[output]).round() as i8)
            }))
        };
        let weights: [[Quads; QUADS]; 3] =
            std::array::from_fn(|row| std::array::from_fn(|quad| quads(4 * (row * QUADS + quad))));
        let window = |output: usize| {
            weights.each_ref().map(|row| row.each_ref().map(|quads| quads.0[output].map(i16::from)))
        };
        Self {
            by_output: Box::new(std::array::from_fn(window)),
            weights: Box::new(weights),
            scales: steps.map(|step| step / UNIT),
            biases: std::array::from_fn(|output| biases[output]),
        }
    }

    /// The same layer for signed inputs, which come with `zero` added to them.
    pub fn with_zero_at(mut self, zero: u8) -> Self {
        for ((bias, scale), window) in self.biases.iter_mut().zip(self.scales).zip(&*self.by_output) {
            let sum: i32 = window.as_flattened().as_flattened().iter().map(|&weight| i32::from(weight)).sum();
            *bias -= (i32::from(zero) * sum) as f32 * scale;
        }
        self
    }

    #[allow(unsafe_code)]
    pub fn run(&self, isa: Isa, pass: Pass) {
        match isa.0 {
            // SAFETY: an `Isa` is made only for instructions that the processor has.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::run_avx2(self, pass) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::run_avx512(self, pass) },
            _ => self.run_with(pass, |rows, _| multiply(rows, &self.by_output)),
        }
    }

    #[inline(always)]
    fn run_with(&self, pass: Pass, multiply: impl Fn(&[Rows<QUADS>; 3], &[[Quads; QUADS]; 3]) -> Sums) {
        let inputs = pass.input.as_chunks::<4>().0;
        for (cells, results) in pass.cells.chunks(TILE).zip(pass.results.chunks_mut(TILE)) {
            let mut rows = [[&[[0; 4]; QUADS]; TILE]; 3];
            for (point, &cell) in cells.iter().enumerate() {
                for (row, rows) in rows.iter_mut().enumerate() {
                    let first = (cell + row * pass.stride - pass.stride - 1) * (QUADS / 3);
                    rows[point] = inputs[first..].first_chunk().expect("the grid has a margin");
                }
            }
            let sums = multiply(&rows, &self.weights);
            for ((&cell, result), sums) in cells.iter().zip(results).zip(&sums) {
                let mut values = if pass.adds { *result } else { [0.0; CHANNELS] };
                let mut clipped = [0; CHANNELS];
                for channel in 0..CHANNELS {
                    values[channel] += sums[channel] as f32 * self.scales[channel] + self.biases[channel];
                    clipped[channel] = rounded_to_byte(clip(values[channel]) * UNIT);
                }
                (*result, pass.output[cell]) = (values, clipped);
            }
        }
    }
}

/// The portable twin: plain dot products of 16-bit integers, which NEON and SSE2 both have instructions for.
fn multiply<const QUADS: usize>(rows: &[Rows<QUADS>; 3], weights: &[Window<QUADS>; CHANNELS]) -> Sums {
    std::array::from_fn(|point| {
        let inputs: Window<QUADS> = rows.map(|row| row[point].map(|quad| quad.map(i16::from)));
        weights
            .each_ref()
            .map(|weights| dot(inputs.as_flattened().as_flattened(), weights.as_flattened().as_flattened()))
    })
}

/// Inlined, its length is known and it is unrolled into scalar code.
#[inline(never)]
fn dot(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| i32::from(a).wrapping_mul(b.into()).wrapping_add(sum))
}
