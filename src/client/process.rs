//! An engine's process: one question at a time, each with a deadline, and an end that leaves nothing behind.
//!
//! It runs in a process group of its own, or a job object on Windows, which is killed as a whole.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::ClientError;
use super::stopwatch::Stopwatch;
use crate::engine::Stop;
use crate::text::excerpt;

/// More bytes than this in one reply are a flood.
const MAX_REPLY: u64 = 1 << 20;
/// How often a wait looks at the stop flag and at the process.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine has to obey `quit`.
const QUIT_TIME: Duration = Duration::from_secs(1);

pub struct Reply {
    /// Whether it began with `=`, and not `?`.
    pub is_success: bool,
    pub text: String,
    pub took: Duration,
}

pub struct Process {
    child: Box<dyn ChildWrapper>,
    /// `None` once the process has been ended.
    questions: Option<Sender<String>>,
    replies: Receiver<Result<Reply, ClientError>>,
    last_words: Option<JoinHandle<String>>,
    stop: Stop,
    #[cfg(unix)]
    watchdog: Option<std::process::Child>,
}

impl Process {
    pub fn spawn(command: &[String], stop: Stop) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let program = super::program_file(program).unwrap_or(program.into());
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        // An adapter's own children have to end with it.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            tie_children_to_this_process();
            command.wrap(process_wrap::std::JobObject);
        }
        let mut child = command.spawn()?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            unreachable!("all three streams are piped")
        };
        let (questions, asked) = mpsc::channel();
        let (answered, replies) = mpsc::channel();
        let mut process = Self {
            #[cfg(unix)]
            watchdog: watch(child.id()).inspect_err(|error| log::warn!("no watchdog: {error}")).ok(),
            child,
            questions: Some(questions),
            replies,
            last_words: None,
            stop,
        };
        thread::Builder::new().spawn(move || converse(stdin, stdout, &asked, &answered))?;
        process.last_words = Some(thread::Builder::new().spawn(move || last_line(stderr))?);
        Ok(process)
    }

    /// Sends one command and waits for its reply. After an error the process is gone.
    pub fn ask(&mut self, command: &str, limit: Duration) -> Result<Reply, ClientError> {
        log::debug!("engine {} < {command}", self.child.id());
        match self.exchange(command, limit) {
            Ok(reply) => {
                log::debug!("engine {} > {}", self.child.id(), reply.text);
                Ok(reply)
            }
            Err(ClientError::Crash(_)) => Err(ClientError::Crash(self.post_mortem())),
            Err(error) => {
                self.kill();
                Err(error)
            }
        }
    }

    fn exchange(&mut self, command: &str, limit: Duration) -> Result<Reply, ClientError> {
        let mut watch = Stopwatch::start();
        self.questions.as_ref().and_then(|to| to.send(format!("{command}\n")).ok()).ok_or_else(closed)?;
        let mut has_exited = false;
        while !self.stop.is_set() {
            let wait = limit.saturating_sub(watch.waited()).min(POLL);
            let heard = self.replies.recv_timeout(wait);
            watch.lap(wait);
            match heard {
                Ok(reply) => return reply.map(|reply| Reply { took: watch.charge(reply.took), ..reply }),
                Err(RecvTimeoutError::Disconnected) => return Err(closed()),
                // The pipe outlives the engine if one of its children holds it.
                Err(RecvTimeoutError::Timeout) if has_exited => return Err(closed()),
                Err(RecvTimeoutError::Timeout) if watch.waited() >= limit => {
                    return Err(ClientError::Silence { command: excerpt(command), waited: limit });
                }
                Err(RecvTimeoutError::Timeout) => {
                    has_exited = matches!(self.child.inner_mut().try_wait(), Ok(Some(_)));
                }
            }
        }
        Err(ClientError::Stopped)
    }

    /// Ends the process and all that it started, unless that has been done.
    fn kill(&mut self) {
        if self.questions.take().is_some() {
            self.reap();
        }
    }

    fn reap(&mut self) {
        // These fail only if the processes are gone already.
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().start_kill();
        #[cfg(unix)]
        if let Some(mut watchdog) = self.watchdog.take() {
            let _ = watchdog.wait();
        }
        let _ = self.child.wait();
    }

    /// The exit status of a crashed engine, and the last line on its stderr.
    fn post_mortem(&mut self) -> String {
        let start = Instant::now();
        while self.last_words.as_ref().is_some_and(|reader| !reader.is_finished()) && start.elapsed() < POLL {
            thread::sleep(Duration::from_millis(1));
        }
        self.kill();
        let status = self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        match self.last_words.take_if(|reader| reader.is_finished()).and_then(|reader| reader.join().ok()) {
            Some(words) if !words.is_empty() => format!("{status}; its last words: {words}"),
            _ => status,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Hanging up makes the conversation say `quit`, and end when the engine does.
        if self.questions.take().is_some() {
            let _ = self.replies.recv_timeout(QUIT_TIME);
            self.reap();
        }
    }
}

/// Starts a process that kills `group` when its stdin closes, which happens even if we die by `kill -9`.
#[cfg(unix)]
fn watch(group: u32) -> io::Result<std::process::Child> {
    use std::os::unix::process::CommandExt;
    std::process::Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"])
        .process_group(group.try_into().map_err(io::Error::other)?)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

/// Puts this process, and so all that it starts, in a job that Windows ends when the process does, however it dies.
#[cfg(windows)]
fn tie_children_to_this_process() {
    static TIED: std::sync::Once = std::sync::Once::new();
    TIED.call_once(|| {
        let mut limits = win32job::ExtendedLimitInfo::new();
        // Closing the job would end this process too, so its handle is left to the system.
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close());
        if let Err(error) = job.and_then(|job| std::mem::ManuallyDrop::new(job).assign_current_process()) {
            log::warn!("engines may outlive this process: {error}");
        }
    });
}

fn closed() -> ClientError {
    ClientError::Crash(String::new())
}

/// Does all the blocking I/O, so that not even a full pipe can hold up the caller.
fn converse(
    mut stdin: ChildStdin,
    stdout: ChildStdout,
    questions: &Receiver<String>,
    replies: &Sender<Result<Reply, ClientError>>,
) {
    let mut stdout = BufReader::new(stdout);
    for (index, question) in questions.iter().enumerate() {
        let start = Instant::now();
        let reply = stdin
            .write_all(question.as_bytes())
            .map_err(|_| closed())
            .and_then(|()| read_reply(&mut stdout, index == 0))
            .map(|(is_success, text)| Reply { is_success, text, took: start.elapsed() });
        if replies.send(reply).is_err() {
            return;
        }
    }
    let _ = stdin.write_all(b"quit\n");
    drop(stdin);
    let _ = io::copy(&mut stdout.take(MAX_REPLY), &mut io::sink());
}

/// Blank lines written one by one would take seconds to fill a reply's bytes.
const MAX_LINES: usize = 10_000;

/// Whether the next reply is a success, and its text.
fn read_reply(stdout: impl BufRead, allows_banner: bool) -> Result<(bool, String), ClientError> {
    let mut stdout = stdout.take(MAX_REPLY);
    let mut reply = String::new();
    for _ in 0..MAX_LINES {
        let mut line = Vec::new();
        if stdout.read_until(b'\n', &mut line).is_err() || !line.ends_with(b"\n") {
            return Err(if stdout.limit() == 0 { ClientError::Flood } else { closed() });
        }
        let line = String::from_utf8_lossy(&line);
        let is_blank = line.trim().is_empty();
        if is_blank && !reply.is_empty() {
            return Ok((reply.starts_with('='), reply[1..].trim().to_owned()));
        } else if !reply.is_empty() || line.starts_with(['=', '?']) {
            reply.push_str(&line);
        } else if !is_blank && !allows_banner {
            return Err(ClientError::Nonsense(format!("`{}` is no GTP reply", excerpt(&line))));
        }
    }
    Err(ClientError::Flood)
}

/// Logs a stream to its end, and returns its last line, or a line shortly before it that tells of an error.
fn last_line(stream: impl Read) -> String {
    const RECENT: usize = 6;
    let mut stream = BufReader::new(stream);
    let (mut line, mut recent) = (Vec::new(), VecDeque::new());
    while stream.by_ref().take(4096).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        if !line.trim_ascii().is_empty() {
            recent.truncate(RECENT - 1);
            recent.push_front(String::from_utf8_lossy(line.trim_ascii()).into_owned());
            log::debug!("engine's stderr: {}", recent[0]);
        }
        line.clear();
    }
    let error = recent.iter().find(|line| line.to_ascii_lowercase().contains("error"));
    error.or(recent.front()).map_or(String::new(), |line| excerpt(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_words_are_the_error_and_not_the_usage_after_it() {
        assert_eq!(last_line(&b"error: no --levle\n\nUsage: x\nTry --help\n"[..]), "error: no --levle");
        assert_eq!(last_line(&b"error: old\n1\n2\n3\n4\n5\nbye\n"[..]), "bye");
    }

    #[test]
    fn replies_are_framed_and_faults_named() {
        let read = |text: &str| read_reply(text.as_bytes(), false);
        assert_eq!(read("\n= a\r\nb\r\n\r\n= c\n\n").unwrap(), (true, "a\r\nb".into()));
        assert_eq!(read("? no\n\n").unwrap(), (false, "no".into()));
        assert_eq!(read_reply(&b"Hello\n\n=\n\n"[..], true).unwrap(), (true, String::new()));
        assert!(matches!(read("Hello\n=\n\n"), Err(ClientError::Nonsense(_))));
        assert!(matches!(read("= 3-4\n"), Err(ClientError::Crash(_))));
        for byte in [b'\n', b'='] {
            assert!(matches!(read_reply(BufReader::new(io::repeat(byte)), false), Err(ClientError::Flood)));
        }
    }
}
