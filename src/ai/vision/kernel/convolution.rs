//! A convolution's weights, quantised to bytes.

use super::driver::{Pass, Product};
use super::{Block, GROUP, Isa, QUADS, SATURATED, UNIT, rounded_to_byte};

/// The most that weights of one sign may add up to, if their products with 7-bit activations are to fit 16 bits.
const HEADROOM: f32 = (i16::MAX / SATURATED as i16) as f32;

/// A convolution with 1 or 9 taps, whose inputs and outputs are multiples of 16.
pub(crate) struct Convolution {
    taps: usize,
    /// By group of outputs, tap and group of inputs.
    weights: Vec<Block>,
    scales: Vec<f32>,
    biases: Vec<f32>,
}

impl Convolution {
    /// `weights` are by tap, input and output.
    pub fn quantised(weights: &[f32], biases: &[f32], taps: usize) -> Self {
        let outputs = biases.len();
        assert!(outputs.is_multiple_of(GROUP) && weights.len().is_multiple_of(taps * GROUP * outputs));
        let rows = weights.as_chunks::<GROUP>().0;
        let (mut blocks, mut scales) = (Vec::new(), Vec::new());
        for group in 0..outputs / GROUP {
            let rows: Vec<_> = rows[group..].iter().step_by(outputs / GROUP).copied().collect();
            let steps = steps(rows.as_chunks().0);
            blocks.extend(rows.as_chunks().0.iter().map(|rows| block(rows, &steps)));
            scales.extend(steps.map(|step| step / UNIT));
        }
        Self { taps, weights: blocks, scales, biases: biases.to_vec() }
    }

    /// The same convolution for signed inputs, which come with `zero` added to them.
    pub fn with_zero_at(mut self, zero: u8) -> Self {
        let depth = self.weights.len() * GROUP / self.biases.len();
        for (output, (bias, scale)) in self.biases.iter_mut().zip(&self.scales).enumerate() {
            let quads = self.weights[output / GROUP * depth..][..depth].iter().flat_map(|block| &block.0);
            let sum: i32 = quads.flat_map(|quad| quad[output % GROUP]).map(i32::from).sum();
            *bias -= (i32::from(zero) * sum) as f32 * scale;
        }
        self
    }

    pub fn run(&self, isa: Isa, pass: Pass) {
        let Self { taps, weights, scales, biases } = self;
        isa.run(Product::<QUADS> { taps: *taps, weights, scales, biases, pass });
    }
}

/// The float weights of a [`Block`], by input and output.
type FloatBlock = [[f32; GROUP]; GROUP];

/// For each output, the finest step with which a weight fits a byte and a whole block can be summed in 16 bits.
///
/// A 16-bit lane takes the first or the last two inputs of every quad. In a trained net this makes the step about
/// a sixth coarser, and it spares AVX2 three multiplications in eight.
fn steps(blocks: &[FloatBlock]) -> [f32; GROUP] {
    // Rounding adds at most a half to each of a lane's weights.
    let headroom = HEADROOM - QUADS as f32;
    let mut steps = [1e-11_f32; GROUP];
    for block in blocks {
        let (mut positive, mut negative) = ([[0.0; GROUP]; 2], [[0.0; GROUP]; 2]);
        for (input, row) in block.iter().enumerate() {
            let lane = input / 2 % 2;
            for (output, &weight) in row.iter().enumerate() {
                positive[lane][output] += weight.max(0.0);
                negative[lane][output] -= weight.min(0.0);
                steps[output] = steps[output].max(weight.abs() / 127.0);
            }
        }
        for sums in positive.iter().chain(&negative) {
            steps.iter_mut().zip(sums).for_each(|(step, sum)| *step = step.max(sum / headroom));
        }
    }
    steps
}

fn block(weights: &FloatBlock, steps: &[f32; GROUP]) -> Block {
    let mut block = Block::default();
    for (input, row) in weights.iter().enumerate() {
        for (quad, (weight, step)) in block.0[input / 4].iter_mut().zip(row.iter().zip(steps)) {
            quad[input % 4] = rounded_to_byte(weight / step) as i8;
        }
    }
    block
}
