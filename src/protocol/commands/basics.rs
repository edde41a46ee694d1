//! The commands about the session itself.

use super::table::{self, Entry};
use super::{Call, DONE};
use crate::protocol::dialect::{Dialect, joined};
use crate::protocol::parse::{self, unless_ended};
use crate::protocol::reply::Answer;
use crate::protocol::session::{Next, Session};
use crate::protocol::{DOTS_GAME_NAME, VERSION};
use crate::refusal::Refusal;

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

pub fn known_command(_: &mut Session, call: &mut Call) -> Answer {
    Ok(table::find(call.parse(parse::name("a command"))?).is_ok().to_string())
}

pub fn list_commands(_: &mut Session, _: &mut Call) -> Answer {
    Ok(joined(table::entries().map(Entry::name), "\n"))
}

pub fn help(_: &mut Session, call: &mut Call) -> Answer {
    const COLUMN: usize = 36;
    if let Some(name) = call.parse(unless_ended(parse::name("a command")))? {
        let entry = table::find(name).map_err(Refusal::spelled_out)?;
        return Ok(format!("{}\n{}", entry.usage, entry.summary));
    }
    let line = |entry: &Entry| {
        let wrap = if entry.usage.len() > COLUMN { format!("\n  {:COLUMN$}", "") } else { String::new() };
        format!("  {:COLUMN$}{wrap} {}", entry.usage, entry.summary)
    };
    // The commands for people come first in the table, and last here, where they stay on the screen.
    let groups = table::GROUPS.iter().rev();
    let groups =
        groups.map(|(title, entries)| format!("{title}:\n{}", joined(entries.iter().map(line), "\n")));
    Ok(format!(
        "\n{}\nCOLOUR is P1 or P2. A vertex such as 20-17 is column 20 from the left, row 17 from the bottom.",
        joined(groups, "\n")
    ))
}

pub fn quit(session: &mut Session, _: &mut Call) -> Answer {
    session.next = Next::Quit;
    DONE
}
