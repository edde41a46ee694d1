//! The GTP commands. Each handler parses all its arguments before it changes anything.

mod ai;
mod analyze;
mod basics;
mod coach;
mod gogui;
mod handicap;
mod limits;
mod moves;
mod new_game;
mod position;
mod records;
mod rules;
mod table;

use super::input::Line;
use super::parse::{self, Grammar};
use super::reply::{Answer, Reply};
use super::session::Session;
use crate::refusal::Refusal;

/// One use of a command.
pub struct Call<'a, 'b> {
    pub arguments: &'a str,
    pub line: &'a Line,
    pub reply: &'a mut Reply<'b>,
}

impl<'a> Call<'a, '_> {
    /// All the arguments, read by `grammar`.
    fn parse<T>(&self, grammar: impl Grammar<'a, T>) -> Result<T, Refusal> {
        parse::all(self.arguments, grammar)
    }
}

/// The answer of a command that has no value.
const DONE: Answer = Ok(String::new());

/// Carries out the command called `name`.
pub fn run(name: &str, session: &mut Session, call: &mut Call) -> Answer {
    let entry = table::find(name)?;
    let height = session.game().size().height();
    let respelled = (!entry.usage.contains("FILE")).then(|| parse::without_pairs(call.arguments, height));
    let call = &mut Call {
        arguments: respelled.as_deref().unwrap_or(call.arguments),
        line: call.line,
        reply: call.reply,
    };
    let checked = if entry.takes_arguments() { Ok(()) } else { call.parse(nom::combinator::success(())) };
    checked.and_then(|()| (entry.run)(session, call)).map_err(|refusal| match refusal {
        Refusal::Expected { .. } | Refusal::Unexpected { .. } => {
            Refusal::Usage { cause: refusal.boxed(), usage: entry.usage }
        }
        other => other,
    })
}
