//! What the page may offer for a new game, from the tables that all else reads too.

use serde_json::{Map, Value, json};

use super::wire::Analyser;
use crate::board::Rules;
use crate::board::rule_options::{Field, RuleOption};
use crate::game::RuleSet;

pub fn describe(analysers: &[Analyser]) -> Value {
    let option = |option: &RuleOption| match option.field {
        Field::Switch(_) => json!({"name": option.name, "kind": "switch"}),
        Field::Count { .. } => json!({"name": option.name, "kind": "count"}),
        Field::Points(_) => json!({"name": option.name, "kind": "points"}),
        Field::Choice(choices) => {
            let words = Vec::from_iter(choices.words.iter().map(|word| word.0));
            json!({"name": option.name, "kind": "choice", "words": words})
        }
    };
    let values = |rules: &Rules| -> Map<_, _> {
        RuleOption::besides_players().map(|option| (option.name.into(), json!(option.get(rules)))).collect()
    };
    let set = |set: &RuleSet| {
        let start = set.start.map(|start| start.to_string());
        json!({"name": set.name, "rules": values(&set.rules), "start": start})
    };
    json!({
        "rule_options": Vec::from_iter(RuleOption::besides_players().map(option)),
        "rule_sets": Vec::from_iter(RuleSet::ALL.iter().map(set)),
        "analysers": analysers,
    })
}
