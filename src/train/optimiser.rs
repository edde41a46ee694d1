//! The steps that follow a gradient: Muon for the weights of the net's steps, and Adam for everything else.
//!
//! A channel that is never live gets no gradient, and is lost for good; unchecked, whole blocks go that way. So the
//! weights are stepped as if their inputs had a mean of 0, with the biases making up for it, and a channel that is
//! seldom live has its bias moved until it is.

use std::ops::Range;

use super::activity::{Activity, Channel, DEAD_SHARE};
use crate::ai::vision::layout::{Layout, Operation, Step};
use crate::ai::vision::vector::{add, add_outer_product, add_product, dot};
use crate::ai::vision::{Isa, MAX_ACTIVATION, Model, Shape};

const MOMENTUM: f32 = 0.9;
const WEIGHT_DECAY: f32 = 0.03;
/// A channel that is live at fewer of the points is revived, with a pull that can outdo any step of Adam's.
const LEAST_LIVE_SHARE: f32 = 0.04;
const REVIVAL: f32 = 2.0;

#[derive(Clone)]
pub(super) struct Adam {
    pub mean: Vec<f32>,
    pub square: Vec<f32>,
}

impl Adam {
    pub fn new(length: usize) -> Self {
        Self { mean: vec![0.0; length], square: vec![0.0; length] }
    }

    /// Turns the gradient of the step of that `number`, from 1, into a direction whose entries are about 1 at most.
    pub fn direct(&mut self, gradient: &mut [f32], number: u64) {
        const MEMORY: f32 = 0.995;
        let number = number.try_into().unwrap_or(i32::MAX);
        let bias = (1.0 - MEMORY.powi(number)).sqrt() / (1.0 - MOMENTUM.powi(number));
        for ((gradient, mean), square) in gradient.iter_mut().zip(&mut self.mean).zip(&mut self.square) {
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *gradient;
            *square = MEMORY * *square + (1.0 - MEMORY) * (*gradient * *gradient + 1e-16);
            // Left to fade, a mean turns subnormal and makes every step slow.
            *mean = if mean.abs() < 1e-20 { 0.0 } else { *mean };
            *gradient = bias * *mean / (square.sqrt() + 1e-6);
        }
    }
}

/// Turns the net's `gradient` at the step of that `number` into the direction to move against. Muon takes its
/// momentum from `adam`.
pub(super) fn direct_net(
    model: &Model,
    gradient: &mut [f32],
    adam: &mut Adam,
    activity: &Activity,
    number: u64,
) {
    let Model { layout, parameters, .. } = model;
    for (number, step) in layout.steps.iter().enumerate() {
        centre(step, gradient, &activity.channels(number), |row, mean, biases| add(row, -mean, biases));
    }
    adam.direct(gradient, number);
    // These have few weights and noisy gradients, and do better with shorter steps.
    for place in [layout.stem_globals.clone(), layout.head.whole()] {
        gradient[place.clone()].iter_mut().for_each(|direction| *direction *= 0.5);
        add(&mut gradient[place.clone()], WEIGHT_DECAY, &parameters[place]);
    }
    let isa = Isa::best();
    for (number, step) in layout.steps.iter().enumerate() {
        let weights = &mut gradient[step.weights.clone()];
        weights.copy_from_slice(&adam.mean[step.weights.clone()]);
        isa.vectorised(
            #[inline(always)]
            || orthogonalise(weights, step.outputs),
        );
        add(weights, WEIGHT_DECAY, &parameters[step.weights.clone()]);
        centre(step, gradient, &activity.channels(number), |row, mean, biases| add(biases, -mean, row));
        // No block reads the last step's channels, and the heads have a use for rare ones.
        let least = if number + 1 == layout.steps.len() { 2.0 * DEAD_SHARE } else { LEAST_LIVE_SHARE };
        for (bias, channel) in
            gradient[biases_behind(layout, number)].iter_mut().zip(activity.channels(number + 1))
        {
            let pull = REVIVAL * (1.0 - channel.live_share / least).max(0.0);
            *bias += if channel.mean > MAX_ACTIVATION / 2.0 { pull } else { -pull };
        }
    }
}

/// Calls `apply` with each row of a convolution's weights, the mean of the input that it reads, and the biases.
fn centre(
    step: &Step,
    gradient: &mut [f32],
    inputs: &[Channel],
    apply: impl Fn(&mut [f32], f32, &mut [f32]),
) {
    let Operation::Convolution { biases, .. } = &step.operation else { return };
    let [weights, biases] =
        gradient.get_disjoint_mut([step.weights.clone(), biases.clone()]).expect("two tensors");
    for (row, input) in weights.chunks_exact_mut(step.outputs).zip(inputs.iter().cycle()) {
        apply(row, input.mean, biases);
    }
}

/// The biases of the step of that `number` or, as a pooling has none, of the last convolution before it.
fn biases_behind(layout: &Layout, number: usize) -> Range<usize> {
    match &layout.steps[number].operation {
        Operation::Convolution { biases, .. } => biases.clone(),
        Operation::Pooling(_) => biases_behind(layout, number - 1),
    }
}

/// Brings all singular values near 1 by Newton-Schulz steps, then scales the entries to those of an Adam step.
/// A row of zeros stays one.
#[inline(always)]
fn orthogonalise(matrix: &mut [f32], width: usize) {
    let norm = dot(matrix, matrix).sqrt() + 1e-12;
    matrix.iter_mut().for_each(|entry| *entry /= norm);
    let mut product = vec![0.0; width];
    for _ in 0..5 {
        let (mut gram, mut polynomial) = (vec![0.0; width * width], vec![0.0; width * width]);
        for row in matrix.chunks_exact(width) {
            add_outer_product(&mut gram, row, row);
        }
        for (number, (entries, row)) in
            polynomial.chunks_exact_mut(width).zip(gram.chunks_exact(width)).enumerate()
        {
            add_product(entries, row, &gram);
            entries.iter_mut().zip(row).for_each(|(entry, linear)| *entry = 2.0315 * *entry - 4.775 * linear);
            entries[number] += 3.4445;
        }
        for row in matrix.chunks_exact_mut(width) {
            product.fill(0.0);
            add_product(&mut product, row, &polynomial);
            row.copy_from_slice(&product);
        }
    }
    let scale = 0.2 * ((matrix.len() / width).max(width) as f32).sqrt();
    matrix.iter_mut().for_each(|entry| *entry *= scale);
}

/// A net whose blocks begin as the identity, and whose heads begin nearly silent.
///
/// The rows of the globals begin at 0, so that one which training never shows has no effect in play.
pub(crate) fn untrained(shape: Shape, seed: u64) -> Model {
    let (mut model, mut random) = (Model::zeroed(shape), fastrand::Rng::with_seed(seed));
    let Model { layout, parameters, .. } = &mut model;
    let mut scatter = |place: &Range<usize>, inputs: usize, gain: f32| {
        let limit = gain * (6.0 / inputs as f32).sqrt();
        parameters[place.clone()].fill_with(|| limit * (2.0 * random.f32() - 1.0));
    };
    for (number, step) in layout.steps.iter().enumerate() {
        let ends_block = number > 0 && step.adds;
        scatter(&step.weights, step.weights.len() / step.outputs, if ends_block { 0.05 } else { 1.0 });
    }
    let head = &layout.head;
    [&head.policy, &head.owner, &head.outputs]
        .into_iter()
        .for_each(|place| scatter(place, layout.width, 0.1));
    scatter(&head.value, 3 * layout.width + 1, 0.7);
    model
}
