//! The rule sets that have names.

use super::Start;
use crate::board::Rules;

/// Rules by the name that a site or an engine gives them.
#[derive(Debug, PartialEq)]
pub(crate) struct RuleSet {
    pub name: &'static str,
    pub help: &'static str,
    pub rules: Rules,
    /// The start pattern, if it is a part of the rules.
    pub start: Option<Start>,
}

impl RuleSet {
    /// The default comes first.
    pub const ALL: &[Self] = &[
        Self { name: "russian", help: "The sport rules", rules: Rules::RUSSIAN, start: None },
        Self {
            name: "polish",
            help: "zagram's territory game: optional capture, and its count",
            rules: Rules::POLISH,
            start: None,
        },
        Self { name: "standard", help: "Automatic capture, played out", rules: Rules::STANDARD, start: None },
        Self {
            name: "bbs",
            help: "The sport rules from one cross",
            rules: Rules::RUSSIAN,
            start: Some(Start::Cross),
        },
        Self {
            name: "notago",
            help: "The sport rules from four random crosses",
            rules: Rules::RUSSIAN,
            start: Some(Start::RandomCrosses(0)),
        },
    ];

    /// What an error says that it expected.
    pub const EXPECTED: &str = "russian, polish, standard, bbs or notago";
    /// The key that names a set among single options.
    pub const KEY: &str = "name";

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|set| set.name.eq_ignore_ascii_case(name))
    }

    /// Komi and the lead that wins at once are terms of one game, which leave the set its name.
    pub fn has(&self, rules: &Rules) -> bool {
        Rules { komi: 0.0, instant_win: 0, ..rules.in_effect() } == self.rules
    }

    /// The name of the first set that has `rules`, or `custom`.
    pub fn name_of(rules: &Rules) -> &'static str {
        Self::ALL.iter().find(|set| set.has(rules)).map_or("custom", |set| set.name)
    }

    /// Whether `start` is this set's pattern, by whatever seed.
    pub fn begins_from(&self, start: Start) -> bool {
        self.start.is_some_and(|own| std::mem::discriminant(&own) == std::mem::discriminant(&start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_terms_of_a_game_leave_a_set_its_name() {
        assert_eq!(RuleSet::name_of(&Rules { komi: 0.5, instant_win: 15, ..Rules::POLISH }), "polish");
        assert_eq!(RuleSet::name_of(&Rules { grounding: true, ..Rules::POLISH }), "polish");
        assert_eq!(RuleSet::name_of(&Rules { extra_turn: true, ..Rules::POLISH }), "custom");
        assert_eq!(RuleSet::name_of(&Rules { grounding: false, ..Rules::RUSSIAN }), "standard");
        assert_eq!(RuleSet::name_of(&Rules { players: 3, ..Rules::RUSSIAN }), "custom");
        assert!(RuleSet::ALL.iter().all(|set| RuleSet::EXPECTED.contains(set.name) && set.has(&set.rules)));
    }
}
