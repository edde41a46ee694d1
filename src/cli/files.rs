//! The files and streams that subcommands read and write.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::Failure;
use crate::file::{read_all, read_file, replace_file};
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
    let _ = writeln!(io::stderr(), "note: {note}");
}

pub fn read_input(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = if is_stream(path) { read_all(io::stdin().lock()) } else { read_file(path) };
    bytes.map_err(|cause| Failure::failed(about(path, cause)))
}

pub fn write_output(path: &Path, text: &str) -> Result<(), Failure> {
    if !is_stream(path) {
        replace_file(path, text.as_bytes())
            .map_err(|cause| Failure::failed(about(path, format!("cannot be written: {cause}"))))
    } else if io::stdout().is_terminal() {
        super::print(&without_controls(text))
    } else {
        super::print(text)
    }
}

/// Refuses to put anything in the place of the game that it was made from.
pub fn check_apart(input: &Path, output: &Path) -> Result<(), Failure> {
    if input.canonicalize().is_ok_and(|path| output.canonicalize().is_ok_and(|other| other == path)) {
        return Err(Failure::misuse(about(output, "this would replace the game; choose another name")));
    }
    Ok(())
}

/// Refuses a file that has no folder to go to, before any long work.
pub fn check_folder(output: &Path) -> Result<(), Failure> {
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
    if folder.is_some_and(|folder| !folder.is_dir()) {
        return Err(Failure::failed(about(output, "cannot be written: there is no such folder")));
    }
    Ok(())
}

pub fn stdout_wants_colour() -> bool {
    // A console of Windows has to be asked before it understands colours.
    io::stdout().is_terminal()
        && !anstyle_query::no_color()
        && anstyle_query::term_supports_color()
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}
