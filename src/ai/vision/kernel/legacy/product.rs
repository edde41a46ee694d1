//! The product of matrices that gives the gradient of a convolution's weights.

#[cfg(target_arch = "x86_64")]
use super::x86;
use super::{CHANNELS, Channels, Isa, Kind, Quads, Sums, TILE};

impl Isa {
    /// Adds `scale` times a product of matrices to `results`, whose length is a multiple of eight.
    /// For each of `columns`, `rows` has four bytes for every result.
    #[allow(unsafe_code)]
    pub fn add_product(self, rows: &[[u8; 4]], columns: &[Quads], scale: f32, results: &mut [Channels]) {
        let product = Product { rows, columns, scale, results };
        match self.0 {
            // SAFETY: an `Isa` is made only for instructions that the processor has.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::add_product_avx2(product) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::add_product_avx512(product) },
            _ => product.add_with(|rows, columns| {
                let mut sums = [[0; CHANNELS]; TILE];
                for (inputs, column) in rows.zip(columns) {
                    for (sums, inputs) in sums.iter_mut().zip(inputs) {
                        for (sum, weights) in sums.iter_mut().zip(column.0) {
                            *sum += (0..4).map(|i| i32::from(inputs[i]) * i32::from(weights[i])).sum::<i32>();
                        }
                    }
                }
                sums
            }),
        }
    }
}

/// The arguments of [`Isa::add_product`].
pub(super) struct Product<'a> {
    rows: &'a [[u8; 4]],
    columns: &'a [Quads],
    scale: f32,
    results: &'a mut [Channels],
}

/// One tile's part of each of the rows.
type Strip<'a> = std::iter::StepBy<std::slice::Iter<'a, [[u8; 4]; TILE]>>;

impl Product<'_> {
    #[inline(always)]
    pub fn add_with(self, multiply: impl Fn(Strip, &[Quads]) -> Sums) {
        let (rows, tiles) = (self.rows.as_chunks::<TILE>().0, self.results.len() / TILE);
        for (tile, results) in self.results.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let sums = multiply(rows[tile..].iter().step_by(tiles), self.columns);
            for (result, &sum) in results.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *result += self.scale * sum as f32;
            }
        }
    }
}
