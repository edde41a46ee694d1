//! From an engine's command line to a program and its arguments.

use std::path::{Path, PathBuf};

/// Splits a command line into words, as a shell would. The path of a file is one word, whatever is in it.
pub fn split_command(line: &str) -> Result<Vec<String>, &'static str> {
    if Path::new(line).is_file() {
        return Ok(vec![line.into()]);
    }
    let words = if cfg!(windows) { split_without_escapes(line) } else { shlex::split(line) };
    let words = words.ok_or("the command has an unclosed quote")?;
    if words.is_empty() { Err("the command is empty") } else { Ok(words) }
}

/// The file that `program` names. `tochki` means this very program where none is installed, as under `cargo run`.
pub fn program_file(program: &str) -> Option<PathBuf> {
    which::which(program).ok().or_else(|| std::env::current_exe().ok().filter(|_| program == "tochki"))
}

/// On Windows a backslash parts folders, and an apostrophe inside a word is a part of it.
fn split_without_escapes(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in line.chars() {
        match (quote, character) {
            (Some(open), _) if character == open => quote = None,
            (None, '"' | '\'') if character == '"' || word.is_none() => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_keep_their_spaces_backslashes_and_apostrophes() {
        let words = split_without_escapes(r#"'\\nas\my bots\e.exe'  C:\O'Brien --a="b c" """#).unwrap();
        assert_eq!(words, [r"\\nas\my bots\e.exe", r"C:\O'Brien", "--a=b c", ""]);
        assert_eq!(split_without_escapes("a 'b"), None);
        let file = tempfile::Builder::new().prefix("my engine's ").tempfile().unwrap();
        let path = file.path().to_str().unwrap();
        assert_eq!(split_command(path).unwrap(), [path]);
    }
}
