//! Why the server says no: a code for programs, and a sentence for people.

use std::io;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use crate::board::IllegalMove;
use crate::referee;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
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

#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    pub message: String,
}

impl Code {
    pub fn because(self, cause: impl ToString) -> Refusal {
        Refusal { code: self, message: cause.to_string() }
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

impl Refusal {
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        log::error!("{cause}");
        Code::Internal.because("the server failed at this request; try again")
    }

    pub fn storage(cause: io::Error) -> Self {
        log::error!("the data folder failed: {cause}");
        Code::Storage.because(format!("the server's disk failed ({}), so nothing has changed", cause.kind()))
    }
}

impl From<IllegalMove> for Refusal {
    fn from(cause: IllegalMove) -> Self {
        let code = match cause {
            IllegalMove::Occupied(_) => Code::Occupied,
            IllegalMove::InBase(_) => Code::InBase,
            IllegalMove::Suicide(_) => Code::Suicide,
            IllegalMove::GameOver => Code::GameOver,
            _ => Code::Illegal,
        };
        code.because(cause)
    }
}

impl From<referee::Refusal> for Refusal {
    fn from(cause: referee::Refusal) -> Self {
        match cause {
            referee::Refusal::TurnOf(_) => Code::NotYourTurn.because(cause),
            referee::Refusal::Illegal(cause) => cause.into(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.code.status(), Json(self)).into_response()
    }
}
