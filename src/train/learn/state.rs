//! `state.json`: where a run stands, and its history.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::assessment::{Assessment, MeanLosses};
use super::gate::{self, GateMatch};
use super::inbox::ReadFiles;

const FORMAT: &str = "tochki-school";
const VERSION: u32 = 2;
/// More generations or games than a run can reach, and few enough that adding to them cannot overflow.
const MAX_COUNT: u64 = 1 << 31;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

impl Default for Header {
    fn default() -> Self {
        Self { format: FORMAT.into(), version: VERSION }
    }
}

/// Version 1 ends with `ancestry`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    #[serde(flatten)]
    header: Header,
    pub generations: u64,
    pub games: usize,
    /// The last generation that has had its gate match.
    #[serde(default)]
    pub gated: u64,
    /// See [`Weights::ancestry`](crate::train::Weights::ancestry).
    #[serde(default)]
    pub ancestry: String,
    /// The settings with which the unfinished generation's games were begun.
    #[serde(default)]
    pub play: String,
    #[serde(default)]
    pub cpu_seconds: f64,
    #[serde(default)]
    pub history: Vec<GenerationReport>,
    #[serde(default)]
    pub gates: Vec<GateReport>,
    #[serde(default)]
    pub inbox: ReadFiles,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct GenerationReport {
    pub generation: u64,
    /// With those from the inbox.
    pub games: usize,
    pub inbox_games: usize,
    pub positions: usize,
    /// The learning rate at its end.
    pub rate: f32,
    /// Since the run began.
    pub cpu_seconds: f64,
    pub losses: MeanLosses,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct GateReport {
    pub generation: u64,
    /// Since the run began.
    pub cpu_seconds: f64,
    pub passed: bool,
    pub matches: Vec<GateMatch>,
    #[serde(flatten)]
    pub assessment: Assessment,
}

impl State {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error| format!("not the state of a run: {error}");
        match serde_json::from_slice(bytes).map_err(damaged)? {
            Header { format, .. } if format != FORMAT => Err("not the state of a run".into()),
            Header { version: 1..=VERSION, .. } => {
                let state: Self = serde_json::from_slice(bytes).map_err(damaged)?;
                match state.generations.max(state.games as u64) {
                    ..=MAX_COUNT => Ok(Self { header: Header::default(), ..state }),
                    _ => Err(format!("a run has at most {MAX_COUNT} generations and games")),
                }
            }
            Header { .. } => Err("this run needs a newer tochki".into()),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("the state has only text for keys")
    }
}

impl fmt::Display for GateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.passed { "is the new best" } else { "does not pass" };
        write!(f, "generation {} ", self.generation)?;
        match &self.matches[..] {
            [] => write!(f, "has no match")?,
            [only] => write!(f, "{verdict}: {only}")?,
            all => {
                write!(f, "{verdict}: {}", gate::result_text(gate::pooled(all)))?;
                all.iter().try_for_each(|each| write!(f, "\n  {each}"))?;
            }
        }
        write!(f, "\n  {:.2} CPU-hours so far; {}", self.cpu_seconds / 3600.0, self.assessment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_that_is_foreign_newer_or_torn_is_refused() {
        let error = |text: &str| State::from_bytes(text.as_bytes()).err().unwrap();
        assert!(error(r#"{"format":"tochki-school","version":3}"#).contains("newer"));
        assert!(error(r#"{"format":"other","version":2}"#).contains("not the state"));
        assert!(error(r#"{"format":"tochki-school","version":2}"#).contains("generations"));
        assert!(error(r#"{"format":"tochki-sch"#).contains("not the state"));
    }

    #[test]
    fn a_state_whose_counts_could_overflow_is_refused() {
        let read = |generations, games| {
            State::from_bytes(&State { generations, games, ..State::default() }.to_bytes())
        };
        assert!(read(MAX_COUNT, MAX_COUNT as usize).is_ok());
        for refused in [read(u64::MAX, 0), read(0, usize::MAX)] {
            assert!(refused.err().unwrap().contains("at most"));
        }
    }
}
