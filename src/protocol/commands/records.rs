//! Loading, saving and replaying games.

use std::path::Path;

use super::{Call, DONE};
use crate::file::read_file;
use crate::protocol::dialect::{Dialect, joined};
use crate::protocol::parse::{self, count, in_quotes, unless_ended};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::record::{Cursor, Format, GameFile, ReadError, Record};
use crate::refusal::Refusal;
use crate::text::printable;

/// The path that is all of `text`, with or without double quotes.
fn path_of(text: &str) -> &Path {
    Path::new(parse::all(text, in_quotes).unwrap_or(text))
}

/// Refuses a path that reading the line has changed, since it would name another file.
fn check_verbatim(call: &Call, path: &Path) -> Result<(), Refusal> {
    let is_intact = path.to_str().is_some_and(|path| call.line.is_verbatim(path));
    if is_intact { Ok(()) } else { Err(Refusal::MangledPath) }
}

/// The arguments `FILE [NUMBER]`. A path may hold spaces, and even end in a number if such a file exists.
fn path_and_number(text: &str) -> Result<(&Path, Option<usize>), Refusal> {
    if text.is_empty() {
        return Err(Refusal::expected("a file"));
    }
    let split = text.rsplit_once(' ').filter(|_| !Path::new(text).is_file());
    let numbered =
        split.and_then(|(path, number)| Some((path_of(path.trim()), parse::all(number, count).ok()?)));
    Ok(numbered.map_or((path_of(text), None), |(path, number)| (path, Some(number))))
}

/// Loads the game at `index` of a file, and stands after `moves` moves or at its end.
fn load(session: &mut Session, call: &Call, path: &Path, index: usize, moves: Option<usize>) -> Answer {
    check_verbatim(call, path).map_err(|cause| Refusal::CannotLoad { cause: cause.boxed() })?;
    let unreadable = |cause: ReadError| {
        let mut cause = Refusal::from(cause).boxed();
        if !path.is_file() {
            cause = Refusal::InFile { path: path.display().to_string(), cause }.boxed();
        }
        Refusal::CannotLoad { cause }
    };
    let open = || GameFile::under_terms(&read_file(path)?, index, session.controllers_terms());
    let GameFile { record, notes, origin } = open().map_err(unreadable)?;
    let mut cursor = Cursor::new(record);
    if let Some(moves) = moves.filter(|&moves| moves < cursor.length()) {
        cursor.go_to(moves)?;
    }
    session.begin(cursor);
    session.origin = Some(origin.at(path));
    Ok(joined(notes.iter().map(|note| printable(&note.to_string())), "\n"))
}

pub fn loadsgf(session: &mut Session, call: &mut Call) -> Answer {
    let (path, before_move) = path_and_number(call.arguments)?;
    load(session, call, path, 0, before_move.map(|number| number.saturating_sub(1)))
}

pub fn load_game(session: &mut Session, call: &mut Call) -> Answer {
    let (path, number) = call.arguments.rsplit_once(' ').unwrap_or_default();
    let index = parse::all(number, count).ok().and_then(|number| number.checked_sub(1));
    load(
        session,
        call,
        path_of(path.trim()),
        index.ok_or(Refusal::expected("a game's number, from 1"))?,
        None,
    )
}

fn record_with_clock(session: &Session) -> Record {
    let mut record = session.cursor.record().clone();
    record.promote(session.cursor.node());
    if let Some(clock) = session.clocks.full().filter(|_| record.property("TM").is_none()) {
        record.set_clock(&clock);
    }
    record
}

fn print(session: &mut Session, call: &Call, format: Format) -> Answer {
    let record = record_with_clock(session);
    match (call.arguments, format) {
        ("", Format::History) => Ok(crate::text::without_controls(&record.write(format)?)),
        ("", _) => Ok(record.sgf_reply(format)?),
        ("\"\"", _) => Err(Refusal::expected("a file")),
        (path, _) => {
            let unsaved = |cause: Refusal| Refusal::CannotSave { path: path.into(), cause: cause.boxed() };
            check_verbatim(call, path_of(path)).map_err(unsaved)?;
            record
                .save_from(path_of(path), format, session.origin.as_mut())
                .map_err(|cause| unsaved(cause.into()))
                .and(DONE)
        }
    }
}

pub fn printsgf(session: &mut Session, call: &mut Call) -> Answer {
    let suits_gui =
        || session.dialect == Dialect::DotsGame && session.cursor.record().write(Format::KataGoSgf).is_ok();
    let format = session.sgf.unwrap_or_else(|| if suits_gui() { Format::KataGoSgf } else { Format::Sgf });
    print(session, call, format)
}

pub fn print_history(session: &mut Session, call: &mut Call) -> Answer {
    print(session, call, Format::History)
}

pub fn goto(session: &mut Session, call: &mut Call) -> Answer {
    session.go_to(call.parse(count)?).and(DONE)
}

pub fn forward(session: &mut Session, call: &mut Call) -> Answer {
    let steps = call.parse(unless_ended(count))?.unwrap_or(1);
    session.go_to(session.game().moves().len().saturating_add(steps)).and(DONE)
}

pub fn back(session: &mut Session, call: &mut Call) -> Answer {
    let (steps, made) = (call.parse(unless_ended(count))?.unwrap_or(1), session.game().moves().len());
    session.go_to(made.checked_sub(steps).ok_or(Refusal::TooFarBack { moves: made })?).and(DONE)
}

pub fn move_number(session: &mut Session, _: &mut Call) -> Answer {
    Ok(format!("{} {}", session.game().moves().len(), session.cursor.length()))
}
