//! The names under which a match logs and counts its games' endings.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::board::Player;
use crate::game::{Ending, Forfeit};

/// It prints as `illegal move`, and is stored as `illegal_move`.
///
/// A log cannot be read back into an [`Ending`]: it keeps neither who grounded nor what led to a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct EndingName(&'static str);

/// One ending for each name that is no forfeit's.
const PLAYED_OUT: [Ending; 3] = [Ending::FullBoard, Ending::Grounding(Player::P1), Ending::Resignation];

impl EndingName {
    pub const COUNT: usize = PLAYED_OUT.len() + Forfeit::ALL.len();

    /// A forfeit goes by its cause, and all endings that lead to a plain count are `score`.
    pub fn of(ending: Option<Ending>, forfeit: Option<Forfeit>) -> Self {
        Self(match (forfeit, ending) {
            (Some(cause), _) => cause.name(),
            (_, Some(ending @ (Ending::Grounding(_) | Ending::Resignation))) => ending.name(),
            _ => "score",
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        PLAYED_OUT.map(|ending| Self::of(Some(ending), None)).into_iter().chain(Self::forfeits())
    }

    fn forfeits() -> impl Iterator<Item = Self> {
        Forfeit::ALL.into_iter().map(|cause| Self(cause.name()))
    }

    pub fn is_forfeit(self) -> bool {
        Self::forfeits().any(|name| name == self)
    }
}

impl fmt::Display for EndingName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.replace('_', " "))
    }
}

impl<'de> Deserialize<'de> for EndingName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::all().find(|known| known.0 == name).ok_or_else(|| D::Error::custom("unknown ending"))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn every_ending_is_stored_under_its_name() {
        let names = json!(["score", "grounding", "resignation", "time", "illegal_move", "crash", "silence"]);
        let all: Vec<_> = EndingName::all().collect();
        assert_eq!(json!(all), names);
        assert_eq!(from_value::<Vec<EndingName>>(names).unwrap(), all);
        assert_eq!(
            json!(all.iter().filter(|name| name.is_forfeit()).collect::<Vec<_>>()),
            json!(Forfeit::ALL)
        );
        assert!(from_value::<EndingName>(json!("passes")).is_err());
    }
}
