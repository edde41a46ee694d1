//! Reading and setting the rule options.

use serde_json::{Value, json};

use super::{Call, DONE};
use crate::board::rule_options::{KOMI, RULE_OPTIONS};
use crate::protocol::dialect::{Dialect, joined};
use crate::protocol::parse::{self, name, number};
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

pub fn get_rule(session: &mut Session, call: &mut Call) -> Answer {
    read(session, call.parse(name("a rule"))?)
}

pub fn get_rules(session: &mut Session, _: &mut Call) -> Answer {
    let rules = session.game().rules().in_effect();
    Ok(joined(RULE_OPTIONS.iter().map(|option| format!("{} {}", option.name, option.get(&rules))), "\n"))
}

/// The GUI cuts this at commas and colons, so it must stay flat and free of spaces.
pub fn kata_get_rules(session: &mut Session, _: &mut Call) -> Answer {
    let rules = session.game().rules().in_effect();
    let known =
        RULE_OPTIONS.iter().filter_map(|option| Some((option.katago_name?, json!(option.get(&rules)))));
    Ok(Value::from_iter(known.chain([("dots", json!(true))])).to_string())
}

fn read(session: &Session, rule: &str) -> Answer {
    Ok(rule_options::named(rule)?.get(&session.game().rules().in_effect()).to_string())
}

fn change(session: &mut Session, rule: &str, value: &str) -> Answer {
    let option = rule_options::named(rule)?;
    let game = session.game();
    let (size, before) = (game.size(), *game.rules());
    let mut rules = before;
    rule_options::set(option, &mut rules, value)?;
    let at_start =
        || game.moves().is_empty() && session.start.dots(size, before.players).as_deref() == Ok(game.setup());
    if rules.players != before.players && at_start() {
        // The pattern has a dot for each player.
        return session.begin_from(session.start, size, rules).map_err(Refusal::spelled_out).and(DONE);
    }
    rules.check()?;
    session.cursor.set_rules(rules).map_err(|cause| Refusal::RulesBroken { cause }).and(DONE)
}
