//! Texts that are sent in every language, so that the page can change its own without asking again.

use std::collections::BTreeMap;

use crate::catalogue::Message;
use crate::error::Coded;

/// A text by language.
pub type Translations = BTreeMap<String, String>;

/// An error or a note in each language.
pub fn of_error(error: &dyn Coded) -> Translations {
    Message::of_error(error).in_all_languages()
}
