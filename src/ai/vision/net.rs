//! The forward pass, in 8 bits.

use std::sync::{Arc, LazyLock};

use super::buffer::Buffer;
use super::head::{self, Prediction, Valuation};
use super::kernel::{Convolution, Isa, Pass, clip};
use super::layout::{Operation, Step, Stream};
use super::neighbours::Neighbours;
use super::pooling::Pooling;
use super::vector::add_product;
use super::{Inputs, Model, PLANES};
use crate::board::Point;

/// A [`Model`] made ready to play.
pub(crate) struct Net {
    pub model: Model,
    /// One for each step that is a convolution.
    convolutions: Vec<Convolution>,
    pub isa: Isa,
}

impl Net {
    /// Made on first use, so that starting the engine costs nothing.
    pub fn built_in() -> Arc<Self> {
        static NET: LazyLock<Arc<Net>> =
            LazyLock::new(|| Arc::new(Net::new(&Model::built_in(), Isa::best())));
        NET.clone()
    }

    pub fn new(model: &Model, isa: Isa) -> Self {
        let quantised = |step: &Step| {
            let Operation::Convolution { taps, biases, .. } = &step.operation else { return None };
            let [weights, biases] = [&step.weights, biases].map(|place| &model.parameters[place.clone()]);
            Some(Convolution::quantised(weights, biases, *taps))
        };
        Self {
            model: model.clone(),
            convolutions: model.layout.steps.iter().filter_map(quantised).collect(),
            isa,
        }
    }

    /// The multiply-adds that the convolutions spend on one point.
    pub fn work_per_point(&self) -> usize {
        let is_convolution = |step: &&Step| matches!(step.operation, Operation::Convolution { .. });
        self.model.layout.steps.iter().filter(is_convolution).map(|step| step.weights.len()).sum()
    }
}

/// One thread's working memory for a net, which holds what it found in the last position.
#[derive(Default)]
pub(crate) struct Workspace {
    /// The planes, then what each step put out. Each ends in a row of zeros, for all that lies outside the zone.
    activations: Vec<Buffer<u8>>,
    streams: [Buffer<f32>; Stream::COUNT],
    neighbours: Neighbours,
    pooling: Pooling,
    policy: Buffer<f32>,
}

impl Workspace {
    /// The zone must have a point.
    pub fn evaluate(&mut self, net: &Net, inputs: &Inputs) -> Prediction {
        // Two buffers in turn stay in the cache.
        self.run_steps(net, inputs, 2);
        let (features, policy) =
            (&*self.streams[Stream::Branch as usize], self.policy.resized(inputs.points.len()));
        net.isa.vectorised(
            #[inline(always)]
            || {
                for (logit, features) in policy.iter_mut().zip(features.chunks_exact(net.model.layout.width))
                {
                    *logit = head::policy_logit(&net.model, features);
                }
                Valuation::new(&net.model, features, inputs).prediction
            },
        )
    }

    /// Finds the [features](Self::features), and keeps the [activations](Self::activations) for a backward pass.
    pub fn trace(&mut self, net: &Net, inputs: &Inputs) {
        self.run_steps(net, inputs, net.model.layout.steps.len() + 1);
    }

    fn run_steps(&mut self, net: &Net, inputs: &Inputs, buffers: usize) {
        let (Model { layout, parameters, .. }, points) = (&net.model, inputs.points.len());
        self.activations.resize_with(self.activations.len().max(buffers), Buffer::default);
        self.neighbours.clear();
        rows_of(&mut self.activations[0], points, PLANES).copy_from_slice(inputs.planes.as_flattened());
        let trunk = self.streams[Stream::Trunk as usize].resized(points * layout.width);
        trunk[..layout.width].fill(0.0);
        add_product(&mut trunk[..layout.width], &inputs.globals, &parameters[layout.stem_globals.clone()]);
        repeat(trunk, layout.width);
        let mut convolutions = net.convolutions.iter();
        for (number, step) in layout.steps.iter().enumerate() {
            let turns = [number % buffers, (number + 1) % buffers];
            let [input, output] =
                self.activations.get_disjoint_mut(turns).expect("there are two buffers or more");
            let output = rows_of(output, points, step.outputs);
            let results = self.streams[step.stream as usize].resized(points * step.outputs);
            match step.operation {
                Operation::Convolution { taps, dilation, .. } => {
                    let neighbours = self.neighbours.table(inputs, taps, dilation);
                    let convolution = convolutions.next().expect("each was quantised");
                    convolution.run(net.isa, Pass { input, neighbours, results, adds: step.adds, output });
                }
                Operation::Pooling(region) => net.isa.vectorised(
                    #[inline(always)]
                    || {
                        self.pooling.run(
                            region,
                            inputs,
                            &parameters[step.weights.clone()],
                            input,
                            results,
                            output,
                        );
                    },
                ),
            }
        }
        let features = &mut *self.streams[Stream::Branch as usize];
        net.isa.vectorised(
            #[inline(always)]
            || {
                for feature in features {
                    *feature = clip(*feature);
                }
            },
        );
    }

    /// The last step's activations, unrounded: a row for each point.
    #[inline]
    pub fn features(&self) -> &[f32] {
        &self.streams[Stream::Branch as usize]
    }

    /// After a [trace](Self::trace), what the step of that `number` read. One more gives what the last put out.
    pub fn activations(&self, number: usize) -> &[u8] {
        &self.activations[number]
    }

    /// What the net adds to the arbiter's score of a `point` in the zone of the `inputs` just evaluated.
    #[inline]
    pub fn policy_logit(&self, inputs: &Inputs, point: Point) -> f32 {
        self.policy[inputs.place_of(point).expect("the point is in the zone")]
    }

    /// Who will hold each point of the zone, from 1 (the mover) to -1.
    pub fn owners<'a>(&'a self, net: &'a Net) -> impl Iterator<Item = f32> + 'a {
        self.features().chunks_exact(net.model.layout.width).map(|features| head::owner(&net.model, features))
    }
}

/// Makes room for the activations of the zone's points, and clears the row after them.
fn rows_of(buffer: &mut Buffer<u8>, points: usize, width: usize) -> &mut [u8] {
    let (rows, outside) = buffer.resized((points + 1) * width).split_at_mut(points * width);
    outside.fill(0);
    rows
}

/// Fills `values` with copies of the first `length`, by a few long copies rather than many short ones.
fn repeat(values: &mut [f32], mut length: usize) {
    while length < values.len() {
        values.copy_within(..length.min(values.len() - length), length);
        length *= 2;
    }
}
