//! `--rules`, and a flag for each rule option.

use std::sync::LazyLock;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::board::Rules;
use crate::board::rule_options::{Field, RULE_OPTIONS, RuleOption, RuleValue};
use crate::game::RuleSet;

const CHECKED: &str = "clap has checked the value";

/// The rules that the flags ask for. They are not checked yet.
#[derive(Clone, Copy, Debug)]
pub struct RuleFlags {
    pub set: &'static RuleSet,
    /// Those of the set, with the single options on top.
    pub rules: Rules,
}

impl RuleFlags {
    /// The flag that names a set.
    pub const SET: &str = "rules";
}

struct Flag {
    option: &'static RuleOption,
    long: String,
    value_name: String,
    default: String,
}

/// A static, since clap borrows its words for good.
static FLAGS: LazyLock<Vec<Flag>> = LazyLock::new(|| {
    let (switches, mut flags): (Vec<_>, Vec<_>) =
        RULE_OPTIONS.iter().map(Flag::of).partition(|flag| matches!(flag.option.field, Field::Switch(_)));
    flags.sort_by_key(|flag| flag.option.name);
    flags.extend(switches);
    flags
});

impl Flag {
    fn of(option: &'static RuleOption) -> Self {
        let (name, default) = (option.hyphenated_name(), option.get(&Rules::default()));
        let long = if default == RuleValue::Switch(true) { format!("no-{name}") } else { name };
        let (value_name, default) = match default {
            RuleValue::Points(points) => ("POINTS".into(), points.to_string()),
            RuleValue::Count(count) => ("N".into(), count.to_string()),
            other => (option.name.to_uppercase(), other.to_string()),
        };
        Self { option, long, value_name, default }
    }

    fn arg(&'static self) -> Arg {
        let arg = Arg::new(self.option.name).long(&*self.long).help(self.option.help);
        let with_value = |arg: Arg| arg.value_name(&*self.value_name).default_value(&*self.default);
        match self.option.field {
            Field::Switch(_) => arg.action(ArgAction::SetTrue),
            Field::Count { .. } => with_value(arg).value_parser(value_parser!(usize)),
            Field::Points(_) => with_value(arg).value_parser(value_parser!(f32)).allow_negative_numbers(true),
            Field::Choice(choices) => {
                let words = choices.words.iter().map(|&(word, help)| PossibleValue::new(word).help(help));
                with_value(arg).value_parser(PossibleValuesParser::new(words))
            }
        }
    }
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        let names = RuleSet::ALL.iter().map(|set| PossibleValue::new(set.name).help(set.help));
        let set = Arg::new(Self::SET)
            .long(Self::SET)
            .value_name("NAME")
            .help("A named rule set; the flags below apply on top of it")
            .default_value(RuleSet::ALL[0].name)
            .ignore_case(true)
            .value_parser(PossibleValuesParser::new(names));
        command.arg(set).args(FLAGS.iter().map(Flag::arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let set = matches.get_one::<String>(Self::SET).and_then(|name| RuleSet::named(name)).expect(CHECKED);
        let mut flags = Self { set, rules: set.rules };
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    /// Applies the flags that were given, and leaves the other options as they are.
    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let rules = &mut self.rules;
        for &RuleOption { name, field, .. } in RULE_OPTIONS {
            if matches.value_source(name) != Some(clap::parser::ValueSource::CommandLine) {
                continue;
            }
            match field {
                Field::Switch(field) => *field(rules) = !*field(&mut Rules::default()),
                Field::Count { field, .. } => *field(rules) = *matches.get_one(name).expect(CHECKED),
                Field::Points(field) => *field(rules) = *matches.get_one(name).expect(CHECKED),
                Field::Choice(choices) => {
                    choices.choose(rules, matches.get_one::<String>(name).expect(CHECKED)).expect(CHECKED);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_changes_its_own_option() {
        for Flag { option, long, .. } in FLAGS.iter() {
            for rules in option.variants() {
                let value = match option.get(&rules) {
                    RuleValue::Switch(_) => None,
                    value => Some(value.to_string()),
                };
                let words = ["tochki".into(), format!("--{long}")].into_iter().chain(value);
                let command = RuleFlags::augment_args(Command::new("tochki"));
                let matches = command.try_get_matches_from(words).unwrap();
                assert_eq!(RuleFlags::from_arg_matches(&matches).unwrap().rules, rules);
            }
        }
    }
}
