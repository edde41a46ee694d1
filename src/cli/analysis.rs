//! `tochki analysis`.

use super::Failure;

/// Answer JSON queries, one a line
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<(), Failure> {
    Err(Failure::failed("not built yet"))
}
