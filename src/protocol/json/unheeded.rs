//! Warnings, in KataGo's form, about what a query asks for in vain.

use serde_json::{Value, json};

use crate::game::RuleSet;
use crate::protocol::{KataGoConfig, rule_options, viewpoint};
use crate::text::excerpt;

/// The keys of KataGo's queries that would change the answer. Any other is taken for the client's own.
#[rustfmt::skip]
const KATAGO_KEYS: [&str; 11] = [
    "analysisPVLen", "firstReportDuringSearchAfter", "includeMovesOwnership", "includeMovesOwnershipStdev",
    "includeNoResultValue", "includeOwnershipStdev", "includePVVisits", "includePolicy", "rootFpuReductionMax",
    "rootPolicyTemperature", "whiteHandicapBonus",
];
const OBEYED_SETTINGS: [&str; 6] =
    ["maxTime", "maxVisits", "maxPlayouts", "numSearchThreads", "strength", viewpoint::SIDE_KEY];
/// What `rules` may have besides the rule options. The start comes as `initialStones`.
const RULE_LABELS: [&str; 4] = ["dots", "startPos", "startPosIsRandom", RuleSet::KEY];

/// One warning for each key of `query` under which something is not obeyed.
pub fn warnings(id: &Value, query: &Value) -> Vec<Value> {
    let mut warnings = Vec::new();
    let mut warn = |field: &str, what: &str| {
        warnings.push(json!({"id": id, "field": field, "warning": format!("not obeyed: {what}")}));
    };
    for key in KATAGO_KEYS.into_iter().filter(|&key| !query[key].is_null() && query[key] != false) {
        warn(key, key);
    }
    let is_setting: fn(&str) -> bool =
        |key| OBEYED_SETTINGS.contains(&key) || KataGoConfig::is_without_effect(key);
    let is_rule: fn(&str) -> bool = |key| RULE_LABELS.contains(&key) || rule_options::named(key).is_ok();
    for (field, is_known) in [("overrideSettings", is_setting), ("rules", is_rule)] {
        let given = query[field].as_object().into_iter().flatten().filter(|entry| !entry.1.is_null());
        let unknown: Vec<_> =
            given.filter(|entry| !is_known(entry.0)).map(|entry| excerpt(entry.0)).collect();
        if !unknown.is_empty() {
            warn(field, &unknown.join(", "));
        }
    }
    for field in ["allowMoves", "avoidMoves"] {
        if query[field].as_array().into_iter().flatten().any(|list| list["untilDepth"].as_u64() > Some(1)) {
            warn(field, "untilDepth; a list binds the first move only");
        }
    }
    warnings
}
