//! `tochki gtp`.

use super::Failure;

/// Speak GTP on stdin and stdout (the default)
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<(), Failure> {
    Err(Failure::failed("not built yet"))
}

/// KataGo's long options have one dash, which clap cannot read.
pub fn respell_katago_options(
    arguments: impl Iterator<Item = std::ffi::OsString>,
) -> Vec<std::ffi::OsString> {
    arguments.collect()
}
