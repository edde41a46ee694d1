//! Machine vision: a small convolutional net over the other analysers' planes.
//!
//! It adds a layer of scores to the arbiter's, and judges the position and who will hold each point. A [`Shape`]
//! compiles to a [`layout`], a [`Model`] holds the parameters for one, and a [`Net`] runs it in a [`Workspace`].
//! The 8-bit [`kernel`]s are the crate's own, since ONNX Runtime, candle and PyTorch ran so small a net more slowly.

pub(crate) mod buffer;
mod growth;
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
mod versions;

pub(crate) use inputs::{GLOBAL_NAMES, GLOBALS, Inputs, PLANES, plane_names};
pub(crate) use kernel::{Convolution, Isa, MAX_ACTIVATION, Pass, SATURATED, UNIT, rounded_to_byte};
pub(crate) use model::Model;
pub(crate) use net::{Net, Workspace};
pub(crate) use shape::{LANES, MAX_WIDTH, Region, Shape};
