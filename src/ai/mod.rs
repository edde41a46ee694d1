//! The AI. A [`survey`] lays the groundwork, the [`analysers`] write facts on the [`blackboard`], the
//! [`arbiter`] prices them and [`vision`] adds a layer of its own; the [`forecast`] follows the best
//! points, and the [`decision`] picks the move.

mod analyser;
mod analysers;
mod arbiter;
mod blackboard;
pub(crate) mod decision;
#[cfg(test)]
pub(crate) mod diagram;
mod fingerprint;
pub(crate) mod forecast;
mod grid;
mod risk;
mod scheme;
mod survey;
pub(crate) mod vision;

pub(crate) use analyser::Fact;
pub use analyser::{Analyser, Facts, Feature, Position};
pub(crate) use arbiter::{Arbiter, VISION};
pub(crate) use blackboard::{Blackboard, Knowledge, Turn, Verdict};
pub(crate) use fingerprint::fingerprint;
pub(crate) use scheme::MAX_WEIGHT;
pub(crate) use survey::is_caught_after;
