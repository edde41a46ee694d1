//! A position's way through the convolutions, and that of its errors back, all in the 8-bit arithmetic of play.
//!
//! That is several times as fast as floating point, and the net learns to live with its own rounding. Errors are
//! rounded up or down at random, so that many small ones add up to what they should.

use std::sync::LazyLock;

use super::activity::Activity;
use super::loss::{Losses, add, measure};
use super::sample::Sample;
use crate::ai::vision::{
    CHANNELS, Channels, InnerLayer, Inputs, Model, Net, PLANES, Pass, Quads, Trunk, UNIT, rounded_to_byte,
};

/// An error of 0 as a byte, and the most that any other lies from it: the products take 7 bits.
const NO_ERROR: u8 = 64;
const ERROR_RANGE: f32 = 62.9;
/// An activation at which the clipping has cut in.
const SATURATED: u8 = 127;

/// A prime, so that the dither falls on other points each time round.
const DITHER_LENGTH: usize = 1021;
/// For each channel, evenly spaced numbers from -0.5 to 0.5 in a random order. Random numbers would not do: their
/// mean is not quite 0, and the weights drift with it.
static DITHER: LazyLock<Vec<Channels>> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(0);
    let orders: [Vec<usize>; CHANNELS] = std::array::from_fn(|_| {
        let mut order = Vec::from_iter(0..DITHER_LENGTH);
        random.shuffle(&mut order);
        order
    });
    let number = |rank: usize| (rank as f32 + 0.5) / DITHER_LENGTH as f32 - 0.5;
    (0..DITHER_LENGTH).map(|place| orders.each_ref().map(|order| number(order[place]))).collect()
});

/// For each convolution after the stem, the one that carries errors back through it.
pub(super) fn transposed(model: &Model) -> Vec<InnerLayer> {
    let transpose = |layer| {
        let weights: &[Channels] = model.parameters[model.convolution(layer).weights].as_chunks().0;
        let row = |row: usize| {
            std::array::from_fn(|input| weights[(8 - row / CHANNELS) * CHANNELS + input][row % CHANNELS])
        };
        let weights: Vec<Channels> = (0..9 * CHANNELS).map(row).collect();
        InnerLayer::quantised(&weights, &[0.0; CHANNELS]).with_zero_at(NO_ERROR)
    };
    (1..model.layers()).map(transpose).collect()
}

type Grid = Vec<[u8; CHANNELS]>;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Tape {
    planes: Vec<[u8; PLANES]>,
    /// What each layer put out.
    activations: Vec<Grid>,
    trunk: Trunk,
    /// The errors of the layer in hand, and of the residual stream.
    errors: Vec<Channels>,
    stream_errors: Vec<Channels>,
    /// The errors as bytes: on the grid, and in fours.
    error_grid: Grid,
    error_quads: Vec<Quads>,
    input_quads: Vec<[u8; 4]>,
    unused_output: Grid,
    dither_place: usize,
}

fn refill<T: Copy>(list: &mut Vec<T>, length: usize, value: T) {
    list.clear();
    list.resize(length, value);
}

impl Tape {
    /// Runs the net, measures its losses, and adds to the gradient of its head.
    pub fn forward(&mut self, net: &Net, sample: &Sample, head_gradient: &mut [f32]) -> Losses {
        let scene = &sample.inputs;
        refill(&mut self.planes, scene.grid_cells, [0; PLANES]);
        scene
            .cells
            .iter()
            .zip(&scene.planes)
            .for_each(|(&cell, planes)| self.planes[cell].copy_from_slice(&planes[..PLANES]));
        self.activations.resize(net.depth(), Vec::new());
        let mut input = self.planes.as_flattened();
        for (layer, output) in self.activations.iter_mut().enumerate() {
            refill(output, scene.grid_cells, [0; CHANNELS]);
            net.run(layer, scene, input, &mut self.trunk, output);
            input = output.as_flattened();
        }
        measure(&net.head, sample, &self.trunk.branch, &mut self.errors, head_gradient)
    }

    /// Counts the inputs that each layer had in [`Tape::forward`].
    pub fn note_activity(&self, scene: &Inputs, activity: &mut Activity) {
        activity.note(0, scene.cells.iter().map(|&cell| self.planes[cell]));
        for (layer, grid) in (1..self.activations.len()).zip(&self.activations) {
            activity.note(layer, scene.cells.iter().map(|&cell| grid[cell]));
        }
    }

    /// Carries the errors that [`Tape::forward`] left back through the convolutions.
    pub fn backward(
        &mut self,
        net: &Net,
        model: &Model,
        transposed: &[InnerLayer],
        scene: &Inputs,
        gradient: &mut [f32],
    ) {
        refill(&mut self.stream_errors, scene.cells.len(), [0.0; CHANNELS]);
        refill(&mut self.error_grid, scene.grid_cells, [NO_ERROR; CHANNELS]);
        self.unused_output.resize(scene.grid_cells, [0; CHANNELS]);
        let mut scale = 1.0;
        for layer in (0..model.layers()).rev() {
            let place = model.convolution(layer);
            let largest = self.pass_clipping(layer, scene, scale);
            let step = largest / ERROR_RANGE;
            let sums = self.round_errors(scene, step);
            add(&mut gradient[place.biases], step, &sums);
            let input = layer
                .checked_sub(1)
                .map_or(self.planes.as_flattened(), |below| self.activations[below].as_flattened());
            let gradient: &mut [Channels] = gradient[place.weights].as_chunks_mut().0;
            let span = gradient.len() / 3;
            for (row, gradient) in gradient.chunks_exact_mut(span).enumerate() {
                interleave(input, scene, row, span, &mut self.input_quads);
                net.isa.add_product(&self.input_quads, &self.error_quads, step / UNIT, gradient);
            }
            if let Some(below) = layer.checked_sub(1) {
                let (input, cells, stride) = (self.error_grid.as_flattened(), &scene.cells, scene.stride);
                let (results, output) = (&mut self.errors, &mut self.unused_output);
                transposed[below].run(net.isa, Pass { input, cells, stride, results, adds: false, output });
                scale = step * UNIT;
            }
        }
    }

    /// Turns `scale` times the errors of a layer's activations into those of its results, and returns the largest.
    fn pass_clipping(&mut self, layer: usize, scene: &Inputs, scale: f32) -> f32 {
        let mut largest = [1e-20_f32; CHANNELS];
        for ((errors, stream), &cell) in self.errors.iter_mut().zip(&mut self.stream_errors).zip(&scene.cells)
        {
            let activations = self.activations[layer][cell];
            let mut passed: Channels = *errors;
            for (error, activation) in passed.iter_mut().zip(activations) {
                *error *= if activation.wrapping_sub(1) < SATURATED - 1 { scale } else { 0.0 };
            }
            if layer.is_multiple_of(2) {
                add(&mut passed, 1.0, stream);
                *stream = passed;
            }
            for (largest, error) in largest.iter_mut().zip(passed) {
                *largest = if error.abs() > *largest { error.abs() } else { *largest };
            }
            *errors = passed;
        }
        largest.into_iter().fold(0.0, f32::max)
    }

    /// Rounds the errors to multiples of `step`, and returns the sum of those multiples for each channel.
    fn round_errors(&mut self, scene: &Inputs, step: f32) -> Channels {
        let mut sums = [0_i32; CHANNELS];
        let (dither, per_step) = (&*DITHER, 1.0 / step);
        self.error_quads.clear();
        for (errors, cells) in self.errors.chunks(4).zip(scene.cells.chunks(4)) {
            let mut bytes = [[NO_ERROR; CHANNELS]; 4];
            for ((errors, &cell), bytes) in errors.iter().zip(cells).zip(&mut bytes) {
                self.dither_place = (self.dither_place + 1) % DITHER_LENGTH;
                for ((byte, error), dither) in bytes.iter_mut().zip(errors).zip(&dither[self.dither_place]) {
                    *byte = rounded_to_byte(error * per_step + dither + f32::from(NO_ERROR));
                }
                self.error_grid[cell] = *bytes;
            }
            let mut quads = Quads([[0; 4]; CHANNELS]);
            for (channel, quad) in quads.0.iter_mut().enumerate() {
                *quad = [0, 1, 2, 3].map(|point| bytes[point][channel].wrapping_sub(NO_ERROR) as i8);
            }
            sums.iter_mut()
                .zip(quads.0)
                .for_each(|(sum, quad)| *sum += quad.map(i32::from).iter().sum::<i32>());
            self.error_quads.push(quads);
        }
        sums.map(|sum| sum as f32)
    }
}

/// Lists one `row` of each point's 3x3 window on `grid`, which is `span` bytes, with four points side by side.
fn interleave(grid: &[u8], scene: &Inputs, row: usize, span: usize, quads: &mut Vec<[u8; 4]>) {
    quads.resize(scene.cells.len().div_ceil(4) * span, [0; 4]);
    for (cells, quads) in scene.cells.chunks(4).zip(quads.chunks_exact_mut(span)) {
        // A point that pads the last four has no error, so any inputs will do.
        let [a, b, c, d] = [0, 1, 2, 3].map(|point: usize| {
            let first = cells[point.min(cells.len() - 1)] + row * scene.stride - scene.stride - 1;
            &grid[first * (span / 3)..][..span]
        });
        for ((((quad, &a), &b), &c), &d) in quads.iter_mut().zip(a).zip(b).zip(c).zip(d) {
            *quad = [a, b, c, d];
        }
    }
}
