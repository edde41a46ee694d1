//! The net in floating point: its loss on one position, and the gradient of that loss.

use super::gumbel::softmax;
use super::matrix::{Cells, convolve, correlate};
use super::sample::Sample;
use crate::ai::vision::head::{self, HIDDEN, Valuation};
use crate::ai::vision::{CHANNELS, Channels, Isa, MAX_ACTIVATION, Model, PLANES, UNIT, clip};

/// The weights of the losses, beside the policy's 1.
const WIN_WEIGHT: f32 = 1.5;
const LEAD_WEIGHT: f32 = 0.5;
const DRAW_WEIGHT: f32 = 0.7;
const OWNER_WEIGHT: f32 = 4.0;

/// Sums over positions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub positions: f32,
    /// Cross-entropies of the move, with the net and by the arbiter alone.
    pub policy: f32,
    pub arbiter: f32,
    /// How often the best point is the target's best, with the net and by the arbiter alone.
    pub hits: f32,
    pub arbiter_hits: f32,
    /// The squared error of the win, from -1 to 1.
    pub win: f32,
    /// What the gradient is of.
    pub total: f32,
}

impl std::ops::AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.policy += other.policy;
        self.arbiter += other.arbiter;
        self.hits += other.hits;
        self.arbiter_hits += other.arbiter_hits;
        self.win += other.win;
        self.total += other.total;
    }
}

/// Turns `scores` into their errors against `target`. Returns the cross-entropy, and 1 if the best points agree.
pub(super) fn policy_errors(scores: &mut [f32], target: &[f32]) -> (f32, f32) {
    let best = |values: &[f32]| (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mass: f32 = target.iter().sum();
    let hit = mass > 0.0 && best(scores) == best(target);
    softmax(scores);
    let loss = scores
        .iter()
        .zip(target)
        .filter(|(_, wanted)| **wanted > 0.0)
        .map(|(share, wanted)| -wanted * share.ln())
        .sum();
    scores.iter_mut().zip(target).for_each(|(share, wanted)| *share = mass * *share - wanted);
    (loss, hit.into())
}

/// The cross-entropy of a value from -1 to 1. Its gradient before the tanh is `value - target`.
fn tanh_loss(value: f32, target: f32) -> f32 {
    let side = |sign: f32| (1.0 + sign * target) * ((1.0 + sign * value) / 2.0).max(1e-7).ln();
    -(side(1.0) + side(-1.0)) / 2.0
}

/// For each convolution after the stem, the weights that carry errors back through it.
pub(super) fn transposed(model: &Model) -> Vec<Vec<Channels>> {
    let transpose = |layer| {
        let weights: &[Channels] = model.parameters[model.convolution(layer).weights].as_chunks().0;
        let row = |row: usize| {
            std::array::from_fn(|input| weights[(8 - row / CHANNELS) * CHANNELS + input][row % CHANNELS])
        };
        (0..9 * CHANNELS).map(row).collect()
    };
    (1..model.layers()).map(transpose).collect()
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Tape {
    /// Grids that are 0 but while they are in use.
    planes: Vec<[f32; PLANES]>,
    grid: Vec<Channels>,
    /// Each layer's clipped results.
    activations: Vec<Vec<Channels>>,
    stream: Vec<Channels>,
    /// The errors of the layer in hand, and of the residual stream.
    errors: Vec<Channels>,
    stream_errors: Vec<Channels>,
}

fn with_grid<T: Copy>(
    grid: &mut [T],
    at: Cells,
    values: impl Iterator<Item = T>,
    zero: T,
    work: impl FnOnce(&[T]),
) {
    at.cells.iter().zip(values).for_each(|(&cell, value)| grid[cell] = value);
    work(grid);
    at.cells.iter().for_each(|&cell| grid[cell] = zero);
}

const ZERO: Channels = [0.0; CHANNELS];

impl Tape {
    /// Calls `work` with the grid that `layer` reads.
    fn with_input(&mut self, layer: usize, sample: &Sample, work: impl FnOnce(Cells, &[f32])) {
        let at = Cells { cells: &sample.scene.cells, stride: sample.scene.stride };
        if layer == 0 {
            let planes =
                sample.scene.planes.iter().map(|planes| planes.map(|level| f32::from(level) * (1.0 / UNIT)));
            with_grid(&mut self.planes, at, planes, [0.0; PLANES], |grid| work(at, grid.as_flattened()));
        } else {
            let values = self.activations[layer - 1].iter().copied();
            with_grid(&mut self.grid, at, values, ZERO, |grid| work(at, grid.as_flattened()));
        }
    }

    pub fn forward(&mut self, isa: Isa, model: &Model, sample: &Sample) -> Valuation {
        let scene = &sample.scene;
        self.planes.resize(scene.grid_cells.max(self.planes.len()), [0.0; PLANES]);
        self.grid.resize(self.planes.len(), ZERO);
        self.activations.resize(model.layers(), Vec::new());
        for layer in 0..model.layers() {
            let place = model.convolution(layer);
            let mut results = std::mem::take(&mut self.activations[layer]);
            results.clear();
            results.resize(scene.cells.len(), model.parameters[place.biases].as_chunks().0[0]);
            let weights = model.parameters[place.weights].as_chunks().0;
            self.with_input(layer, sample, |at, grid| convolve(isa, at, grid, weights, &mut results));
            if layer % 2 == 0 {
                if layer > 0 {
                    add(results.as_flattened_mut(), 1.0, self.stream.as_flattened());
                }
                self.stream.clone_from(&results);
            }
            results.as_flattened_mut().iter_mut().for_each(|value| *value = clip(*value));
            self.activations[layer] = results;
        }
        Valuation::new(&model.parameters[model.head()], &self.activations[model.layers() - 1], scene)
    }

    /// Measures the losses after [`Tape::forward`], and adds the head's gradient to `gradient`.
    pub fn measure(
        &mut self,
        model: &Model,
        sample: &Sample,
        valuation: &Valuation,
        gradient: &mut [f32],
    ) -> Losses {
        let (head, gradient) = (&model.parameters[model.head()], &mut gradient[model.head()]);
        let last = &self.activations[model.layers() - 1];
        self.errors.clear();
        self.errors.resize(last.len(), ZERO);
        let mut losses = Losses { positions: 1.0, ..Losses::default() };

        let spots = sample.blackboard.survey.spots.iter();
        let places = spots.filter_map(|spot| Some((spot.point, sample.scene.place_of(spot.point)?)));
        let score = |(point, place): (_, usize)| {
            sample.blackboard.score(point) + head::dot(&head[head::POLICY], &last[place])
        };
        let mut scores: Vec<f32> = places.clone().map(score).collect();
        (losses.policy, losses.hits) = policy_errors(&mut scores, &sample.policy);
        losses.total = losses.policy;
        for ((_, place), error) in places.zip(scores) {
            add(&mut gradient[head::POLICY], error, &last[place]);
            add(&mut self.errors[place], error, &head[head::POLICY]);
        }

        let Some(target) = sample.verdict else { return losses };
        let owner_weight = OWNER_WEIGHT / last.len() as f32;
        for ((channels, errors), &wanted) in last.iter().zip(&mut self.errors).zip(&sample.owners) {
            let owner = head::owner(head, channels);
            losses.total += owner_weight * tanh_loss(owner, wanted);
            add(&mut gradient[head::OWNER], owner_weight * (owner - wanted), channels);
            add(errors, owner_weight * (owner - wanted), &head[head::OWNER]);
        }

        let verdict = valuation.verdict;
        let lead_gap = (verdict.lead - target.lead) / valuation.lead_scale;
        let (win_error, lead_error) =
            (WIN_WEIGHT * (verdict.win - target.win), LEAD_WEIGHT * lead_gap.clamp(-1.0, 1.0));
        losses.win = (verdict.win - target.win).powi(2);
        losses.total += WIN_WEIGHT * tanh_loss(verdict.win, target.win)
            + lead_error * (lead_gap - lead_gap.clamp(-1.0, 1.0) / 2.0);
        let draw_weight = if sample.scene.can_draw { DRAW_WEIGHT } else { 0.0 };
        let draw_error = draw_weight * (verdict.draw - target.draw);
        losses.total += draw_weight * tanh_loss(2.0 * verdict.draw - 1.0, 2.0 * target.draw - 1.0);
        add(&mut gradient[head::DRAW], draw_error, &valuation.hidden);
        add(&mut gradient[head::WIN], win_error, &valuation.hidden);
        add(&mut gradient[head::LEAD], lead_error, &valuation.hidden);
        let hidden_errors: [f32; HIDDEN] = std::array::from_fn(|unit| {
            let slope = if valuation.hidden[unit] > 0.0 { 1.0 } else { head::LEAK };
            slope
                * (win_error * head[head::WIN][unit]
                    + lead_error * head[head::LEAD][unit]
                    + draw_error * head[head::DRAW][unit])
        });
        for (gradient, &input) in gradient[head::MIX].chunks_exact_mut(HIDDEN).zip(&valuation.pooled) {
            add(gradient, input, &hidden_errors);
        }
        let pooled_error =
            |input: usize| head::dot(&head[head::MIX][input * HIDDEN..][..HIDDEN], &hidden_errors);
        let outlook_error =
            lead_error / valuation.lead_scale + valuation.outlook_slope * pooled_error(head::OUTLOOK);
        for stake in &sample.scene.stakes {
            let error =
                outlook_error * stake.dots * (1.0 - head::owner(head, &last[stake.place]).powi(2)) / 2.0;
            add(&mut gradient[head::OWNER], error, &last[stake.place]);
            add(&mut self.errors[stake.place], error, &head[head::OWNER]);
        }
        let [sum_scale, mean_scale] = valuation.sum_scales;
        let shared: Channels =
            std::array::from_fn(|c| sum_scale * pooled_error(c) + mean_scale * pooled_error(CHANNELS + c));
        self.errors.iter_mut().for_each(|errors| add(errors, 1.0, &shared));
        for channel in 0..CHANNELS {
            let maximum = 2.0 * valuation.pooled[2 * CHANNELS + channel];
            if let Some(place) = last.iter().position(|channels| channels[channel] == maximum) {
                self.errors[place][channel] += pooled_error(2 * CHANNELS + channel) / 2.0;
            }
        }
        losses
    }

    /// Carries the errors that [`Tape::measure`] left back through the convolutions.
    pub fn backward(
        &mut self,
        isa: Isa,
        model: &Model,
        transposed: &[Vec<Channels>],
        sample: &Sample,
        gradient: &mut [f32],
    ) {
        let at = Cells { cells: &sample.scene.cells, stride: sample.scene.stride };
        let mut errors = std::mem::take(&mut self.errors);
        self.stream_errors.clear();
        self.stream_errors.resize(errors.len(), ZERO);
        for layer in (0..model.layers()).rev() {
            for (error, &value) in
                errors.as_flattened_mut().iter_mut().zip(self.activations[layer].as_flattened())
            {
                *error = if (value > 0.0) & (value < MAX_ACTIVATION) { *error } else { 0.0 };
            }
            if layer % 2 == 0 {
                add(errors.as_flattened_mut(), 1.0, self.stream_errors.as_flattened());
                self.stream_errors.clone_from(&errors);
            }
            let place = model.convolution(layer);
            errors.iter().for_each(|errors| add(&mut gradient[place.biases.clone()], 1.0, errors));
            let weight_gradient = gradient[place.weights].as_chunks_mut().0;
            self.with_input(layer, sample, |at, grid| correlate(isa, at, grid, &errors, weight_gradient));
            if layer > 0 {
                at.cells
                    .iter()
                    .zip(&mut errors)
                    .for_each(|(&cell, errors)| self.grid[cell] = std::mem::replace(errors, ZERO));
                convolve(isa, at, self.grid.as_flattened(), &transposed[layer - 1], &mut errors);
                at.cells.iter().for_each(|&cell| self.grid[cell] = ZERO);
            }
        }
        self.errors = errors;
    }
}

#[inline]
pub(super) fn add(sums: &mut [f32], factor: f32, values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
