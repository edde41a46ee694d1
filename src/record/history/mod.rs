//! The text history: a plain format that a person can read and type.

mod read;
mod split;
mod write;

pub use read::read;
pub use split::{Place, has_remarks, is_history, next_game};
pub use write::write;

const FIRST_VERSION: &str = "1";
/// It adds `capture=optional`, `scoring=zagram`, `instant-win`, and the moves `timeout` and `forfeit`.
const VERSION: &str = "2";
