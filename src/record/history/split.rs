//! Finding the games in a text.

use std::ops::Range;

/// How far a text has been read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    offset: usize,
    lines: usize,
}

/// The lines of one game, and how many lines the file has before them.
pub struct Section<'a> {
    pub text: &'a str,
    pub lines_before: usize,
    offset: usize,
}

impl Section<'_> {
    /// Its place in the file, without the blank lines after it.
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.text.trim_end().len()
    }
}

fn starts_with_word<'a>(line: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (first, rest) = line.trim_ascii_start().split_at_checked(word.len())?;
    (first.eq_ignore_ascii_case(word.as_bytes())
        && rest.first().is_none_or(|next| !next.is_ascii_alphabetic()))
    .then_some(rest)
}

fn is_title(line: &[u8]) -> bool {
    starts_with_word(line, "tochki").and_then(|rest| starts_with_word(rest, "history")).is_some()
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii)
}

/// Whether `text` starts as a history typed without the title.
fn starts_with_size(text: &[u8]) -> bool {
    let first = lines(text).find(|line| !line.is_empty() && !line.starts_with(b"#"));
    let size = first.and_then(|line| starts_with_word(line, "size"));
    size.is_some_and(|size| {
        size.iter().take_while(|&&byte| byte != b'#').all(|byte| b"0123456789xX:= \t".contains(byte))
    })
}

pub fn is_history(text: &[u8]) -> bool {
    starts_with_size(text) || lines(text).any(is_title)
}

/// Whether a game has `#` remarks, which are not loaded.
pub fn has_remarks(game: &str) -> bool {
    let is_free_text =
        |line| ["comment", "name", "tag"].iter().any(|word| starts_with_word(line, word).is_some());
    lines(game.as_bytes()).any(|line| line.contains(&b'#') && !is_free_text(line))
}

/// The next game: from a title to the next. Text above the first title is skipped.
pub fn next_game<'a>(text: &'a str, place: &mut Place) -> Option<Section<'a>> {
    let mut cursor = *place;
    let mut start = starts_with_size(&text.as_bytes()[place.offset..]).then_some(cursor);
    for line in text[place.offset..].split_inclusive('\n') {
        if is_title(line.as_bytes()) {
            if start.is_some() {
                break;
            }
            start = Some(cursor);
        }
        cursor = Place { offset: cursor.offset + line.len(), lines: cursor.lines + 1 };
    }
    let start = start?;
    *place = cursor;
    Some(Section {
        text: &text[start.offset..cursor.offset],
        lines_before: start.lines,
        offset: start.offset,
    })
}
