//! The commands about the session itself.

use super::{Call, DONE};
use crate::protocol::dialect::Dialect;
use crate::protocol::reply::Answer;
use crate::protocol::session::{Next, Session};
use crate::protocol::{DOTS_GAME_NAME, VERSION};

const NAME: &str = env!("CARGO_PKG_NAME");

pub fn protocol_version(_: &mut Session, _: &mut Call) -> Answer {
    Ok("2".into())
}

pub fn name(session: &mut Session, _: &mut Call) -> Answer {
    Ok(if session.dialect == Dialect::DotsGame { DOTS_GAME_NAME } else { NAME }.into())
}

pub fn version(session: &mut Session, _: &mut Call) -> Answer {
    Ok(if session.dialect == Dialect::DotsGame { format!("{NAME} {VERSION}") } else { VERSION.into() })
}

pub fn quit(session: &mut Session, _: &mut Call) -> Answer {
    session.next = Next::Quit;
    DONE
}
