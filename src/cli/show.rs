//! `tochki show`.

use super::Failure;

/// Print or draw a position from a game file
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<(), Failure> {
    Err(Failure::failed("not built yet"))
}
