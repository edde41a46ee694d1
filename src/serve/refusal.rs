//! How the server sends a refusal.

use std::io;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::translations::{self, Translations};
use crate::board::IllegalMove;
use crate::engine::EngineError;
use crate::error::{Argument, Coded};
use crate::refusal::Refusal;

/// The kind of a refusal, which is all that most clients need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    BadRequest,
    BadSetup,
    BadRecord,
    BadName,
    Foreign,
    NotFound,
    NoSuchGame,
    WrongKey,
    NotYourSeat,
    NoHints,
    NotYourTurn,
    Stale,
    Occupied,
    InBase,
    Suicide,
    Illegal,
    GameOver,
    NoTakeBack,
    TooLarge,
    TooFast,
    TooManyChanges,
    TooManyConnections,
    TooManyGames,
    DataFull,
    EngineBusy,
    DamagedGame,
    Storage,
    #[serde(other)]
    Internal,
}

/// A refusal on the wire.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct ErrorReply {
    #[serde(rename = "code")]
    pub kind: Kind,
    pub message: String,
    /// The refusal's own code, and its arguments.
    #[serde(default)]
    reason: Value,
    #[serde(default)]
    words: Translations,
}

impl From<Refusal> for ErrorReply {
    fn from(refusal: Refusal) -> Self {
        let (reason, words) = (reason(&refusal), translations::of_error(&refusal));
        Self { kind: Kind::of(&refusal), message: refusal.to_string(), reason, words }
    }
}

fn reason(error: &dyn Coded) -> Value {
    let value = |argument| match argument {
        Argument::Number(number) if number.fract() == 0.0 => json!(number as i64),
        Argument::Number(number) => json!(number),
        Argument::Text(text) => json!(text),
        Argument::Cause(cause) => reason(cause),
    };
    let arguments = error.arguments().into_iter().map(|(name, argument)| (name, value(argument)));
    arguments.chain([("code", json!(error.code()))]).collect()
}

impl Kind {
    pub fn of(refusal: &Refusal) -> Self {
        use Refusal::*;
        match refusal {
            Illegal(cause) | Engine(EngineError::Illegal(cause)) => match cause {
                IllegalMove::Occupied(_) => Self::Occupied,
                IllegalMove::InBase(_) => Self::InBase,
                IllegalMove::Suicide(_) => Self::Suicide,
                IllegalMove::GameOver => Self::GameOver,
                _ => Self::Illegal,
            },
            MalformedSetup { .. } | ImpossibleSetup { .. } | SeatLevel { .. } => Self::BadSetup,
            ClockRange { .. } | IncrementAndDelay | ClockWithoutTime => Self::BadSetup,
            Strength { .. } | PositionSeats { .. } => Self::BadSetup,
            Begun | NotOver => Self::Illegal,
            Read(_) | Unreadable { .. } => Self::BadRecord,
            BadName { .. } => Self::BadName,
            ForeignHost | ForeignSite => Self::Foreign,
            NotFound | NoSuchNode | Seek(_) | Engine(_) => Self::NotFound,
            NoSuchGame | GameRemoved => Self::NoSuchGame,
            WrongKey => Self::WrongKey,
            OnlyWatching | OnlyReading | NotYourSeat { .. } => Self::NotYourSeat,
            NoHints => Self::NoHints,
            NotYourTurn { .. } => Self::NotYourTurn,
            Stale { .. } => Self::Stale,
            NothingToTakeBack | NothingToAnswer => Self::NoTakeBack,
            LargeBody { .. } | LargeMessage { .. } | LargeTree { .. } | ManyGames { .. } => Self::TooLarge,
            FastRequests { .. } | FastMessages { .. } | FastGames { .. } => Self::TooFast,
            TooManyChanges { .. } | ManyEdits { .. } => Self::TooManyChanges,
            Connections { .. } | OwnConnections { .. } => Self::TooManyConnections,
            TooManyGames { .. } => Self::TooManyGames,
            DataFull { .. } => Self::DataFull,
            EngineGames { .. } | EngineHints { .. } | EngineReviews { .. } | ReviewUnderWay => {
                Self::EngineBusy
            }
            DamagedLine { .. } | DamagedSetup { .. } | StoredVersion { .. } => Self::DamagedGame,
            Storage { .. } => Self::Storage,
            Internal => Self::Internal,
            _ => Self::BadRequest,
        }
    }

    fn status(self) -> StatusCode {
        match self {
            Self::Foreign | Self::WrongKey | Self::NoHints => StatusCode::FORBIDDEN,
            Self::NotFound | Self::NoSuchGame => StatusCode::NOT_FOUND,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Self::TooManyConnections | Self::TooManyGames | Self::EngineBusy => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            Self::DataFull => StatusCode::INSUFFICIENT_STORAGE,
            Self::DamagedGame | Self::Storage | Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        }
    }
}

/// The server's own failures go to its log, and only their kind to the client.
impl Refusal {
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        log::error!("{cause}");
        Self::Internal
    }

    pub fn storage(cause: io::Error) -> Self {
        log::error!("the data folder failed: {cause}");
        Self::Storage { detail: cause.kind() }
    }
}

impl IntoResponse for ErrorReply {
    fn into_response(self) -> Response {
        (self.kind.status(), Json(self)).into_response()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        ErrorReply::from(self).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::serve::setup::Setup;

    #[test]
    fn a_reply_has_the_whole_chain_of_causes_as_data() {
        let reply = |refusal| json!(ErrorReply::from(refusal));
        let komi = reply(Setup::of_request(br#"{"rules":{"komi":0.25}}"#).unwrap().game().unwrap_err());
        assert_eq!(komi["code"], "bad_setup");
        assert_eq!(
            komi["reason"],
            json!({"code": "impossible-setup", "cause": {"code": "bad-komi", "komi": 0.25}})
        );
        let level = reply(Setup::of_request(br#"{"seats":[{},{"level":"high"}]}"#).unwrap_err());
        assert_eq!(level["reason"]["cause"]["path"], "seats[1].level");
    }
}
