//! A record as a file to save, named by its players and its date.

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::board::Player;
use crate::record::{Format, Record};

/// Four names and a date of this many bytes each stay within what file systems allow.
const LONGEST_PART: usize = 44;

/// `file` holds `record`, in UTF-8 or as it was sent.
pub fn respond(record: &Record, format: Format, is_utf8: bool, file: impl Into<Body>) -> Response {
    let (kind, extension) = match format {
        Format::History => ("text/plain", "txt"),
        _ => ("application/x-go-sgf", "sgf"),
    };
    let kind = if is_utf8 { format!("{kind}; charset=utf-8") } else { kind.into() };
    let stem = stem(record);
    let plain = if stem.is_ascii() { &stem } else { "tochki" };
    let encoded = utf8_percent_encode(&stem, NON_ALPHANUMERIC);
    let disposition =
        format!("attachment; filename=\"{plain}.{extension}\"; filename*=UTF-8''{encoded}.{extension}");
    ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, disposition)], file.into()).into_response()
}

fn stem(record: &Record) -> String {
    let tidy = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let joined = Vec::from_iter(words).join("-");
        let fitting = joined.char_indices().take_while(|&(place, _)| place < LONGEST_PART);
        Some(fitting.map(|(_, c)| c).collect::<String>()).filter(|part| !part.is_empty())
    };
    let names = Vec::from_iter(Player::ALL.into_iter().filter_map(|player| tidy(record.name(player)?)));
    let players = if names.is_empty() { "tochki".into() } else { names.join("_vs_") };
    match record.property("DT").and_then(|date| tidy(date.split_whitespace().next()?)) {
        Some(date) => format!("{players}_{date}"),
        None => players,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_letters_and_nothing_that_a_path_or_a_header_would_mind() {
        let stem_of = |root: &str| stem(&format!("(;GM[40]{root})").parse().unwrap());
        assert_eq!(stem_of("PB[Лёв К.]PW[../\"x\";]DT[2006-12-07 23:34]"), "Лёв-К_vs_x_2006-12-07");
        assert_eq!(stem_of("PB[?]"), "tochki");
        assert_eq!(stem_of(&format!("PB[{}]", "я".repeat(99))).len(), LONGEST_PART);
    }
}
