//! Something to say, before it has a language.

use std::borrow::Cow;
use std::fmt;

use fluent_bundle::{FluentArgs, FluentValue};

use super::Language;
use crate::board::{Player, Point};
use crate::game::Move;

/// More dots than this are counted and not listed.
const LISTED_DOTS: usize = 4;

/// Something to say: an id of the catalogue, and its values. It prints in English.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    id: Cow<'static, str>,
    values: Vec<(&'static str, Value)>,
    /// What is said if the catalogue lacks the id.
    fallback: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Text(String),
    Player(Player),
    Named(Player, String),
    Move(Move),
    Dots(Vec<Point>),
    Line(Vec<(Player, Move)>),
    Message(Message),
}

/// How players and moves are spelled inside a message.
pub(crate) trait Notation {
    fn player(&self, player: Player) -> String {
        player.to_string()
    }

    /// A player for whom the message has a name of its own.
    fn named(&self, _player: Player, name: &str) -> String {
        name.into()
    }

    fn action(&self, action: Move) -> String {
        action.to_string()
    }

    fn line(&self, line: &[(Player, Move)]) -> String {
        let turn = |&(player, action): &(Player, Move)| format!("{player} {}", self.action(action));
        Vec::from_iter(line.iter().map(turn)).join(" ")
    }
}

/// `P1` and `20-17`.
struct Plain;

impl Notation for Plain {}

impl Message {
    /// `id` may name an attribute, as in `analyser-cut.about`.
    pub(crate) fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), values: Vec::new(), fallback: None }
    }

    /// An error or a note, which is in English where the catalogue has no `error-CODE`.
    #[cfg(feature = "serve")]
    pub(crate) fn of_error(error: &dyn crate::Coded) -> Self {
        use crate::Argument;
        let value = |argument| match argument {
            Argument::Number(number) => Value::Number(number),
            Argument::Text(text) => Value::Text(text),
            Argument::Cause(cause) => Value::Message(Self::of_error(cause)),
        };
        let values = error.arguments().into_iter().map(|(name, argument)| (name, value(argument))).collect();
        Self { id: format!("error-{}", error.code()).into(), values, fallback: Some(error.to_string()) }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.values.push((name, value.into()));
        self
    }

    /// With a text for every language, should the catalogue lack the id.
    pub(crate) fn or(self, fallback: impl Into<String>) -> Self {
        Self { fallback: Some(fallback.into()), ..self }
    }

    /// The same values, said by an attribute of the message.
    pub(crate) fn variant(self, attribute: &str) -> Self {
        Self { id: format!("{}.{attribute}", self.id).into(), ..self }
    }

    /// What kind of message this is, such as `fact-ladder-catches`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The message in words.
    pub fn say(&self, language: Language) -> String {
        self.spell(language, &Plain)
    }

    pub(crate) fn spell(&self, language: Language, notation: &dyn Notation) -> String {
        let values: FluentArgs =
            self.values.iter().map(|(name, value)| (*name, value.spell(language, notation))).collect();
        let text = language.format(&self.id, &values).or_else(|| Language::English.format(&self.id, &values));
        text.or_else(|| self.fallback.clone()).unwrap_or_else(|| {
            debug_assert!(false, "the catalogue cannot say {self:?}");
            self.id.to_string()
        })
    }

    /// The words by language, for a page that changes language without asking again.
    #[cfg(feature = "serve")]
    pub(crate) fn in_all_languages(&self) -> std::collections::BTreeMap<String, String> {
        Language::ALL.iter().map(|&language| (language.to_string(), self.say(language))).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.say(Language::English))
    }
}

impl Value {
    fn spell(&self, language: Language, notation: &dyn Notation) -> FluentValue<'static> {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.clone().into(),
            Self::Player(player) => notation.player(*player).into(),
            Self::Named(player, name) => notation.named(*player, name).into(),
            Self::Move(action @ Move::Dot(_)) => notation.action(*action).into(),
            Self::Move(action) => {
                Message::new("move-word").with("move", notation.action(*action)).say(language).into()
            }
            Self::Line(line) => notation.line(line).into(),
            Self::Message(message) => message.spell(language, notation).into(),
            Self::Dots(dots) => {
                let listed = dots.iter().take(LISTED_DOTS).map(|&dot| notation.action(Move::Dot(dot)));
                let listed = Vec::from_iter(listed).join(" ");
                match dots.len().saturating_sub(LISTED_DOTS) {
                    0 => listed.into(),
                    more => {
                        Message::new("and-more").with("dots", listed).with("n", more).say(language).into()
                    }
                }
            }
        }
    }
}

macro_rules! values {
    ($($type:ty: $value:ident => $made:expr,)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                $made
            }
        }
    )*};
}

values! {
    usize: number => Self::Number(number as f64),
    // Adding zero makes a plain 0 of -0.
    f32: number => Self::Number((f64::from(number) * 10.0).round() / 10.0 + 0.0),
    &str: text => Self::Text(text.into()),
    String: text => Self::Text(text),
    Player: player => Self::Player(player),
    (Player, String): named => Self::Named(named.0, named.1),
    Point: point => Self::Move(Move::Dot(point)),
    Move: action => Self::Move(action),
    &[Point]: dots => Self::Dots(dots.to_vec()),
    &[(Player, Move)]: line => Self::Line(line.to_vec()),
    Message: message => Self::Message(message),
}
