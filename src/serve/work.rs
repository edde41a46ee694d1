//! Where slow work is done, so that it holds up no other game.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use tokio::sync::Semaphore;

use crate::refusal::Refusal;

/// Keeps the disk and the engine off the threads that carry everyone's messages.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::internal)?
}

pub fn half_of_the_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2)
}

/// The queue for work on large uploads, which gets half of the cores. Waiting in it takes no thread.
#[derive(Clone)]
pub struct LargeWork(Arc<Semaphore>);

impl LargeWork {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(half_of_the_cores())))
    }

    /// Work that is not large passes the queue.
    pub async fn run<T: Send + 'static>(
        &self,
        is_large: bool,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let permit = match is_large {
            true => Some(self.0.clone().acquire_owned().await.map_err(Refusal::internal)?),
            false => None,
        };
        // The work keeps its place even if its client has gone.
        blocking(move || {
            let _working = permit;
            work()
        })
        .await
    }
}
