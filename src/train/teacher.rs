//! Distillation: what a trained net makes of a position, as the targets for another.

use super::sample::Sample;
use crate::ai::Arbiter;
use crate::ai::forecast::softmax;
use crate::ai::vision::vector::sigmoid;
use crate::ai::vision::{Isa, Model, Net, Workspace};

pub(super) struct Teacher {
    net: Net,
    /// The one whose scores the net adds to. It is not fitted, so that the targets stand still.
    arbiter: Arbiter,
}

impl Teacher {
    /// The weights that the `model` carries, if any, replace those of the `arbiter`.
    pub fn new(model: &Model, arbiter: &Arbiter) -> Result<Self, String> {
        Ok(Self { net: Net::new(model, Isa::best()), arbiter: arbiter.with_weights_of(model)? })
    }

    pub fn replace_targets(&self, sample: &mut Sample, workspace: &mut Workspace) {
        let Sample { blackboard, inputs, policy, owners, .. } = sample;
        let (prediction, spots) = (workspace.evaluate(&self.net, inputs), &blackboard.survey.spots);
        for (score, spot) in policy.iter_mut().zip(spots) {
            *score = workspace.policy_logit(inputs, spot.point);
        }
        for fact in blackboard.facts() {
            if let Ok(spot) = spots.binary_search_by_key(&fact.point, |spot| spot.point) {
                policy[spot] += self.arbiter.price(fact.feature) * fact.strength();
            }
        }
        softmax(policy, |score| score, 1.0);
        owners.clear();
        owners.extend(workspace.owners(&self.net));
        (sample.verdict, sample.spread) = (Some(prediction.verdict), prediction.spread);
        // Where closing was no choice, the teacher was never taught about it either.
        sample.closing = sample.closing.map(|_| sigmoid(prediction.ground_logit));
    }
}
