//! Beginning a game, and questions about the position.

use super::{Call, DONE};
use crate::board::{IllegalMove, Player, Size};
use crate::game::{Game, Move, Outcome};
use crate::protocol::dialect::Dialect;
use crate::protocol::history::{History, place_gui_setup};
use crate::protocol::parse::{self, player, repeated, unless_ended, vertex};
use crate::protocol::refusal::{Answer, Refusal};
use crate::protocol::session::Session;
use crate::render;

pub fn boardsize(session: &mut Session, call: &mut Call) -> Answer {
    let (width, height) = call.parse(parse::sides)?;
    let gogui_means_launch_size = session.dialect == Dialect::Go && width == session.launch_size.width();
    let height = height.unwrap_or(if gogui_means_launch_size { session.launch_size.height() } else { width });
    let size = Size::new(width, height).map_err(|cause| Refusal::UnacceptableSize(cause.to_string()))?;
    session.begin_from(session.start, size, *session.game().rules()).and(DONE)
}

pub fn clear_board(session: &mut Session, _: &mut Call) -> Answer {
    let (size, rules) = (session.game().size(), *session.game().rules());
    session.begin_from(session.start, size, rules).map_err(Refusal::spelled_out).and(DONE)
}

pub fn set_start(session: &mut Session, call: &mut Call) -> Answer {
    let start = call.parse(parse::name("a start pattern"))?.parse().map_err(Refusal::because)?;
    let (size, rules) = (session.game().size(), *session.game().rules());
    session.begin_from(start, size, rules).map_err(Refusal::spelled_out).and(DONE)
}

pub fn set_position(session: &mut Session, call: &mut Call) -> Answer {
    let mut game = Game::new(session.game().size(), *session.game().rules())?;
    let dots = call.parse(repeated((player, vertex))).map_err(Refusal::spelled_out)?;
    let place = if session.dialect == Dialect::DotsGame { place_gui_setup } else { Game::set_position };
    place(&mut game, &dots).map_err(Refusal::because)?;
    session.begin(History::new(game));
    DONE
}

pub fn showboard(session: &mut Session, _: &mut Call) -> Answer {
    Ok(format!("\n{}", render::text(session.game(), &session.style)))
}

pub fn set_palette(session: &mut Session, call: &mut Call) -> Answer {
    session.style.palette = call.arguments.parse().map_err(Refusal::because)?;
    DONE
}

pub fn state(session: &mut Session, _: &mut Call) -> Answer {
    serde_json::to_string(&render::state(session.game())).map_err(Refusal::because)
}

pub fn get_boardsize(session: &mut Session, _: &mut Call) -> Answer {
    let size = session.game().size();
    Ok(format!("{}:{}", size.width(), size.height()))
}

pub fn get_position(session: &mut Session, _: &mut Call) -> Answer {
    Ok(session
        .dialect
        .turns(session.game().setup().iter().map(|&(player, point)| (player, Move::Dot(point)))))
}

pub fn get_moves(session: &mut Session, _: &mut Call) -> Answer {
    Ok(session.dialect.turns(session.game().moves().iter().copied()))
}

pub fn to_move(session: &mut Session, _: &mut Call) -> Answer {
    Ok(session.dialect.player(session.game().to_move()))
}

pub fn legal_moves(session: &mut Session, call: &mut Call) -> Answer {
    let player = session.player_or_mover(call.parse(unless_ended(player))?)?;
    Ok(session.dialect.actions(moves_open_to(session.game(), player)))
}

/// The legal moves but resigning; none if the player cannot move at all.
pub fn moves_open_to(game: &Game, player: Player) -> Vec<Move> {
    if game.check_can_move(player).is_err() {
        return Vec::new();
    }
    let last = if game.rules().allows_grounding() { Move::Ground } else { Move::Pass };
    game.board().legal_points(player).map(Move::Dot).chain([last]).collect()
}

pub fn captures(session: &mut Session, call: &mut Call) -> Answer {
    let player = session.player_or_mover(Some(call.parse(player)?))?;
    Ok(session.game().board().captures(player).to_string())
}

pub fn ground_score(session: &mut Session, call: &mut Call) -> Answer {
    let player = session.player_or_mover(call.parse(unless_ended(player))?)?;
    if !session.game().rules().allows_grounding() {
        return Err(Refusal::because(IllegalMove::NoGrounding));
    }
    let margin = session.game().board().grounding_margin(player);
    Ok(session.dialect.outcome(Outcome::by_margin(player, margin, None)))
}

pub fn final_score(session: &mut Session, _: &mut Call) -> Answer {
    Ok(session.dialect.outcome(session.game().outcome()))
}
