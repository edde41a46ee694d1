//! The safe twin of the other kernels.

use super::driver::Kernel;
use super::{Block, GROUP, Group};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    type Sums = [i32; GROUP];

    fn zero(self) -> Self::Sums {
        [0; GROUP]
    }

    fn add<const P: usize, const B: usize, const RUN: usize>(
        self,
        sums: &mut [[Self::Sums; B]; P],
        inputs: [&Group; P],
        weights: [&Block; B],
    ) {
        for (sums, inputs) in sums.iter_mut().zip(inputs) {
            for (sums, block) in sums.iter_mut().zip(weights) {
                for (x, weights) in inputs.iter().zip(&block.0) {
                    for (sum, w) in sums.iter_mut().zip(weights) {
                        *sum += x[0] as i32 * w[0] as i32
                            + x[1] as i32 * w[1] as i32
                            + x[2] as i32 * w[2] as i32
                            + x[3] as i32 * w[3] as i32;
                    }
                }
            }
        }
    }

    fn lanes(self, sums: Self::Sums) -> [i32; GROUP] {
        sums
    }
}
