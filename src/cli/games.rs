//! The games that a command is to review: files, folders and collections.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::Failure;
use super::files::{about, is_source, read_input, tell};
use super::language::LanguageOption;
use super::options::{EngineOptions, parse_game_number, parse_seconds};
use super::terms::{TermsFlags, why_unreadable};
use crate::record::Collection;
use crate::review::{or_default, whole_limits};
use crate::text::{printable, without_controls};
use crate::{Limits, Player, Record};

/// The endings of the files that are taken from a folder. A `.txt` may be anything, and is taken if it is a game.
const ENDINGS: [&str; 4] = ["sgf", "sgftochki", "sav", "txt"];

#[derive(clap::Args)]
pub struct ReviewOptions {
    /// Files of SGF, PointsXT .sav or text histories, and folders of them; - for stdin
    #[arg(value_name = "GAMES", required = true)]
    inputs: Vec<PathBuf>,
    /// Only this game of a collection, from 1 [default: all]
    #[arg(long, value_name = "N", value_parser = parse_game_number)]
    game: Option<usize>,
    /// Only the games and the mistakes of this person, or of a side such as P2
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Longest time for a whole game [default: 55, unless there is a limit for a move]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    time: Option<Duration>,
    /// Keep the reviews in this file, and take from it those that were made before with the same limits
    #[arg(long, value_name = "FILE")]
    pub journal: Option<PathBuf>,
    #[command(flatten)]
    pub language: LanguageOption,
    #[command(flatten)]
    pub engine: EngineOptions,
    #[command(flatten)]
    terms: TermsFlags,
}

/// A game, and where it is from.
pub struct Entry {
    pub file: String,
    /// Its place in the file, from 0.
    pub index: usize,
    is_alone: bool,
    pub record: Record,
    pub side: Option<Player>,
}

#[derive(Default)]
pub struct Games {
    pub entries: Vec<Entry>,
    /// The content of the output file, if games were read from it.
    pub overwritten: Option<Vec<u8>>,
    /// The files that games were read from.
    pub files: usize,
    failures: Vec<String>,
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|time| !time.is_zero()).ok_or("a review needs some time")
}

pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

impl Entry {
    pub fn label(&self) -> String {
        printable(&if self.is_alone {
            self.file.clone()
        } else {
            format!("{} #{}", self.file, self.index + 1)
        })
    }
}

impl ReviewOptions {
    /// The limits of the whole of one game.
    pub fn limits(&self, record: &Record) -> Limits {
        let limits = whole_limits(&record.game(), &self.engine.limits());
        or_default(&Limits { move_time: limits.move_time.into_iter().chain(self.time).min(), ..limits })
    }

    /// Reads all games, and says at once which cannot be read. It fails only if none can.
    pub fn games(&self, output: &Path) -> Result<Games, Failure> {
        let mut games = Games::default();
        for input in &self.inputs {
            if !input.is_dir() {
                games.read(input, self, output, false);
                continue;
            }
            for found in WalkDir::new(input).follow_links(true).sort_by_file_name() {
                match found {
                    Ok(file)
                        if file.file_type().is_file() && ENDINGS.contains(&ending(file.path()).as_str()) =>
                    {
                        games.read(file.path(), self, output, ending(file.path()) == "txt");
                    }
                    Ok(_) => {}
                    Err(cause) => games.failures.push(about(input, cause)),
                }
            }
        }
        let last = if games.entries.is_empty() { games.failures.pop() } else { None };
        for failure in &games.failures {
            // With stderr closed there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {}", without_controls(failure));
        }
        if games.entries.is_empty() {
            return Err(Failure::Failed(last.unwrap_or("there are no game files in that folder".into())));
        }
        self.player.iter().try_for_each(|name| games.keep_those_of(name))?;
        Ok(games)
    }
}

impl Games {
    fn read(&mut self, path: &Path, options: &ReviewOptions, output: &Path, may_be_other: bool) {
        let bytes = match read_input(path) {
            Ok(bytes) => bytes,
            Err(Failure::Failed(cause) | Failure::Misuse(cause)) => return self.failures.push(cause),
        };
        let wanted = options.game;
        let loaded = match (wanted, Collection::new(&bytes).map(|games| games.with_terms(options.terms.0))) {
            (_, Err(_)) if may_be_other => return,
            (_, Err(cause)) => vec![Err(cause)],
            (Some(index), Ok(collection)) => vec![collection.game(index)],
            (None, Ok(collection)) => collection.past_bad_games().collect(),
        };
        let is_alone = loaded.len() == 1 && wanted.is_none_or(|index| index == 0);
        for (loaded, index) in loaded.into_iter().zip(wanted.unwrap_or(0)..=usize::MAX) {
            match loaded {
                Ok(loaded) => {
                    let entry = Entry {
                        file: path.to_string_lossy().into(),
                        index,
                        is_alone,
                        record: loaded.record,
                        side: None,
                    };
                    loaded.notes.iter().for_each(|note| tell(&format!("{}: {note}", entry.label())));
                    self.entries.push(entry);
                }
                Err(cause) => self.failures.push(why_unreadable(path, &cause)),
            }
        }
        self.files += 1;
        if is_source(&bytes, output) {
            self.overwritten = Some(bytes);
        }
    }

    fn keep_those_of(&mut self, name: &str) -> Result<(), Failure> {
        let (wanted, all) =
            (Vec::from_iter(name.split_whitespace()).join(" ").to_lowercase(), self.entries.len());
        self.entries.retain_mut(|entry| {
            let (record, seats) = (&entry.record, entry.record.game().rules().seats());
            let named = seats
                .clone()
                .find(|&seat| record.name(seat).is_some_and(|name| name.to_lowercase() == wanted));
            entry.side = named.or(seats.clone().find(|seat| seat.to_string().to_lowercase() == wanted));
            entry.side.is_some()
        });
        match all - self.entries.len() {
            0 => {}
            others if others == all => {
                return Err(Failure::failed(printable(&format!("no game has a player called {name}"))));
            }
            others => tell(&format!("{name} did not play in {others} of the {all} games")),
        }
        Ok(())
    }

    /// The last word, once the games that could be read are done.
    pub fn finish(&self) -> Result<(), Failure> {
        match self.failures.len() {
            0 => Ok(()),
            bad => Err(Failure::failed(format!(
                "{bad} of the files or games could not be read; the rest are done"
            ))),
        }
    }
}
