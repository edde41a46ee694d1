//! The spellings of `RU`.

use crate::board::rule_options::{Field, KOMI, RULE_OPTIONS, RuleOption, RuleValue, SgfDialect};
use crate::board::{Capturing, Rules, Scoring};
use crate::record::error::Flaw;

const GO_RULES: [&str; 9] =
    ["japanese", "chinese", "korean", "aga", "bga", "goe", "ing", "nz", "tromp-taylor"];
/// Flags that the moves and chains of a record already reflect.
const WITHOUT_EFFECT: [&str; 6] =
    ["holes", "minarea", "minimalarea", "lastsafe", "lastdotsafe", "startposisrandom"];

/// What `RU` says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RulesProperty {
    pub rules: Rules,
    /// Whether `RU` settles how captures are made, and what counts.
    pub tells_capture: bool,
    tells_scoring: bool,
    /// What was not understood.
    pub unknown: Vec<String>,
}

/// A key of `RU` that stands for a rule option.
struct Key {
    dialect: SgfDialect,
    name: &'static str,
    option: &'static RuleOption,
}

impl Key {
    fn get(&self, rules: Rules) -> String {
        match self.option.get(&rules) {
            RuleValue::Switch(on) => u8::from(on).to_string(),
            value => value.to_string(),
        }
    }

    /// Returns `None` if the option has no such value.
    fn set(&self, rules: &mut Rules, value: &str) -> Option<()> {
        match self.option.field {
            Field::Switch(field) => *field(rules) = is_on(value),
            Field::Count { field, .. } => *field(rules) = value.parse().ok()?,
            Field::Points(field) => *field(rules) = value.parse().ok()?,
            Field::Choice(choices) => choices.choose(rules, value)?,
        }
        Some(())
    }
}

fn is_on(value: &str) -> bool {
    !matches!(value, "0" | "false")
}

/// What counts where `RU` does not say. zagram writes `ScoreTerr=0` in its territory games too.
fn implied_scoring(rules: &Rules) -> Scoring {
    if rules.has_optional_capture() && !rules.grounding { Scoring::Zagram } else { Scoring::Dots }
}

fn keys() -> impl Iterator<Item = Key> {
    RULE_OPTIONS
        .iter()
        .flat_map(|option| option.sgf_keys.iter().map(move |&(dialect, name)| Key { dialect, name, option }))
}

/// In the order of the alphabet, as dots-game and KataGoDots write theirs.
fn keys_of(dialect: SgfDialect) -> Vec<Key> {
    let mut keys: Vec<_> = keys().filter(|key| key.dialect == dialect).collect();
    keys.sort_by_key(|key| key.name);
    keys
}

pub fn is_go(text: &str) -> bool {
    GO_RULES.iter().any(|name| text.eq_ignore_ascii_case(name))
}

impl RulesProperty {
    /// Takes in one value of `RU`, or says why the game cannot be replayed.
    pub fn read(&mut self, text: &str) -> Result<(), Flaw> {
        let text = text.to_lowercase();
        let mut obsolete = false;
        for item in text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
            let (key, value) =
                item.split_once('=').map_or((item, "1"), |(key, value)| (key.trim(), value.trim()));
            match (katago_flags(item), item) {
                (Some(flags), _) => flags.into_iter().try_for_each(|(key, value)| self.set(key, value))?,
                (None, "russian" | "особый" | "bbs" | "notago") => {
                    self.set_capture(Capturing::Automatic)
                }
                (None, "standard") => {
                    self.set_capture(Capturing::Automatic);
                    self.rules.grounding = false;
                }
                (None, "2" | "polish") => {
                    self.set_capture(Capturing::Optional);
                    self.rules.grounding = false;
                }
                (None, _) => self.set(key, value)?,
            }
            obsolete |= matches!(
                item,
                "additionalturn" | "mustsurround" | "minimalarea" | "passmove" | "lastdotsafe"
            );
        }
        // That draft lists only what is on, and has no grounding.
        self.rules.grounding &= !obsolete;
        Ok(())
    }

    fn set_capture(&mut self, capture: Capturing) {
        (self.rules.capture, self.tells_capture) = (capture, true);
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Flaw> {
        let on = is_on(value);
        match key {
            "border" if on => return Err(Flaw::EdgeCaptures),
            "basemode" if value == "2" => return Err(Flaw::FilledCaptures),
            "mustsurr" | "mustsurround" if on => self.set_capture(Capturing::Automatic),
            "mustsurr" | "mustsurround" => self.set_capture(Capturing::Optional),
            "pass" | "passmove" => self.rules.grounding &= !on,
            "border" | "startisrandom" => self.tells_capture = true,
            // These two take back nothing that an earlier key has said.
            "stop" if on => {}
            "scoreterr" | "punish" if !on => {}
            "scoreterr" => (self.rules.scoring, self.tells_scoring) = (Scoring::Territory, true),
            _ if WITHOUT_EFFECT.contains(&key) => {}
            _ => match keys().find(|known| known.name.eq_ignore_ascii_case(key)) {
                Some(known) if known.set(&mut self.rules, value).is_some() => {
                    self.tells_capture |= matches!(known.dialect, SgfDialect::DotsGame | SgfDialect::KataGo);
                    self.tells_scoring |= known.dialect == SgfDialect::Own;
                }
                _ => self.unknown.push(key.into()),
            },
        }
        Ok(())
    }

    /// The rules of a game that `has_chains` or not, and `has_grounding` or not. If `RU` is silent, chains are Polish.
    pub fn settle(&self, has_chains: bool, has_grounding: bool) -> Rules {
        let mut rules = self.rules;
        if has_chains && !self.tells_capture {
            (rules.capture, rules.grounding) = (Capturing::Optional, false);
        }
        rules.grounding |= has_grounding;
        if self.tells_scoring { rules } else { Rules { scoring: implied_scoring(&rules), ..rules } }
    }
}

/// KataGoDots runs its keys together, each followed by 0 or 1.
fn katago_flags(mut text: &str) -> Option<Vec<(&str, &str)>> {
    let mut flags = Vec::new();
    while !text.is_empty() {
        let names = keys().filter(|key| key.dialect == SgfDialect::KataGo).map(|key| key.name);
        let (key, rest) = names.chain(["startPosIsRandom"]).find_map(|name| {
            text.split_at_checked(name.len()).filter(|(key, _)| key.eq_ignore_ascii_case(name))
        })?;
        let (value, rest) = rest.split_at_checked(1).filter(|(value, _)| matches!(*value, "0" | "1"))?;
        flags.push((key, value));
        text = rest;
    }
    Some(flags)
}

/// The name of an option of `rules` that KataGoDots lacks.
pub fn foreign_to_katago(rules: &Rules) -> Option<&'static str> {
    let is_theirs = |option: &RuleOption| {
        option.name == KOMI || option.sgf_keys.iter().any(|key| key.0 == SgfDialect::KataGo)
    };
    RULE_OPTIONS
        .iter()
        .find(|option| !is_theirs(option) && !option.is_default(rules))
        .map(|option| option.name)
}

pub fn spell_for_katago(rules: &Rules) -> String {
    keys_of(SgfDialect::KataGo).iter().map(|key| format!("{}{}", key.name, key.get(*rules))).collect()
}

/// `RU` as KataGoDots writes it where only its options are set, for dots-game reads no other.
/// Otherwise as zagram writes it, with dots-game's keys for what zagram lacks.
pub fn spell(rules: &Rules) -> String {
    let written = rules.has_optional_capture();
    let is_changed = |dialect| keys_of(dialect).iter().any(|key| !key.option.is_default(rules));
    if is_changed(SgfDialect::KataGo)
        && !is_changed(SgfDialect::Zagram)
        && rules.allows_grounding()
        && !written
    {
        return spell_for_katago(rules);
    }
    let (automatic, pass) = (usize::from(!written), usize::from(!rules.grounding && !written));
    let territory = usize::from(rules.scoring == Scoring::Territory);
    // All of zagram's keys in its order. Those of the rule options are filled in below.
    #[rustfmt::skip]
    let flags = [
        ("Punish", 0), ("Holes", 1), ("AddTurn", 0), ("MustSurr", automatic), ("MinArea", automatic),
        ("Pass", pass), ("Stop", 0), ("LastSafe", 0), ("ScoreTerr", territory), ("InstantWin", 0),
    ];
    let mut flags = flags.map(|(name, value)| (name, value.to_string())).to_vec();
    let mut keys = keys_of(SgfDialect::Zagram);
    if is_changed(SgfDialect::DotsGame) {
        keys.extend(keys_of(SgfDialect::DotsGame));
    }
    if ![Scoring::Territory, implied_scoring(rules)].contains(&rules.scoring) {
        keys.extend(keys_of(SgfDialect::Own));
    }
    for key in keys {
        match flags.iter_mut().find(|flag| flag.0 == key.name) {
            Some(flag) => flag.1 = key.get(*rules),
            None => flags.push((key.name, key.get(*rules))),
        }
    }
    flags.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_option_is_read_as_it_was_written() {
        let options = RuleOption::besides_players().filter(|option| option.name != KOMI);
        let polish = [Scoring::Dots, Scoring::Territory, Scoring::Zagram]
            .map(|scoring| Rules { scoring, ..Rules::POLISH });
        for rules in options.flat_map(RuleOption::variants).chain(polish) {
            let mut read = RulesProperty::default();
            read.read(&spell(&rules)).unwrap();
            assert_eq!((read.settle(true, false), read.unknown), (rules, Vec::new()));
        }
    }

    #[test]
    fn keys_are_written_in_the_order_of_their_programs() {
        let rules = Rules { empty_bases: true, ..Rules::default() };
        assert_eq!(spell(&rules), "dotsCaptureEmptyBase1sui1");
        assert_eq!(
            spell(&Rules { extra_turn: true, ..rules }),
            "Punish=0,Holes=1,AddTurn=1,MustSurr=1,MinArea=1,Pass=0,Stop=1,LastSafe=0,ScoreTerr=0,InstantWin=0,\
             BaseMode=1,Suicide=1"
        );
    }
}
