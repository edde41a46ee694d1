//! Asking the coach.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::Call;
use crate::board::Player;
use crate::coach::GroupStatus;
use crate::engine::EngineError;
use crate::protocol::coaching;
use crate::protocol::dialect::joined;
use crate::protocol::parse::{Grammar, choice, full_move, player, unless_ended, vertex};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::refusal::Refusal;

/// The arguments `[COLOUR] [SUBJECT] [json]`.
fn arguments<'a, T>(
    call: &Call<'a, '_>,
    subject: impl Grammar<'a, T>,
) -> Result<(Option<Player>, Option<T>, bool), Refusal> {
    let json = || choice("json", &[("json", ())]);
    let rest = alt((json().map(|()| (None, Some(()))), (subject.map(Some), unless_ended(json()))));
    let (named, rest) = call.parse((opt(player), unless_ended(rest))).map_err(Refusal::spelled_out)?;
    let (subject, json) = rest.unwrap_or((None, None));
    Ok((named, subject, json.is_some()))
}

pub fn why(session: &mut Session, call: &mut Call) -> Answer {
    let (named, asked, wants_json) = arguments(call, full_move)?;
    let (mut game, player) = (session.game().clone(), session.player_or_mover(named)?);
    let (engine, limits, stop) = (&session.engine, &session.limits(player), &call.line.interrupted);
    let why = match asked {
        Some(asked) => {
            game.play_in_full(player, &session.meant(&game, player, asked)).map_err(Refusal::spelled_out)?;
            engine.why_played(&game, limits, stop)?.expect("a move was just made")
        }
        None => engine.why(&game, player, None, limits, stop)?,
    };
    if wants_json {
        return Ok(coaching::why(&why, session.language).to_string());
    }
    Ok(joined(why.messages().iter().map(|message| session.say(message)), "\n  "))
}

pub fn status(session: &mut Session, call: &mut Call) -> Answer {
    let (named, point, wants_json) = arguments(call, vertex)?;
    let (game, limits) = (session.game(), session.limits(session.player_or_mover(named)?));
    let is_asked = |owner: Player| named.is_none_or(|named| named == owner);
    if let Some(point) = point.filter(|&point| !game.board().holder(point).is_some_and(is_asked)) {
        return Err(EngineError::NoGroup(point).into());
    }
    let mut groups = session.engine.status(game, point, &limits, &call.line.interrupted)?;
    groups.retain(|group| is_asked(group.owner));
    if wants_json {
        return Ok(coaching::status(&groups, session.language).to_string());
    }
    Ok(GroupStatus::text(&groups, |message| session.say(message)))
}
