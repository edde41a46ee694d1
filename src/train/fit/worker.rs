//! One thread's work on the positions of a batch.

use super::Trial;
use crate::ai::Arbiter;
use crate::ai::vision::head::Prediction;
use crate::ai::vision::{Model, Net, Workspace};
use crate::train::activity::Activity;
use crate::train::backprop::{Backprop, Transposed};
use crate::train::hindsight::{Hindsight, LATER_DOTS};
use crate::train::loss::{Losses, measure, policy_errors};
use crate::train::sample::{Pool, Reference, Sample};
use crate::train::teacher::Teacher;

/// The channels are watched in one position of this many.
const ACTIVITY_SPACING: usize = 8;

/// A position of a batch, with all that chance decides about it.
pub(super) struct Draw {
    position: Reference,
    symmetry: u8,
    dither_place: u16,
    later_dots: usize,
}

impl Draw {
    pub fn new(pool: &Pool, random: &mut fastrand::Rng) -> Self {
        let position = pool.training[random.usize(..pool.training.len())];
        Self {
            position,
            symmetry: random.u8(..8),
            dither_place: random.u16(..),
            later_dots: random.usize(LATER_DOTS),
        }
    }

    pub fn plain(position: Reference) -> Self {
        Self { position, symmetry: 0, dither_place: 0, later_dots: *LATER_DOTS.start() }
    }
}

/// Where a position's targets come from.
#[derive(Clone, Copy)]
pub(super) enum Targets<'a> {
    Game,
    /// The game, and this net's view of a later position in it.
    Hindsight(&'a Net),
    Teacher(&'a Teacher),
}

/// What a step needs to know of its batch.
pub(super) struct Gradients {
    pub net: Vec<f32>,
    pub arbiter: Vec<f32>,
    pub activity: Activity,
}

impl Gradients {
    pub fn zeroed(model: &Model, arbiter: &Arbiter) -> Self {
        let (net, arbiter) = (vec![0.0; model.parameters.len()], vec![0.0; arbiter.weights.len()]);
        Self { net, arbiter, activity: Activity::new(&model.layout) }
    }
}

#[derive(Default)]
pub(super) struct Worker {
    sample: Sample,
    workspace: Workspace,
    backprop: Backprop,
    /// For each spot, the error of the arbiter's score taken alone.
    arbiter_errors: Vec<f32>,
}

impl Worker {
    /// Returns whether the position has anything to learn from.
    pub fn load(&mut self, pool: &Pool, draw: &Draw, arbiter: &Arbiter, targets: Targets) -> bool {
        let hindsight = match targets {
            Targets::Hindsight(net) => {
                Some(Hindsight { net, workspace: &mut self.workspace, dots: draw.later_dots })
            }
            Targets::Game | Targets::Teacher(_) => None,
        };
        self.sample.load(pool, draw.position, draw.symmetry, arbiter, hindsight);
        self.backprop.dither_place = draw.dither_place.into();
        let has_play = !self.sample.blackboard.survey.spots.is_empty();
        if let Targets::Teacher(teacher) = targets
            && has_play
        {
            teacher.replace_targets(&mut self.sample, &mut self.workspace);
        }
        has_play
    }

    /// Runs the net and the arbiter as far as their errors.
    fn measure(&mut self, net: &Net, gradients: &mut Gradients) -> (Losses, Prediction) {
        let Self { sample, workspace, backprop, arbiter_errors } = self;
        workspace.trace(net, &sample.inputs);
        let errors = backprop.errors.resized(workspace.features().len());
        let (mut losses, prediction) =
            measure(&net.model, sample, workspace.features(), errors, &mut gradients.net);
        arbiter_errors.clear();
        arbiter_errors
            .extend(sample.blackboard.survey.spots.iter().map(|spot| sample.blackboard.score(spot.point)));
        (losses.arbiter, losses.arbiter_hits) = policy_errors(arbiter_errors, &sample.policy);
        (losses, prediction)
    }

    pub fn try_out(&mut self, net: &Net, unused: &mut Gradients) -> Trial {
        let (losses, prediction) = self.measure(net, unused);
        Trial {
            size: self.sample.size,
            losses,
            win_rate: prediction.verdict.win_rate(),
            result: self.sample.result,
        }
    }

    /// For the position of that `number` in the worker's part of the batch.
    pub fn add_gradients(
        &mut self,
        net: &Net,
        transposed: &Transposed,
        number: usize,
        gradients: &mut Gradients,
    ) {
        self.measure(net, gradients);
        if number.is_multiple_of(ACTIVITY_SPACING) {
            gradients.activity.note(&self.workspace);
        }
        self.backprop.run(net, transposed, &self.sample.inputs, &self.workspace, &mut gradients.net);
        let blackboard = &self.sample.blackboard;
        for fact in blackboard.facts() {
            if let Ok(spot) = blackboard.survey.spots.binary_search_by_key(&fact.point, |spot| spot.point) {
                gradients.arbiter[usize::from(fact.feature)] += self.arbiter_errors[spot] * fact.strength();
            }
        }
    }
}
