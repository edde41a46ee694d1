//! The text history: a plain format that a person can read and type.

mod read;
mod split;
mod write;

pub use read::read;
pub use split::{Place, has_remarks, is_history, next_game};
pub use write::write;

const VERSION: &str = "1";
