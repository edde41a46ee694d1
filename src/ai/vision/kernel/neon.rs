//! The kernel for NEON with dot product. Activations have 7 bits, so the signed instruction serves.

use std::arch::aarch64::*;
use std::arch::asm;
use std::hint::black_box;
use std::mem::transmute;

use super::driver::{Kernel, Product};
use super::{Block, GROUP, Group, SPINS};

#[target_feature(enable = "dotprod")]
pub(super) fn run<const RUN: usize>(product: Product<RUN>) {
    product.run::<2, 4>(Neon);
}

#[derive(Clone, Copy)]
struct Neon;

impl Kernel for Neon {
    type Sums = [int32x4_t; 4];

    #[inline(always)]
    fn add<const P: usize, const B: usize, const RUN: usize>(
        self,
        sums: &mut [[Self::Sums; B]; P],
        inputs: [&Group; P],
        weights: [&Block; B],
    ) {
        // SAFETY: a `Neon` is made only where the processor has the dot product.
        unsafe {
            add_quad::<P, B, 0>(sums, inputs, weights);
            add_quad::<P, B, 1>(sums, inputs, weights);
            add_quad::<P, B, 2>(sums, inputs, weights);
            add_quad::<P, B, 3>(sums, inputs, weights);
        }
    }

    #[inline(always)]
    fn zero() -> Self::Sums {
        // SAFETY: both types are integers of one size.
        unsafe { transmute([0_i32; GROUP]) }
    }

    #[inline(always)]
    fn lanes(sums: Self::Sums) -> [i32; GROUP] {
        // SAFETY: as above.
        unsafe { transmute(sums) }
    }
}

/// # Safety
/// The processor must have the dot product.
#[inline(always)]
unsafe fn add_quad<const P: usize, const B: usize, const QUAD: usize>(
    sums: &mut [[[int32x4_t; 4]; B]; P],
    inputs: [&Group; P],
    weights: [&Block; B],
) {
    for b in 0..B {
        // SAFETY: both types are integers of one size.
        let weights = unsafe { transmute::<[[i8; 4]; GROUP], [int8x16_t; 4]>(weights[b].0[QUAD]) };
        for point in 0..P {
            let sums = &mut sums[point][b];
            for i in 0..4 {
                // SAFETY: as above, and the caller vouches for the instruction.
                sums[i] = unsafe {
                    dot::<QUAD>(sums[i], weights[i], transmute::<Group, int8x16_t>(*inputs[point]))
                };
            }
        }
    }
}

/// `vdotq_laneq_s32`, which is not yet in stable Rust.
#[inline]
#[target_feature(enable = "dotprod")]
fn dot<const QUAD: usize>(mut sums: int32x4_t, weights: int8x16_t, inputs: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "sdot {sums:v}.4s, {weights:v}.16b, {inputs:v}.4b[{quad}]",
            sums = inout(vreg) sums,
            weights = in(vreg) weights,
            inputs = in(vreg) inputs,
            quad = const QUAD,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

/// Runs the instruction on registers alone, and returns the multiply-adds done.
#[target_feature(enable = "dotprod")]
pub(super) fn spin() -> usize {
    let (mut sums, factor) = black_box(([vdupq_n_s32(0); 24], vdupq_n_s8(3)));
    for _ in 0..SPINS {
        for sum in &mut sums {
            *sum = dot::<0>(*sum, factor, factor);
        }
    }
    SPINS * black_box(sums).len() * 16
}
