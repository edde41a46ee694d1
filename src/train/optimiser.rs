//! The steps that follow a gradient: Muon for the convolutions' weights, and Adam for everything else.
//!
//! A channel that never fires gets no gradient, and is lost for good; unchecked, whole blocks go that way. So the
//! weights are stepped as if their inputs had a mean of 0, with the biases making up for it, and a channel that
//! seldom fires has its bias raised.

use super::activity::Activity;
use super::loss::add;
use crate::ai::vision::{CHANNELS, Channels, Model, head};

const MOMENTUM: f32 = 0.9;
const WEIGHT_DECAY: f32 = 0.03;
/// A channel that fires at fewer of the points is woken, with a pull that can outdo any step of Adam's.
const LEAST_FIRING: f32 = 0.04;
const WAKING: f32 = 2.0;

pub(super) struct Adam {
    mean: Vec<f32>,
    square: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(length: usize) -> Self {
        Self { mean: vec![0.0; length], square: vec![0.0; length], steps: 0 }
    }

    /// Turns a gradient into a direction whose entries are about 1 at most.
    pub fn direct(&mut self, gradient: &mut [f32]) {
        const MEMORY: f32 = 0.995;
        self.steps = self.steps.saturating_add(1);
        let bias = (1.0 - MEMORY.powi(self.steps)).sqrt() / (1.0 - MOMENTUM.powi(self.steps));
        for ((gradient, mean), square) in gradient.iter_mut().zip(&mut self.mean).zip(&mut self.square) {
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *gradient;
            *square = MEMORY * *square + (1.0 - MEMORY) * (*gradient * *gradient + 1e-16);
            // Left to fade, a mean turns subnormal and makes every step slow.
            *mean = if mean.abs() < 1e-20 { 0.0 } else { *mean };
            *gradient = bias * *mean / (square.sqrt() + 1e-6);
        }
    }
}

pub(super) struct Optimiser(Adam);

impl Optimiser {
    pub fn new(model: &Model) -> Self {
        Self(Adam::new(model.parameters.len()))
    }

    /// Moves `model` against `gradient`, which is used up.
    pub fn step(&mut self, model: &mut Model, gradient: &mut [f32], activity: &Activity, rate: f32) {
        let convolutions =
            || (0..model.layers()).map(|layer| (model.convolution(layer), activity.means(layer)));
        for (place, means) in convolutions() {
            let (weights, biases) =
                gradient[place.weights.start..place.biases.end].split_at_mut(place.weights.len());
            for (row, mean) in weights.chunks_exact_mut(CHANNELS).zip(means.iter().cycle()) {
                add(row, -mean, biases);
            }
        }
        self.0.direct(gradient);
        // The head has few weights and noisy gradients, and does better with shorter steps.
        gradient[model.head()].iter_mut().for_each(|direction| *direction *= 0.5);
        add(&mut gradient[model.head()], WEIGHT_DECAY, &model.parameters[model.head()]);
        for (layer, (place, means)) in convolutions().enumerate() {
            let (weights, biases) =
                gradient[place.weights.start..place.biases.end].split_at_mut(place.weights.len());
            weights.copy_from_slice(&self.0.mean[place.weights.clone()]);
            orthogonalise(weights.as_chunks_mut().0);
            add(weights, WEIGHT_DECAY, &model.parameters[place.weights]);
            for (row, mean) in weights.chunks_exact(CHANNELS).zip(means.iter().cycle()) {
                add(biases, -mean, row);
            }
            for (bias, share) in biases.iter_mut().zip(activity.firing_shares(layer + 1)) {
                *bias -= WAKING * (1.0 - share / LEAST_FIRING).max(0.0);
            }
        }
        add(&mut model.parameters, -rate, gradient);
    }
}

/// Brings all singular values near 1 by Newton-Schulz steps, then scales the entries to those of an Adam step.
fn orthogonalise(matrix: &mut [Channels]) {
    let times = |row: &Channels, square: &[Channels; CHANNELS]| {
        let mut product = [0.0; CHANNELS];
        row.iter().zip(square).for_each(|(&factor, row)| add(&mut product, factor, row));
        product
    };
    let norm = head::dot(matrix.as_flattened(), matrix.as_flattened()).sqrt() + 1e-12;
    matrix.as_flattened_mut().iter_mut().for_each(|entry| *entry /= norm);
    for _ in 0..5 {
        let mut gram = [[0.0; CHANNELS]; CHANNELS];
        for row in &*matrix {
            gram.iter_mut().zip(row).for_each(|(sums, &factor)| add(sums, factor, row));
        }
        let polynomial: [Channels; CHANNELS] = std::array::from_fn(|row| {
            let mut entries = times(&gram[row], &gram).map(|entry| 2.0315 * entry);
            add(&mut entries, -4.775, &gram[row]);
            entries[row] += 3.4445;
            entries
        });
        matrix.iter_mut().for_each(|row| *row = times(row, &polynomial));
    }
    let scale = 0.2 * (matrix.len() as f32).sqrt();
    matrix.as_flattened_mut().iter_mut().for_each(|entry| *entry *= scale);
}

/// A net whose blocks begin as the identity, and whose head begins nearly silent.
pub(crate) fn untrained(blocks: usize, seed: u64) -> Model {
    let (mut model, mut random) = (Model::zeroed(blocks), fastrand::Rng::with_seed(seed));
    let mut scatter = |weights: &mut [f32], inputs: usize, gain: f32| {
        let limit = gain * (6.0 / inputs as f32).sqrt();
        weights.iter_mut().for_each(|weight| *weight = limit * (2.0 * random.f32() - 1.0));
    };
    for layer in 0..model.layers() {
        let weights = model.convolution(layer).weights;
        let ends_block = layer > 0 && layer % 2 == 0;
        scatter(
            &mut model.parameters[weights.clone()],
            weights.len() / CHANNELS,
            if ends_block { 0.05 } else { 1.0 },
        );
    }
    let place = model.head();
    scatter(&mut model.parameters[place.clone()], CHANNELS, 0.1);
    scatter(&mut model.parameters[place][head::MIX], head::POOLED, 0.7);
    model
}
