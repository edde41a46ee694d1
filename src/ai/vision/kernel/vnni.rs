//! The kernels for VNNI, which adds the products of four bytes to 32 bits in one instruction.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute_copy;

use super::driver::{Kernel, Product};
use super::{Block, GROUP, Group, QUADS, SPINS, avx2};

#[target_feature(enable = "avx2,avxvnni")]
pub(super) fn run_256<const RUN: usize>(product: Product<RUN>) {
    product.run::<0, 6>(Vnni(Bits256));
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub(super) fn run_512<const RUN: usize>(product: Product<RUN>) {
    product.run::<6, 8>(Vnni(Bits512));
}

#[target_feature(enable = "avx2,avxvnni")]
pub(super) fn spin_256() -> usize {
    spin::<6, _>(Bits256)
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub(super) fn spin_512() -> usize {
    spin::<16, _>(Bits512)
}

/// The instruction at one width. Having a value shows that the processor has it, and AVX2.
trait DotProduct: Copy {
    /// Vectors of integers, 64 bytes in all.
    type Vectors: Copy;

    fn dot(self, sums: Self::Vectors, inputs: i32, weights: Self::Vectors) -> Self::Vectors;
}

#[derive(Clone, Copy)]
struct Bits256;

impl DotProduct for Bits256 {
    type Vectors = [__m256i; 2];

    #[inline(always)]
    fn dot(self, [low, high]: Self::Vectors, inputs: i32, weights: Self::Vectors) -> Self::Vectors {
        // SAFETY: a `Bits256` is made only where the processor has these instructions.
        unsafe {
            let inputs = _mm256_set1_epi32(inputs);
            [
                _mm256_dpbusd_avx_epi32(low, inputs, weights[0]),
                _mm256_dpbusd_avx_epi32(high, inputs, weights[1]),
            ]
        }
    }
}

#[derive(Clone, Copy)]
struct Bits512;

impl DotProduct for Bits512 {
    type Vectors = __m512i;

    #[inline(always)]
    fn dot(self, sums: __m512i, inputs: i32, weights: __m512i) -> __m512i {
        // SAFETY: a `Bits512` is made only where the processor has these instructions.
        unsafe { _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(inputs), weights) }
    }
}

#[derive(Clone, Copy)]
struct Vnni<D>(D);

impl<D: DotProduct> Kernel for Vnni<D> {
    type Sums = D::Vectors;

    #[inline(always)]
    fn add<const P: usize, const B: usize, const RUN: usize>(
        self,
        sums: &mut [[Self::Sums; B]; P],
        inputs: [&Group; P],
        weights: [&Block; B],
    ) {
        for quad in 0..QUADS {
            for point in 0..P {
                let inputs = i32::from_le_bytes(inputs[point][quad]);
                for b in 0..B {
                    // SAFETY: both types are 64 bytes of integers.
                    let weights = unsafe { transmute_copy(&weights[b].0[quad]) };
                    sums[point][b] = self.0.dot(sums[point][b], inputs, weights);
                }
            }
        }
    }

    #[inline(always)]
    fn zero() -> Self::Sums {
        // SAFETY: as above.
        unsafe { transmute_copy(&[0_i32; GROUP]) }
    }

    #[inline(always)]
    fn lanes(sums: Self::Sums) -> [i32; GROUP] {
        // SAFETY: as above.
        unsafe { transmute_copy(&sums) }
    }

    #[inline(always)]
    fn activations(self, results: [f32; GROUP]) -> [u8; GROUP] {
        // SAFETY: a `DotProduct` shows that the processor has AVX2.
        unsafe { avx2::activations(results) }
    }
}

/// Runs the instruction on `N` independent sums in registers, and returns the multiply-adds done.
#[inline(always)]
fn spin<const N: usize, D: DotProduct>(instruction: D) -> usize {
    let zero = Vnni::<D>::zero();
    let (mut sums, inputs, weights) = ([zero; N], black_box(3), black_box(zero));
    for sum in &mut sums {
        *sum = black_box(zero);
    }
    for _ in 0..SPINS {
        for sum in &mut sums {
            *sum = instruction.dot(*sum, inputs, weights);
        }
    }
    for sum in sums {
        black_box(sum);
    }
    SPINS * N * 4 * GROUP
}

/// The kernel with the instruction written out, for processors that have only AVX2.
#[cfg(test)]
#[target_feature(enable = "avx2")]
pub(super) fn run_emulated<const RUN: usize>(product: Product<RUN>) {
    #[derive(Clone, Copy)]
    struct Emulated;

    impl DotProduct for Emulated {
        type Vectors = [i32; GROUP];

        fn dot(self, sums: Self::Vectors, inputs: i32, weights: Self::Vectors) -> Self::Vectors {
            std::array::from_fn(|lane| {
                let terms = inputs.to_le_bytes().into_iter().zip(weights[lane].to_le_bytes());
                terms
                    .fold(sums[lane], |sum, (input, weight)| sum + i32::from(input) * i32::from(weight as i8))
            })
        }
    }

    product.run::<0, 6>(Vnni(Emulated));
}
