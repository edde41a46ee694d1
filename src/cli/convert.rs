//! `tochki convert`.

use super::Failure;

/// Convert a game file to SGF or the text history
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<(), Failure> {
    Err(Failure::failed("not built yet"))
}
