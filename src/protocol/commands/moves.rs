//! Making moves and taking them back.

use std::time::Instant;

use nom::combinator::{opt, verify};

use super::{Call, DONE};
use crate::board::Player;
use crate::engine::{Analysis, Limits, Stop};
use crate::game::Move;
use crate::protocol::parse::{count, full_move, player, repeated, unless_ended, word};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::refusal::Refusal;

pub fn play(session: &mut Session, call: &mut Call) -> Answer {
    let (first, mut turns) = call.parse(((player, full_move), repeated((player, full_move))))?;
    turns.insert(0, first);
    session.play(&turns).and(DONE)
}

pub fn undo(session: &mut Session, call: &mut Call) -> Answer {
    session.undo(call.parse(unless_ended(count))?.unwrap_or(1)).and(DONE)
}

pub fn genmove(session: &mut Session, call: &mut Call) -> Answer {
    let moves = word("a colour such as P1, or a number of moves", verify(count, |&moves| moves > 0));
    let (named, moves) = call.parse((opt(player), unless_ended(moves)))?;
    let (mut player, stop) = (named.unwrap_or(session.game().to_move()), &call.line.interrupted);
    let make = |session: &mut Session, player| {
        let limits = Limits { variety: session.game_seed, ..session.limits(player) };
        make_move(session, player, |session| choose(session, player, &limits, stop))
    };
    let Some(moves @ 2..) = moves else { return make(session, player) };
    let mut made = Vec::new();
    for _ in 0..moves {
        made.push(format!("{} {}", session.dialect.player(player), make(session, player)?));
        player = session.game().to_move();
        if session.game().is_over() || stop.is_set() {
            break;
        }
    }
    Ok(made.join(" "))
}

pub fn reg_genmove(session: &mut Session, call: &mut Call) -> Answer {
    let player = call.parse(player)?;
    // Regression suites repeat this command, and expect the same move each time.
    session.forget_searches();
    let action = choose(session, player, &session.limits(player), &call.line.interrupted)?;
    session.forget_searches();
    Ok(session.spell_own(player, action))
}

fn choose(session: &mut Session, player: Player, limits: &Limits, stop: &Stop) -> Result<Move, Refusal> {
    if session.only_passes_remain() {
        return Ok(Move::Pass);
    }
    Ok(think(session, player, limits, stop, &mut |_| {})?.chosen)
}

/// Runs a search on the session's game.
pub fn think(
    session: &mut Session,
    player: Player,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(&Analysis),
) -> Result<Analysis, Refusal> {
    let analysis = session.engine.think(session.cursor.game(), player, limits, stop, progress)?;
    let Analysis { chosen, visits, win_rate, lead, .. } = analysis;
    log::info!("{player} {chosen}: {visits} visits, win rate {win_rate:.3}, lead {lead:+.1}");
    Ok(analysis)
}

/// Makes the move that `choose` comes up with, charges its time to the player's clock, and spells it.
pub fn make_move(
    session: &mut Session,
    player: Player,
    choose: impl FnOnce(&mut Session) -> Result<Move, Refusal>,
) -> Answer {
    let began = Instant::now();
    let action = choose(session)?;
    let spelled = session.spell_own(player, action);
    session.play_own(player, action)?;
    session.clocks.spend(player, began.elapsed());
    session.note_clock(player);
    Ok(spelled)
}
