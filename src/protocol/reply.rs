//! The framing of one GTP reply.

use std::io::{self, Write};

use crate::board::BadSize;
use crate::engine::EngineError;
use crate::game::BadStart;
use crate::record::ReadError;
use crate::refusal::Refusal;
use crate::text::printable;

/// A command's value, or why it has none.
pub type Answer = Result<String, Refusal>;

/// The text that controllers compare letter for letter, if `refusal` is of such a kind.
pub fn fixed_text(refusal: &Refusal) -> Option<&'static str> {
    match refusal {
        Refusal::UnknownCommand { .. } => Some("unknown command"),
        Refusal::Illegal(_) | Refusal::BeyondAnyField { .. } => Some("illegal move"),
        Refusal::CannotUndo { .. } => Some("cannot undo"),
        Refusal::Size(BadSize) | Refusal::Start(BadStart::DoesNotFit(..) | BadStart::Players(_)) => {
            Some("unacceptable size")
        }
        _ => None,
    }
}

/// The text after `?`.
fn wording(refusal: &Refusal) -> String {
    printable(&match refusal {
        Refusal::Engine(EngineError::NoSuchAnalyser(_)) => format!("{refusal}; `list_analysers` names them"),
        Refusal::CannotLoad { cause } if matches!(**cause, Refusal::Read(ReadError::Go)) => {
            format!("{refusal}; if a Go controller wrote it for Dots, `tochki convert --start` mends it")
        }
        _ => fixed_text(refusal).map_or_else(|| refusal.to_string(), String::from),
    })
}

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
            Err(refusal) if self.streaming => format!("error {}", wording(refusal)),
            Err(refusal) => format!("?{} {}", self.id, wording(refusal)),
        };
        // A blank line within the text would put every later reply out of step.
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        self.stream(&lines.flat_map(|line| [line, "\n"]).collect::<String>());
        self.failure.map_or(Ok(()), Err)
    }
}
