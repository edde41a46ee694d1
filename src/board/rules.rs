//! The rules of a game. Their spellings are in `rule_options`.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::point::{BadSpelling, Player, printed_as};

/// What counts towards the result. It prints as `dots`, `territory` or `zagram`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// Captured dots.
    #[default]
    Dots,
    /// Captured dots, and the empty points in a player's bases and houses. There is no grounding.
    Territory,
    /// The count of zagram.org: captured dots, enemy dots in rings that are still open, and a half for each playable
    /// point in those rings and in houses. There is no grounding.
    Zagram,
}

/// Whether a ring must be closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capturing {
    /// A ring round a live enemy dot captures at once, by its smallest chain.
    #[default]
    Automatic,
    /// Its owner may close it with any of their dots, by any chain, or never.
    Optional,
}

impl Capturing {
    pub(super) const ALL: [Self; 2] = [Self::Automatic, Self::Optional];
    /// The word and the help of each.
    pub(super) const WORDS: [(&str, &str); Self::ALL.len()] = [
        ("automatic", "A ring captures at once"),
        ("optional", "Its owner closes it with any move, or leaves it open"),
    ];
}

impl Scoring {
    pub(super) const ALL: [Self; 3] = [Self::Dots, Self::Territory, Self::Zagram];
    /// The word and the help of each.
    pub(super) const WORDS: [(&str, &str); Self::ALL.len()] = [
        ("dots", "Captured dots"),
        ("territory", "Captured dots, and empty points in bases and houses; no grounding"),
        ("zagram", "Captured and enclosed dots, and half the playable points enclosed; no grounding"),
    ];

    /// Whether empty points can count.
    pub(crate) fn counts_land(self) -> bool {
        self != Self::Dots
    }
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
    /// Whether a ring must be closed.
    pub capture: Capturing,
    /// The lead in captured dots, komi included, that ends the game; 0 if none does.
    pub instant_win: usize,
}

crate::setters::setters!(Rules {
    with_players: players as usize,
    with_suicide: suicide as bool,
    with_empty_bases: empty_bases as bool,
    with_extra_turn: extra_turn as bool,
    with_grounding: grounding as bool,
    with_scoring: scoring as Scoring,
    with_komi: komi as f32,
    with_capture: capture as Capturing,
    with_instant_win: instant_win as usize,
});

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
        Self::RUSSIAN
    }
}

impl Rules {
    /// The sport rules, which are the default.
    pub const RUSSIAN: Self = Self {
        players: 2,
        suicide: true,
        empty_bases: false,
        extra_turn: false,
        grounding: true,
        scoring: Scoring::Dots,
        komi: 0.0,
        capture: Capturing::Automatic,
        instant_win: 0,
    };
    /// zagram's standard game: automatic capture, played out.
    pub const STANDARD: Self = Self { grounding: false, ..Self::RUSSIAN };
    /// zagram's territory game.
    pub const POLISH: Self =
        Self { scoring: Scoring::Zagram, capture: Capturing::Optional, ..Self::STANDARD };

    const MAX_KOMI: f32 = 3000.0;

    /// Whether a ring may be left open.
    #[inline]
    pub fn has_optional_capture(&self) -> bool {
        self.capture == Capturing::Optional
    }

    /// Whether they need an option that version 1 of the stored formats lacks.
    pub(crate) fn outgrow_version_1(&self) -> bool {
        self.has_optional_capture() || self.scoring == Scoring::Zagram || self.instant_win > 0
    }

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
