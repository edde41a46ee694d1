//! Telling how a file's text is encoded.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

/// The file without its byte-order mark, and in an encoding in which ASCII is itself.
pub fn ascii_compatible(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    if encoding == UTF_8 {
        Cow::Borrowed(&bytes[mark..])
    } else {
        Cow::Owned(encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned().into_bytes())
    }
}

/// In UTF-16 every other byte of ASCII is zero.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(4096)];
    let count =
        |zero: usize| start.chunks_exact(2).filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0).count();
    if count(1) > start.len() / 8 {
        UTF_16LE
    } else if count(0) > start.len() / 8 {
        UTF_16BE
    } else {
        UTF_8
    }
}

/// The encoding of `text`, which may name one in `label`.
///
/// Editors change the encoding and leave the label, so text that reads as UTF-8 is taken for it.
pub fn detect(text: &[u8], label: Option<&[u8]>) -> &'static Encoding {
    let (mut sound, mut broken) = (0, 0);
    for chunk in text.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += chunk.invalid().len();
    }
    let labelled =
        label.and_then(Encoding::for_label).filter(|&named| named != UTF_8 && named.is_ascii_compatible());
    if sound >= broken { UTF_8 } else { labelled.unwrap_or(WINDOWS_1251) }
}

/// `text` with every line ended by a line feed alone.
pub fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
