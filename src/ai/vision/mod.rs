//! Machine vision: a small residual net over the other analysers' planes.
//!
//! It adds a layer of scores to the arbiter's, and judges the position and who will hold each point.

pub(crate) mod head;
mod inputs;
mod kernel;
mod model;

use std::sync::{Arc, LazyLock};

pub(crate) use inputs::Inputs;
pub(crate) use kernel::legacy::{Layer, Pass, Quads};
pub(crate) use kernel::{Isa, clip, rounded_to_byte};
pub(crate) use model::Model;

pub(crate) const PLANES: usize = 64;

use super::analyser::Fact;
use super::survey::Survey;
use super::{Turn, Verdict};
use crate::board::{Board, Point};

pub(crate) const CHANNELS: usize = 32;
pub(crate) type Channels = [f32; CHANNELS];
/// An activation of 1 as a byte.
pub(crate) const UNIT: f32 = 20.0;
pub(crate) const MAX_ACTIVATION: f32 = 127.0 / UNIT;

pub(crate) type InnerLayer = Layer<{ 3 * CHANNELS / 4 }>;

/// A [`Model`] made ready to play.
pub(crate) struct Net {
    stem: Layer<{ 3 * PLANES / 4 }>,
    layers: Vec<InnerLayer>,
    pub head: Vec<f32>,
    pub isa: Isa,
}

impl Model {
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("vision.net")).expect("the built-in net is sound")
    }
}

impl Net {
    /// Made on first use, so that starting the engine costs nothing.
    pub fn built_in() -> Arc<Self> {
        static NET: LazyLock<Arc<Net>> =
            LazyLock::new(|| Arc::new(Net::new(&Model::built_in(), Isa::best())));
        NET.clone()
    }

    pub fn new(model: &Model, isa: Isa) -> Self {
        fn layer<const QUADS: usize>(model: &Model, layer: usize) -> Layer<QUADS> {
            let place = model.convolution(layer);
            Layer::quantised(model.parameters[place.weights].as_chunks().0, &model.parameters[place.biases])
        }
        let layers = (1..model.layers()).map(|number| layer(model, number)).collect();
        Self { stem: layer(model, 0), layers, head: model.parameters[model.head()].to_vec(), isa }
    }

    /// The number of convolutions.
    pub fn depth(&self) -> usize {
        1 + self.layers.len()
    }

    /// Runs one convolution on the grid `input`, and fills the scene's cells of the grid `output`.
    pub fn run(
        &self,
        layer: usize,
        scene: &Inputs,
        input: &[u8],
        trunk: &mut Trunk,
        output: &mut [[u8; CHANNELS]],
    ) {
        let is_in_stream = layer.is_multiple_of(2);
        let results = if is_in_stream { &mut trunk.stream } else { &mut trunk.branch };
        results.resize(scene.cells.len(), [0.0; CHANNELS]);
        let pass = Pass {
            input,
            cells: &scene.cells,
            stride: scene.stride,
            results,
            adds: is_in_stream && layer > 0,
            output,
        };
        match layer.checked_sub(1) {
            None => self.stem.run(self.isa, pass),
            Some(inner) => self.layers[inner].run(self.isa, pass),
        }
        if layer == self.layers.len() {
            trunk.branch.as_flattened_mut().iter_mut().for_each(|value| *value = clip(*value));
        }
    }

    /// The multiply-adds that the convolutions spend on one point.
    pub fn work_per_point(&self) -> usize {
        9 * CHANNELS * (PLANES + self.layers.len() * CHANNELS)
    }
}

/// The results of the convolutions, for each point of a scene.
#[derive(Default)]
pub(crate) struct Trunk {
    /// The residual stream.
    stream: Vec<Channels>,
    /// The results of a layer that branches off the stream; after the last layer, its activations.
    pub branch: Vec<Channels>,
}

/// One thread's working memory for the net, holding what it last saw.
#[derive(Default)]
pub(crate) struct Eye {
    pub scene: Inputs,
    planes: Vec<[u8; PLANES]>,
    grids: [Vec<[u8; CHANNELS]>; 2],
    trunk: Trunk,
    scores: Vec<f32>,
    /// The score of a point that is not worth a look.
    floor: f32,
}

impl Eye {
    pub fn look(&mut self, net: &Net, board: &Board, turn: Turn, survey: &Survey, facts: &[Fact]) -> Verdict {
        self.scene.compose(board, turn, survey, facts);
        let verdict = self.evaluate(net);
        let places = survey.spots.iter().filter_map(|spot| self.scene.place_of(spot.point));
        let (mut sum, mut lowest) = (0.0, f32::MAX);
        self.scores.clear();
        self.scores.resize(self.scene.points.len(), f32::NAN);
        for place in places.clone() {
            let score = head::dot(&net.head[head::POLICY], &self.trunk.branch[place]);
            (self.scores[place], sum, lowest) = (score, sum + score, lowest.min(score));
        }
        // Only differences between points matter, so the average point gets 0.
        let mean = sum / survey.spots.len() as f32;
        places.for_each(|place| self.scores[place] -= mean);
        self.floor = lowest - mean;
        verdict
    }

    /// Runs the net on the scene.
    pub fn evaluate(&mut self, net: &Net) -> Verdict {
        let (scene, [input, output]) = (&self.scene, &mut self.grids);
        self.planes.resize(scene.grid_cells, [0; PLANES]);
        for grid in [&mut *input, &mut *output] {
            grid.resize(scene.grid_cells, [0; CHANNELS]);
        }
        scene
            .cells
            .iter()
            .zip(&scene.planes)
            .for_each(|(&cell, planes)| self.planes[cell].copy_from_slice(&planes[..PLANES]));
        net.run(0, scene, self.planes.as_flattened(), &mut self.trunk, output);
        for layer in 1..net.depth() {
            std::mem::swap(input, output);
            net.run(layer, scene, input.as_flattened(), &mut self.trunk, output);
        }
        for &cell in &scene.cells {
            (self.planes[cell], input[cell], output[cell]) = ([0; PLANES], [0; CHANNELS], [0; CHANNELS]);
        }
        head::Valuation::new(&net.head, &self.trunk.branch, scene).verdict
    }

    #[inline]
    pub fn score(&self, point: Point) -> f32 {
        self.scene
            .place_of(point)
            .map(|place| self.scores[place])
            .filter(|score| !score.is_nan())
            .unwrap_or(self.floor)
    }

    /// Who will hold each point of the zone, from 1 (the mover) to -1.
    pub fn ownership<'a>(&'a self, net: &'a Net) -> impl Iterator<Item = (Point, f32)> + 'a {
        let owner = |channels: &Channels| head::owner(&net.head, channels);
        self.scene.points.iter().copied().zip(self.trunk.branch.iter().map(owner))
    }
}
