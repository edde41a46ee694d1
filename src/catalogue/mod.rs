//! The one catalogue of messages, in English, Russian and Polish.
//!
//! Code makes a [`Message`], which is an id and values, and only the edge puts it into words. The texts are
//! [Fluent](https://projectfluent.org) files, a folder for each language, and a language is parsed when it is first
//! spoken.

mod language;
mod message;
#[cfg(test)]
mod tests;

pub use language::Language;
pub use message::Message;
pub(crate) use message::{Notation, Value};
