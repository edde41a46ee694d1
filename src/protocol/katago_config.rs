//! The settings that are taken from a KataGo config, which the dots-game GUI hands to any engine.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use super::{MAX_THREADS, parse, viewpoint};
use crate::board::Player;
use crate::refusal::Refusal;
use crate::text::{decode_lines, excerpt};

/// A config is a few pages long; a model chosen in its place by mistake is not read to its end.
const MAX_BYTES: u64 = 1 << 20;

/// How the names begin of the settings that bear on no answer: logs, hardware and caches.
#[rustfmt::skip]
const WITHOUT_EFFECT: [&str; 17] = [
    "log", "startupPrint", "ogsChat", "homeDataDir", "nn", "numNN", "numEigen", "numAnalysisThreads", "mutexPool",
    "cuda", "opencl", "trt", "metal", "onnx", "gtpForceMaxNNSize", "maxBoard", "lagBuffer",
];

/// What is obeyed. Visit counts are not: they are meant for another engine.
#[derive(Debug, Default, PartialEq)]
pub struct KataGoConfig {
    pub max_time: Option<Duration>,
    pub threads: Option<usize>,
    pub side: Option<Player>,
    pub resign: Option<bool>,
    pub ponder: bool,
    pub ponder_time: Option<Duration>,
    /// Not KataGo's, but the GUI has no other way to pass it.
    pub strength: Option<u8>,
    /// The other settings that would change an answer, and those whose value makes no sense.
    unheeded: BTreeSet<String>,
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
        let key = key.trim();
        let taken = match key {
            "maxTime" => parse::all(value, parse::time_cap).map(|time| self.max_time = time),
            "numSearchThreads" | "numSearchThreadsPerAnalysisThread" => {
                parse::all(value, parse::count).map(|count| self.threads = Some(count.clamp(1, MAX_THREADS)))
            }
            viewpoint::SIDE_KEY => parse::all(value, viewpoint::side).map(|side| self.side = side),
            "allowResignation" => parse::all(value, parse::switch).map(|on| self.resign = Some(on)),
            "ponderingEnabled" => parse::all(value, parse::switch).map(|on| self.ponder = on),
            "maxTimePondering" => parse::all(value, parse::seconds).map(|time| self.ponder_time = Some(time)),
            "strength" => parse::all(value, parse::strength).map(|strength| self.strength = Some(strength)),
            "dots" if value.eq_ignore_ascii_case("true") => Ok(()),
            // A file that is no config has no such names.
            _ if !key.starts_with(char::is_alphabetic) || !key.chars().all(|c| c.is_ascii_alphanumeric()) => {
                Ok(())
            }
            _ if Self::is_without_effect(key) => Ok(()),
            _ => Err(Refusal::UnknownField { path: key.into() }),
        };
        if let Err(error) = taken {
            log::info!("skipping {key} in the config: {error}");
            self.unheeded.insert(key.into());
        }
    }

    pub(super) fn is_without_effect(key: &str) -> bool {
        WITHOUT_EFFECT.iter().any(|start| key.starts_with(start))
    }

    /// One line that names the settings which are not obeyed, if there are any.
    pub fn warning(&self) -> Option<String> {
        const LISTED: usize = 20;
        let keys: Vec<_> = self.unheeded.iter().take(LISTED).map(|key| excerpt(key)).collect();
        let more = if self.unheeded.len() > LISTED { ", ..." } else { "" };
        (!keys.is_empty())
            .then(|| format!("these settings of the config are not obeyed: {}{more}", keys.join(", ")))
    }
}
