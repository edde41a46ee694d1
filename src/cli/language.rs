//! `--lang`.

use std::io::{self, IsTerminal};

use crate::catalogue::Language;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct LanguageOption {
    /// The language of reasons and reviews: en, ru or pl [default: the locale's on a terminal, else en]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<Language>,
}

impl LanguageOption {
    /// A program that reads a pipe should get the same words on every machine.
    pub fn chosen(self) -> Language {
        self.lang.or_else(|| io::stdout().is_terminal().then(Language::of_locale)).unwrap_or_default()
    }
}
