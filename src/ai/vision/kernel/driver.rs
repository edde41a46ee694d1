//! The loops that all instruction sets share.

use super::{Block, GROUP, Group, Pass, UNIT, clip, rounded_to_byte};

/// What an instruction set provides. Having a value shows that the processor has the instructions.
pub(super) trait Kernel: Copy {
    /// The 32-bit sums of a group of outputs.
    type Sums: Copy;

    fn zero(self) -> Self::Sums;

    /// Adds the products of `P` points' inputs and `B` blocks. Those of `RUN` quads may be summed in 16 bits.
    fn add<const P: usize, const B: usize, const RUN: usize>(
        self,
        sums: &mut [[Self::Sums; B]; P],
        inputs: [&Group; P],
        weights: [&Block; B],
    );

    fn lanes(self, sums: Self::Sums) -> [i32; GROUP];
}

/// Work that is compiled once for each instruction set.
pub(super) trait Job {
    /// The kernel's registers hold the sums of `P` points and `B` groups of outputs.
    fn run<const P: usize, const B: usize>(self, kernel: impl Kernel);
}

/// The product of gathered rows of activations and weights that allow `RUN` quads to be summed in 16 bits.
pub(super) struct Product<'a, const RUN: usize> {
    pub taps: usize,
    /// By group of outputs, tap and group of inputs.
    pub weights: &'a [Block],
    pub scales: &'a [f32],
    pub biases: &'a [f32],
    pub pass: Pass<'a>,
}

impl<const RUN: usize> Job for Product<'_, RUN> {
    #[inline(always)]
    fn run<const P: usize, const B: usize>(mut self, kernel: impl Kernel) {
        let groups = self.biases.len() / GROUP;
        for first in 0..groups / B {
            self.fill::<P, B>(kernel, first * B);
        }
        for group in groups / B * B..groups {
            self.fill::<P, 1>(kernel, group);
        }
    }
}

impl<const RUN: usize> Product<'_, RUN> {
    /// Works out `B` groups of outputs, from `first` on, for every point.
    #[inline(always)]
    fn fill<const P: usize, const B: usize>(&mut self, kernel: impl Kernel, first: usize) {
        let (taps, pass) = (self.taps, &mut self.pass);
        let (points, groups) = (pass.neighbours.len() / taps, self.biases.len() / GROUP);
        let width = self.weights.len() / groups / taps;
        let input: &[Group] = pass.input.as_chunks().0.as_chunks().0;
        let (results, output) = (pass.results.as_chunks_mut().0, pass.output.as_chunks_mut().0);
        let (scales, biases) = (self.scales.as_chunks().0, self.biases.as_chunks().0);
        for start in (0..points).step_by(P) {
            let mut sums = [[kernel.zero(); B]; P];
            for tap in 0..taps {
                let rows: [&[Group]; P] = std::array::from_fn(|point| {
                    let row = pass.neighbours[(start + point).min(points - 1) * taps + tap];
                    &input[usize::from(row) * width..][..width]
                });
                let weights: [&[Block]; B] =
                    std::array::from_fn(|b| &self.weights[((first + b) * taps + tap) * width..][..width]);
                for i in 0..width {
                    kernel.add::<P, B, RUN>(&mut sums, rows.map(|row| &row[i]), weights.map(|row| &row[i]));
                }
            }
            for (point, sums) in (start..points).zip(sums) {
                for (group, sums) in (first..).zip(sums) {
                    let at = point * groups + group;
                    finish(
                        kernel.lanes(sums),
                        &scales[group],
                        &biases[group],
                        pass.adds,
                        &mut results[at],
                        &mut output[at],
                    );
                }
            }
        }
    }
}

#[inline(always)]
fn finish(
    sums: [i32; GROUP],
    scales: &[f32; GROUP],
    biases: &[f32; GROUP],
    adds: bool,
    results: &mut [f32; GROUP],
    output: &mut [u8; GROUP],
) {
    let mut values = if adds { *results } else { [0.0; GROUP] };
    let mut clipped = [0; GROUP];
    for i in 0..GROUP {
        values[i] += sums[i] as f32 * scales[i] + biases[i];
        clipped[i] = rounded_to_byte(clip(values[i]) * UNIT);
    }
    (*results, *output) = (values, clipped);
}
