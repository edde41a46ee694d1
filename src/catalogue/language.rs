//! The languages, and their texts.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::board::{BadSpelling, printed_as};

/// A language of the catalogue. It prints as `en`, `ru` or `pl`, and is also read from a locale such as `pl_PL.UTF-8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Russian. No native speaker has checked it.
    Russian,
    /// Polish. No native speaker has checked it.
    Polish,
}

/// The files of one language's folder.
macro_rules! texts {
    ($code:literal $(, $more:literal)?) => {
        concat!(
            include_str!(concat!($code, "/common.ftl")),
            include_str!(concat!($code, "/analysers.ftl")),
            include_str!(concat!($code, "/coach.ftl")),
            include_str!(concat!($code, "/review.ftl")),
            include_str!(concat!($code, "/page.ftl")),
            $(include_str!(concat!($code, $more)),)?
        )
    };
}

impl Language {
    /// All languages.
    pub const ALL: &[Self] = &[Self::English, Self::Russian, Self::Polish];

    /// The language of the user's locale, or English if the catalogue lacks it.
    pub fn of_locale() -> Self {
        sys_locale::get_locale().and_then(|locale| locale.parse().ok()).unwrap_or_default()
    }

    pub(crate) fn code(self) -> &'static str {
        ["en", "ru", "pl"][self as usize]
    }

    pub(crate) fn texts(self) -> &'static str {
        [texts!("en"), texts!("ru", "/errors.ftl"), texts!("pl", "/errors.ftl")][self as usize]
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; Language::ALL.len()] =
            [const { OnceLock::new() }; Language::ALL.len()];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(vec![self.code().parse().expect("a language tag")]);
            // No language here is written from the right, and the marks would reach terminals and files.
            bundle.set_use_isolating(false);
            let texts = FluentResource::try_new(self.texts().into()).expect("the catalogue is sound");
            bundle.add_resource(texts).expect("no id stands twice");
            bundle
        })
    }

    /// Each `page-ID` by its `ID`, with `{$name}` where the page is to put a value.
    #[cfg(feature = "serve")]
    pub(crate) fn page_phrases(self) -> std::collections::BTreeMap<&'static str, String> {
        let phrase = |line: &'static str| {
            let (id, bundle) = (line.split_once(" =")?.0, self.bundle());
            let (key, pattern) = (id.strip_prefix("page-")?, bundle.get_message(id)?.value()?);
            Some((key, bundle.format_pattern(pattern, None, &mut Vec::new()).into_owned()))
        };
        self.texts().lines().filter_map(phrase).collect()
    }

    /// The text of `id` or `id.attribute`, if this language has it and `values` are all that it needs.
    pub(super) fn format(self, id: &str, values: &FluentArgs) -> Option<String> {
        let (bundle, mut faults) = (self.bundle(), Vec::new());
        let pattern = match id.split_once('.') {
            Some((id, attribute)) => bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(id)?.value()?,
        };
        let text = bundle.format_pattern(pattern, Some(values), &mut faults);
        faults.is_empty().then(|| text.into_owned())
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl FromStr for Language {
    type Err = BadSpelling;

    fn from_str(text: &str) -> Result<Self, BadSpelling> {
        let code = text.split(['-', '_', '.']).next().unwrap_or(text);
        printed_as(Self::ALL.iter().copied(), code).ok_or(BadSpelling("en, ru or pl"))
    }
}
