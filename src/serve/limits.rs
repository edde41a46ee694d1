//! Every limit of the server. `protocol.md` states them.

use std::time::{Duration, Instant};

/// The longest socket message or game setup, in bytes.
pub const MESSAGE_BYTES: usize = 4 << 10;
/// A socket message beyond this is not even read, so its socket has to close.
pub const READABLE_MESSAGE_BYTES: usize = 64 << 10;
pub const RECORD_BYTES: usize = 1 << 20;
/// Work on a longer game file waits in a queue.
pub const LARGE_RECORD_BYTES: usize = 64 << 10;
/// The share of the data folder's quota that new games may fill. The rest lets those under way be finished.
pub const NEW_GAMES_PERCENT: u64 = 90;
pub const NAME_CHARACTERS: usize = 40;
pub const CLOCK_SECONDS: f64 = 86_400.0;
/// The most take-backs and changes of name in one game. The field's size bounds all else in its file.
pub const IDLE_ENTRIES: usize = 1000;
/// Loopback is exempt, since a proxy makes everyone come from there.
pub const CONNECTIONS_PER_ADDRESS: usize = 100;

pub const SOCKET_MESSAGES: Rate = Rate { burst: 200.0, per_second: 50.0 };
pub const REQUESTS: Rate = Rate { burst: 1000.0, per_second: 100.0 };
pub const NEW_GAMES: Rate = Rate { burst: 200.0, per_second: 0.1 };

/// How long a client may take to send a request, or to take a message.
pub const PATIENCE: Duration = Duration::from_secs(30);
pub const HEARTBEAT: Duration = Duration::from_secs(15);
/// A socket that answers no ping for this long is closed.
pub const SILENCE: Duration = Duration::from_secs(60);

pub const SEARCH_TIME: Duration = Duration::from_secs(1);
pub const SEARCH_MEMORY: usize = 32 << 20;

pub const STUDY_GAMES: usize = 1000;
/// The most nodes in a game of a study. With three or four players, each line is downloaded as a game of its own.
pub const STUDY_NODES: usize = 20_000;
pub const STUDY_NODES_FOR_MANY: usize = 3000;
pub const STUDY_ENTRIES: usize = 20_000;
/// The first search of a position under analysis, each later one, and the number of those.
pub const GLANCE: Duration = Duration::from_millis(50);
pub const SLICE: Duration = Duration::from_millis(200);
pub const ANALYSIS_SLICES: usize = 40;
/// The explanations and layers that one socket may wait for at once.
pub const SIDE_QUESTIONS: usize = 6;
pub const REVIEWS: usize = 4;
/// A review's time for each move, and its least and most for a game.
pub const REVIEW_TIME_A_MOVE: Duration = Duration::from_millis(500);
pub const SHORTEST_REVIEW: Duration = Duration::from_secs(8);
pub const LONGEST_REVIEW: Duration = Duration::from_secs(55);

/// The limits that the operator can set.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub connections: usize,
    /// Games in the data folder.
    pub games: usize,
    /// The length of all files in the data folder.
    pub data_bytes: u64,
    /// Games in which the engine is playing.
    pub engine_games: usize,
    /// Hints and layers being worked out.
    pub hints: usize,
    /// Positions of studies under analysis.
    pub analyses: usize,
}

#[derive(Clone, Copy)]
pub struct Rate {
    pub burst: f64,
    pub per_second: f64,
}

/// A token bucket.
pub struct Allowance {
    rate: Rate,
    left: f64,
    counted: Instant,
}

impl Allowance {
    pub fn new(rate: Rate) -> Self {
        Self { rate, left: rate.burst, counted: Instant::now() }
    }

    /// Takes one, and returns whether there was one.
    pub fn take(&mut self, now: Instant) -> bool {
        (self.left, self.counted) = (self.left_at(now), now);
        let granted = self.left >= 1.0;
        self.left -= f64::from(granted);
        granted
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.left_at(now) >= self.rate.burst
    }

    fn left_at(&self, now: Instant) -> f64 {
        let earned = now.saturating_duration_since(self.counted).as_secs_f64() * self.rate.per_second;
        (self.left + earned).min(self.rate.burst)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_gives_its_burst_and_then_its_rate() {
        let mut allowance = Allowance::new(Rate { burst: 5.0, per_second: 2.0 });
        let start = Instant::now();
        let mut granted_after =
            |seconds| (0..100).filter(|_| allowance.take(start + Duration::from_secs(seconds))).count();
        assert_eq!([0, 1, 1, 60].map(&mut granted_after), [5, 2, 0, 5]);
    }
}
