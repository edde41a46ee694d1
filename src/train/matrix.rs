//! The floating-point products that training spends its time in.

use crate::ai::vision::{CHANNELS, Channels, Isa, Kind};

/// Cells of a grid that has a margin, as a [`Scene`](crate::ai::vision::Scene) lays them out.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub cells: &'a [usize],
    pub stride: usize,
}

impl Cells<'_> {
    /// Where the three cells of one row of a 3x3 window begin, in a grid of `width` values a cell.
    #[inline(always)]
    fn row_start(&self, cell: usize, row: usize, width: usize) -> usize {
        (cell + row * self.stride - self.stride - 1) * width
    }
}

/// Defines `$name`, which runs `$body` compiled for the best instruction set: `TILE` rows of sums fill its
/// registers, and `FUSED` tells whether it has a fused multiply-add.
macro_rules! for_each_isa {
    ($(#[$doc:meta])* $name:ident = $body:ident($($argument:ident: $type:ty),*)) => {
        $(#[$doc])*
        #[allow(unsafe_code)]
        pub(super) fn $name(isa: Isa, $($argument: $type),*) {
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,fma")]
            fn avx2($($argument: $type),*) {
                $body::<2, true>($($argument),*)
            }
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512f")]
            fn avx512($($argument: $type),*) {
                $body::<8, true>($($argument),*)
            }
            match isa.kind() {
                Kind::Portable => $body::<2, { cfg!(target_arch = "aarch64") }>($($argument),*),
                // SAFETY: an `Isa` is made only for instructions that the processor has.
                #[cfg(target_arch = "x86_64")]
                Kind::Avx2 => unsafe { avx2($($argument),*) },
                // SAFETY: as above.
                #[cfg(target_arch = "x86_64")]
                Kind::Avx512 => unsafe { avx512($($argument),*) },
            }
        }
    };
}

for_each_isa! {
    /// Adds the 3x3 convolution of `grid` to each cell's result. `weights` are by tap and input.
    convolve = convolve_with(at: Cells, grid: &[f32], weights: &[Channels], results: &mut [Channels])
}

for_each_isa! {
    /// Adds to `gradient` that of a convolution's weights, given its input `grid` and its results' `errors`.
    correlate = correlate_with(at: Cells, grid: &[f32], errors: &[Channels], gradient: &mut [Channels])
}

#[inline(always)]
fn add_scaled<const FUSED: bool>(sums: Channels, factor: f32, row: &Channels) -> Channels {
    let mut sums = sums;
    for channel in 0..CHANNELS {
        sums[channel] = if FUSED {
            factor.mul_add(row[channel], sums[channel])
        } else {
            factor * row[channel] + sums[channel]
        };
    }
    sums
}

/// Written out for each row, since only then do the sums stay in registers.
macro_rules! update_rows {
    ($sums:ident, $tile:ident, |$row:ident| $factor:expr, $vector:expr) => {
        update_rows!($sums, $tile, |$row| $factor, $vector; 0 1 2 3 4 5 6 7)
    };
    ($sums:ident, $tile:ident, |$row:ident| $factor:expr, $vector:expr; $($number:literal)*) => {{
        $(if $number < $tile {
            let $row = $number % $tile;
            $sums[$row] = add_scaled::<FUSED>($sums[$row], $factor, $vector);
        })*
    }};
}

#[inline(always)]
fn convolve_with<const TILE: usize, const FUSED: bool>(
    at: Cells,
    grid: &[f32],
    weights: &[Channels],
    results: &mut [Channels],
) {
    let span = weights.len() / 3;
    for (cells, results) in at.cells.chunks(TILE).zip(results.chunks_mut(TILE)) {
        let mut sums = [[0.0; CHANNELS]; TILE];
        for (row, weights) in weights.chunks_exact(span).enumerate() {
            let inputs: [&[f32]; TILE] = std::array::from_fn(|point| {
                &grid[at.row_start(cells[point.min(cells.len() - 1)], row, span / 3)..][..weights.len()]
            });
            for (input, weights) in weights.iter().enumerate() {
                update_rows!(sums, TILE, |point| inputs[point][input], weights);
            }
        }
        for (result, sums) in results.iter_mut().zip(sums) {
            *result = add_scaled::<FUSED>(*result, 1.0, &sums);
        }
    }
}

#[inline(always)]
fn correlate_with<const TILE: usize, const FUSED: bool>(
    at: Cells,
    grid: &[f32],
    errors: &[Channels],
    gradient: &mut [Channels],
) {
    let span = gradient.len() / 3;
    for (row, gradient) in gradient.chunks_exact_mut(span).enumerate() {
        for (tile, gradient) in gradient.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut sums = *gradient;
            for (&cell, errors) in at.cells.iter().zip(errors) {
                let inputs: &[f32; TILE] = grid[at.row_start(cell, row, span / 3) + tile * TILE..]
                    .first_chunk()
                    .expect("the grid has a margin");
                update_rows!(sums, TILE, |input| inputs[input], errors);
            }
            *gradient = sums;
        }
    }
}
