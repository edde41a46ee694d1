//! The engine's side of the wire: GTP in three dialects, and JSON lines.
//!
//! A line is read by `input`, parsed by `parse` and looked up in the table of `commands`. Its handler
//! works on the `Session`, and `dialect` spells the answer.

mod coaching;
mod commands;
mod dialect;
mod gtp;
mod input;
mod json;
mod katago_config;
pub(crate) mod parse;
mod reply;
mod rule_options;
mod session;
mod timing;
mod viewpoint;

pub use dialect::Dialect;
pub use gtp::speak_gtp;
pub use json::{QueryOptions, answer_queries, dots_game_banner};
pub use katago_config::KataGoConfig;
pub use session::{Session, SessionOptions};
pub use viewpoint::Viewpoint;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// What KataGo gives for a revision that its build did not record.
const OMITTED: &str = "<omitted>";
/// The only name that the dots-game GUI accepts from an engine.
const DOTS_GAME_NAME: &str = "KataGoDots";
/// The most search threads that a client may ask for.
pub const MAX_THREADS: usize = 256;
