//! Reading and setting the rule options.

use serde_json::{Value, json};

use super::{Call, DONE};
use crate::board::Rules;
use crate::board::rule_options::{KOMI, RULE_OPTIONS};
use crate::game::{RuleSet, Start};
use crate::protocol::dialect::{Dialect, joined};
use crate::protocol::parse::{self, name, number, repeated, rule_set};
use crate::protocol::reply::Answer;
use crate::protocol::rule_options;
use crate::protocol::session::Session;
use crate::refusal::Refusal;

pub fn komi(session: &mut Session, call: &mut Call) -> Answer {
    if session.dialect == Dialect::Go {
        // Go controllers send 6.5 unasked, which would hand the game to the second player.
        return parse::all(call.arguments, number).and(DONE);
    }
    change(session, KOMI, call.arguments)
}

pub fn get_komi(session: &mut Session, _: &mut Call) -> Answer {
    read(session, KOMI)
}

pub fn set_rule(session: &mut Session, call: &mut Call) -> Answer {
    let (rule, value) = call.parse((name("a rule"), name("a value")))?;
    change(session, rule, value)
}

pub fn set_rules(session: &mut Session, call: &mut Call) -> Answer {
    let (set, options) = call.parse((rule_set, repeated((name("a rule"), name("a value")))))?;
    let mut rules = Rules { komi: session.game().rules().komi, ..set.rules };
    for (rule, value) in options {
        rule_options::set(rule_options::named(rule)?, &mut rules, value)?;
    }
    adopt_set(session, set, rules)
}

pub fn kata_set_rules(session: &mut Session, call: &mut Call) -> Answer {
    if !call.arguments.starts_with(['{', '"']) {
        return set_rules(session, call);
    }
    let given: Value = serde_json::from_str(call.arguments).map_err(Refusal::bad_json)?;
    let (set, rules) = rule_options::of_json(&given, session.game().rules().komi).map_err(|fault| fault.1)?;
    adopt_set(session, set, rules)
}

pub fn get_rule(session: &mut Session, call: &mut Call) -> Answer {
    read(session, call.parse(name("a rule"))?)
}

pub fn get_rules(session: &mut Session, _: &mut Call) -> Answer {
    let rules = session.game().rules().in_effect();
    let options = RULE_OPTIONS.iter().map(|option| format!("{} {}", option.name, option.get(&rules)));
    Ok(joined(options.chain([format!("{} {}", RuleSet::KEY, session.rule_set_name())]), "\n"))
}

/// The GUI cuts this at commas and colons, so it must stay flat and free of spaces.
pub fn kata_get_rules(session: &mut Session, _: &mut Call) -> Answer {
    let rules = session.game().rules().in_effect();
    let known =
        RULE_OPTIONS.iter().filter_map(|option| Some((option.katago_name?, json!(option.get(&rules)))));
    Ok(Value::from_iter(known.chain([("dots", json!(true))])).to_string())
}

fn read(session: &Session, rule: &str) -> Answer {
    if rule.eq_ignore_ascii_case(RuleSet::KEY) {
        return Ok(session.rule_set_name().into());
    }
    Ok(rule_options::named(rule)?.get(&session.game().rules().in_effect()).to_string())
}

fn change(session: &mut Session, rule: &str, value: &str) -> Answer {
    let mut rules = *session.game().rules();
    rule_options::set(rule_options::named(rule)?, &mut rules, value)?;
    adopt(session, rules, session.start)
}

fn adopt_set(session: &mut Session, set: &'static RuleSet, rules: Rules) -> Answer {
    // A pattern that came with a set goes with it.
    let own =
        Some(session.start).filter(|&start| !session.rule_set.begins_from(start) || set.begins_from(start));
    let start = set.start.filter(|_| !set.begins_from(session.start)).or(own).unwrap_or_default();
    adopt(session, rules, start)?;
    session.rule_set = set;
    DONE
}

/// Plays the game again under `rules`. Later games begin from `start`, and so does this one if it has not begun.
fn adopt(session: &mut Session, rules: Rules, start: Start) -> Answer {
    let game = session.game();
    // A pattern has a dot for each player.
    let is_new_pattern = start != session.start || rules.players != game.rules().players;
    if is_new_pattern && game.moves().is_empty() && session.began_from_pattern() {
        return session.begin_from(start, game.size(), rules).map_err(Refusal::spelled_out).and(DONE);
    }
    rules.check()?;
    session.cursor.set_rules(rules).map_err(|cause| Refusal::RulesBroken { cause })?;
    session.start = start;
    DONE
}
