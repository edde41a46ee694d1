//! Finding the games in a text.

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

/// Whether `text` has the title line, or starts as a history typed without one.
pub fn is_history(text: &[u8]) -> bool {
    let lines = || text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    let is_size = |line| {
        starts_with_word(line, "size")
            .is_some_and(|rest| rest.iter().all(|byte| b"0123456789xX:= \t".contains(byte)))
    };
    lines().any(is_title)
        || lines().find(|line| !line.is_empty() && !line.starts_with(b"#")).is_some_and(is_size)
}

/// The next game: from a title to the next. Text above the first title is skipped.
pub fn next_game<'a>(text: &'a str, place: &mut Place) -> Option<Section<'a>> {
    let mut cursor = *place;
    let mut start = None;
    for line in text[place.offset..].split_inclusive('\n') {
        if is_title(line.as_bytes()) {
            if start.is_some() {
                break;
            }
            start = Some(cursor);
        }
        cursor = Place { offset: cursor.offset + line.len(), lines: cursor.lines + 1 };
    }
    let start = start.unwrap_or(*place);
    *place = cursor;
    (start.offset < cursor.offset)
        .then(|| Section { text: &text[start.offset..cursor.offset], lines_before: start.lines })
}
