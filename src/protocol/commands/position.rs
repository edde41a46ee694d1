//! Questions about the position.

use nom::combinator::opt;

use super::{Call, DONE};
use crate::board::IllegalMove;
use crate::game::{Move, Outcome, spell_chain};
use crate::protocol::dialect::joined;
use crate::protocol::parse::{player, unless_ended, vertex};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::refusal::Refusal;
use crate::render;

pub fn showboard(session: &mut Session, _: &mut Call) -> Answer {
    Ok(format!("\n{}", render::text(session.game(), &session.style)))
}

pub fn set_palette(session: &mut Session, call: &mut Call) -> Answer {
    session.style.palette = call.arguments.parse()?;
    DONE
}

pub fn state(session: &mut Session, _: &mut Call) -> Answer {
    serde_json::to_string(&render::state(session.game())).map_err(Refusal::bad_json)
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
    let (dialect, moves) = (session.dialect, session.game().full_moves());
    Ok(joined(moves.flat_map(|(player, full)| [dialect.player(player), dialect.told(&full)]), " "))
}

pub fn to_move(session: &mut Session, _: &mut Call) -> Answer {
    Ok(session.dialect.player(session.game().to_move()))
}

pub fn legal_moves(session: &mut Session, call: &mut Call) -> Answer {
    let player = session.player_or_mover(call.parse(unless_ended(player))?)?;
    Ok(session.dialect.actions(session.game().moves_open_to(player)))
}

pub fn open_rings(session: &mut Session, call: &mut Call) -> Answer {
    let (named, point) = call.parse((opt(player), unless_ended(vertex)))?;
    let (player, dialect, mut game) =
        (session.player_or_mover(named)?, session.dialect, session.game().clone());
    if !game.rules().has_optional_capture() {
        return Err(Refusal::NoOpenRings);
    }
    let rings = match point {
        Some(point) => {
            game.with_dot(player, point, |board| board.open_rings(player)).map_err(Refusal::spelled_out)?
        }
        None => game.board().open_rings(player),
    };
    Ok(joined(rings.iter().map(|ring| spell_chain(&ring.outline, |dot| dialect.point(dot))), "\n"))
}

pub fn captures(session: &mut Session, call: &mut Call) -> Answer {
    let player = session.player_or_mover(Some(call.parse(player)?))?;
    Ok(session.game().board().captures(player).to_string())
}

pub fn ground_score(session: &mut Session, call: &mut Call) -> Answer {
    let player = session.player_or_mover(call.parse(unless_ended(player))?)?;
    if !session.game().rules().allows_grounding() {
        return Err(Refusal::spelled_out(IllegalMove::NoGrounding));
    }
    let margin = session.game().board().grounding_margin(player);
    Ok(session.dialect.outcome(Outcome::by_margin(player, margin, None)))
}

pub fn final_score(session: &mut Session, _: &mut Call) -> Answer {
    Ok(session.dialect.outcome(session.game().outcome()))
}
