//! How studies share the engine.
//!
//! Work comes in short jobs, which are served in the order of their arrival on half of the cores. The first
//! glance at a position has a thread besides, so that it waits for no deep search.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::engine::Stop;
use crate::refusal::Refusal;
use crate::serve::bot::Search;
use crate::serve::limits::REVIEWS;
use crate::serve::work::{blocking, half_of_the_cores};

/// A queue for some threads.
#[derive(Clone)]
pub struct Lane(Arc<Semaphore>);

impl Lane {
    fn new(width: usize) -> Self {
        Self(Arc::new(Semaphore::new(width)))
    }

    pub async fn enter(&self) -> OwnedSemaphorePermit {
        self.0.clone().acquire_owned().await.expect("a lane is never closed")
    }

    pub fn try_enter(&self) -> Option<OwnedSemaphorePermit> {
        self.0.clone().try_acquire_owned().ok()
    }

    /// Runs `job` in its turn, and stops it if nobody waits for it any longer.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Stop) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (turn, search) = (self.enter().await, Search::default());
        let stop = search.0.clone();
        blocking(move || {
            let _working = turn;
            job(&stop)
        })
        .await
    }
}

#[derive(Clone)]
pub struct Analysts {
    /// The positions under analysis, each of which has a search tree.
    pub positions: Lane,
    pub reviews: Lane,
    pub glances: Lane,
    pub searches: Lane,
}

impl Analysts {
    pub fn new(positions: usize) -> Self {
        let [positions, reviews, glances, searches] =
            [positions, REVIEWS, 1, half_of_the_cores()].map(Lane::new);
        Self { positions, reviews, glances, searches }
    }
}
