//! The way of a position's errors back through the net's steps, in the 8-bit arithmetic of play.
//!
//! That is several times as fast as floating point, and the net learns to live with its own rounding. Errors are
//! rounded up or down at random, so that many small ones add up to what they should.

use std::sync::LazyLock;

use super::activity::passes_errors;
use crate::ai::vision::buffer::Buffer;
use crate::ai::vision::layout::{Operation, Step, Stream};
use crate::ai::vision::neighbours::Neighbours;
use crate::ai::vision::pooling::Pooling;
use crate::ai::vision::vector::{Lanes, add, add_outer_product, dot};
use crate::ai::vision::{
    Convolution, Inputs, LANES, MAX_WIDTH, Model, Net, Pass, Region, UNIT, Workspace, rounded_to_byte,
};

/// An error of 0 as a byte, and the most that any other lies from it: the products take 7 bits.
const NO_ERROR: u8 = 64;
const ERROR_RANGE: f32 = 62.9;

/// A prime, so that each channel meets every number of the dither.
const DITHER_LENGTH: usize = 1021;
/// For each lane, evenly spaced numbers from -0.5 to 0.5 in a random order. Random numbers would not do: their
/// mean is not quite 0, and the weights drift with it.
static DITHER: LazyLock<Vec<Lanes>> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(0);
    let orders: [Vec<usize>; LANES] = std::array::from_fn(|_| {
        let mut order = Vec::from_iter(0..DITHER_LENGTH);
        random.shuffle(&mut order);
        order
    });
    let number = |rank: usize| (rank as f32 + 0.5) / DITHER_LENGTH as f32 - 0.5;
    (0..DITHER_LENGTH).map(|place| orders.each_ref().map(|order| number(order[place]))).collect()
});

/// For each step that is a convolution, the stem apart, the one that carries errors back through it.
pub(super) struct Transposed(Vec<Option<Convolution>>);

impl Transposed {
    pub fn new(model: &Model) -> Self {
        let transpose = |step: &Step| {
            let Operation::Convolution { taps, .. } = step.operation else { return None };
            let mut weights = Vec::with_capacity(step.weights.len());
            for tap in model.parameters[step.weights.clone()].chunks_exact(step.inputs * step.outputs).rev() {
                (0..step.outputs)
                    .for_each(|output| weights.extend(tap[output..].iter().step_by(step.outputs)));
            }
            Some(Convolution::quantised(&weights, &vec![0.0; step.inputs], taps).with_zero_at(NO_ERROR))
        };
        Self([None].into_iter().chain(model.layout.steps[1..].iter().map(transpose)).collect())
    }
}

/// One thread's working memory for the backward pass.
#[derive(Default)]
pub(super) struct Backprop {
    /// The errors of the step in hand, with a row for each point. The loss leaves those of the features here.
    pub errors: Buffer<f32>,
    /// What the later steps that added to each stream hand down to it.
    stream_errors: [Buffer<f32>; Stream::COUNT],
    /// The errors as bytes, with a last row for all outside the zone: signed, and with [`NO_ERROR`] added.
    rounded: Buffer<i8>,
    shifted: Buffer<u8>,
    unused_output: Buffer<u8>,
    region_errors: Buffer<f32>,
    neighbours: Neighbours,
    pooling: Pooling,
    /// Where in the dither the next rounding begins. Any number will do.
    pub dither_place: usize,
}

impl Backprop {
    /// Carries [`Self::errors`] back through the steps that `workspace` has traced, and adds to the `gradient`.
    pub fn run(
        &mut self,
        net: &Net,
        transposed: &Transposed,
        inputs: &Inputs,
        workspace: &Workspace,
        gradient: &mut [f32],
    ) {
        let (Net { model, isa, .. }, points) = (net, inputs.points.len());
        self.neighbours.clear();
        self.stream_errors.iter_mut().for_each(|errors| _ = errors.resized(0));
        // What the errors must be multiplied by.
        let mut scale = 1.0;
        for (number, step) in model.layout.steps.iter().enumerate().rev() {
            let (input, output) = (workspace.activations(number), workspace.activations(number + 1));
            let largest = isa.vectorised(
                #[inline(always)]
                || self.pass_clipping(step, output, scale),
            );
            match step.operation {
                Operation::Pooling(region) => {
                    let (weights, gradient) =
                        (&model.parameters[step.weights.clone()], &mut gradient[step.weights.clone()]);
                    isa.vectorised(
                        #[inline(always)]
                        || self.pass_pooling(region, inputs, input, weights, gradient),
                    );
                    scale = 1.0;
                }
                Operation::Convolution { taps, dilation, ref biases } => {
                    let (quantum, sums) = (largest / ERROR_RANGE, &mut [0.0; MAX_WIDTH][..step.outputs]);
                    isa.vectorised(
                        #[inline(always)]
                        || self.round_errors(quantum, sums),
                    );
                    add(&mut gradient[biases.clone()], 1.0, sums);
                    let neighbours = self.neighbours.table(inputs, taps, dilation);
                    let weights = &mut gradient[step.weights.clone()];
                    isa.add_weight_gradient(
                        input,
                        neighbours,
                        taps,
                        &self.rounded,
                        step.outputs,
                        quantum / UNIT,
                        weights,
                    );
                    if let Some(convolution) = &transposed.0[number] {
                        let results = self.errors.resized(points * step.inputs);
                        let output = self.unused_output.resized(points * step.inputs);
                        convolution.run(
                            *isa,
                            Pass { input: &self.shifted, neighbours, results, adds: false, output },
                        );
                        scale = quantum * UNIT;
                    } else {
                        add_outer_product(
                            &mut gradient[model.layout.stem_globals.clone()],
                            &inputs.globals,
                            sums,
                        );
                    }
                }
            }
        }
    }

    /// Turns `scale` times the errors of a step's `activations` into those of its results, and returns the largest.
    #[inline(always)]
    fn pass_clipping(&mut self, step: &Step, activations: &[u8], scale: f32) -> f32 {
        let stream = &mut self.stream_errors[step.stream as usize];
        if stream.is_empty() {
            stream.filled(self.errors.len(), 0.0);
        }
        let mut largest = [1e-20_f32; LANES];
        let errors = self.errors.as_chunks_mut::<LANES>().0.iter_mut().zip(stream.as_chunks_mut::<LANES>().0);
        for ((errors, stream), &levels) in errors.zip(activations.as_chunks::<LANES>().0) {
            let (own, mut sums) = (*errors, *stream);
            for lane in 0..LANES {
                sums[lane] += own[lane] * if passes_errors(levels[lane]) { scale } else { 0.0 };
                largest[lane] =
                    if sums[lane].abs() > largest[lane] { sums[lane].abs() } else { largest[lane] };
            }
            (*errors, *stream) = (sums, sums);
        }
        if !step.adds {
            stream.resized(0);
        }
        largest.into_iter().fold(0.0, f32::max)
    }

    /// Rounds the errors to multiples of `quantum`, and fills `sums` with what they come to in each channel.
    #[inline(always)]
    fn round_errors(&mut self, quantum: f32, sums: &mut [f32]) {
        let (length, width, dither, per_quantum) = (self.errors.len(), sums.len(), &*DITHER, 1.0 / quantum);
        let (shifted, outside) = self.shifted.resized(length + width).split_at_mut(length);
        outside.fill(NO_ERROR);
        let (rounded, outside) = self.rounded.resized(length + width).split_at_mut(length);
        outside.fill(0);
        let (mut totals, mut group) = ([[0_i32; LANES]; MAX_WIDTH / LANES], 0);
        let mut place = self.dither_place % DITHER_LENGTH;
        let bytes = shifted.as_chunks_mut::<LANES>().0.iter_mut().zip(rounded.as_chunks_mut::<LANES>().0);
        for (&errors, (shifted, rounded)) in self.errors.as_chunks::<LANES>().0.iter().zip(bytes) {
            let (noise, mut total, mut levels, mut signed) =
                (dither[place], totals[group], [0; LANES], [0; LANES]);
            for lane in 0..LANES {
                levels[lane] =
                    rounded_to_byte(errors[lane] * per_quantum + noise[lane] + f32::from(NO_ERROR));
                signed[lane] = levels[lane].wrapping_sub(NO_ERROR) as i8;
                total[lane] += i32::from(signed[lane]);
            }
            (*shifted, *rounded, totals[group]) = (levels, signed, total);
            place = if place + 1 == DITHER_LENGTH { 0 } else { place + 1 };
            group = if group + 1 == width / LANES { 0 } else { group + 1 };
        }
        self.dither_place = place;
        sums.iter_mut().zip(totals.as_flattened()).for_each(|(sum, &total)| *sum = quantum * total as f32);
    }

    /// Turns the errors of a pooling's results into those of its `input`.
    #[inline(always)]
    fn pass_pooling(
        &mut self,
        region: Region,
        inputs: &Inputs,
        input: &[u8],
        weights: &[f32],
        gradient: &mut [f32],
    ) {
        let width = self.errors.len() / inputs.points.len();
        self.pooling.sum(region, inputs, input, width);
        let region_errors = self.region_errors.filled(region.count(inputs) * width, 0.0);
        for (place, errors) in self.errors.chunks_exact(width).enumerate() {
            if let Some(number) = region.number_at(inputs, place) {
                add(&mut region_errors[number * width..][..width], 1.0, errors);
            }
        }
        let (pooled, results) = (&mut [0.0; 2 * MAX_WIDTH][..2 * width], &mut [0.0; MAX_WIDTH][..width]);
        for (number, errors) in region_errors.chunks_exact_mut(width).enumerate() {
            self.pooling.pool(number, pooled);
            add_outer_product(gradient, pooled, errors);
            results.copy_from_slice(errors);
            errors.fill(0.0);
            for (half, scale) in weights.chunks_exact(width * width).zip(self.pooling.scales(number)) {
                for (error, row) in errors.iter_mut().zip(half.chunks_exact(width)) {
                    *error += scale * dot(row, results);
                }
            }
        }
        for (place, errors) in self.errors.chunks_exact_mut(width).enumerate() {
            match region.number_at(inputs, place) {
                Some(number) => errors.copy_from_slice(&region_errors[number * width..][..width]),
                None => errors.fill(0.0),
            }
        }
    }
}
