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
#[cfg(test)]
mod tests;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use line::after_line;
pub(crate) use node::{Edge, Secured};
pub(crate) use sampling::{Improvement, gumbel_noise, softmax};
pub(crate) use search::{Root, Search, Style};
pub(crate) use worker::Worker;

/// A panic in one thread ends the search in all of them, so what it poisoned is never used for long.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
