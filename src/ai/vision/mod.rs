//! Machine vision: a small convolutional net over the other analysers' planes.
//!
//! It adds a layer of scores to the arbiter's, and judges the position and who will hold each point. A [`Shape`]
//! compiles to a [`layout`], a [`Model`] holds the parameters for one, and a [`Net`] runs it in a [`Workspace`].

pub(crate) mod buffer;
pub(crate) mod head;
mod inputs;
mod kernel;
pub(crate) mod layout;
mod model;
pub(crate) mod neighbours;
mod net;
pub(crate) mod pooling;
mod shape;
pub(crate) mod tensor_file;
pub(crate) mod vector;
mod version_1;

pub(crate) use inputs::{GLOBAL_NAMES, GLOBALS, Inputs, PLANES, plane_names};
pub(crate) use kernel::{Convolution, Isa, Pass, rounded_to_byte};
pub(crate) use model::Model;
pub(crate) use net::{Net, Workspace};
pub(crate) use shape::{LANES, MAX_WIDTH, Region, Shape};

/// An activation of 1 as a byte.
pub(crate) const UNIT: f32 = 20.0;
/// The byte at which the clipping cuts in.
pub(crate) const SATURATED: u8 = 127;
pub(crate) const MAX_ACTIVATION: f32 = SATURATED as f32 / UNIT;
