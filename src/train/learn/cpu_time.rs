//! The processor time that a run takes, with that of the engines which it starts.

use std::time::{Duration, Instant};

pub(super) struct CpuTimer {
    started: Instant,
    threads: usize,
    counted: Duration,
}

impl CpuTimer {
    pub fn start(threads: usize) -> Self {
        Self { started: Instant::now(), threads, counted: measured().unwrap_or_default() }
    }

    /// The seconds since the last lap. Where the system does not tell, every thread is taken to have been busy.
    pub fn lap(&mut self) -> f64 {
        let now = measured().unwrap_or_else(|| self.started.elapsed() * self.threads as u32);
        now.saturating_sub(std::mem::replace(&mut self.counted, now)).as_secs_f64()
    }
}

#[cfg(unix)]
fn measured() -> Option<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let spent = |who| {
        let usage = getrusage(who).ok()?;
        (usage.user_time() + usage.system_time())
            .num_microseconds()
            .try_into()
            .ok()
            .map(Duration::from_micros)
    };
    Some(spent(UsageWho::RUSAGE_SELF)? + spent(UsageWho::RUSAGE_CHILDREN)?)
}

#[cfg(not(unix))]
fn measured() -> Option<Duration> {
    None
}
