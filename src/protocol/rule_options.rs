//! How GTP and JSON queries name and set the rule options.

use serde::Deserialize;
use serde_json::Value;

use super::parse::{self, count, number, switch};
use crate::board::Rules;
use crate::board::rule_options::{Field, RULE_OPTIONS, RuleOption};
use crate::game::RuleSet;
use crate::refusal::{Refusal, quoted};

/// The option called `name`, however its words are joined: `extra-turn`, `extra_turn`, `extraTurn`.
pub fn named(name: &str) -> Result<&'static RuleOption, Refusal> {
    let letters = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    let wanted = letters(name);
    let is_wanted = |option: &&RuleOption| {
        letters(option.name) == wanted || option.katago_name.is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    RULE_OPTIONS.iter().find(is_wanted).ok_or_else(|| {
        let names: Vec<_> = RULE_OPTIONS.iter().map(|option| option.name).collect();
        Refusal::NoSuchRule { word: quoted(name), rules: names.join(", ") }
    })
}

/// Sets `option` from a word. Whether the rules still make sense together is left to the game.
pub fn set(option: &RuleOption, rules: &mut Rules, word: &str) -> Result<(), Refusal> {
    match option.field {
        Field::Switch(field) => *field(rules) = parse::all(word, switch)?,
        Field::Count { field, .. } => *field(rules) = parse::all(word, count)?,
        // Adding 0 turns a negative zero into a plain one.
        Field::Points(field) => *field(rules) = parse::all(word, number)? as f32 + 0.0,
        Field::Choice(choices) => {
            choices.choose(rules, word).ok_or_else(|| Refusal::expected(choices))?;
        }
    }
    Ok(())
}

/// Reads rules as JSON gives them: a set's name, or an object of options on top of the set that its `name` gives.
/// They have `komi` unless they say otherwise. An error comes with the key at fault, if they are an object.
pub fn of_json(
    given: &Value,
    komi: f32,
) -> Result<(&'static RuleSet, Rules), (Option<&'static str>, Refusal)> {
    let named_set = |name: &Value| parse::all(&as_word(name), parse::rule_set);
    let (set, object) = match given {
        Value::String(_) => (named_set(given).map_err(|cause| (None, cause))?, None),
        Value::Object(object) => match object.get(RuleSet::KEY).filter(|name| !name.is_null()) {
            Some(name) => (named_set(name).map_err(|cause| (Some(RuleSet::KEY), cause))?, Some(object)),
            None => (&RuleSet::ALL[0], Some(object)),
        },
        _ => return Err((None, Refusal::ExpectedObject)),
    };
    let mut rules = Rules { komi, ..set.rules };
    for (key, value) in object.into_iter().flatten().filter(|entry| !entry.1.is_null()) {
        if key == "dots"
            && !bool::deserialize(value).map_err(|cause| (Some("dots"), Refusal::bad_json(cause)))?
        {
            return Err((Some("dots"), Refusal::NotDots));
        } else if let Ok(option) = named(key) {
            self::set(option, &mut rules, &as_word(value)).map_err(|cause| (Some(option.name), cause))?;
        }
    }
    Ok((set, rules))
}

/// A JSON value as a word: a string loses its quotes.
pub fn as_word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_option_is_set_by_the_word_that_it_prints_as() {
        for option in RULE_OPTIONS {
            for wanted in option.variants() {
                let mut rules = Rules::default();
                let found = named(option.katago_name.unwrap_or(option.name)).unwrap();
                set(found, &mut rules, &option.get(&wanted).to_string()).unwrap();
                assert_eq!(rules, wanted);
            }
        }
    }
}
