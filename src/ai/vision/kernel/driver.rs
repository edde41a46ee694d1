//! The loops that all instruction sets share.

use super::{Block, GROUP, Group, QUADS, UNIT, clip, rounded_to_byte};

/// `std::array::from_fn`, which is not always inlined, and then costs more than the products.
macro_rules! array {
    ($length:expr, |$index:ident| $value:expr) => {{
        let $index = 0;
        let mut array = [$value; $length];
        for $index in 1..$length {
            array[$index] = $value;
        }
        array
    }};
}

/// One convolution's work on one position.
pub(crate) struct Pass<'a> {
    /// Rows of activations, each at most 127.
    pub input: &'a [u8],
    /// For each point and tap, the row of `input` to read.
    pub neighbours: &'a [u16],
    /// Each point's results, before they are clipped.
    pub results: &'a mut [f32],
    /// Whether to add to `results` instead of replacing them.
    pub adds: bool,
    /// Each point's activations. Rows after the last point's are left alone.
    pub output: &'a mut [u8],
}

/// What an instruction set provides. Having a value shows that the processor has the instructions.
pub(super) trait Kernel: Copy {
    /// The 32-bit sums of a group of outputs.
    type Sums: Copy;

    /// Adds the products of `P` points' inputs and `B` blocks. Those of `RUN` quads may be summed in 16 bits.
    fn add<const P: usize, const B: usize, const RUN: usize>(
        self,
        sums: &mut [[Self::Sums; B]; P],
        inputs: [&Group; P],
        weights: [&Block; B],
    );

    fn zero() -> Self::Sums;

    fn lanes(sums: Self::Sums) -> [i32; GROUP];

    #[inline(always)]
    fn activations(self, results: [f32; GROUP]) -> [u8; GROUP] {
        let mut bytes = [0; GROUP];
        for i in 0..GROUP {
            bytes[i] = rounded_to_byte(clip(results[i]) * UNIT);
        }
        bytes
    }
}

/// The product of gathered rows of activations and weights that allow `RUN` quads to be summed in 16 bits.
pub(super) struct Product<'a, const RUN: usize> {
    pub taps: usize,
    /// By group of outputs, tap and group of inputs.
    pub weights: &'a [Block],
    pub scales: &'a [f32],
    pub biases: &'a [f32],
    pub pass: Pass<'a>,
}

impl<const RUN: usize> Product<'_, RUN> {
    /// The kernel's registers hold the sums of `PAIRED` points for two groups of outputs, or `SINGLE` for one.
    /// With `PAIRED` at 0, groups are never paired.
    #[inline(always)]
    pub fn run<const PAIRED: usize, const SINGLE: usize>(mut self, kernel: impl Kernel) {
        let groups = self.biases.len() / GROUP;
        let mut first = 0;
        if const { PAIRED > 0 } {
            while first + 2 <= groups {
                self.specialise::<PAIRED, 2>(kernel, first);
                first += 2;
            }
        }
        for group in first..groups {
            self.specialise::<SINGLE, 1>(kernel, group);
        }
    }

    /// Narrow rows are too short to pay for a loop, so their widths are made constants.
    #[inline(always)]
    fn specialise<const P: usize, const B: usize>(&mut self, kernel: impl Kernel, first: usize) {
        let width = self.weights.len() * GROUP / self.biases.len() / self.taps;
        match (self.taps, width) {
            // The gradient has one tap and long rows, and compiling the rest for it would be a waste.
            _ if const { RUN < QUADS } => self.fill::<_, P, B, 1>(kernel, width, first),
            (1, 1) => self.fill::<_, P, B, 1>(kernel, 1, first),
            (1, 2) => self.fill::<_, P, B, 1>(kernel, 2, first),
            (1, _) => self.fill::<_, P, B, 1>(kernel, width, first),
            (9, 1) => self.fill::<_, P, B, 9>(kernel, 1, first),
            (9, 2) => self.fill::<_, P, B, 9>(kernel, 2, first),
            (9, _) => self.fill::<_, P, B, 9>(kernel, width, first),
            (taps, _) => panic!("a convolution has 1 or 9 taps, not {taps}"),
        }
    }

    /// Works out `B` groups of outputs, from `first` on, from `width` groups of inputs, `P` points at a time.
    #[inline(always)]
    fn fill<K: Kernel, const P: usize, const B: usize, const TAPS: usize>(
        &mut self,
        kernel: K,
        width: usize,
        first: usize,
    ) {
        let (pass, groups) = (&mut self.pass, self.biases.len() / GROUP);
        let (neighbours, adds) = (pass.neighbours.as_chunks::<TAPS>().0, pass.adds);
        let input: &[Group] = pass.input.as_chunks().0.as_chunks().0;
        let results = &mut pass.results.as_chunks_mut::<GROUP>().0[..neighbours.len() * groups];
        let output = &mut pass.output.as_chunks_mut().0[..neighbours.len() * groups];
        let scales = array!(B, |b| self.scales.as_chunks::<GROUP>().0[first + b]);
        let biases = array!(B, |b| self.biases.as_chunks::<GROUP>().0[first + b]);
        let weights = array!(B, |b| &self.weights[(first + b) * TAPS * width..][..TAPS * width]);
        for (number, tile) in neighbours.chunks(P).enumerate() {
            // A short last tile is filled up with its first point.
            let tile = array!(P, |point| tile.get(point).unwrap_or(&tile[0]));
            let sums = multiply::<_, P, B, TAPS, RUN>(kernel, input, tile, weights, width);
            for (point, sums) in sums.iter().enumerate() {
                let at = (number * P + point) * groups + first;
                if at >= results.len() {
                    break;
                }
                let (results, output) = (&mut results[at..at + B], &mut output[at..at + B]);
                for b in 0..B {
                    let mut values = if adds { results[b] } else { [0.0; GROUP] };
                    let sums = K::lanes(sums[b]);
                    for i in 0..GROUP {
                        values[i] += sums[i] as f32 * scales[b][i] + biases[b][i];
                    }
                    (results[b], output[b]) = (values, kernel.activations(values));
                }
            }
        }
    }
}

#[inline(always)]
fn multiply<K: Kernel, const P: usize, const B: usize, const TAPS: usize, const RUN: usize>(
    kernel: K,
    input: &[Group],
    neighbours: [&[u16; TAPS]; P],
    weights: [&[Block]; B],
    width: usize,
) -> [[K::Sums; B]; P] {
    let mut sums = [[K::zero(); B]; P];
    for tap in 0..TAPS {
        let rows = array!(P, |point| {
            let start = usize::from(neighbours[point][tap]) * width;
            &input[start..start + width]
        });
        for i in 0..width {
            kernel.add::<P, B, RUN>(
                &mut sums,
                array!(P, |point| &rows[point][i]),
                array!(B, |b| &weights[b][tap * width + i]),
            );
        }
    }
    sums
}
