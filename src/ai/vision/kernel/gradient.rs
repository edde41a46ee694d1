//! The gradient of a convolution's weights: the same product, with points in the place of inputs.

use super::driver::Product;
use super::{Block, GROUP, Group, Isa, Pass, QUADS};

/// Four errors of at most 63 times activations fit 16 bits, and a lane takes two from each quad.
const RUN: usize = 2;

/// One point's errors in a group of outputs.
type Errors = [i8; GROUP];

impl Isa {
    /// Adds `scale` times the sum over points of input times error to `gradient`, which is by tap, input and output.
    /// `errors` are by point and output, between -63 and 63, and end with a row of zeros for all outside the zone.
    /// Points must be each other's `neighbours` by opposite taps, and the input outside the zone counts as 0.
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
        let (scales, biases) = (&vec![scale; outputs], &vec![0.0; outputs]);
        let rows: Vec<u16> = (0..inputs as u16).collect();
        let columns = columns(&input[..points * inputs], inputs);
        let input = columns.as_flattened().as_flattened();
        let mut weights = vec![Block::default(); outputs / GROUP * points.div_ceil(GROUP)];
        let output = &mut vec![0; inputs * outputs];
        // Errors are far cheaper to gather than inputs, so each input is paired with the error of the point that read it.
        for (opposite, results) in gradient.chunks_exact_mut(inputs * outputs).rev().enumerate() {
            let reader =
                |point: usize| neighbours.get(point * taps + opposite).map_or(points, |&row| row.into());
            gather(errors, outputs, reader, &mut weights);
            let pass = Pass { input, neighbours: &rows, results, adds: true, output };
            self.run(Product::<RUN> { taps: 1, weights: &weights, scales, biases, pass });
        }
    }
}

/// Fills `blocks`, by group of outputs and group of points, with the errors of each point's `reader`.
fn gather(errors: &[i8], outputs: usize, reader: impl Fn(usize) -> usize, blocks: &mut [Block]) {
    let (errors, groups) = (errors.as_chunks::<GROUP>().0, outputs / GROUP);
    let depth = blocks.len() / groups;
    for quad in 0..depth * QUADS {
        let rows = [0, 1, 2, 3].map(|point| reader(4 * quad + point) * groups);
        for group in 0..groups {
            let [a, b, c, d] = rows.map(|row| &errors[row + group]);
            interleave(a, b, c, d, &mut blocks[group * depth + quad / QUADS].0[quad % QUADS]);
        }
    }
}

/// Inlined, it is not always vectorised.
#[inline(never)]
fn interleave(a: &Errors, b: &Errors, c: &Errors, d: &Errors, to: &mut [[i8; 4]; GROUP]) {
    for lane in 0..GROUP {
        to[lane] = [a[lane], b[lane], c[lane], d[lane]];
    }
}

/// The `input` by channel and group of points, padded with zeros.
fn columns(input: &[u8], inputs: usize) -> Vec<Group> {
    let (groups, depth) = (inputs / GROUP, (input.len() / inputs).div_ceil(GROUP));
    let mut columns = vec![Group::default(); inputs * depth];
    for (place, rows) in input.as_chunks::<GROUP>().0.chunks(GROUP * groups).enumerate() {
        for group in 0..groups {
            let mut square = [[0; GROUP]; GROUP];
            square.iter_mut().zip(rows.chunks_exact(groups)).for_each(|(row, point)| *row = point[group]);
            for (channel, column) in transposed(square).iter().enumerate() {
                columns[(group * GROUP + channel) * depth + place].as_flattened_mut().copy_from_slice(column);
            }
        }
    }
    columns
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
