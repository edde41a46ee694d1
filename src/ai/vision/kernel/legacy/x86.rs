//! The products with AVX2, and with AVX-512 VNNI.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::product::Product;
use super::{CHANNELS, Layer, Pass, Quads, Sums, TILE};

type Wide = [__m512i; CHANNELS / 16];
type Narrow = [__m256i; CHANNELS / 8];

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn add_avx512(sums: &mut [Wide; TILE], inputs: impl Fn(usize) -> [u8; 4], weights: Quads) {
    // SAFETY: both types are plain integers of the same size.
    let weights = unsafe { transmute::<Quads, Wide>(weights) };
    for (point, sums) in sums.iter_mut().enumerate() {
        let inputs = _mm512_set1_epi32(i32::from_le_bytes(inputs(point)));
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = _mm512_dpbusd_epi32(*sum, inputs, weights);
        }
    }
}

/// The sums that `add` makes of a tile.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn sums_avx512(add: impl FnOnce(&mut [Wide; TILE])) -> Sums {
    let mut sums = [[_mm512_setzero_si512(); _]; TILE];
    add(&mut sums);
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute::<[Wide; TILE], Sums>(sums) }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub fn run_avx512<const QUADS: usize>(layer: &Layer<QUADS>, pass: Pass) {
    layer.run_with(pass, |rows, weights| {
        sums_avx512(|sums| {
            for (rows, weights) in rows.iter().zip(weights) {
                for (quad, &weights) in weights.iter().enumerate() {
                    add_avx512(sums, |point| rows[point][quad], weights);
                }
            }
        })
    });
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub fn add_product_avx512(product: Product) {
    product.add_with(|rows, columns| {
        sums_avx512(|sums| {
            for (inputs, &column) in rows.zip(columns) {
                add_avx512(sums, |row| inputs[row], column);
            }
        })
    });
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_avx2(sums: &mut [Narrow; 2], inputs: impl Fn(usize) -> [u8; 4], weights: Quads) {
    // SAFETY: both types are plain integers of the same size.
    let (weights, ones) = (unsafe { transmute::<Quads, Narrow>(weights) }, _mm256_set1_epi16(1));
    for (point, sums) in sums.iter_mut().enumerate() {
        let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs(point)));
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights), ones));
        }
    }
}

/// The sums that `add` makes of a tile. Sixteen registers hold two rows at a time, so it is told the first of two.
#[inline]
#[target_feature(enable = "avx2")]
fn sums_avx2(add: impl Fn(&mut [Narrow; 2], usize)) -> Sums {
    let mut pairs = [[[_mm256_setzero_si256(); _]; 2]; TILE / 2];
    for (pair, result) in pairs.iter_mut().enumerate() {
        let mut sums = *result;
        add(&mut sums, 2 * pair);
        *result = sums;
    }
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute::<[[Narrow; 2]; TILE / 2], Sums>(pairs) }
}

#[target_feature(enable = "avx2")]
pub fn run_avx2<const QUADS: usize>(layer: &Layer<QUADS>, pass: Pass) {
    layer.run_with(pass, |rows, weights| {
        sums_avx2(|sums, first| {
            for (rows, weights) in rows.iter().zip(weights) {
                for (quad, &weights) in weights.iter().enumerate() {
                    add_avx2(sums, |point| rows[first + point][quad], weights);
                }
            }
        })
    });
}

#[target_feature(enable = "avx2")]
pub fn add_product_avx2(product: Product) {
    product.add_with(|rows, columns| {
        sums_avx2(|sums, first| {
            for (inputs, &column) in rows.clone().zip(columns) {
                add_avx2(sums, |row| inputs[first + row], column);
            }
        })
    });
}
