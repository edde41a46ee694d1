//! The table of the rule options.
//!
//! The flags, GTP, JSON, SGF, the text history and the server's setup all read it, so a field of
//! [`Rules`] needs a row here and no other code to be spelled everywhere.

use std::fmt;

use serde::Serialize;

use super::rules::{Capturing, Rules, Scoring};

/// In the order in which they are listed.
pub const RULE_OPTIONS: &[RuleOption] = &[
    RuleOption {
        name: PLAYERS,
        help: "Number of players, from 2 to 4",
        field: Field::Count { values: "2, 3 or 4", field: |rules| &mut rules.players },
        katago_name: None,
        sgf_keys: &[],
    },
    RuleOption {
        name: "suicide",
        help: "Forbid a dot that would be captured at once",
        field: Field::Switch(|rules| &mut rules.suicide),
        katago_name: Some("suicide"),
        sgf_keys: &[(SgfDialect::DotsGame, "Suicide"), (SgfDialect::KataGo, "sui")],
    },
    RuleOption {
        name: "empty_bases",
        help: "Make a base of a contour round empty points",
        field: Field::Switch(|rules| &mut rules.empty_bases),
        katago_name: Some("dotsCaptureEmptyBase"),
        sgf_keys: &[(SgfDialect::DotsGame, "BaseMode"), (SgfDialect::KataGo, "dotsCaptureEmptyBase")],
    },
    RuleOption {
        name: "extra_turn",
        help: "Give another move after a capture",
        field: Field::Switch(|rules| &mut rules.extra_turn),
        katago_name: None,
        sgf_keys: &[(SgfDialect::Zagram, "AddTurn"), (SgfDialect::Draft, "additionalturn")],
    },
    RuleOption {
        name: "grounding",
        help: "Play without grounding, and with passing",
        field: Field::Switch(|rules| &mut rules.grounding),
        katago_name: None,
        sgf_keys: &[(SgfDialect::Zagram, "Stop")],
    },
    RuleOption {
        name: "scoring",
        help: "What counts towards the result",
        field: Field::Choice(Choices {
            words: &Scoring::WORDS,
            get: |rules| rules.scoring as usize,
            set: |rules, index| rules.scoring = Scoring::ALL[index],
        }),
        katago_name: None,
        sgf_keys: &[(SgfDialect::Own, "Scoring")],
    },
    RuleOption {
        name: KOMI,
        help: "Points added to the second player's score",
        field: Field::Points(|rules| &mut rules.komi),
        katago_name: None,
        sgf_keys: &[],
    },
    RuleOption {
        name: CAPTURE,
        help: "Whether a ring must be closed",
        field: Field::Choice(Choices {
            words: &Capturing::WORDS,
            get: |rules| rules.capture as usize,
            set: |rules, index| rules.capture = Capturing::ALL[index],
        }),
        katago_name: None,
        sgf_keys: &[],
    },
    RuleOption {
        name: INSTANT_WIN,
        help: "The lead in captured dots that ends the game, or 0 for none",
        field: Field::Count { values: "a number of dots", field: |rules| &mut rules.instant_win },
        katago_name: None,
        sgf_keys: &[(SgfDialect::Zagram, "InstantWin")],
    },
];

/// Most formats tell the number of players apart from the other options.
pub const PLAYERS: &str = "players";
/// GTP and SGF have a command and a property for it.
pub const KOMI: &str = "komi";
/// These two came with version 2 of the text history.
pub const CAPTURE: &str = "capture";
pub const INSTANT_WIN: &str = "instant_win";

/// One field of [`Rules`], and how it is spelled.
#[derive(Debug)]
pub struct RuleOption {
    /// As GTP and JSON have it. Flags and the text history join its words with hyphens.
    pub name: &'static str,
    /// What its flag does. The flag of a switch turns it from its default.
    pub help: &'static str,
    pub field: Field,
    /// Its name in KataGoDots's commands and queries, if that engine has it.
    pub katago_name: Option<&'static str>,
    /// Its keys in SGF's `RU`. A switch is 0 or 1 there, and a choice its word.
    pub sgf_keys: &'static [(SgfDialect, &'static str)],
}

/// The kind of an option's values, and where the value is kept. Each format reads a kind by its own grammar,
/// and leaves it to the game whether the rules make sense together.
#[derive(Clone, Copy, Debug)]
pub enum Field {
    Switch(fn(&mut Rules) -> &mut bool),
    Count { values: &'static str, field: fn(&mut Rules) -> &mut usize },
    Points(fn(&mut Rules) -> &mut f32),
    Choice(Choices),
}

/// The values of an option that is one of several words.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    /// Each word with its help. `get` and `set` deal in places in this list.
    pub words: &'static [(&'static str, &'static str)],
    pub get: fn(&Rules) -> usize,
    pub set: fn(&mut Rules, usize),
}

/// Whose spelling of `RU` a key belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SgfDialect {
    Zagram,
    /// An early draft of the format, which is only read.
    Draft,
    DotsGame,
    KataGo,
    /// For what the others cannot say.
    Own,
}

/// The value of an option. It prints as GTP has it, and is serialised as a bare value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum RuleValue {
    Switch(bool),
    Count(usize),
    Points(f32),
    Word(&'static str),
}

impl RuleOption {
    pub fn besides_players() -> impl Iterator<Item = &'static Self> {
        RULE_OPTIONS.iter().filter(|option| option.name != PLAYERS)
    }

    pub fn hyphenated_name(&self) -> String {
        self.name.replace('_', "-")
    }

    pub fn get(&self, rules: &Rules) -> RuleValue {
        let rules = &mut { *rules };
        match self.field {
            Field::Switch(field) => RuleValue::Switch(*field(rules)),
            Field::Count { field, .. } => RuleValue::Count(*field(rules)),
            Field::Points(field) => RuleValue::Points(*field(rules)),
            Field::Choice(choices) => RuleValue::Word(choices.words[(choices.get)(rules)].0),
        }
    }

    /// Whether `rules` have it as the sport rules do.
    pub fn is_default(&self, rules: &Rules) -> bool {
        self.get(rules) == self.get(&Rules::default())
    }
}

impl Choices {
    /// Sets the value that `word` names, in any letter case, or returns `None` if there is no such value.
    pub fn choose(self, rules: &mut Rules, word: &str) -> Option<()> {
        let index = self.words.iter().position(|known| known.0.eq_ignore_ascii_case(word))?;
        (self.set)(rules, index);
        Some(())
    }
}

/// Such as `dots or territory`.
impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words.iter().map(|word| word.0).collect::<Vec<_>>().join(" or "))
    }
}

impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Points(points) => write!(f, "{points:.1}"),
            Self::Word(word) => word.fmt(f),
        }
    }
}

#[cfg(test)]
impl RuleOption {
    /// The sport rules with this option changed: once for a number, and else to each of its other values.
    pub fn variants(&self) -> Vec<Rules> {
        let changed = |change: &dyn Fn(&mut Rules)| {
            let mut rules = Rules::default();
            change(&mut rules);
            rules
        };
        match self.field {
            Field::Switch(field) => vec![changed(&|rules| *field(rules) ^= true)],
            Field::Count { field, .. } => vec![changed(&|rules| *field(rules) += 1)],
            Field::Points(field) => vec![changed(&|rules| *field(rules) -= 1.5)],
            Field::Choice(Choices { words, set, .. }) => {
                (1..words.len()).map(|index| changed(&|rules| set(rules, index))).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_of_the_rules_has_the_row_of_its_name() {
        let fields = |rules: &Rules| {
            let lines = format!("{rules:#?}").to_lowercase();
            let field = |line: &str| Some(line.trim().strip_suffix(',')?.replace(':', ""));
            lines.lines().filter_map(field).collect::<Vec<_>>()
        };
        for option in RULE_OPTIONS {
            for rules in option.variants() {
                let rows = RULE_OPTIONS.iter().map(|row| format!("{} {}", row.name, row.get(&rules)));
                assert_eq!(rows.collect::<Vec<_>>(), fields(&rules));
                assert!(RULE_OPTIONS.iter().all(|row| row.is_default(&rules) == (row.name != option.name)));
            }
        }
    }
}
