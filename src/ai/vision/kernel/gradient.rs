//! The gradient of a convolution's weights: the same product, with points in the place of inputs.

use super::driver::Product;
use super::{Block, GROUP, Group, Isa, Pass, QUADS};

/// Four errors of at most 63 times activations fit 16 bits, and a lane takes two from each quad.
const RUN: usize = 2;

impl Isa {
    /// Adds `scale` times the sum over points of input times error to `gradient`, which is by tap, input and output.
    /// `errors` are by point and output, and between -63 and 63.
    #[allow(clippy::too_many_arguments)]
    pub fn add_weight_gradient(
        self,
        input: &[u8],
        neighbours: &[u16],
        taps: usize,
        errors: &[i8],
        outputs: usize,
        scale: f32,
        gradient: &mut [f32],
    ) {
        let (points, inputs) = (neighbours.len() / taps, gradient.len() / taps / outputs);
        if points == 0 {
            return;
        }
        let weights = &blocks(&errors[..points * outputs], outputs);
        let (scales, biases) = (&vec![scale; outputs], &vec![0.0; outputs]);
        let rows: Vec<u16> = (0..inputs as u16).collect();
        let mut columns = vec![Group::default(); inputs * points.div_ceil(GROUP)];
        let output = &mut vec![0; inputs * outputs];
        for (tap, results) in gradient.chunks_exact_mut(inputs * outputs).enumerate() {
            transpose(input, inputs, neighbours, taps, tap, &mut columns);
            let input = columns.as_flattened().as_flattened();
            let pass = Pass { input, neighbours: &rows, results, adds: true, output };
            self.run(Product::<RUN> { taps: 1, weights, scales, biases, pass });
        }
    }
}

/// The errors by group of outputs and group of points, padded with zeros.
fn blocks(errors: &[i8], outputs: usize) -> Vec<Block> {
    let depth = (errors.len() / outputs).div_ceil(GROUP);
    let mut blocks = vec![Block::default(); outputs / GROUP * depth];
    for (point, errors) in errors.chunks_exact(outputs).enumerate() {
        for (group, errors) in errors.as_chunks::<GROUP>().0.iter().enumerate() {
            let quads = &mut blocks[group * depth + point / GROUP].0[point / 4 % QUADS];
            quads.iter_mut().zip(errors).for_each(|(quad, &error)| quad[point % 4] = error);
        }
    }
    blocks
}

/// Fills `columns` with what one tap reads, by input and group of points.
fn transpose(
    input: &[u8],
    inputs: usize,
    neighbours: &[u16],
    taps: usize,
    tap: usize,
    columns: &mut [Group],
) {
    let (input, depth) = (input.as_chunks::<GROUP>().0, columns.len() / inputs);
    for (place, neighbours) in neighbours.chunks(GROUP * taps).enumerate() {
        for group in 0..inputs / GROUP {
            let mut square = [[0; GROUP]; GROUP];
            for (row, neighbours) in square.iter_mut().zip(neighbours.chunks_exact(taps)) {
                *row = input[usize::from(neighbours[tap]) * (inputs / GROUP) + group];
            }
            for (channel, column) in transposed(square).iter().enumerate() {
                columns[(group * GROUP + channel) * depth + place].as_flattened_mut().copy_from_slice(column);
            }
        }
    }
}

/// Four perfect shuffles transpose a square of 16, and unlike the plain loop they vectorise.
fn transposed(mut square: [[u8; GROUP]; GROUP]) -> [[u8; GROUP]; GROUP] {
    let mut other = [[0; GROUP]; GROUP];
    for _ in 0..2 {
        shuffle(square.as_flattened(), other.as_flattened_mut());
        shuffle(other.as_flattened(), square.as_flattened_mut());
    }
    square
}

#[inline(never)]
fn shuffle(from: &[u8], to: &mut [u8]) {
    let (low, high) = from.split_at(from.len() / 2);
    for ((pair, &low), &high) in to.as_chunks_mut().0.iter_mut().zip(low).zip(high) {
        *pair = [low, high];
    }
}
