//! The convolution's products with AVX2, and with AVX-512 VNNI.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use super::{CHANNELS, Layer, Pass, Quads, Sums, TILE};

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub fn run_avx512<const QUADS: usize>(layer: &Layer<QUADS>, pass: Pass) {
    const VECTORS: usize = CHANNELS / 16;
    layer.run_with(pass, |rows, weights| {
        let mut sums = [[_mm512_setzero_si512(); VECTORS]; TILE];
        for (rows, weights) in rows.iter().zip(weights) {
            for (quad, &weights) in weights.iter().enumerate() {
                // SAFETY: both types are plain integers of the same size.
                let weights = unsafe { transmute::<Quads, [__m512i; VECTORS]>(weights) };
                for point in 0..TILE {
                    let inputs = _mm512_set1_epi32(i32::from_le_bytes(rows[point][quad]));
                    for vector in 0..VECTORS {
                        sums[point][vector] =
                            _mm512_dpbusd_epi32(sums[point][vector], inputs, weights[vector]);
                    }
                }
            }
        }
        // SAFETY: as above.
        unsafe { transmute::<[[__m512i; VECTORS]; TILE], Sums>(sums) }
    });
}

#[target_feature(enable = "avx2")]
pub fn run_avx2<const QUADS: usize>(layer: &Layer<QUADS>, pass: Pass) {
    const VECTORS: usize = CHANNELS / 8;
    layer.run_with(pass, |rows, weights| {
        let ones = _mm256_set1_epi16(1);
        // Sixteen registers hold the sums of two points at a time.
        let mut pairs = [[[_mm256_setzero_si256(); VECTORS]; 2]; TILE / 2];
        for (pair, result) in pairs.iter_mut().enumerate() {
            let mut sums = *result;
            for (rows, weights) in rows.iter().zip(weights) {
                for (quad, &weights) in weights.iter().enumerate() {
                    // SAFETY: both types are plain integers of the same size.
                    let weights = unsafe { transmute::<Quads, [__m256i; VECTORS]>(weights) };
                    for point in 0..2 {
                        let inputs = _mm256_set1_epi32(i32::from_le_bytes(rows[2 * pair + point][quad]));
                        for vector in 0..VECTORS {
                            let products =
                                _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights[vector]), ones);
                            sums[point][vector] = _mm256_add_epi32(sums[point][vector], products);
                        }
                    }
                }
            }
            *result = sums;
        }
        // SAFETY: as above.
        unsafe { transmute::<[[[__m256i; VECTORS]; 2]; TILE / 2], Sums>(pairs) }
    });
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
