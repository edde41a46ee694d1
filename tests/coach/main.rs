//! The coach through the library's API.

mod claims;
mod positions;
mod replay;

use tochki::{Engine, Limits, Settings};

fn engine(seed: u64) -> Engine {
    Engine::new(Settings::default().with_seed(seed).with_resign(false))
}

fn visits(visits: u64) -> Limits {
    Limits::default().with_visits(visits)
}
