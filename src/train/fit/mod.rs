//! Fitting the arbiter's weights and the net together.
//!
//! The arbiter is fitted to the moves by itself, so that its named reasons stand on their own.
//! The net learns what the arbiter misses.

#[cfg(test)]
mod float_twin;
mod state;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::Mutex;

use worker::{Draw, Gradients, Targets, Worker};

use super::activity::Activity;
use super::backprop::Transposed;
use super::loss::Losses;
use super::optimiser::{Adam, direct_net};
use super::sample::Pool;
use super::teacher::Teacher;
use super::{Weights, in_parallel};
use crate::ai::vision::vector::add;
use crate::ai::vision::{Isa, Model, Net};
use crate::board::Size;

const BATCH: usize = 128;
const WARM_UP_STEPS: u64 = 30;
/// The arbiter's weights are logits, far larger than the net's.
const ARBITER_RATE: f32 = 4.0;
/// Pulls the learned patterns towards 0, so that they take only what no named feature explains.
const PATTERN_DECAY: f32 = 1e-3;
/// Strong play often puts off a capture, a rescue or a house, but only the net can tell when. Without it these must
/// come first. Nor does self-play ever meet a mirror.
const FLOORS: [(&str, f32); 7] = [
    ("capture.takes", 3.5),
    ("capture.can-wait", -0.5),
    ("escape.saves", 3.0),
    ("house.makes", 0.5),
    ("house.spoils", 0.25),
    ("mirror.breaks", 12.0),
    ("mirror.approaches", 12.0),
];
/// The net that plays is an average over about this many steps, which is worth a far lower rate.
const AVERAGED_STEPS: f32 = 400.0;
const MAX_HELD_OUT: usize = 3000;

/// How the playing weights did on one held-out position.
struct Trial {
    size: Size,
    losses: Losses,
    win_rate: f32,
    result: Option<f32>,
}

pub(crate) struct Trainer {
    /// The weights to play with.
    pub weights: Weights,
    /// The net that the steps move.
    model: Model,
    net_optimiser: Adam,
    arbiter_optimiser: Adam,
    activity: Activity,
    teacher: Option<Teacher>,
    workers: Vec<Mutex<Worker>>,
    random: fastrand::Rng,
    steps: u64,
}

impl Trainer {
    pub fn new(weights: Weights, threads: usize, seed: u64) -> Self {
        Self {
            model: weights.model.clone(),
            net_optimiser: Adam::new(weights.model.parameters.len()),
            arbiter_optimiser: Adam::new(weights.arbiter.weights.len()),
            activity: Activity::new(&weights.model.layout),
            teacher: None,
            workers: (0..threads).map(|_| Default::default()).collect(),
            random: fastrand::Rng::with_seed(seed),
            steps: 0,
            weights,
        }
    }

    /// From now on the steps learn what `model` makes of each position. The held-out losses still come from the games.
    /// Fails if it carries weights that the arbiter cannot take.
    pub fn set_teacher(&mut self, model: Model) -> Result<(), String> {
        self.teacher = Some(Teacher::new(&model, &self.weights.arbiter)?);
        Ok(())
    }

    /// The steps after which each of `positions` has been seen `times` times, on average.
    pub fn steps_for(positions: usize, times: f32) -> u64 {
        (positions as f32 * times / BATCH as f32).ceil() as u64
    }

    /// Learns from one batch of positions. The pool must have some.
    pub fn step(&mut self, pool: &Pool, rate: f32) {
        let batch: Vec<_> = (0..BATCH).map(|_| Draw::new(pool, &mut self.random)).collect();
        let mut gradients = self.gradients(pool, &batch);
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS as f32).min(1.0);
        self.activity.update(&gradients.activity);
        direct_net(&self.model, &mut gradients.net, &mut self.net_optimiser, &self.activity, self.steps);
        add(&mut self.model.parameters, -rate, &gradients.net);
        self.step_arbiter(&mut gradients.arbiter, rate);

        let share = 1.0 / (self.steps as f32 / 4.0).clamp(1.0, AVERAGED_STEPS);
        for (mean, parameter) in self.weights.model.parameters.iter_mut().zip(&self.model.parameters) {
            *mean += share * (parameter - *mean);
        }
        // Any that the net came with are out of date now.
        self.weights.model.arbiter = None;
    }

    /// The means over a batch.
    fn gradients(&self, pool: &Pool, batch: &[Draw]) -> Gradients {
        let (arbiter, net, transposed) =
            (&self.weights.arbiter, Net::new(&self.model, Isa::best()), Transposed::new(&self.model));
        let targets = match &self.teacher {
            Some(teacher) => Targets::Teacher(teacher),
            None => Targets::Hindsight(&Net::new(&self.weights.model, Isa::best())),
        };
        let parts = self.share_out(batch, |worker, draws| {
            let mut gradients = Gradients::zeroed(&self.model, arbiter);
            for (number, draw) in draws.iter().enumerate() {
                if worker.load(pool, draw, arbiter, targets) {
                    worker.add_gradients(&net, &transposed, number, &mut gradients);
                }
            }
            gradients
        });
        let mut means = Gradients::zeroed(&self.model, arbiter);
        for part in parts {
            add(&mut means.net, 1.0 / BATCH as f32, &part.net);
            add(&mut means.arbiter, 1.0 / BATCH as f32, &part.arbiter);
            add(&mut means.activity.sums, 1.0, &part.activity.sums);
        }
        means
    }

    fn step_arbiter(&mut self, gradient: &mut [f32], rate: f32) {
        let arbiter = &mut self.weights.arbiter;
        for member in &arbiter.members {
            gradient[member.features.clone()].iter_mut().for_each(|slope| *slope *= member.switch.gain());
        }
        if let Some(patterns) = arbiter.member("shape").map(|member| member.features.clone()) {
            add(&mut gradient[patterns.clone()], PATTERN_DECAY, &arbiter.weights[patterns]);
        }
        self.arbiter_optimiser.direct(gradient, self.steps);
        add(&mut arbiter.weights, -ARBITER_RATE * rate, gradient);
        for (name, floor) in FLOORS {
            let feature = arbiter.feature_number(name).expect("a built-in feature");
            arbiter.weights[feature] = arbiter.weights[feature].max(floor);
        }
    }

    /// How many of the net's channels have lately been of no use, being 0 or saturated nearly everywhere. The steps
    /// revive them.
    pub fn dead_channels(&self) -> usize {
        self.activity.dead_channels().iter().sum()
    }

    /// The losses of the playing weights on games that they were not fitted to.
    pub fn held_out_losses(&self, pool: &Pool) -> Losses {
        let mut sum = Losses::default();
        self.trials(pool).iter().for_each(|trial| sum += trial.losses);
        sum
    }

    /// The same for each field, the smallest first.
    pub fn held_out_by_size(&self, pool: &Pool) -> Vec<(Size, Losses)> {
        let mut sums = std::collections::BTreeMap::new();
        for Trial { size, losses, .. } in self.trials(pool) {
            sums.entry((size.width() * size.height(), size.width()))
                .or_insert((size, Losses::default()))
                .1 += losses;
        }
        sums.into_values().collect()
    }

    /// For the held-out positions of games with a result: the field, the win rate that the playing weights give the
    /// mover, and how the game ended for the mover (0, a half or 1).
    pub fn held_out_predictions(&self, pool: &Pool) -> Vec<(Size, f32, f32)> {
        self.trials(pool)
            .iter()
            .filter_map(|trial| Some((trial.size, trial.win_rate, trial.result?)))
            .collect()
    }

    fn trials(&self, pool: &Pool) -> Vec<Trial> {
        let spacing = pool.held_out.len().div_ceil(MAX_HELD_OUT).max(1);
        let batch: Vec<_> =
            pool.held_out.iter().step_by(spacing).map(|&position| Draw::plain(position)).collect();
        let (arbiter, net) = (&self.weights.arbiter, Net::new(&self.weights.model, Isa::best()));
        let parts = self.share_out(&batch, |worker, draws| {
            let mut unused = Gradients::zeroed(&net.model, arbiter);
            let trial = |draw| {
                worker.load(pool, draw, arbiter, Targets::Game).then(|| worker.try_out(&net, &mut unused))
            };
            Vec::from_iter(draws.iter().filter_map(trial))
        });
        parts.into_iter().flatten().collect()
    }

    /// Gives each worker its part of the `batch`.
    fn share_out<T: Send>(&self, batch: &[Draw], work: impl Fn(&mut Worker, &[Draw]) -> T + Sync) -> Vec<T> {
        let start = |thread: usize| thread * batch.len() / self.workers.len();
        in_parallel(self.workers.len(), |thread| {
            let mut worker = self.workers[thread].lock().expect("a panic ends the training");
            work(&mut worker, &batch[start(thread)..start(thread + 1)])
        })
    }
}
