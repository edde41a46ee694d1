//! Fitting the arbiter's weights and the net together.
//!
//! The arbiter is fitted to the moves by itself, so that its named reasons stand on their own.
//! The net learns what the arbiter misses.

use super::activity::Activity;
use super::backprop::{Tape, transposed};
use super::loss::{Losses, add, policy_errors};
use super::optimiser::{Adam, Optimiser};
use super::sample::{Pool, Reference, Sample};
use super::{Weights, in_parallel};
use crate::ai::vision::{InnerLayer, Isa, Model, Net};

const BATCH: usize = 128;
const WARM_UP_STEPS: u64 = 30;
/// The arbiter's weights are logits, far larger than the net's.
const ARBITER_RATE: f32 = 4.0;
/// Pulls the learned patterns towards 0, so that they take only what no named feature explains.
const PATTERN_DECAY: f32 = 1e-3;
/// Strong play often puts off a capture or a rescue, but only the net can tell when. Without it these must come first.
const FLOORS: [(&str, f32); 3] = [("capture.takes", 3.5), ("capture.can-wait", -0.5), ("escape.saves", 3.0)];
/// The net that plays is an average over about this many steps, which is worth a far lower rate.
const AVERAGED_STEPS: f32 = 100.0;
const MAX_HELD_OUT: usize = 3000;
/// The channels are watched in one position of this many.
const ACTIVITY_SPACING: usize = 8;

#[derive(Default)]
struct Worker {
    sample: Sample,
    tape: Tape,
    net_gradient: Vec<f32>,
    arbiter_gradient: Vec<f32>,
    losses: Losses,
    activity: Activity,
}

impl Worker {
    /// Adds one position's losses and, given the `transposed` weights, its gradients.
    fn study(&mut self, net: &Net, model: &Model, transposed: Option<&[InnerLayer]>) {
        let sample = &self.sample;
        let spots = &sample.blackboard.survey.spots;
        if spots.is_empty() {
            return;
        }
        let mut losses = self.tape.forward(net, sample, &mut self.net_gradient[model.head()]);
        let mut errors: Vec<f32> = spots.iter().map(|spot| sample.blackboard.score(spot.point)).collect();
        (losses.arbiter, losses.arbiter_hits) = policy_errors(&mut errors, &sample.policy);
        self.losses += losses;
        let Some(transposed) = transposed else { return };
        if (self.losses.positions as usize) % ACTIVITY_SPACING == 1 {
            self.tape.note_activity(&sample.inputs, &mut self.activity);
        }
        self.tape.backward(net, model, transposed, &sample.inputs, &mut self.net_gradient);
        for fact in sample.blackboard.facts() {
            if let Ok(spot) = spots.binary_search_by_key(&fact.point, |spot| spot.point) {
                self.arbiter_gradient[usize::from(fact.feature)] += errors[spot] * fact.strength();
            }
        }
    }
}

pub(crate) struct Trainer {
    /// The weights to play with.
    pub weights: Weights,
    /// The net that the steps move.
    model: Model,
    optimiser: Optimiser,
    activity: Activity,
    arbiter_optimiser: Adam,
    workers: Vec<std::sync::Mutex<Worker>>,
    random: fastrand::Rng,
    steps: u64,
}

impl Trainer {
    pub fn new(weights: Weights, threads: usize, seed: u64) -> Self {
        Self {
            model: weights.model.clone(),
            optimiser: Optimiser::new(&weights.model),
            activity: Activity::default(),
            arbiter_optimiser: Adam::new(weights.arbiter.weights.len()),
            workers: (0..threads).map(|_| Default::default()).collect(),
            random: fastrand::Rng::with_seed(seed),
            steps: 0,
            weights,
        }
    }

    /// The steps after which each of `positions` has been seen `times` times, on average.
    pub fn steps_for(positions: usize, times: f32) -> u64 {
        (positions as f32 * times / BATCH as f32).ceil() as u64
    }

    /// Learns from one batch of positions. The pool must have some.
    pub fn step(&mut self, pool: &Pool, rate: f32) {
        let draw = |_| (pool.training[self.random.usize(..pool.training.len())], self.random.u8(..8));
        let batch: Vec<_> = (0..BATCH).map(draw).collect();
        let (_, mut net_gradient, mut arbiter_gradient) =
            self.study(&self.model, pool, &batch, Some(&transposed(&self.model)));
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS as f32).min(1.0);
        self.activity.fade();
        for worker in &mut self.workers {
            self.activity
                .add(&std::mem::take(&mut worker.get_mut().expect("a panic ends the training").activity));
        }
        self.optimiser.step(&mut self.model, &mut net_gradient, &self.activity, rate);

        let arbiter = &mut self.weights.arbiter;
        for member in &arbiter.members {
            arbiter_gradient[member.features.clone()]
                .iter_mut()
                .for_each(|slope| *slope *= member.switch.gain());
        }
        if let Some(patterns) = arbiter.member("shape").map(|member| member.features.clone()) {
            add(&mut arbiter_gradient[patterns.clone()], PATTERN_DECAY, &arbiter.weights[patterns]);
        }
        self.arbiter_optimiser.direct(&mut arbiter_gradient);
        add(&mut arbiter.weights, -ARBITER_RATE * rate, &arbiter_gradient);
        for (name, floor) in FLOORS {
            let feature = arbiter.feature_number(name).expect("a built-in feature");
            arbiter.weights[feature] = arbiter.weights[feature].max(floor);
        }

        let share = 1.0 / (self.steps as f32 / 4.0).clamp(1.0, AVERAGED_STEPS);
        for (mean, parameter) in self.weights.model.parameters.iter_mut().zip(&self.model.parameters) {
            *mean += share * (parameter - *mean);
        }
    }

    /// The losses of the playing weights on games that they were not fitted to.
    pub fn held_out_losses(&self, pool: &Pool) -> Losses {
        let spacing = pool.held_out.len().div_ceil(MAX_HELD_OUT).max(1);
        let batch: Vec<_> = pool.held_out.iter().step_by(spacing).map(|&position| (position, 0)).collect();
        self.study(&self.weights.model, pool, &batch, None).0
    }

    /// The summed losses, and the mean gradients of the net and of the arbiter.
    fn study(
        &self,
        model: &Model,
        pool: &Pool,
        batch: &[(Reference, u8)],
        transposed: Option<&[InnerLayer]>,
    ) -> (Losses, Vec<f32>, Vec<f32>) {
        let (arbiter, net) = (&self.weights.arbiter, Net::new(model, Isa::best()));
        let parts = in_parallel(self.workers.len(), |thread| {
            let worker = &mut *self.workers[thread].lock().expect("a panic ends the training");
            worker.net_gradient = vec![0.0; model.parameters.len()];
            worker.arbiter_gradient = vec![0.0; arbiter.weights.len()];
            for &(position, symmetry) in batch.iter().skip(thread).step_by(self.workers.len()) {
                worker.sample.load(pool, position, symmetry, arbiter);
                worker.study(&net, model, transposed);
            }
            use std::mem::take;
            (take(&mut worker.losses), take(&mut worker.net_gradient), take(&mut worker.arbiter_gradient))
        });
        let mut sum =
            (Losses::default(), vec![0.0; model.parameters.len()], vec![0.0; arbiter.weights.len()]);
        for (losses, net_gradient, arbiter_gradient) in parts {
            sum.0 += losses;
            add(&mut sum.1, 1.0 / BATCH as f32, &net_gradient);
            add(&mut sum.2, 1.0 / BATCH as f32, &arbiter_gradient);
        }
        sum
    }
}
