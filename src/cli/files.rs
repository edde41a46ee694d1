//! The files and streams that subcommands read and write.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::Failure;
use crate::file::{check_writable, read_all, read_file, replace_file};
use crate::record::{SaveError, has_several_games};
use crate::text::{printable, without_controls};

fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A message about a file.
pub fn about(path: &Path, message: impl Display) -> String {
    let name = if is_stream(path) { "stdin".into() } else { path.to_string_lossy() };
    printable(&format!("{name}: {message}"))
}

/// Says on stderr what is no failure.
pub fn tell(note: &str) {
    // With stderr closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "note: {}", printable(note));
}

pub fn warn(warning: &str) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(warning));
}

pub fn read_input(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = if is_stream(path) { read_all(io::stdin().lock()) } else { read_file(path) };
    bytes.map_err(|cause| Failure::failed(about(path, cause)))
}

pub fn write_output(path: &Path, text: &str) -> Result<(), Failure> {
    if !is_stream(path) {
        replace_file(path, text.as_bytes()).map_err(|cause| unwritable(path, cause))
    } else if io::stdout().is_terminal() {
        super::print(&without_controls(text))
    } else {
        super::print(text)
    }
}

fn unwritable(path: &Path, cause: impl Display) -> Failure {
    Failure::failed(about(path, format!("cannot be written: {cause}")))
}

pub fn unsaved(path: &Path, cause: SaveError) -> Failure {
    match cause {
        SaveError::Io(_) | SaveError::Read(_) | SaveError::Write(_) => unwritable(path, cause),
        _ => Failure::misuse(about(path, cause)),
    }
}

/// Whether `output` is the file that `input` was read from, under any name or through a pipe.
pub fn is_source(input: &[u8], output: &Path) -> bool {
    let may_be = |file: std::fs::Metadata| file.is_file() && file.len() == input.len() as u64;
    !is_stream(output)
        && output.metadata().is_ok_and(may_be)
        && read_file(output).is_ok_and(|old| old == input)
}

/// Refuses to put anything in the place of the game that it was made from.
pub fn check_apart(input: &[u8], output: &Path) -> Result<(), Failure> {
    if is_source(input, output) { Err(unsaved(output, SaveError::OtherFormat)) } else { Ok(()) }
}

/// Refuses to put one game, or what is no game, in the place of several.
pub fn check_no_collection(output: &Path) -> Result<(), Failure> {
    let is_collection =
        !is_stream(output) && output.is_file() && read_file(output).is_ok_and(|old| has_several_games(&old));
    if is_collection { Err(unsaved(output, SaveError::OtherGames)) } else { Ok(()) }
}

/// Refuses a file that cannot be written, before any long work.
pub fn check_output(output: &Path) -> Result<(), Failure> {
    if is_stream(output) { Ok(()) } else { check_writable(output).map_err(|cause| unwritable(output, cause)) }
}

/// Likewise for an SVG. Besides, a slip such as `-o game.sgf` would replace a game with its picture.
pub fn check_picture(output: &Path) -> Result<(), Failure> {
    if output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return Err(Failure::misuse(about(output, "the picture is SVG, so end the name in .svg")));
    }
    check_output(output)
}

pub fn stdout_wants_colour() -> bool {
    // A console of Windows has to be asked before it understands colours.
    io::stdout().is_terminal()
        && !anstyle_query::no_color()
        && anstyle_query::term_supports_color()
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}
