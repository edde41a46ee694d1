//! The protocols, tested through the pipes of the real binary.

mod framing;
mod games;
mod katago;
mod opponents;
mod process;
mod queries;
mod records;
mod rule_sets;
mod searches;
mod soak;
mod transcripts;
