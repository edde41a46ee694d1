//! Users' text: its line ends, and making it safe to show.

/// A user's text on one line, with nothing in it that a terminal or an XML parser would act on.
pub fn printable(text: &str) -> String {
    let tame = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(tame).collect()
}

/// `text` with no character that a terminal would act on, except line feeds and tabs.
pub fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// The start of `text`, fit to stand in one line of a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 100;
    let mut characters = text.trim().chars();
    let start = printable(&characters.by_ref().take(LENGTH).collect::<String>());
    if characters.next().is_some() { start + "..." } else { start }
}

/// `text` with every line ended by a line feed alone.
pub fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text of a file of settings: UTF-8, or UTF-16 with a byte-order mark, with any line ends.
pub fn decode_lines(bytes: &[u8]) -> String {
    unix_lines(&encoding_rs::UTF_8.decode(bytes).0)
}
