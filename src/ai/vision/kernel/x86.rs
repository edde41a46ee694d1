//! The kernels for x86-64.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use super::driver::{Job, Kernel};
use super::{Block, GROUP, Group, QUADS};

#[derive(Clone, Copy)]
struct Avx2;

#[target_feature(enable = "avx2")]
pub fn run_avx2(job: impl Job) {
    job.run::<3, 1>(Avx2);
}

impl Kernel for Avx2 {
    type Sums = [__m256i; 2];

    #[inline(always)]
    fn zero(self) -> Self::Sums {
        // SAFETY: both types are plain integers of the same size.
        unsafe { transmute([0; GROUP]) }
    }

    #[inline(always)]
    fn add<const P: usize, const B: usize, const RUN: usize>(
        self,
        sums: &mut [[Self::Sums; B]; P],
        inputs: [&Group; P],
        weights: [&Block; B],
    ) {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            for run in 0..QUADS / RUN {
                let mut short = [[self.zero(); B]; P];
                for quad in run * RUN..(run + 1) * RUN {
                    for point in 0..P {
                        let input = _mm256_set1_epi32(i32::from_le_bytes(inputs[point][quad]));
                        for b in 0..B {
                            let weights: Self::Sums = transmute(weights[b].0[quad]);
                            for half in 0..2 {
                                let sum = &mut short[point][b][half];
                                *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(input, weights[half]));
                            }
                        }
                    }
                }
                let short = short.as_flattened().as_flattened();
                for (sum, &short) in sums.as_flattened_mut().as_flattened_mut().iter_mut().zip(short) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(short, _mm256_set1_epi16(1)));
                }
            }
        }
    }

    #[inline(always)]
    fn lanes(self, sums: Self::Sums) -> [i32; GROUP] {
        // SAFETY: both types are plain integers of the same size.
        unsafe { transmute(sums) }
    }
}

const SPINS: usize = 20_000;

/// Runs the instructions of [`run_avx512`] on registers alone, and returns the multiply-adds done.
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub fn spin_avx512() -> usize {
    let (mut sums, factor) = black_box(([_mm512_setzero_si512(); 16], _mm512_set1_epi8(3)));
    for _ in 0..SPINS {
        for sum in &mut sums {
            *sum = _mm512_dpbusd_epi32(*sum, factor, factor);
        }
    }
    SPINS * black_box(sums).len() * 64
}

/// The same for [`run_avx2`]. Each product depends on the last, so that none is lifted out of the loop.
#[target_feature(enable = "avx2")]
pub fn spin_avx2() -> usize {
    let (mut sums, factor) = black_box(([_mm256_setzero_si256(); 12], _mm256_set1_epi8(3)));
    for _ in 0..SPINS {
        for sum in &mut sums {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_maddubs_epi16(*sum, factor), factor));
        }
    }
    SPINS * black_box(sums).len() * 32
}
