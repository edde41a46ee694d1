//! `tochki join`.

use super::Failure;

/// Seat an engine in a hosted game
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<(), Failure> {
    Err(Failure::failed("not built yet"))
}
