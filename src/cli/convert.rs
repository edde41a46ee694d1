//! `tochki convert`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Failure;
use super::files::{
    about, check_apart, check_no_collection, check_output, is_source, read_input, tell, unsaved, write_output,
};
use super::terms::{TermsFlags, unreadable};
use crate::record::{Format, replace_games};

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// SGF, for two players
    Sgf,
    /// The text history: the main line, for 2 to 4 players
    #[value(alias = "txt", alias = "history")]
    Text,
    /// SGF as the dots-game GUI and KataGoDots read it
    Katago,
}

/// Convert a game file to SGF or to a text history
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tochki convert game.sav game.sgf
  tochki convert game.sgf game.txt
  tochki convert game.txt - --to sgf
  tochki convert game.sgf for-dots-game.sgf --to katago
  tochki convert ringmaster.sgf game.sgf --start cross --komi 0")]
pub struct Arguments {
    /// SGF, PointsXT .sav or a text history, with one game or many; - for stdin
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write; - for stdout
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// What to write [default: by the ending .sgf or .txt; otherwise text from SGF, and SGF from the rest]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<FormatName>,
    #[command(flatten)]
    terms: TermsFlags,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { input, output, to, terms } = &arguments;
    let wanted = wanted_format(output, *to)?;
    check_output(output)?;
    let bytes = read_input(input)?;
    let games = terms.games(input, &bytes)?;
    let format =
        wanted.unwrap_or(if games.format() == Some(Format::Sgf) { Format::History } else { Format::Sgf });
    if games.format() != Some(format.syntax()) {
        check_apart(&bytes, output)?;
    }
    let (mut texts, mut notes) = (Vec::new(), Vec::new());
    for (index, loaded) in games.enumerate() {
        let loaded = loaded.map_err(|cause| unreadable(input, cause))?;
        if format == Format::History && !loaded.record.fits_history() {
            notes.push((
                index,
                "a text history holds the main line and its comments; variations and marks are left out"
                    .into(),
            ));
        }
        notes.extend(loaded.notes.into_iter().map(|note| (index, note.to_string())));
        texts.push(loaded.record.write(format).map_err(|cause| Failure::failed(about(input, cause)))?);
    }
    let text = if is_source(&bytes, output) {
        replace_games(&bytes, format, 0, &texts).map_err(|cause| unsaved(output, cause))?
    } else {
        if texts.len() == 1 {
            check_no_collection(output)?;
        }
        texts.join(if format == Format::History { "\n" } else { "" })
    };
    write_output(output, &text)?;
    let mut told = HashSet::new();
    for (index, note) in notes.iter().filter(|(_, note)| told.insert(note)) {
        tell(&if *index == 0 { note.clone() } else { format!("game {}: {note}", index + 1) });
    }
    Ok(())
}

fn wanted_format(output: &Path, to: Option<FormatName>) -> Result<Option<Format>, Failure> {
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match (to, extension.as_str()) {
        (Some(FormatName::Sgf), _) | (None, "sgf" | "sgftochki") => Ok(Some(Format::Sgf)),
        (Some(FormatName::Text), _) | (None, "txt") => Ok(Some(Format::History)),
        (Some(FormatName::Katago), _) => Ok(Some(Format::KataGoSgf)),
        (None, "svg" | "png") => {
            Err(Failure::misuse(about(output, "a picture is drawn by `tochki show FILE -o FILE.svg`")))
        }
        (None, "sav") => {
            Err(Failure::misuse(about(output, "PointsXT files are only read; write .sgf or .txt")))
        }
        (None, _) => Ok(None),
    }
}
