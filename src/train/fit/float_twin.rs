//! The net and its loss in plain floating point: the slow twin of the 8-bit passes. It knows only the shape's text and
//! the tensors' names, so it holds the layout to the file format too.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use crate::ai::vision::{Inputs, Model};
use crate::train::sample::Sample;

/// A row for each point.
type Rows = Vec<Vec<f64>>;

#[derive(Clone)]
pub struct FloatNet {
    shape: String,
    pub tensors: BTreeMap<String, Vec<f64>>,
    /// The bytes that the 8-bit net had for the coming activations. If there are any, they decide which values are
    /// clipped, so that both nets have their slopes in the same places.
    pub levels: RefCell<VecDeque<u8>>,
}

pub struct Outputs {
    pub policy: Vec<f64>,
    pub owners: Vec<f64>,
    /// The chances of a win, a draw and a loss.
    pub chances: [f64; 3],
    pub lead: f64,
    pub spread: f64,
    pub haste: f64,
    pub ground: f64,
}

fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

fn plus(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

fn times(vector: &[f64], matrix: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; matrix.len() / vector.len()];
    for (factor, row) in vector.iter().zip(matrix.chunks(sums.len())).filter(|(factor, _)| **factor != 0.0) {
        sums.iter_mut().zip(row).for_each(|(sum, entry)| *sum += factor * entry);
    }
    sums
}

fn scaled(values: &[f64], factor: f64) -> Vec<f64> {
    values.iter().map(|value| factor * value).collect()
}

fn sigmoid(value: f64) -> f64 {
    1.0 / (1.0 + (-value).exp())
}

fn cross_entropy(chances: &[f64], targets: &[f64]) -> f64 {
    chances
        .iter()
        .zip(targets)
        .filter(|(_, target)| **target > 0.0)
        .map(|(chance, target)| -target * chance.ln())
        .sum()
}

impl FloatNet {
    pub fn new(model: &Model) -> Self {
        let tensors = model.layout.tensors.iter();
        let tensors =
            tensors.map(|tensor| (tensor.name.clone(), widened(&model.parameters[tensor.place.clone()])));
        Self { shape: model.shape.to_string(), tensors: tensors.collect(), levels: RefCell::default() }
    }

    fn activated(&self, rows: &Rows) -> Rows {
        let clip = |&value: &f64| match self.levels.borrow_mut().pop_front() {
            None => value.clamp(0.0, 127.0 / 20.0),
            Some(level @ (0 | 127)) => f64::from(level) / 20.0,
            Some(_) => value,
        };
        rows.iter().map(|row| row.iter().map(clip).collect()).collect()
    }

    fn convolved(&self, name: &str, dilation: isize, rows: &Rows, inputs: &Inputs) -> Rows {
        let [weights, biases] = ["weight", "bias"].map(|part| &self.tensors[&format!("{name}.{part}")]);
        let taps: Vec<_> = weights.chunks(rows[0].len() * biases.len()).collect();
        let places: BTreeMap<_, _> =
            inputs.points.iter().map(|p| (p.x() as isize, p.y() as isize)).zip(rows).collect();
        let convolve = |point: &crate::Point| {
            (0..).zip(&taps).fold(biases.clone(), |sums, (tap, matrix)| {
                let (dx, dy) = if taps.len() == 1 { (0, 0) } else { (tap % 3 - 1, tap / 3 - 1) };
                let row =
                    places.get(&(point.x() as isize + dilation * dx, point.y() as isize + dilation * dy));
                row.map(|row| plus(&sums, &times(row, matrix))).unwrap_or(sums)
            })
        };
        inputs.points.iter().map(convolve).collect()
    }

    fn block(&self, prefix: &str, block: &str, stream: &Rows, inputs: &Inputs) -> Rows {
        let kind = block.trim_end_matches(char::is_numeric);
        let dilation = block[kind.len()..].parse().unwrap_or(1);
        let layer = |number, dilation, rows: &Rows| {
            self.convolved(&format!("{prefix}.{number}"), dilation, &self.activated(rows), inputs)
        };
        let sum = |a: &Rows, b: Rows| a.iter().zip(b).map(|(a, b)| plus(a, &b)).collect::<Rows>();
        let pooled = |regions: &[u16]| {
            let rows = self.activated(stream);
            let pool = |region: &u16| {
                let members = rows.iter().zip(regions).filter(|(_, other)| *other == region && *region != 0);
                let size = members.clone().count().max(1) as f64;
                let sums = members.fold(vec![0.0; rows[0].len()], |sums, (row, _)| plus(&sums, row));
                let pooled = [scaled(&sums, 1.0 / size), scaled(&sums, 1.0 / (4.0 * size.sqrt()))].concat();
                times(&pooled, &self.tensors[&format!("{prefix}.weight")])
            };
            regions.iter().map(pool).collect()
        };
        let addition = match kind {
            "res" => layer(1, 1, &layer(0, dilation, stream)),
            "nest" => {
                let inner = layer(0, 1, stream);
                let inner = sum(&inner, layer(2, 1, &layer(1, 1, &inner)));
                layer(5, 1, &sum(&inner, layer(4, 1, &layer(3, dilation, &inner))))
            }
            "zone" => pooled(&vec![1; stream.len()]),
            "chain" => pooled(&inputs.chains),
            _ => unreachable!("{block}"),
        };
        sum(stream, addition)
    }

    fn features(&self, inputs: &Inputs) -> Rows {
        let planes =
            inputs.planes.iter().map(|planes| planes.map(|level| f64::from(level) / 20.0).to_vec()).collect();
        let shared = times(&widened(&inputs.globals), &self.tensors["stem.globals"]);
        let mut stream: Rows =
            self.convolved("stem", 1, &planes, inputs).iter().map(|row| plus(row, &shared)).collect();
        for (number, block) in self.shape.split(':').nth(2).unwrap().split_terminator(',').enumerate() {
            stream = self.block(&format!("blocks.{number}"), block, &stream, inputs);
        }
        self.activated(&self.convolved("last", 1, &self.activated(&stream), inputs))
    }

    pub fn outputs(&self, inputs: &Inputs) -> Outputs {
        let (features, tensor) = (self.features(inputs), |name: &str| &self.tensors[name]);
        let policy = features.iter().map(|row| times(row, tensor("policy.weight"))[0]).collect();
        let owners: Vec<_> =
            features.iter().map(|row| times(row, tensor("owner.weight"))[0].tanh()).collect();
        let swings = inputs
            .stakes
            .iter()
            .map(|stake| f64::from(stake.dots) * (owners[stake.place] - f64::from(stake.side)));
        let (outlook, count) = (f64::from(inputs.margin) + swings.sum::<f64>() / 2.0, features.len() as f64);
        let channels = || (0..features[0].len()).map(|channel| features.iter().map(move |row| row[channel]));
        let sums: Vec<f64> = channels().map(Iterator::sum).collect();
        let pooled = [
            scaled(&sums, 0.2 / count.sqrt()),
            scaled(&sums, 1.0 / count),
            channels().map(|values| values.fold(0.0, f64::max) / 2.0).collect(),
            vec![6.0 * outlook / (outlook.abs() + 1.0 + (inputs.stakes.len() as f64).sqrt())],
        ];
        let hidden = plus(&times(&pooled.concat(), tensor("value.weight")), tensor("value.bias"));
        let hidden = plus(&hidden, &times(&widened(&inputs.globals), tensor("value.globals")));
        let hidden: Vec<_> = hidden.into_iter().map(|unit| unit.max(0.1 * unit)).collect();
        let outputs = plus(&times(&hidden, tensor("outputs.weight")), tensor("outputs.bias"));
        let lead = outlook + count.sqrt() / 2.0 * outputs[1];
        let spread = 0.5 + count.sqrt() / 4.0 * outputs[3].exp().ln_1p();
        let draw = if inputs.can_draw { sigmoid(outputs[2]) } else { 0.0 };
        let win = (outputs[0] + tensor("outputs.lead_to_win")[0] * lead / spread).tanh();
        let chances = [(1.0 - draw) * (1.0 + win) / 2.0, draw, (1.0 - draw) * (1.0 - win) / 2.0];
        Outputs { policy, owners, chances, lead, spread, haste: outputs[4].tanh(), ground: outputs[5] }
    }

    /// The sample must have every target.
    pub fn loss(&self, sample: &Sample) -> f64 {
        let (inputs, target) = (&sample.inputs, sample.verdict.unwrap());
        let Outputs { policy, owners, chances, lead, spread, haste, ground } = self.outputs(inputs);
        let score =
            |point| f64::from(sample.blackboard.score(point)) + policy[inputs.place_of(point).unwrap()];
        let odds: Vec<_> =
            sample.blackboard.survey.spots.iter().map(|spot| score(spot.point).exp()).collect();
        let (win, draw) = (f64::from(target.win), if inputs.can_draw { f64::from(target.draw) } else { 0.0 });
        let binary =
            |chance: f64, target: f64| cross_entropy(&[chance, 1.0 - chance], &[target, 1.0 - target]);
        let owner = |place: usize| {
            let weight = if inputs.stakes.iter().any(|stake| stake.place == place) { 8.0 } else { 2.0 };
            weight * binary((1.0 + owners[place]) / 2.0, (1.0 + f64::from(sample.owners[place])) / 2.0)
        };
        cross_entropy(&scaled(&odds, 1.0 / odds.iter().sum::<f64>()), &widened(&sample.policy))
            + 3.0 * cross_entropy(&chances, &[(1.0 - draw + win) / 2.0, draw, (1.0 - draw - win) / 2.0])
            + 0.3 * (((lead - f64::from(target.lead)) / spread).hypot(1.0) + spread.ln())
            + 2.0 * (haste - f64::from(target.haste)).powi(2)
            + (0..owners.len()).map(owner).sum::<f64>() / owners.len() as f64
            + 0.3 * binary(sigmoid(ground), sample.closing.unwrap().into())
    }
}
