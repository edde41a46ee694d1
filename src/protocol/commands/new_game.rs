//! Beginning a game.

use super::{Call, DONE};
use crate::board::{BadSize, Size};
use crate::game::{BadHandicap, Game};
use crate::protocol::dialect::Dialect;
use crate::protocol::parse::{self, player, repeated, vertex};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::record::Cursor;
use crate::refusal::Refusal;

pub fn boardsize(session: &mut Session, call: &mut Call) -> Answer {
    let (width, height) = call.parse(parse::sides)?;
    let gogui_means_launch_size = session.dialect == Dialect::Go && width == session.launch_size.width();
    let height = height.unwrap_or(if gogui_means_launch_size { session.launch_size.height() } else { width });
    let size = Size::new(width, height)?;
    match session.begin_from(session.start, size, *session.game().rules()) {
        Err(Refusal::Handicap(BadHandicap::SmallField { .. })) => Err(BadSize.into()),
        begun => begun.and(DONE),
    }
}

pub fn clear_board(session: &mut Session, _: &mut Call) -> Answer {
    let (size, rules) = (session.game().size(), *session.game().rules());
    session.begin_from(session.start, size, rules).map_err(Refusal::spelled_out).and(DONE)
}

pub fn set_start(session: &mut Session, call: &mut Call) -> Answer {
    let start = call.parse(parse::name("a start pattern"))?.parse()?;
    let (size, rules) = (session.game().size(), *session.game().rules());
    session.begin_from(start, size, rules).map_err(Refusal::spelled_out).and(DONE)
}

pub fn set_position(session: &mut Session, call: &mut Call) -> Answer {
    let mut game = session.empty_game(session.game().size(), *session.game().rules())?;
    let dots = call.parse(repeated((player, vertex))).map_err(Refusal::spelled_out)?;
    let place = if session.dialect == Dialect::DotsGame {
        Game::set_position_in_any_order
    } else {
        Game::set_position
    };
    place(&mut game, &dots).map_err(Refusal::spelled_out)?;
    session.begin(Cursor::from(&game));
    DONE
}
