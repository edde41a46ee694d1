//! `tochki match` and `tochki report`, against scripted engines.

mod faults;
mod folders;
mod games;
mod pools;
mod scripted;
#[cfg(unix)]
mod signals;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

const TOCHKI: &str = env!("CARGO_BIN_EXE_tochki");

/// A command line with `words` quoted.
fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let slashed: Vec<_> = words.into_iter().map(|word| word.replace('\\', "/")).collect();
    shlex::try_join(slashed.iter().map(String::as_str)).unwrap()
}

fn tochki(flags: &str) -> String {
    format!("{} --level 1 {flags}", quoted([TOCHKI]))
}

/// A match into `out` between engines named a, b and so on.
fn match_command(out: &Path, engines: &[&str], flags: &str) -> Command {
    let mut command = Command::new(TOCHKI);
    command.args(["match", "--out"]).arg(out).args(flags.split_whitespace());
    for (engine, name) in engines.iter().zip(["a", "b", "c", "d"]) {
        command.args(["--engine", engine, "--name", name]);
    }
    command
}

#[track_caller]
fn json_of(command: &mut Command) -> Value {
    let output = command.arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Plays a match, and returns its summary and its games.
#[track_caller]
fn play(engines: &[&str], flags: &str) -> (Value, Vec<Value>) {
    let out = tempfile::tempdir().unwrap();
    (json_of(&mut match_command(out.path(), engines, flags)), games_in(out.path()))
}

fn log_in(out: &Path) -> String {
    fs::read_to_string(out.join("results.jsonl")).unwrap_or_default()
}

fn games_in(out: &Path) -> Vec<Value> {
    let lines = log_in(out);
    let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line["game"].is_u64()).collect()
}

fn report(folders: &[&Path]) -> Command {
    let mut command = Command::new(TOCHKI);
    command.arg("report").args(folders);
    command
}

/// Returns stdout and stderr.
#[track_caller]
fn printed_by(command: &mut Command) -> [String; 2] {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let printed = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(status.success(), "{printed:?}");
    printed
}

/// The standard library can send no signal but KILL.
#[cfg(unix)]
fn send(signal: &str, to: &std::process::Child) {
    let kill = format!("kill -s {signal} {}", to.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[track_caller]
fn assert_refused(command: &mut Command, code: i32, words: &str) {
    let Output { status, stderr, .. } = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&stderr);
    assert!(status.code() == Some(code) && stderr.contains(words), "{status}: {stderr}");
}

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
