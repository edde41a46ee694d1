//! The AI. A [`survey`] lays the groundwork, the [`analysers`] write facts on the [`blackboard`], the
//! [`arbiter`] prices them and [`vision`] adds a layer of its own; the [`evaluator`] joins them, the
//! [`forecast`] follows the best points, and the [`decision`] picks the move.

mod analyser;
mod analysers;
mod arbiter;
mod blackboard;
pub(crate) mod closing;
pub(crate) mod decision;
#[cfg(test)]
pub(crate) mod diagram;
mod evaluator;
pub(crate) mod forecast;
mod grid;
mod groups;
mod hunt;
mod prospects;
mod risk;
mod scheme;
mod survey;
mod turn;
mod verdict;
pub(crate) mod vision;

pub(crate) use analyser::Fact;
pub use analyser::{Analyser, Facts, Feature, Position};
pub(crate) use arbiter::{Arbiter, VISION};
pub(crate) use blackboard::Blackboard;
pub(crate) use evaluator::{BlackboardEvaluator, Evaluator, Knowledge};
pub use groups::{LooseGroup, OpenRing};
pub(crate) use hunt::{Catch, Hunter, prey_of};
pub(crate) use prospects::Prospects;
pub(crate) use scheme::MAX_WEIGHT;
pub(crate) use survey::{Reading, Survey, UNREACHABLE, is_caught_after};
pub(crate) use turn::Turn;
pub(crate) use verdict::Verdict;
