//! A game file that someone has opened on the server.

use std::sync::Arc;

use axum::body::Bytes;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use super::limits::LARGE_RECORD_BYTES;
use super::translations::{self, Translations};
use crate::catalogue::Language;
use crate::record::{self, Collection, Format, Loaded, Record};
use crate::refusal::Refusal;

/// An upload in a game's header.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredUpload {
    /// The file as it was sent. Written anew it can be fifty times as long, since each capture gains its chain.
    Sent { base64: String },
    /// Version 1: the first game written anew, and what the reader remarked on the original.
    Rewritten { text: String, notes: Vec<String> },
}

impl StoredUpload {
    pub fn is_large(&self) -> bool {
        match self {
            Self::Sent { base64 } => base64::decoded_len_estimate(base64.len()) > LARGE_RECORD_BYTES,
            Self::Rewritten { text, .. } => text.len() > LARGE_RECORD_BYTES,
        }
    }
}

pub struct Upload {
    /// The file's first game.
    pub record: Arc<Record>,
    pub notes: Vec<Translations>,
    pub is_large: bool,
    /// A large SGF file, which is given back as it is.
    pub verbatim: Option<Bytes>,
}

impl Upload {
    pub fn read(file: Vec<u8>) -> Result<Self, Refusal> {
        let Loaded { record, notes } = record::read(&file, 0)?;
        let notes = notes.iter().map(|note| translations::of_error(note)).collect();
        let is_large = file.len() > LARGE_RECORD_BYTES;
        let is_sgf = || Collection::new(&file).is_ok_and(|games| games.format() == Some(Format::Sgf));
        let verbatim = (is_large && is_sgf()).then(|| file.into());
        Ok(Self { record: Arc::new(record), notes, is_large, verbatim })
    }

    pub fn stored_form(file: &[u8]) -> StoredUpload {
        StoredUpload::Sent { base64: BASE64_STANDARD.encode(file) }
    }

    pub fn restore(stored: StoredUpload) -> Result<Self, Refusal> {
        match stored {
            StoredUpload::Sent { base64 } => {
                Self::read(BASE64_STANDARD.decode(base64).map_err(Refusal::bad_json)?)
            }
            StoredUpload::Rewritten { text, notes } => {
                let in_english = |note| Translations::from([(Language::English.to_string(), note)]);
                Ok(Self { notes: notes.into_iter().map(in_english).collect(), ..Self::read(text.into())? })
            }
        }
    }
}
