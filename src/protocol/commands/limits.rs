//! Clocks, and the limits of a search.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::success;

use super::{Call, DONE};
use crate::game::{Overtime, TimeControl};
use crate::protocol::parse::{
    self, NO_TIME_CAP, NO_VISIT_CAP, Parsed, after, choice, count, name, number, player, seconds, time_cap,
    unless_ended, visit_cap,
};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::protocol::timing::{Clocks, standard_control};

fn small_count(input: &str) -> Parsed<'_, u32> {
    count.map(|count| count.try_into().unwrap_or(u32::MAX)).parse(input)
}

pub fn time_settings(session: &mut Session, call: &mut Call) -> Answer {
    session.clocks = Clocks::new(Some(match call.parse((seconds, seconds, unless_ended(small_count)))? {
        (main, period, Some(moves)) => standard_control(main, period, moves),
        (main, delay, None) => TimeControl::with_clock(main, Overtime::Delay(delay)),
    }));
    DONE
}

pub fn time_settings_by_kind(session: &mut Session, call: &mut Call) -> Answer {
    const KINDS: &str = "none, default, absolute, byoyomi, canadian, fischer or bronstein";
    let with_extra = |overtime: fn(_) -> Overtime| {
        (seconds, seconds).map(move |(main, extra)| TimeControl::with_clock(main, overtime(extra)))
    };
    let byoyomi = |(main, period, count)| TimeControl::with_clock(main, Overtime::Periods { period, count });
    let canadian = |(main, period, moves)| standard_control(main, period, moves);
    let control = alt((
        after("none", success(TimeControl::Unlimited)),
        after("absolute", seconds.map(|main| TimeControl::with_clock(main, Overtime::None))),
        after("byoyomi", (seconds, seconds, small_count).map(byoyomi)),
        after("canadian", (seconds, seconds, small_count).map(canadian)),
        after("fischer", with_extra(Overtime::Increment)),
        after("bronstein", with_extra(Overtime::Delay)),
    ));
    session.clocks = Clocks::new(call.parse(alt((control.map(Some), choice(KINDS, &[("default", None)]))))?);
    DONE
}

pub fn time_left(session: &mut Session, call: &mut Call) -> Answer {
    // A controller that is lenient about time reports an overdrawn clock as negative.
    let left = || number.map(|seconds| parse::duration(seconds).unwrap_or_default());
    let (player, time, extra) = call.parse((player, left(), unless_ended(left())))?;
    session.clocks.set_left(session.player_or_mover(Some(player))?, time, extra);
    session.note_clock(player);
    DONE
}

#[derive(Clone, Copy)]
enum Param {
    Time,
    Visits,
    Playouts,
    Threads,
}

fn param(input: &str) -> Parsed<'_, Param> {
    const NAMES: &[(&str, Param)] = &[
        ("maxTime", Param::Time),
        ("maxVisits", Param::Visits),
        ("maxPlayouts", Param::Playouts),
        ("numSearchThreads", Param::Threads),
    ];
    choice("maxTime, maxVisits, maxPlayouts or numSearchThreads", NAMES).parse(input)
}

pub fn set_param(session: &mut Session, call: &mut Call) -> Answer {
    let (param, value) = call.parse((param, name("a value")))?;
    match param {
        Param::Time => session.caps.time = parse::all(value, time_cap)?,
        Param::Visits => session.caps.visits = parse::all(value, visit_cap)?,
        Param::Playouts => session.caps.playouts = parse::all(value, visit_cap)?,
        Param::Threads => session.engine.settings_mut().threads = parse::all(value, parse::threads)?,
    }
    DONE
}

pub fn get_param(session: &mut Session, call: &mut Call) -> Answer {
    Ok(match call.parse(param)? {
        Param::Time => session.caps.time.map_or(NO_TIME_CAP.into(), |time| time.as_secs_f64().to_string()),
        Param::Visits => session.caps.visits.unwrap_or(NO_VISIT_CAP).to_string(),
        Param::Playouts => session.caps.playouts.unwrap_or(NO_VISIT_CAP).to_string(),
        Param::Threads => session.engine.settings().threads.to_string(),
    })
}
