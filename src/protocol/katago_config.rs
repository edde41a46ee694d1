//! The two settings that are taken from a KataGo config, which the dots-game GUI hands to any engine.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use super::{MAX_THREADS, parse};
use crate::text::decode_lines;

/// A config is a few pages long; a model chosen in its place by mistake is not read to its end.
const MAX_BYTES: u64 = 1 << 20;

/// `maxTime` and `numSearchThreads`. Visit counts are left out: they are meant for another engine.
#[derive(Debug, Default, PartialEq)]
pub struct KataGoConfig {
    pub max_time: Option<Duration>,
    pub threads: Option<usize>,
}

impl KataGoConfig {
    /// Takes the settings of a file. Nothing is an error, since the GUI passes any path, or none.
    pub fn read_file(&mut self, path: &Path) {
        let mut bytes = Vec::new();
        if let Err(error) = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            log::info!("going on without the config {path:?}: {error}");
        }
        for line in decode_lines(&bytes).lines() {
            self.take(line.split_once('#').map_or(line, |(setting, _comment)| setting));
        }
    }

    /// Takes settings written as `KEY=VALUE,KEY=VALUE`.
    pub fn read_overrides(&mut self, text: &str) {
        text.split(',').for_each(|setting| self.take(setting));
    }

    fn take(&mut self, setting: &str) {
        let Some((key, value)) = setting.split_once('=') else { return };
        let value = value.trim().trim_matches('"');
        let taken = match key.trim() {
            "maxTime" => parse::all(value, parse::time_cap).map(|time| self.max_time = time),
            "numSearchThreads" => {
                parse::all(value, parse::count).map(|count| self.threads = Some(count.clamp(1, MAX_THREADS)))
            }
            _ => Ok(()),
        };
        if let Err(error) = taken {
            log::info!("skipping {} in the config: {error}", key.trim());
        }
    }
}
