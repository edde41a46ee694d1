//! The forecast: best-first look-ahead over the moves that an [`Evaluator`](super::Evaluator) offers.
//!
//! Play, analysis, review and self-play all run one [`Search`]. Each of its threads is a [`Worker`], which goes down
//! the tree by [`selection`], judges a new position, and carries the verdict up by [`backup`]. Every node has its own
//! lock, and keeps a summary of each child, so a thread holds one lock at a time, and never while it judges.
//! The tree holds every player's verdict, and at each node the mover plays for their own, be there two players or four.

mod backup;
mod bias;
mod cache;
mod line;
mod node;
mod pruning;
mod ranking;
mod sampling;
mod search;
mod selection;
mod shards;
mod softmax;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use line::after_line;
pub(crate) use node::{Edge, Secured};
pub(crate) use sampling::{Improvement, gumbel_noise};
pub(crate) use search::{Root, Search, Style};
pub(crate) use softmax::softmax;
pub(crate) use worker::Worker;

use crate::sync::lock;
