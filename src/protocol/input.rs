//! Input lines, read ahead on a thread so that they can end a search.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use crate::engine::Stop;

/// The longest line, in bytes, without its line end.
const MAX_LINE: usize = 1 << 20;
/// How many lines may wait for their turn. It bounds the memory that a flood of input can take.
const READ_AHEAD: usize = 16;
/// How much of an over-long line is kept, for the sake of its id.
const KEPT_OF_LONG_LINE: usize = 256;

/// One line of input that is not blank.
pub struct Line {
    /// Tabs are spaces; other control characters and byte-order marks are gone.
    pub text: String,
    /// The line as it came.
    bytes: Vec<u8>,
    /// Whether the line was over the limit, so that `text` is only its beginning.
    pub too_long: bool,
    /// Set once another line, or the end of input, has been read.
    pub followed: Stop,
    /// Set once GoGui's `# interrupt` has been read straight after this line.
    pub interrupted: Stop,
}

impl Line {
    /// Whether `part` of the text was sent just so, with nothing dropped or replaced.
    pub fn is_verbatim(&self, part: &str) -> bool {
        self.bytes.utf8_chunks().any(|chunk| chunk.valid().contains(part))
    }
}

/// The lines of `input`, up to its end or its first error.
pub fn lines(input: impl Read + Send + 'static) -> impl Iterator<Item = Line> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    thread::spawn(move || forward(BufReader::new(input), &sender));
    receiver.into_iter()
}

fn forward(mut input: impl BufRead, sender: &SyncSender<Line>) {
    let (mut followed, mut interrupted) = (Stop::default(), Stop::default());
    loop {
        let read = read_line(&mut input).inspect_err(|error| log::error!("cannot read the input: {error}"));
        followed.set();
        let Ok(Some((bytes, too_long))) = read else { return };
        let mut text = String::from_utf8_lossy(&bytes).replace('\t', " ");
        text.retain(|character| !character.is_control() && character != '\u{feff}');
        match text.trim().strip_prefix('#').map(str::trim) {
            Some("interrupt") => interrupted.set(),
            Some(_) => {}
            None if text.trim().is_empty() && !too_long => {}
            None => {
                (followed, interrupted) = Default::default();
                let line = Line {
                    text,
                    bytes,
                    too_long,
                    followed: followed.clone(),
                    interrupted: interrupted.clone(),
                };
                if sender.send(line).is_err() {
                    return;
                }
            }
        }
    }
}

/// The next line, and whether it was too long.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<(Vec<u8>, bool)>> {
    let mut bytes = Vec::new();
    if input.take((MAX_LINE + "\r\n".len()) as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let ended = bytes.pop_if(|last| *last == b'\n').is_some();
    bytes.pop_if(|last| *last == b'\r');
    let too_long = bytes.len() > MAX_LINE;
    if too_long {
        bytes.truncate(KEPT_OF_LONG_LINE);
        if !ended {
            input.skip_until(b'\n')?;
        }
    }
    Ok(Some((bytes, too_long)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(input: impl Into<Vec<u8>>) -> Vec<Line> {
        lines(io::Cursor::new(input.into())).collect()
    }

    #[test]
    fn the_limit_is_exact_with_either_line_end() {
        for end in ["\n", "\r\n"] {
            let input =
                ["a".repeat(MAX_LINE), "b".repeat(MAX_LINE + 1), "c".repeat(3 * MAX_LINE), "d".into()];
            let seen: Vec<_> = read(input.join(end)).iter().map(|l| (l.text.len(), l.too_long)).collect();
            assert_eq!(
                seen,
                [(MAX_LINE, false), (KEPT_OF_LONG_LINE, true), (KEPT_OF_LONG_LINE, true), (1, false)]
            );
        }
    }

    #[test]
    fn an_interrupt_reaches_only_the_command_before_it() {
        let lines = read("one\ntwo\n\n# interrupt\nthree # interrupt\n# a comment\n");
        let interrupted: Vec<_> = lines.iter().map(|line| line.interrupted.is_set()).collect();
        assert_eq!(interrupted, [false, true, false]);
        assert!(lines.iter().all(|line| line.followed.is_set()));
    }
}
