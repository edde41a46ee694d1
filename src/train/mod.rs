//! Learning: [`selfplay`] makes games, [`fit`] fits the arbiter and the net to them, and [`learn`] runs the loop.

mod activity;
mod backprop;
mod checkpoint;
mod fit;
mod games;
mod hindsight;
mod learn;
mod loss;
mod offline;
mod openings;
mod optimiser;
mod play;
mod sample;
mod schedule;
mod selfplay;
mod sources;
mod surprises;
mod symmetry;
mod teacher;
#[cfg(test)]
mod tests;
mod variant;
mod weights;

use std::fmt::Display;
use std::path::Path;

pub(crate) use fit::Trainer;
pub(crate) use learn::{Gate, TrainingLoop, Window};
pub(crate) use offline::OfflineTraining;
use sample::Pool;
pub(crate) use schedule::RateSchedule;
pub(crate) use selfplay::SelfPlay;
pub(crate) use sources::read_sources;
pub(crate) use weights::{Weights, read_weight_files};

pub(crate) enum Progress<'a> {
    /// What is being done, how much of it is done, and how much there is.
    Working(&'a str, u64, u64),
    Said(&'a str),
}

/// What went wrong, and with which file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct TrainError(String);

fn at<E: Display>(path: &Path) -> impl Fn(E) -> TrainError {
    move |cause| TrainError(format!("{}: {cause}", path.display()))
}

/// Opens `file` for this process alone. If another has it, the refusal names `guarded`.
fn lock(file: &Path, guarded: &Path) -> Result<std::fs::File, TrainError> {
    crate::file::open_alone(file).map_err(at(file))?.ok_or_else(|| in_use(guarded))
}

fn in_use(path: &Path) -> TrainError {
    at(path)("another tochki is writing there; wait for it, or choose another folder")
}

/// Runs `work` with each number below `threads`, the first on this thread.
fn in_parallel<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|thread| scope.spawn(move || work(thread))).collect();
        let finished = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        [work(0)].into_iter().chain(finished).collect()
    })
}
