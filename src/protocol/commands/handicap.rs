//! GTP's handicap. The dots are `P1`'s, and join the start pattern.

use super::{Call, DONE};
use crate::board::{Player, Point, PointSet};
use crate::engine::{Limits, Stop};
use crate::game::{Game, Move, quiet_points};
use crate::protocol::parse::{count, repeated, vertex};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::refusal::Refusal;

/// The engine places no more dots than this, as GTP allows, and judges so many positions for each.
const MOST_FREE: usize = 40;
const VISITS: u64 = 20;

pub fn fixed(session: &mut Session, call: &mut Call) -> Answer {
    let points = session.game().fixed_handicap(call.parse(count)?)?;
    session.add_handicap(&points)?;
    Ok(session.dialect.points(points))
}

pub fn set_free(session: &mut Session, call: &mut Call) -> Answer {
    session.add_handicap(&call.parse(repeated(vertex)).map_err(Refusal::spelled_out)?).and(DONE)
}

pub fn place_free(session: &mut Session, call: &mut Call) -> Answer {
    let wanted = call.parse(count)?;
    session.game().check_handicap(wanted)?;
    let (mut game, mut points) = (session.game().clone(), Vec::new());
    while points.len() < wanted.min(MOST_FREE) {
        let Some(point) = next_dot(session, &game, &points, &call.line.interrupted)? else { break };
        game.play(Player::P1, Move::Dot(point))?;
        points.push(point);
    }
    session.add_handicap(&points)?;
    Ok(session.dialect.points(points))
}

/// The engine's choice among the dots that capture nothing. Left to itself it would draw one chain to the edge, so it
/// keeps clear of the `given` ones while there is room.
fn next_dot(session: &Session, game: &Game, given: &[Point], stop: &Stop) -> Result<Option<Point>, Refusal> {
    let crowded = PointSet::from_iter(given.iter().copied()).grown_diagonally().grown_diagonally();
    let (near, apart): (Vec<_>, Vec<_>) =
        quiet_points(&mut game.board().clone()).into_iter().partition(|&point| crowded.contains(point));
    let allow: Vec<_> = if apart.is_empty() { near } else { apart }.into_iter().map(Move::Dot).collect();
    if allow.is_empty() || game.is_over() {
        return Ok(None);
    }
    let limits = Limits { visits: Some(VISITS), allow, variety: session.game_seed, ..Limits::default() };
    Ok(session.engine.fresh().think(game, Player::P1, &limits, stop, &mut |_| {})?.chosen.point())
}
