//! The rule options of a setup, as a JSON object. The number of players is left out: the seats tell it.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serializer};
use serde_json::{Map, Value, json};

use crate::board::Rules;
use crate::board::rule_options::{Field, RuleOption};
use crate::game::RuleSet;
use crate::refusal::{Refusal, quoted};

pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(RuleOption::besides_players().map(|option| (option.name, option.get(rules))))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    deserializer.deserialize_map(RulesVisitor)
}

/// Puts the options and the start pattern of a named set into a `setup`, where it has none of its own.
pub fn expand_set(setup: &mut Map<String, Value>) -> Result<(), Refusal> {
    let (name, mut options) = match setup.get("rules") {
        Some(name @ Value::String(_)) => (Some(name.clone()), Map::new()),
        Some(Value::Object(options)) => (options.get(RuleSet::KEY).cloned(), options.clone()),
        _ => return Ok(()),
    };
    let Some(name) = name else { return Ok(()) };
    let set = name.as_str().and_then(RuleSet::named).ok_or_else(|| {
        let word = quoted(name.as_str().unwrap_or(&name.to_string()));
        Refusal::InField {
            path: "rules".into(),
            cause: Refusal::Unexpected { expected: RuleSet::EXPECTED, word }.boxed(),
        }
    })?;
    options.remove(RuleSet::KEY);
    for option in RuleOption::besides_players() {
        options.entry(option.name).or_insert(json!(option.get(&set.rules)));
    }
    setup.insert("rules".into(), options.into());
    if let Some(start) = set.start {
        setup.entry("start").or_insert(start.to_string().into());
    }
    Ok(())
}

struct RulesVisitor;

impl<'de> Visitor<'de> for RulesVisitor {
    type Value = Rules;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct Rules")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Rules, A::Error> {
        let mut rules = Rules::default();
        while let Some(key) = map.next_key::<String>()? {
            match RuleOption::besides_players().find(|option| option.name == key) {
                Some(option) => map.next_value_seed(Setter(option.field, &mut rules))?,
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(rules)
    }
}

/// Reads one value into its field, so that an error bears the path of its key.
struct Setter<'a>(Field, &'a mut Rules);

impl<'de> DeserializeSeed<'de> for Setter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        let Self(field, rules) = self;
        match field {
            Field::Switch(field) => *field(rules) = bool::deserialize(value)?,
            Field::Count { field, .. } => *field(rules) = usize::deserialize(value)?,
            Field::Points(field) => *field(rules) = f32::deserialize(value)?,
            Field::Choice(choices) => {
                let word = String::deserialize(value)?;
                let index = choices.words.iter().position(|known| known.0 == word).ok_or_else(|| {
                    let known: Vec<_> = choices.words.iter().map(|known| format!("`{}`", known.0)).collect();
                    D::Error::custom(format!("unknown variant `{word}`, expected {}", known.join(" or ")))
                })?;
                (choices.set)(rules, index);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::serve::setup::Setup;

    #[test]
    fn each_option_is_read_as_it_was_written() {
        for rules in RuleOption::besides_players().flat_map(RuleOption::variants) {
            let written = serialize(&rules, serde_json::value::Serializer).unwrap();
            assert_eq!(deserialize(written).unwrap(), rules);
        }
    }

    #[test]
    fn a_slip_is_refused_with_its_path() {
        for (rules, cause) in [
            (json!({"players": 3}), "unknown field `rules.players`"),
            (json!({"suicide": 1}), "rules.suicide: invalid type: integer `1`, expected a boolean"),
            (
                json!({"scoring": "area"}),
                "rules.scoring: unknown variant `area`, expected `dots` or `territory` or `zagram`",
            ),
        ] {
            let refusal = Setup::of_request(json!({"rules": rules}).to_string().as_bytes()).unwrap_err();
            assert!(refusal.to_string().contains(cause), "{refusal:?}");
        }
    }
}
