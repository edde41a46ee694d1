//! `tochki report`.

use super::Failure;

/// Sum up the results of one or more matches
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<(), Failure> {
    Err(Failure::failed("not built yet"))
}
