//! The rules of a game. Their spellings are in `rule_options`.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::point::{BadSpelling, Player, printed_as};

/// What counts towards the result. It prints as `dots` or `territory`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// Captured dots.
    #[default]
    Dots,
    /// Captured dots, and the empty points in a player's bases and houses. There is no grounding.
    Territory,
}

impl Scoring {
    pub(super) const ALL: [Self; 2] = [Self::Dots, Self::Territory];
    /// The word and the help of each.
    pub(super) const WORDS: [(&str, &str); Self::ALL.len()] = [
        ("dots", "Captured dots"),
        ("territory", "Captured dots, and empty points in bases and houses; no grounding"),
    ];
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize].0)
    }
}

impl FromStr for Scoring {
    type Err = BadSpelling;

    fn from_str(text: &str) -> Result<Self, BadSpelling> {
        static EXPECTED: LazyLock<String> = LazyLock::new(|| Scoring::WORDS.map(|word| word.0).join(" or "));
        printed_as(Self::ALL, text).ok_or_else(|| BadSpelling(&EXPECTED))
    }
}

/// The rules of a game. The default is the sport rules for two players.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The number of players, from 2 to 4.
    pub players: usize,
    /// Whether a dot may be put where it is captured at once.
    pub suicide: bool,
    /// Whether a contour round empty points makes a base, so that there are no houses.
    pub empty_bases: bool,
    /// Whether a player who captures moves again.
    pub extra_turn: bool,
    /// Whether a player may ground, as far as the other rules let them: see [`Rules::allows_grounding`].
    pub grounding: bool,
    /// What counts towards the result.
    pub scoring: Scoring,
    /// Points added to the second player's score: a multiple of 0.5, and 0 unless there are two players.
    pub komi: f32,
}

/// Rules that no game can be played by.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BadRules {
    /// Too few or too many players.
    #[error("a game has 2 to 4 players, not {0}")]
    Players(usize),
    /// Komi is out of range, or no multiple of 0.5.
    #[error("komi is a multiple of 0.5 from -{max} to {max}, not {0}", max = Rules::MAX_KOMI)]
    Komi(f32),
    /// Komi in a game of three or four.
    #[error("there is no komi with more than two players; set it to 0")]
    KomiForMany,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            players: 2,
            suicide: true,
            empty_bases: false,
            extra_turn: false,
            grounding: true,
            scoring: Scoring::Dots,
            komi: 0.0,
        }
    }
}

impl Rules {
    const MAX_KOMI: f32 = 3000.0;

    /// Whether a player may ground. If not, they may pass.
    pub fn allows_grounding(&self) -> bool {
        self.grounding && self.players == 2 && self.scoring == Scoring::Dots
    }

    /// The rules as players are told them: an option that the others rule out is off.
    pub(crate) fn in_effect(&self) -> Self {
        Self { grounding: self.allows_grounding(), ..*self }
    }

    /// The players in turn order.
    pub fn seats(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        Player::ALL.into_iter().take(self.players)
    }

    /// What komi adds to the score of `player`.
    pub(crate) fn komi_for(&self, player: Player) -> f32 {
        if player == Player::P2 { self.komi } else { 0.0 }
    }

    pub(crate) fn check(&self) -> Result<(), BadRules> {
        if !(2..=Player::ALL.len()).contains(&self.players) {
            Err(BadRules::Players(self.players))
        } else if self.komi.abs() > Self::MAX_KOMI || (self.komi * 2.0).fract() != 0.0 {
            Err(BadRules::Komi(self.komi))
        } else if self.players > 2 && self.komi != 0.0 {
            Err(BadRules::KomiForMany)
        } else {
            Ok(())
        }
    }
}
