//! The rule options by name, as both GTP and JSON queries read and set them.

use nom::Parser;
use serde_json::Value;

use super::parse::{self, count, number, switch};
use super::refusal::{Refusal, quoted};
use crate::board::Rules;

/// One field of [`Rules`].
pub struct RuleOption {
    pub name: &'static str,
    pub get: fn(&Rules) -> Value,
    /// Sets it from a word. Whether the rules still make sense together is left to the game.
    pub set: fn(&mut Rules, &str) -> Result<(), Refusal>,
}

pub const RULE_OPTIONS: &[RuleOption] = &[
    RuleOption {
        name: "players",
        get: |rules| rules.players.into(),
        set: |rules, word| parse::all(word, count).map(|players| rules.players = players),
    },
    RuleOption {
        name: "suicide",
        get: |rules| rules.suicide.into(),
        set: |rules, word| parse::all(word, switch).map(|on| rules.suicide = on),
    },
    RuleOption {
        name: "empty_bases",
        get: |rules| rules.empty_bases.into(),
        set: |rules, word| parse::all(word, switch).map(|on| rules.empty_bases = on),
    },
    RuleOption {
        name: "extra_turn",
        get: |rules| rules.extra_turn.into(),
        set: |rules, word| parse::all(word, switch).map(|on| rules.extra_turn = on),
    },
    RuleOption {
        name: "grounding",
        get: |rules| rules.allows_grounding().into(),
        set: |rules, word| parse::all(word, switch).map(|on| rules.grounding = on),
    },
    RuleOption {
        name: "scoring",
        get: |rules| rules.scoring.to_string().into(),
        set: |rules, word| {
            word.parse().map(|by| rules.scoring = by).map_err(|cause| Refusal::Syntax(format!("{cause}")))
        },
    },
    RuleOption {
        name: "komi",
        get: |rules| rules.komi.into(),
        // Adding 0 turns a negative zero into a plain one.
        set: |rules, word| {
            parse::all(word, number.map(|komi| komi as f32)).map(|komi| rules.komi = komi + 0.0)
        },
    },
];

impl RuleOption {
    /// The option called `name`, however its words are joined: `extra-turn`, `extra_turn`, `extraTurn`.
    pub fn named(name: &str) -> Result<&'static Self, Refusal> {
        let letters = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
        let wanted = if name.eq_ignore_ascii_case("dotsCaptureEmptyBase") { "empty_bases" } else { name };
        let wanted = letters(wanted);
        RULE_OPTIONS.iter().find(|option| letters(option.name) == wanted).ok_or_else(|| {
            let names: Vec<_> = RULE_OPTIONS.iter().map(|option| option.name).collect();
            Refusal::because(format!("there is no rule {}; the rules are {}", quoted(name), names.join(", ")))
        })
    }
}

/// A JSON value as a word: a string loses its quotes.
pub fn as_word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
