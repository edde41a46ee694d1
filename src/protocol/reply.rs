//! The framing of one GTP reply.

use std::io::{self, Write};

use super::refusal::Answer;

/// The reply to one command. Most are written whole; an analysis streams lines first.
pub struct Reply<'a> {
    output: &'a mut dyn Write,
    id: &'a str,
    streaming: bool,
    /// The first failure to write. It ends the session when the command is done.
    failure: Option<io::Error>,
}

impl<'a> Reply<'a> {
    pub fn new(output: &'a mut dyn Write, id: &'a str) -> Self {
        Self { output, id, streaming: false, failure: None }
    }

    /// Announces success on a line by itself, ahead of streamed lines.
    pub fn open_stream(&mut self) {
        self.streaming = true;
        self.stream(&format!("={}", self.id));
    }

    /// Writes a line at once.
    pub fn stream(&mut self, line: &str) {
        if self.failure.is_none() {
            let written = self.output.write_all(format!("{line}\n").as_bytes());
            self.failure = written.and_then(|()| self.output.flush()).err();
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Writes the answer, and the blank line that ends the reply.
    pub fn finish(mut self, answer: &Answer) -> io::Result<()> {
        let text = match answer {
            Ok(value) if self.streaming => value.clone(),
            Ok(value) => format!("={} {value}", self.id),
            Err(refusal) if self.streaming => format!("error {refusal}"),
            Err(refusal) => format!("?{} {refusal}", self.id),
        };
        // A blank line within the text would put every later reply out of step.
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        self.stream(&lines.flat_map(|line| [line, "\n"]).collect::<String>());
        self.failure.map_or(Ok(()), Err)
    }
}
