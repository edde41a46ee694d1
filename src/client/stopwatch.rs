//! Timing an engine only while this process is there to hear it.

use std::time::{Duration, Instant, SystemTime};

/// A wait that runs over by more than this was suspended: by Ctrl-Z, or with the whole machine.
const OVERSLEEP: Duration = Duration::from_millis(100);

/// Times one question by the short waits for its reply.
pub struct Stopwatch {
    /// Both kinds of time, since only the calendar's goes on everywhere while the machine sleeps.
    last: (Instant, SystemTime),
    since_pause: Duration,
    before_pause: Option<Duration>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last: (Instant::now(), SystemTime::now()), since_pause: Duration::ZERO, before_pause: None }
    }

    /// Ends a wait that was meant to last at most `meant`.
    pub fn lap(&mut self, meant: Duration) {
        let (steady, calendar) = std::mem::replace(&mut self.last, (Instant::now(), SystemTime::now()));
        self.count(self.last.0 - steady, self.last.1.duration_since(calendar).unwrap_or_default(), meant);
    }

    fn count(&mut self, steady: Duration, calendar: Duration, meant: Duration) {
        if steady.max(calendar) > meant + OVERSLEEP {
            self.before_pause.get_or_insert(self.since_pause);
            self.since_pause = Duration::ZERO;
        } else {
            self.since_pause += steady;
        }
    }

    /// How long the engine has been waited for without a pause.
    pub fn waited(&self) -> Duration {
        self.since_pause
    }

    /// What to charge for a reply that `took` so long. Nobody knows when during a pause it came, and a machine
    /// that has just woken is slow, so only the time before the pause counts.
    pub fn charge(&self, took: Duration) -> Duration {
        self.before_pause.map_or(took, |before| before.min(took))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sleep_on_either_clock_is_not_charged_and_starts_the_wait_anew() {
        let (poll, hour) = (Duration::from_millis(50), Duration::from_secs(3600));
        for (steady, calendar, charged, waited) in
            [(poll, poll, hour, 4 * poll), (hour, hour, 2 * poll, poll), (poll, hour, 2 * poll, poll)]
        {
            let mut watch = Stopwatch::start();
            for (steady, calendar) in [(poll, poll), (poll, poll), (steady, calendar), (poll, poll)] {
                watch.count(steady, calendar, poll);
            }
            assert_eq!((watch.charge(hour), watch.waited()), (charged, waited));
        }
    }
}
