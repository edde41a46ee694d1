//! The codes of the board's errors.

use super::IllegalMove;
use super::point::{BadSize, BadSpelling, Player, Point, Size};
use super::rules::BadRules;
use crate::error::{error_codes, text_arguments};

text_arguments!(Player, Point, Size);

error_codes!(IllegalMove {
    Self::OffField(point) => "off-field" [point],
    Self::Occupied(point) => "occupied" [point],
    Self::InBase(point) => "in-base" [point],
    Self::Suicide(point) => "suicide" [point],
    Self::BrokenChain(point) => "broken-chain" [point],
    Self::ForeignRing(point) => "foreign-ring" [point],
    Self::EmptyRing(point) => "empty-ring" [point],
    Self::AutomaticCapture => "automatic-capture" [],
    Self::NoSuchPlayer(player) => "no-such-player" [player],
    Self::Resigned(player) => "resigned" [player],
    Self::NoGrounding => "no-grounding" [],
    Self::NoPassing => "no-passing" [],
    Self::GameOver => "game-over" [],
});

error_codes!(BadRules {
    Self::Players(players) => "bad-players" [players],
    Self::Komi(komi) => "bad-komi" [komi],
    Self::KomiForMany => "komi-for-many" [],
});

error_codes!(BadSize { Self => "bad-size" [], });
error_codes!(BadSpelling { Self(expected) => "bad-spelling" [expected], });
