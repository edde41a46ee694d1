//! Machine vision: a small residual net over the other analysers' planes.
//!
//! It adds a layer of scores to the arbiter's, and judges the position and who will hold each point.

pub(crate) mod head;
mod kernel;
mod model;
mod planes;

use std::sync::{Arc, LazyLock};

pub(crate) use kernel::{Isa, Kind, clip};
use kernel::{Layer, Pass};
pub(crate) use model::Model;
pub(crate) use planes::{PLANES, Scene};

use super::analyser::Fact;
use super::blackboard::{Turn, Verdict};
use super::survey::Survey;
use crate::board::{Board, Point};

pub(crate) const CHANNELS: usize = 32;
pub(crate) type Channels = [f32; CHANNELS];
/// An activation of 1 as a byte.
pub(crate) const UNIT: f32 = 20.0;
pub(crate) const MAX_ACTIVATION: f32 = 127.0 / UNIT;

/// A [`Model`] made ready to play.
pub(crate) struct Net {
    stem: Layer<{ 3 * PLANES / 4 }>,
    layers: Vec<Layer<{ 3 * CHANNELS / 4 }>>,
    head: Vec<f32>,
    isa: Isa,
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

    /// The multiply-adds that the convolutions spend on one point.
    pub fn work_per_point(&self) -> usize {
        9 * CHANNELS * (PLANES + self.layers.len() * CHANNELS)
    }
}

/// One thread's working memory for the net, holding what it last saw.
#[derive(Default)]
pub(crate) struct Eye {
    pub scene: Scene,
    planes: Vec<[u8; PLANES]>,
    grids: [Vec<[u8; CHANNELS]>; 2],
    /// The residual stream, and the results of the layers that branch off it.
    stream: Vec<Channels>,
    branch: Vec<Channels>,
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
            let score = head::dot(&net.head[head::POLICY], &self.branch[place]);
            (self.scores[place], sum, lowest) = (score, sum + score, lowest.min(score));
        }
        // Only differences between points matter, so the average point gets 0.
        let mean = sum / survey.spots.len() as f32;
        places.for_each(|place| self.scores[place] -= mean);
        self.floor = lowest - mean;
        verdict
    }

    /// Runs the net on the scene, and leaves its last activations in `branch`.
    pub fn evaluate(&mut self, net: &Net) -> Verdict {
        let Scene { cells, stride, grid_cells, .. } = &self.scene;
        let [trunk, inner] = &mut self.grids;
        self.planes.resize(*grid_cells, [0; PLANES]);
        for grid in [&mut *trunk, &mut *inner] {
            grid.resize(*grid_cells, [0; CHANNELS]);
        }
        for results in [&mut self.stream, &mut self.branch] {
            results.resize(cells.len(), [0.0; CHANNELS]);
        }
        cells.iter().zip(&self.scene.planes).for_each(|(&cell, planes)| self.planes[cell] = *planes);
        let stride = *stride;
        let input = self.planes.as_flattened();
        net.stem.run(
            net.isa,
            Pass { input, cells, stride, results: &mut self.stream, adds: false, output: trunk },
        );
        for (number, layer) in net.layers.iter().enumerate() {
            let adds = number % 2 == 1;
            let (input, results, output) = if adds {
                (&*inner, &mut self.stream, &mut *trunk)
            } else {
                (&*trunk, &mut self.branch, &mut *inner)
            };
            layer.run(net.isa, Pass { input: input.as_flattened(), cells, stride, results, adds, output });
        }
        for &cell in cells {
            (self.planes[cell], trunk[cell], inner[cell]) = ([0; PLANES], [0; CHANNELS], [0; CHANNELS]);
        }
        self.branch.as_flattened_mut().iter_mut().for_each(|value| *value = clip(*value));
        head::Valuation::new(&net.head, &self.branch, &self.scene).verdict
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
        self.scene.points.iter().copied().zip(self.branch.iter().map(owner))
    }
}
