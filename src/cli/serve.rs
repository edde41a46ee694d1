//! `tochki serve`.

use super::Failure;

/// Host games for browsers and engines
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<(), Failure> {
    Err(Failure::failed("not built yet"))
}
