//! From a file's bytes to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

use super::Note;

/// How many bytes the detector sees, from the first that is not ASCII. It is slow, and sure long before.
const DETECTOR_SAMPLE: usize = 256 << 10;
/// How many bytes are searched for the zeros of UTF-16.
const UTF16_SAMPLE: usize = 4096;

/// How a file was decoded.
#[derive(Clone, Debug, Default)]
pub struct Decoding {
    /// The encoding, if it is no form of Unicode.
    pub legacy: Option<&'static Encoding>,
    /// Whether some of the text is known to be misread.
    pub is_lossy: bool,
    pub notes: Vec<Note>,
}

pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Decoding) {
    let mut notes = Vec::new();
    let named = named_encodings(bytes).next();
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes));
    let unicode = marked.or(str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let encoding = unicode.or(named).unwrap_or_else(|| detect(bytes));
    let (text, _, had_errors) = encoding.decode(bytes);
    let name = encoding.name();
    if unicode.is_none() && named.is_none() {
        notes.push(Note::GuessedEncoding { encoding: name });
    }
    let other = named_encodings(bytes).find(|&other| other != encoding && marked.is_none());
    let other = other.filter(|_| !bytes.is_ascii());
    notes.extend(other.map(|other| match unicode {
        Some(_) => Note::ValidUtf8 { named: other.name() },
        None => Note::MixedEncodings { encoding: name, other: other.name() },
    }));
    notes.extend(had_errors.then_some(Note::StrayBytes { encoding: name }));
    let legacy = Some(encoding).filter(|_| unicode.is_none() && encoding != UTF_8);
    (text, Decoding { legacy, is_lossy: had_errors || other.is_some() && unicode.is_none(), notes })
}

/// The detector knows no UTF-16. A record is mostly ASCII, of which every other byte is then zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(UTF16_SAMPLE)];
    let has_zeros_at = |zero: usize| {
        start.chunks_exact(2).filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0).count() > start.len() / 8
    };
    has_zeros_at(1).then_some(UTF_16LE).or(has_zeros_at(0).then_some(UTF_16BE))
}

/// What each `CA` names. It is ASCII in every encoding that it can name.
fn named_encodings(bytes: &[u8]) -> impl Iterator<Item = &'static Encoding> {
    bytes.split(|&byte| byte == b']').filter_map(|property| {
        let (name, label) = property.split_at(property.iter().position(|&byte| byte == b'[')?);
        let name = name.trim_ascii_end().rsplit(|byte| !byte.is_ascii_alphabetic()).next()?;
        match &label[1..] {
            _ if !name.eq_ignore_ascii_case(b"CA") => None,
            // VPoints' word for the code page of Russian Windows.
            label if label.eq_ignore_ascii_case(b"ANSI") => Some(WINDOWS_1251),
            label => Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible()),
        }
    })
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTOR_SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}
