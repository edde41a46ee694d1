//! The net's loss on one position, and its gradient as far back as the features of the last convolution.

use super::sample::Sample;
use crate::ai::Verdict;
use crate::ai::forecast::softmax;
use crate::ai::vision::head::{self, HIDDEN, LEAK, OUTPUTS, Output, Prediction, Valuation};
use crate::ai::vision::vector::{add, add_outer_product, dot, sigmoid, softplus, tanh};
use crate::ai::vision::{MAX_WIDTH, Model};

/// The weights of the losses, beside the policy's 1.
const VALUE_WEIGHT: f32 = 3.0;
const LEAD_WEIGHT: f32 = 0.3;
const HASTE_WEIGHT: f32 = 2.0;
const GROUND_WEIGHT: f32 = 0.3;
/// These are divided by the number of points. A stake gets both.
const OWNER_WEIGHT: f32 = 2.0;
const STAKE_WEIGHT: f32 = 6.0;
/// The root of k = √(1 + k), with which the lead's loss is least at a teacher's own spread.
const SPREAD_WEIGHT: f32 = 1.618;

/// Sums over positions. A position adds 0 to a loss for which it has no target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Losses {
    pub positions: f32,
    /// What the gradient is of: the next six, weighted.
    pub total: f32,
    /// The cross-entropy of the move.
    pub policy: f32,
    /// The cross-entropy of win, draw and loss.
    pub value: f32,
    pub lead: f32,
    pub haste: f32,
    /// Already weighted, since its points differ in that.
    pub owner: f32,
    pub ground: f32,
    /// How often the best point is the target's best.
    pub hits: f32,
    /// The cross-entropy of the move and the hits, by the arbiter alone.
    pub arbiter: f32,
    pub arbiter_hits: f32,
    /// The squared error of the win, from -1 to 1.
    pub win: f32,
}

impl Losses {
    fn named(&mut self) -> [(&'static str, &mut f32); 11] {
        [
            ("total", &mut self.total),
            ("policy", &mut self.policy),
            ("value", &mut self.value),
            ("lead", &mut self.lead),
            ("haste", &mut self.haste),
            ("owner", &mut self.owner),
            ("ground", &mut self.ground),
            ("hits", &mut self.hits),
            ("arbiter", &mut self.arbiter),
            ("arbiter_hits", &mut self.arbiter_hits),
            ("win_error", &mut self.win),
        ]
    }

    /// Each sum for one position, with its name. Empty if there are no positions.
    pub fn means(mut self) -> Vec<(&'static str, f32)> {
        let positions = self.positions;
        self.named()
            .into_iter()
            .filter(|_| positions > 0.0)
            .map(|(name, sum)| (name, *sum / positions))
            .collect()
    }
}

impl std::ops::AddAssign for Losses {
    fn add_assign(&mut self, mut other: Self) {
        self.positions += other.positions;
        self.named().into_iter().zip(other.named()).for_each(|((_, sum), (_, more))| *sum += *more);
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.positions == 0.0 {
            return f.write_str("too few games to hold any out");
        }
        let mean = |sum: f32| sum / self.positions;
        write!(
            f,
            "held-out loss {:.3}, move {:.3} and {:.1}% named (arbiter alone {:.3} and {:.1}%), win error {:.3}",
            mean(self.total),
            mean(self.policy),
            100.0 * mean(self.hits),
            mean(self.arbiter),
            100.0 * mean(self.arbiter_hits),
            mean(self.win),
        )
    }
}

/// Turns `scores` into their errors against `target`. Returns the cross-entropy, and 1 if the best points agree.
pub(super) fn policy_errors(scores: &mut [f32], target: &[f32]) -> (f32, f32) {
    let best = |values: &[f32]| (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mass: f32 = target.iter().sum();
    let hit = mass > 0.0 && best(scores) == best(target);
    softmax(scores, |score| score, 1.0);
    let loss = scores
        .iter()
        .zip(target)
        .filter(|(_, wanted)| **wanted > 0.0)
        .map(|(share, wanted)| -wanted * share.ln())
        .sum();
    scores.iter_mut().zip(target).for_each(|(share, wanted)| *share = mass * *share - wanted);
    (loss, hit.into())
}

/// The cross-entropy of the chance that has this `logit`, against the weights of `yes` and `no`.
fn cross_entropy(logit: f32, yes: f32, no: f32) -> f32 {
    (yes + no) * softplus(logit) - yes * logit
}

/// Measures the losses of the `features`, fills `errors` with theirs, and adds to the `gradient` of the heads.
pub(super) fn measure(
    model: &Model,
    sample: &Sample,
    features: &[f32],
    errors: &mut [f32],
    gradient: &mut [f32],
) -> (Losses, Prediction) {
    errors.fill(0.0);
    let mut heads = Heads { model, sample, features, errors, gradient, losses: Losses::default() };
    let valuation = Valuation::new(model, features, &sample.inputs);
    heads.measure_policy();
    let outlook_error = heads.measure_valuation(&valuation);
    heads.measure_owners(outlook_error);
    let Losses { policy, value, lead, haste, owner, ground, .. } = heads.losses;
    let total = policy
        + VALUE_WEIGHT * value
        + LEAD_WEIGHT * lead
        + HASTE_WEIGHT * haste
        + owner
        + GROUND_WEIGHT * ground;
    (Losses { positions: 1.0, total, ..heads.losses }, valuation.prediction)
}

/// The heads at work on one position.
struct Heads<'a> {
    model: &'a Model,
    sample: &'a Sample,
    features: &'a [f32],
    errors: &'a mut [f32],
    gradient: &'a mut [f32],
    losses: Losses,
}

impl<'a> Heads<'a> {
    fn features_at(&self, place: usize) -> &'a [f32] {
        &self.features[place * self.model.layout.width..][..self.model.layout.width]
    }

    /// Takes in the `error` of the logit that the `weights` give the point at `place`.
    fn blame_point(&mut self, weights: &std::ops::Range<usize>, place: usize, error: f32) {
        let features = self.features_at(place);
        add(&mut self.gradient[weights.clone()], error, features);
        add(&mut self.errors[place * features.len()..], error, &self.model.parameters[weights.clone()]);
    }

    fn measure_policy(&mut self) {
        let (model, sample) = (self.model, self.sample);
        let points = sample.blackboard.survey.spots.iter().map(|spot| spot.point);
        let places =
            points.map(|point| (point, sample.inputs.place_of(point).expect("a spot is in the zone")));
        let score = |(point, place)| {
            sample.blackboard.score(point) + head::policy_logit(model, self.features_at(place))
        };
        let mut scores: Vec<f32> = places.clone().map(score).collect();
        (self.losses.policy, self.losses.hits) = policy_errors(&mut scores, &sample.policy);
        for ((_, place), error) in places.zip(scores) {
            self.blame_point(&model.layout.head.policy, place, error);
        }
    }

    /// Returns the error of the outlook.
    fn measure_valuation(&mut self, valuation: &Valuation) -> f32 {
        let mut errors = [0.0; OUTPUTS];
        let lead_error =
            self.sample.verdict.map_or(0.0, |target| self.measure_verdict(valuation, target, &mut errors));
        if let Some(share) = self.sample.closing {
            let logit = valuation.prediction.ground_logit;
            self.losses.ground = cross_entropy(logit, share, 1.0 - share);
            errors[Output::Ground as usize] = GROUND_WEIGHT * (sigmoid(logit) - share);
        }
        lead_error + valuation.outlook_slope * self.blame_outputs(valuation, &errors)
    }

    /// Fills the `errors` of the outputs, and returns that of the lead in dots.
    fn measure_verdict(
        &mut self,
        valuation: &Valuation,
        target: Verdict,
        errors: &mut [f32; OUTPUTS],
    ) -> f32 {
        let Prediction { verdict, spread, .. } = valuation.prediction;
        let output = |output: Output| valuation.outputs[output as usize];
        self.losses.win = (verdict.win - target.win).powi(2);

        let draw = if self.sample.inputs.can_draw { target.draw } else { 0.0 };
        let [wins, defeats] = [target.win, -target.win].map(|win| ((1.0 - draw + win) / 2.0).max(0.0));
        self.losses.value = cross_entropy(2.0 * valuation.win_logit, wins, defeats);
        let win_error = VALUE_WEIGHT * ((wins + defeats) * tanh(valuation.win_logit) - (wins - defeats));
        errors[Output::Win as usize] = win_error;
        if self.sample.inputs.can_draw {
            self.losses.value += cross_entropy(output(Output::Draw), draw, 1.0 - draw);
            errors[Output::Draw as usize] = VALUE_WEIGHT * (verdict.draw - draw);
        }

        let (gap, standing) = ((verdict.lead - target.lead) / spread, verdict.lead / spread);
        let square = gap * gap + SPREAD_WEIGHT * (self.sample.spread / spread).powi(2);
        let distance = (1.0 + square).sqrt();
        self.losses.lead = distance + spread.ln();
        let lead_to_win = self.model.layout.head.lead_to_win;
        self.gradient[lead_to_win] += win_error * standing;
        let standing_error = win_error * self.model.parameters[lead_to_win];
        let lead_error = (LEAD_WEIGHT * gap / distance + standing_error) / spread;
        let spread_error = (LEAD_WEIGHT * (1.0 - square / distance) - standing_error * standing) / spread;
        errors[Output::Lead as usize] = lead_error * valuation.lead_scale;
        errors[Output::Spread as usize] =
            spread_error * valuation.lead_scale / 2.0 * sigmoid(output(Output::Spread));

        self.losses.haste = (verdict.haste - target.haste).powi(2);
        errors[Output::Haste as usize] =
            HASTE_WEIGHT * 2.0 * (verdict.haste - target.haste) * (1.0 - verdict.haste.powi(2));
        lead_error
    }

    /// Takes in the errors of the value head's outputs, and returns that of the pooled outlook.
    fn blame_outputs(&mut self, valuation: &Valuation, output_errors: &[f32; OUTPUTS]) -> f32 {
        let Model { layout, parameters, .. } = self.model;
        let (head, width) = (&layout.head, layout.width);
        add(&mut self.gradient[head.output_biases.clone()], 1.0, output_errors);
        add_outer_product(&mut self.gradient[head.outputs.clone()], &valuation.hidden, output_errors);
        let output_weights = parameters[head.outputs.clone()].as_chunks::<OUTPUTS>().0;
        let hidden_errors: [f32; HIDDEN] = std::array::from_fn(|unit| {
            let slope = if valuation.hidden[unit] > 0.0 { 1.0 } else { LEAK };
            slope
                * output_weights[unit]
                    .iter()
                    .zip(output_errors)
                    .map(|(weight, error)| weight * error)
                    .sum::<f32>()
        });
        add(&mut self.gradient[head.value_biases.clone()], 1.0, &hidden_errors);
        add_outer_product(&mut self.gradient[head.value.clone()], &valuation.pooled, &hidden_errors);
        add_outer_product(
            &mut self.gradient[head.value_globals.clone()],
            &self.sample.inputs.globals,
            &hidden_errors,
        );

        let value_weights = parameters[head.value.clone()].as_chunks::<HIDDEN>().0;
        let pooled_error = |row: usize| dot(&value_weights[row], &hidden_errors);
        let ([sum_scale, mean_scale], shared) = (valuation.sum_scales, &mut [0.0; MAX_WIDTH][..width]);
        for (channel, shared) in shared.iter_mut().enumerate() {
            *shared = sum_scale * pooled_error(channel) + mean_scale * pooled_error(width + channel);
            let maximum = 2.0 * valuation.pooled[2 * width + channel];
            if let Some(place) = self.features.chunks_exact(width).position(|row| row[channel] == maximum) {
                self.errors[place * width + channel] += pooled_error(2 * width + channel) / 2.0;
            }
        }
        self.errors.chunks_exact_mut(width).for_each(|errors| add(errors, 1.0, shared));
        pooled_error(3 * width)
    }

    fn measure_owners(&mut self, outlook_error: f32) {
        let (model, sample) = (self.model, self.sample);
        let points = sample.inputs.points.len();
        // For each point, the weight of its loss and the dots that it adds to the outlook.
        let mut parts = vec![(OWNER_WEIGHT, 0.0); points];
        for stake in &sample.inputs.stakes {
            parts[stake.place] = (OWNER_WEIGHT + STAKE_WEIGHT, parts[stake.place].1 + stake.dots);
        }
        // A game without a result has no last position to learn the owners from.
        let share = f32::from(sample.verdict.is_some()) / points as f32;
        for (place, ((weight, dots), &wanted)) in parts.into_iter().zip(&sample.owners).enumerate() {
            let logit = head::owner_logit(model, self.features_at(place));
            let (owner, weight) = (tanh(logit), share * weight);
            self.losses.owner +=
                weight * cross_entropy(2.0 * logit, (1.0 + wanted) / 2.0, (1.0 - wanted) / 2.0);
            let error = weight * (owner - wanted) + outlook_error * dots * (1.0 - owner * owner) / 2.0;
            self.blame_point(&model.layout.head.owner, place, error);
        }
    }
}
