//! The floating-point sums round the convolutions. Their order is fixed, so they give the same bits however widely
//! they are vectorised.

use super::shape::LANES;

pub(crate) type Lanes = [f32; LANES];

/// The lengths are multiples of [`LANES`].
#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

#[inline(always)]
pub(crate) fn add(sums: &mut [f32], factor: f32, values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// Adds `vector` times `matrix` to `sums`, whose length is a multiple of [`LANES`].
#[inline(always)]
pub(crate) fn add_product(sums: &mut [f32], vector: &[f32], matrix: &[f32]) {
    let (width, (fours, rest)) = (sums.len(), vector.as_chunks::<4>());
    let (sum_lanes, matrix_lanes): (&mut [Lanes], &[Lanes]) = (sums.as_chunks_mut().0, matrix.as_chunks().0);
    let stride = sum_lanes.len();
    for (column, sums) in sum_lanes.iter_mut().enumerate() {
        let mut lanes = *sums;
        // Four rows at a time, lest each addition wait for the one before.
        for (four, rows) in fours.iter().zip(matrix_lanes.chunks_exact(4 * stride)) {
            let [a, b, c, d] =
                [rows[column], rows[stride + column], rows[2 * stride + column], rows[3 * stride + column]];
            for lane in 0..LANES {
                lanes[lane] +=
                    (four[0] * a[lane] + four[1] * b[lane]) + (four[2] * c[lane] + four[3] * d[lane]);
            }
        }
        *sums = lanes;
    }
    for (&factor, row) in rest.iter().zip(matrix[4 * fours.len() * width..].chunks_exact(width)) {
        add(sums, factor, row);
    }
}

/// Adds the outer product of `column` and `row` to `matrix`.
#[inline(always)]
pub(crate) fn add_outer_product(matrix: &mut [f32], column: &[f32], row: &[f32]) {
    for (sums, &factor) in matrix.chunks_exact_mut(row.len()).zip(column) {
        add(sums, factor, row);
    }
}

#[inline]
pub(crate) fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// Several times as fast as the library's, which is exact near 0.
#[inline]
pub(crate) fn tanh(value: f32) -> f32 {
    2.0 * sigmoid(2.0 * value) - 1.0
}

pub(crate) fn softplus(value: f32) -> f32 {
    value.max(0.0) + (-value.abs()).exp().ln_1p()
}
