//! Looking into the AI, and adjusting it.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::{Call, DONE};
use crate::coach::GroundingAdvice;
use crate::engine::{AnalyserInfo, Explanation, Settings, Share};
use crate::game::Move;
use crate::protocol::dialect::{joined, rounded};
use crate::protocol::parse::{
    action, choice, count, name, number, player, repeated, strength, unless_ended, vertex, word,
};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::refusal::Refusal;

/// The answer to the arguments `[COLOUR] [VERTEX]`, after what there is to say if the best move is no dot.
pub fn explanations(
    session: &mut Session,
    call: &Call,
) -> Result<(Option<String>, Vec<Explanation>), Refusal> {
    let (named, point) = call.parse((opt(player), unless_ended(vertex))).map_err(Refusal::spelled_out)?;
    let player = session.player_or_mover(named)?;
    let (game, limits) = (session.cursor.game(), session.limits(player));
    let explanations = session.engine.explain(game, player, point, &limits, &call.line.interrupted)?;
    let margin = game.board().grounding_margin(player);
    let advice = if point.is_none() && game.rules().allows_grounding() && margin > 0.0 {
        Some(format!("{} wins at once, by {margin}", session.dialect.action(Move::Ground)))
    } else {
        explanations.is_empty().then(|| "no point is worth a dot".into())
    };
    Ok((advice, explanations))
}

/// The answer to the arguments `ANALYSER [COLOUR]`.
pub fn layer(session: &mut Session, call: &Call) -> Result<Vec<f32>, Refusal> {
    let (analyser, named) = call.parse((name("an analyser"), unless_ended(player)))?;
    let player = session.player_or_mover(named)?;
    let (game, stop) = (session.cursor.game(), &call.line.interrupted);
    Ok(session.engine.layer_until(game, player, &analyser.to_ascii_lowercase(), stop)?)
}

pub fn explain(session: &mut Session, call: &mut Call) -> Answer {
    if let Ok((named, asked @ (Move::Ground | Move::Pass))) = call.parse((opt(player), action))
        && session.dialect.meant(asked, session.game().rules()) == Move::Ground
    {
        let advice = GroundingAdvice::new(session.game(), session.player_or_mover(named)?);
        let messages = advice.map_err(Refusal::spelled_out)?.messages();
        return Ok(joined(messages.iter().map(|message| session.say(message)), "\n"));
    }
    let (advice, explanations) = explanations(session, call)?;
    let points = explanations.iter().map(|explanation| describe(explanation, session));
    Ok(joined(advice.into_iter().chain(points), "\n"))
}

fn describe(explanation: &Explanation, session: &Session) -> String {
    /// More dots than this are counted and not listed.
    const LISTED: usize = 8;
    let dialect = session.dialect;
    let share = |share: &Share| {
        let listed = dialect.points(share.dots.iter().copied().take(LISTED));
        let dots = match share.dots.len() {
            0 => String::new(),
            1..=LISTED => format!(" [{listed}]"),
            all => format!(" [{listed} and {} more]", all - LISTED),
        };
        let reasons = joined(share.messages.iter().map(|message| session.say(message)), "; ");
        format!("  {:+.2} {}: {reasons}{dots}", rounded(share.score, 2), share.analyser)
    };
    let mut lines =
        vec![format!("{} {:+.2}", dialect.point(explanation.point), rounded(explanation.score, 2))];
    lines.extend(explanation.shares.iter().map(share));
    if !explanation.line.is_empty() {
        lines.push(format!("  line: {}", dialect.turns(explanation.line.iter().copied())));
    }
    lines.join("\n")
}

pub fn blackboard(session: &mut Session, call: &mut Call) -> Answer {
    let values: Vec<_> =
        layer(session, call)?.iter().map(|&value| format!("{:.2}", rounded(value, 2))).collect();
    let width = values.iter().map(String::len).max().unwrap_or(0);
    let row = |row: &[String]| joined(row.iter().map(|value| format!("{value:>width$}")), " ");
    Ok(format!("\n{}", joined(values.chunks(session.game().size().width()).map(row), "\n")))
}

pub fn list_analysers(session: &mut Session, _: &mut Call) -> Answer {
    let line = |AnalyserInfo { name, about, enabled, weight }| {
        format!("{name} {} {weight} {about}", if enabled { "on" } else { "off" })
    };
    Ok(joined(session.engine.analysers().into_iter().map(line), "\n"))
}

pub fn set_analyser(session: &mut Session, call: &mut Call) -> Answer {
    const SWITCH: &[(&str, bool)] = &[("on", true), ("off", false), ("true", true), ("false", false)];
    const WHAT: &str = "on, off or a weight";
    let setting = || {
        let switch = choice(WHAT, SWITCH).map(|on| (Some(on), None));
        word(WHAT, alt((switch, number.map(|weight| (None, Some(weight as f32))))))
    };
    let (analyser, first, more) = call.parse((name("an analyser"), setting(), repeated(setting())))?;
    let (enabled, weight) = more.into_iter().fold(first, |old, new| (new.0.or(old.0), new.1.or(old.1)));
    session.engine.set_analyser(&analyser.to_ascii_lowercase(), enabled, weight)?;
    DONE
}

pub fn set_level(session: &mut Session, call: &mut Call) -> Answer {
    let level =
        u8::try_from(call.parse(count)?).ok().filter(|level| (1..=Settings::MAX_LEVEL).contains(level));
    let level = level.ok_or(Refusal::Level { most: Settings::MAX_LEVEL })?;
    let settings = session.engine.settings_mut();
    (settings.level, settings.strength) = (level, None);
    DONE
}

pub fn get_level(session: &mut Session, _: &mut Call) -> Answer {
    Ok(session.engine.settings().nearest_level().to_string())
}

pub fn set_strength(session: &mut Session, call: &mut Call) -> Answer {
    let strength = call.parse(strength)?;
    session.engine.settings_mut().strength = Some(strength);
    DONE
}

pub fn get_strength(session: &mut Session, _: &mut Call) -> Answer {
    Ok(session.engine.settings().strength_or_level().to_string())
}

pub fn clear_cache(session: &mut Session, _: &mut Call) -> Answer {
    session.forget_searches();
    DONE
}
