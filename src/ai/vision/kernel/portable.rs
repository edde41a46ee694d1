//! The safe twin of the other kernels, in 16-bit arithmetic that SSE2 and plain NEON both vectorise.

use super::driver::{Kernel, Product};
use super::{Block, GROUP, Group, QUADS};

/// Many points at a time, to spread the cost of widening the weights.
pub(super) fn run<const RUN: usize>(product: Product<RUN>) {
    product.run::<16, 16>(Portable);
}

#[derive(Clone, Copy)]
struct Portable;

/// A [`Block`] by input and output.
type WideBlock = [[i16; GROUP]; GROUP];

impl Kernel for Portable {
    type Sums = [i32; GROUP];

    #[inline(never)]
    fn add<const P: usize, const B: usize, const RUN: usize>(
        self,
        sums: &mut [[Self::Sums; B]; P],
        inputs: [&Group; P],
        weights: [&Block; B],
    ) {
        let mut wide = [[[0; GROUP]; GROUP]; B];
        weights.iter().zip(&mut wide).for_each(|(block, wide)| widen(block, wide));
        for (sums, inputs) in sums.iter_mut().zip(inputs) {
            add_point::<B, RUN>(sums, inputs, &wide);
        }
    }

    fn zero() -> Self::Sums {
        [0; GROUP]
    }

    fn lanes(sums: Self::Sums) -> [i32; GROUP] {
        sums
    }
}

fn widen(block: &Block, wide: &mut WideBlock) {
    for (rows, quads) in wide.as_chunks_mut::<4>().0.iter_mut().zip(&block.0) {
        for (input, row) in rows.iter_mut().enumerate() {
            for (weight, quad) in row.iter_mut().zip(quads) {
                // Shifts vectorise, and picking every fourth byte does not.
                *weight = (i32::from_le_bytes(quad.map(i8::cast_unsigned)) << (24 - 8 * input) >> 24) as i16;
            }
        }
    }
}

/// Inlined, it is vectorised across points, which is slower.
#[inline(never)]
fn add_point<const B: usize, const RUN: usize>(
    sums: &mut [[i32; GROUP]; B],
    inputs: &Group,
    weights: &[WideBlock; B],
) {
    for run in 0..QUADS / RUN {
        let mut lanes = [[[0_i16; GROUP]; B]; 2];
        for quad in run * RUN..(run + 1) * RUN {
            for i in 0..4 {
                let input = i16::from(inputs[quad][i]);
                for b in 0..B {
                    for output in 0..GROUP {
                        lanes[i / 2][b][output] += input * weights[b][4 * quad + i][output];
                    }
                }
            }
        }
        for b in 0..B {
            for output in 0..GROUP {
                sums[b][output] += i32::from(lanes[0][b][output]) + i32::from(lanes[1][b][output]);
            }
        }
    }
}
