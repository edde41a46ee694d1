//! Reading and setting the rule options.

use super::{Call, DONE};
use crate::protocol::dialect::{Dialect, joined};
use crate::protocol::parse::{self, name, number};
use crate::protocol::refusal::{Answer, Refusal};
use crate::protocol::rule_options::{RULE_OPTIONS, RuleOption, as_word};
use crate::protocol::session::Session;

pub fn komi(session: &mut Session, call: &mut Call) -> Answer {
    if session.dialect == Dialect::Go {
        // Go controllers send 6.5 unasked, which would hand the game to the second player.
        return parse::all(call.arguments, number).and(DONE);
    }
    change(session, "komi", call.arguments)
}

pub fn get_komi(session: &mut Session, _: &mut Call) -> Answer {
    read(session, "komi")
}

pub fn set_rule(session: &mut Session, call: &mut Call) -> Answer {
    let (rule, value) = call.parse((name("a rule"), name("a value")))?;
    change(session, rule, value)
}

pub fn get_rule(session: &mut Session, call: &mut Call) -> Answer {
    read(session, call.parse(name("a rule"))?)
}

pub fn get_rules(session: &mut Session, _: &mut Call) -> Answer {
    let line =
        |option: &RuleOption| format!("{} {}", option.name, as_word(&(option.get)(session.game().rules())));
    Ok(joined(RULE_OPTIONS.iter().map(line), "\n"))
}

/// The GUI cuts this at commas and colons, so it must stay flat and free of spaces.
pub fn kata_get_rules(session: &mut Session, _: &mut Call) -> Answer {
    let rules = session.game().rules();
    Ok(format!(r#"{{"dots":true,"dotsCaptureEmptyBase":{},"suicide":{}}}"#, rules.empty_bases, rules.suicide))
}

fn read(session: &Session, rule: &str) -> Answer {
    Ok(as_word(&(RuleOption::named(rule)?.get)(session.game().rules())))
}

fn change(session: &mut Session, rule: &str, value: &str) -> Answer {
    let option = RuleOption::named(rule)?;
    let game = session.game();
    let (size, before) = (game.size(), *game.rules());
    let mut rules = before;
    (option.set)(&mut rules, value)?;
    let at_start =
        || game.moves().is_empty() && session.start.dots(size, before.players).as_deref() == Ok(game.setup());
    if rules.players != before.players && at_start() {
        // The pattern has a dot for each player.
        return session.begin_from(session.start, size, rules).map_err(Refusal::spelled_out).and(DONE);
    }
    session.history.set_rules(rules).and(DONE)
}
