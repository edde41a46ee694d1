//! The commands about the session itself.

use super::{Call, DONE};
use crate::board::Size;
use crate::protocol::dialect::Dialect;
use crate::protocol::reply::Answer;
use crate::protocol::session::{Next, Session};
use crate::protocol::{DOTS_GAME_NAME, OMITTED, VERSION};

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

pub fn info(session: &mut Session, call: &mut Call) -> Answer {
    let (side, build) = (Size::MAX_SIDE, if cfg!(debug_assertions) { "Debug" } else { "Release" });
    Ok(format!("{},{VERSION},{OMITTED},{OMITTED},{NAME},{side},{side},{build}", name(session, call)?))
}

pub fn quit(session: &mut Session, _: &mut Call) -> Answer {
    session.next = Next::Quit;
    DONE
}
