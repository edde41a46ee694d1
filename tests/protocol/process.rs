//! The engine as a child process.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// Only a hang takes this long, even on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// The command `tochki` with these words after it, and all three streams piped.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tochki"));
    command.args(shlex::split(arguments).unwrap()).env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// An engine running in an empty folder of its own.
pub struct Process {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
    log: Receiver<String>,
    folder: TempDir,
}

fn lines_of(stream: impl std::io::Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || BufReader::new(stream).lines().try_for_each(|line| sender.send(line.unwrap())));
    receiver
}

fn next_line(lines: &Receiver<String>) -> Option<String> {
    let line = lines.recv_timeout(PATIENCE);
    assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
    line.ok()
}

impl Process {
    pub fn start(arguments: &str) -> Self {
        Self::start_in(TempDir::new().unwrap(), arguments)
    }

    pub fn start_in(folder: TempDir, arguments: &str) -> Self {
        let mut child = command(arguments).current_dir(&folder).spawn().unwrap();
        let (output, log) = (lines_of(child.stdout.take().unwrap()), lines_of(child.stderr.take().unwrap()));
        Self { input: child.stdin.take(), child, output, log, folder }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Sends a line. If the engine has died, the next read says so, with its log.
    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).ok();
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn line(&mut self) -> String {
        next_line(&self.output)
            .unwrap_or_else(|| panic!("the engine ended: {:#?}", Vec::from_iter(&self.log)))
    }

    pub fn log_line(&mut self) -> String {
        next_line(&self.log).expect("the engine ended")
    }

    pub fn json(&mut self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }

    /// The lines up to the next blank one.
    pub fn reply(&mut self) -> String {
        Vec::from_iter(std::iter::repeat_with(|| self.line()).take_while(|line| !line.is_empty())).join("\n")
    }

    pub fn exchange(&mut self, command: impl AsRef<[u8]>) -> String {
        self.send(command);
        self.reply()
    }

    /// The value of a command that must succeed.
    pub fn ask(&mut self, command: &str) -> String {
        let reply = self.exchange(command);
        reply.strip_prefix('=').unwrap_or_else(|| panic!("`{command}` got `{reply}`")).trim().into()
    }

    /// Ends the input, and checks that the engine exits well with nothing more to say.
    pub fn finish(mut self) {
        self.close_input();
        assert_eq!(next_line(&self.output), None);
        assert_eq!(next_line(&self.log), None);
        assert!(self.child.wait().unwrap().success());
    }

    /// As [`Process::finish`], for when replies may still be due.
    pub fn finish_after_replies(mut self) {
        self.close_input();
        while next_line(&self.output).is_some() {}
        self.finish();
    }

    /// The memory in use, in KiB, where the system tells.
    pub fn memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
