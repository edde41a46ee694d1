//! Progress of a long job: a bar on stderr if that is a terminal.

use std::io::Write;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::text::without_controls;

pub struct Meter(ProgressBar);

impl Meter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")
            .expect("a sound template");
        Self(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, task: &str, done: u64, total: u64) {
        if self.0.message() != task {
            self.0.set_message(task.to_owned());
            self.0.reset();
        }
        self.0.set_length(total);
        self.0.set_position(done);
    }

    /// Takes the bar away while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    /// Prints a line on stdout. The job is worth finishing even if nobody reads it.
    pub fn say(&self, line: &str) {
        self.0.suspend(|| writeln!(std::io::stdout(), "{}", without_controls(line)).ok());
    }
}
