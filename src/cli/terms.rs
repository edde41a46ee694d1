//! The flags that tell a reader what a Go controller left out of its record.

use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::Failure;
use super::files::about;
use super::rule_flags::RuleFlags;
use crate::board::rule_options::{KOMI, RULE_OPTIONS};
use crate::{Collection, Format, GameFile, ReadError, Start, Terms};

const HEADING: &str = "For the SGF of a Go controller, the engines' flags";
const START: &str = "start";

pub struct TermsFlags(pub Terms);

impl TermsFlags {
    pub fn games<'a>(&self, input: &Path, bytes: &'a [u8]) -> Result<Collection<'a>, Failure> {
        let games = Collection::new(bytes).map_err(|cause| unreadable(input, cause))?;
        if self.0.are_given() && games.format() != Some(Format::Sgf) {
            return Err(Failure::misuse(about(input, "only SGF can be told its start, rules or komi")));
        }
        Ok(games.with_terms(self.0))
    }

    pub fn game(&self, input: &Path, bytes: &[u8], index: usize) -> Result<GameFile, Failure> {
        self.games(input, bytes)?;
        GameFile::under_terms(bytes, index, self.0).map_err(|cause| unreadable(input, cause))
    }
}

pub fn unreadable(input: &Path, cause: ReadError) -> Failure {
    Failure::failed(why_unreadable(input, &cause))
}

pub fn why_unreadable(input: &Path, cause: &ReadError) -> String {
    let tip = if matches!(cause, ReadError::Go) {
        "; if a Go controller wrote it for Dots, give the engines' --start, --rules or --komi"
    } else {
        ""
    };
    about(input, format!("{cause}{tip}"))
}

impl Args for TermsFlags {
    fn augment_args(command: Command) -> Command {
        let start = Arg::new(START)
            .long(START)
            .value_name("PATTERN")
            .help("The start pattern that the file lacks")
            .value_parser(clap::value_parser!(Start));
        let command = RuleFlags::augment_args(command.next_help_heading(HEADING).arg(start));
        // What is not given comes from the file, and SGF has two players.
        let ids = RULE_OPTIONS.iter().map(|option| option.name).chain([RuleFlags::SET]);
        ids.fold(command, |command, id| {
            command.mut_arg(id, |arg| {
                let has_value = arg.get_action().takes_values();
                arg.hide(id == "players").hide_default_value(has_value)
            })
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for TermsFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let RuleFlags { set, rules } = RuleFlags::from_arg_matches(matches)?;
        let is_given = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
        let mut ids =
            RULE_OPTIONS.iter().map(|option| option.name).filter(|&id| id != KOMI).chain([RuleFlags::SET]);
        Ok(Self(Terms {
            start: matches.get_one(START).copied().or(set.start),
            rules: ids.any(is_given).then_some(rules),
            komi: is_given(KOMI).then_some(rules.komi),
            if_controlled: false,
        }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
