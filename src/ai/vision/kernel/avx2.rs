//! The kernel for AVX2, which multiplies pairs of bytes into 16 bits and needs another multiplication to widen them.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use super::driver::{Kernel, Product};
use super::{Block, GROUP, Group, QUADS, SATURATED, SPINS, UNIT};

#[target_feature(enable = "avx2")]
pub(super) fn run<const RUN: usize>(product: Product<RUN>) {
    product.run::<1, 3>(Avx2);
}

#[derive(Clone, Copy)]
struct Avx2;

impl Kernel for Avx2 {
    type Sums = [__m256i; 2];

    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn add<const P: usize, const B: usize, const RUN: usize>(
        self,
        sums: &mut [[Self::Sums; B]; P],
        inputs: [&Group; P],
        weights: [&Block; B],
    ) {
        // SAFETY: an `Avx2` is made only where the processor has it, and both types are integers of one size.
        unsafe {
            for run in 0..QUADS / RUN {
                let mut shorts = [[Self::zero(); B]; P];
                for quad in run * RUN..(run + 1) * RUN {
                    for point in 0..P {
                        let input = _mm256_set1_epi32(i32::from_le_bytes(inputs[point][quad]));
                        for b in 0..B {
                            let weights = transmute::<[[i8; 4]; GROUP], Self::Sums>(weights[b].0[quad]);
                            let [low, high] = &mut shorts[point][b];
                            *low = _mm256_add_epi16(*low, _mm256_maddubs_epi16(input, weights[0]));
                            *high = _mm256_add_epi16(*high, _mm256_maddubs_epi16(input, weights[1]));
                        }
                    }
                }
                let shorts = shorts.as_flattened().as_flattened();
                for (sum, &short) in sums.as_flattened_mut().as_flattened_mut().iter_mut().zip(shorts) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(short, _mm256_set1_epi16(1)));
                }
            }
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

    #[inline(always)]
    fn activations(self, results: [f32; GROUP]) -> [u8; GROUP] {
        // SAFETY: an `Avx2` is made only where the processor has it.
        unsafe { activations(results) }
    }
}

/// Packing saturates, which clips at zero for free.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn activations(results: [f32; GROUP]) -> [u8; GROUP] {
    // SAFETY: both types are floats of one size.
    let [low, high] = unsafe { transmute::<[f32; GROUP], [__m256; 2]>(results) };
    let rounded = |results| {
        _mm256_cvtps_epi32(_mm256_min_ps(
            _mm256_set1_ps(SATURATED.into()),
            _mm256_mul_ps(results, _mm256_set1_ps(UNIT)),
        ))
    };
    let shorts = _mm256_packs_epi32(rounded(low), rounded(high));
    let bytes = _mm_packus_epi16(_mm256_castsi256_si128(shorts), _mm256_extracti128_si256::<1>(shorts));
    // SAFETY: both types are integers of one size.
    unsafe { transmute(_mm_shuffle_epi32::<0b11_01_10_00>(bytes)) }
}

/// Runs the kernel's arithmetic on registers alone, and returns the multiply-adds done.
/// Each product depends on the last, so that none is lifted out of the loop.
#[target_feature(enable = "avx2")]
pub(super) fn spin() -> usize {
    let (mut sums, factors) = black_box(([_mm256_setzero_si256(); 8], [_mm256_set1_epi8(3); QUADS]));
    for _ in 0..SPINS {
        for sum in &mut sums {
            let mut short = _mm256_setzero_si256();
            for factor in factors {
                short = _mm256_add_epi16(short, _mm256_maddubs_epi16(*sum, factor));
            }
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(short, _mm256_set1_epi16(1)));
        }
    }
    SPINS * black_box(sums).len() * QUADS * 32
}
