//! The spellings of `RU`.

use crate::board::{Rules, Scoring};

const GO_RULES: [&str; 9] =
    ["japanese", "chinese", "korean", "aga", "bga", "goe", "ing", "nz", "tromp-taylor"];
const KATAGO_KEYS: [&str; 3] = ["dotscaptureemptybase", "startposisrandom", "sui"];
/// Flags that the moves and chains of a record already reflect.
const WITHOUT_EFFECT: [&str; 7] =
    ["holes", "minarea", "minimalarea", "lastsafe", "lastdotsafe", "instantwin", "startposisrandom"];

/// What `RU` says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spelled {
    pub rules: Rules,
    /// Whether only the chains tell what is captured, if `RU` settles that.
    pub written: Option<bool>,
    /// What was not understood.
    pub unknown: Vec<String>,
}

pub fn is_go(text: &str) -> bool {
    GO_RULES.iter().any(|name| text.eq_ignore_ascii_case(name))
}

impl Spelled {
    /// Takes in one value of `RU`, or says why the game cannot be replayed.
    pub fn read(&mut self, text: &str) -> Result<(), &'static str> {
        let text = text.to_lowercase();
        let mut obsolete = false;
        for item in text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
            let (key, value) =
                item.split_once('=').map_or((item, "1"), |(key, value)| (key.trim(), value.trim()));
            match (katago_flags(item), item) {
                (Some(flags), _) => flags.into_iter().try_for_each(|(key, value)| self.set(key, value))?,
                (None, "russian" | "особый") => self.written = Some(false),
                (None, "2" | "polish") => (self.written, self.rules.grounding) = (Some(true), false),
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

    fn set(&mut self, key: &str, value: &str) -> Result<(), &'static str> {
        let on = !matches!(value, "0" | "false");
        match key {
            "border" if on => return Err("captures along the field's edge are not supported"),
            "basemode" if value == "2" => return Err("captures of filled regions only are not supported"),
            "mustsurr" | "mustsurround" => self.written = Some(!on),
            "addturn" | "additionalturn" => self.rules.extra_turn = on,
            "pass" | "passmove" => self.rules.grounding &= !on,
            "stop" => self.rules.grounding &= on,
            "scoreterr" if on => self.rules.scoring = Scoring::Territory,
            "suicide" | "sui" => (self.rules.suicide, self.written) = (on, self.written.or(Some(false))),
            "basemode" | "dotscaptureemptybase" => {
                (self.rules.empty_bases, self.written) = (on, self.written.or(Some(false)))
            }
            "border" | "startisrandom" => self.written = self.written.or(Some(false)),
            "scoreterr" | "punish" if !on => {}
            _ if WITHOUT_EFFECT.contains(&key) => {}
            _ => self.unknown.push(key.into()),
        }
        Ok(())
    }

    /// The rules, and whether only the chains capture. If `RU` is silent, a game with chains is Polish.
    pub fn settle(&self, has_chains: bool) -> (Rules, bool) {
        let polish = self.written.is_none() && has_chains;
        (Rules { grounding: self.rules.grounding && !polish, ..self.rules }, self.written.unwrap_or(polish))
    }
}

/// KataGoDots runs its keys together, each followed by 0 or 1.
fn katago_flags(mut text: &str) -> Option<Vec<(&'static str, &str)>> {
    let mut flags = Vec::new();
    while !text.is_empty() {
        let (key, rest) = KATAGO_KEYS.iter().find_map(|&key| Some((key, text.strip_prefix(key)?)))?;
        let (value, rest) = rest.split_at_checked(1).filter(|(value, _)| matches!(*value, "0" | "1"))?;
        flags.push((key, value));
        text = rest;
    }
    Some(flags)
}

/// `RU` as KataGoDots writes it where only its two options are set, for dots-game reads no other.
/// Otherwise as zagram writes it, with dots-game's keys for what zagram lacks.
pub fn spell(rules: &Rules, written: bool) -> String {
    let [empty_bases, suicide, extra_turn, automatic, stop, pass, territory] = [
        rules.empty_bases,
        rules.suicide,
        rules.extra_turn,
        !written,
        rules.grounding,
        !rules.grounding && !written,
        rules.scoring == Scoring::Territory,
    ]
    .map(u8::from);
    let engine_variant = rules.empty_bases || !rules.suicide;
    if engine_variant && rules.allows_grounding() && !rules.extra_turn && !written {
        return format!("dotsCaptureEmptyBase{empty_bases}sui{suicide}");
    }
    let flags = format!(
        "Punish=0,Holes=1,AddTurn={extra_turn},MustSurr={automatic},MinArea={automatic},Pass={pass},Stop={stop},\
         LastSafe=0,ScoreTerr={territory},InstantWin=0"
    );
    if engine_variant { format!("{flags},BaseMode={empty_bases},Suicide={suicide}") } else { flags }
}
