//! The engine as a teacher: why a move is good or bad, how each group stands, and when to ground.
//!
//! The search gives the numbers and names the moves worth telling of. What is said about a move is a [`Reason`]:
//! dots and a line, which is played before it is given out.

mod effects;
mod grounding;
mod groups;
mod reason;
mod rings;
mod searches;
mod standing;
mod status;
mod trial;
mod why;

pub use grounding::GroundingAdvice;
pub(crate) use groups::Survival;
pub(crate) use reason::own_dots;
pub use reason::{Reason, ReasonKind, Role};
pub(crate) use rings::with_rings;
pub(crate) use searches::{Branch, Coach, after, moves_near};
pub use standing::Standing;
pub(crate) use standing::{percent, signed};
pub use status::{Fate, GroupStatus, Plan};
pub use why::Why;
