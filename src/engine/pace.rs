//! How long to think: a share of the clock, more where the position is unclear and less where it is not.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Limits;
use crate::ai::forecast::Search;
use crate::board::Board;
use crate::game::{Clock, Overtime};

const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// Kept on the clock for what the engine cannot control: pipes, and the system's scheduling.
const RESERVE: Duration = Duration::from_millis(300);
/// No count in the tree can overflow below this.
const MAX_VISITS: u64 = 1 << 31;

pub(super) struct Pace {
    start: Instant,
    /// The time for an ordinary move, and the most for an unclear one.
    times: Option<(Duration, Duration)>,
    visits: u64,
    is_endless: bool,
    inherited_visits: AtomicU32,
}

impl Pace {
    /// The clock runs from this call.
    pub fn new(limits: &Limits, board: &Board, skill_visits: u64) -> Self {
        let is_unlimited = limits.clock.is_none() && limits.visits.is_none();
        let move_time = limits.move_time.or(is_unlimited.then_some(DEFAULT_MOVE_TIME));
        // The answer takes a moment to write up.
        let move_time = move_time.map(|time| time - (time / 12).min(Duration::from_millis(10)));
        let shares = limits.clock.map(|clock| shares(&clock, board));
        let times = match (move_time, shares) {
            (Some(time), Some((usual, most))) => Some((usual.min(time), most.min(time))),
            (time, shares) => shares.or(time.map(|time| (time, time))),
        };
        let visits =
            limits.visits.filter(|_| !limits.endless).unwrap_or(MAX_VISITS).min(skill_visits).min(MAX_VISITS);
        Self {
            start: Instant::now(),
            times: times.filter(|_| !limits.endless),
            visits,
            is_endless: limits.endless,
            inherited_visits: AtomicU32::new(0),
        }
    }

    pub fn begin_with(&self, search: &Search) {
        self.inherited_visits.store(search.visits(), Relaxed);
    }

    /// Whether there are no more visits to make.
    pub fn is_spent(&self, search: &Search) -> bool {
        search.is_proven() || u64::from(search.visits()) >= self.visits
    }

    pub fn is_timed(&self) -> bool {
        self.times.is_some()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.times.is_some_and(|(_, most)| self.start.elapsed() >= most)
    }

    /// Whether more time is unlikely to change the move.
    pub fn is_clear(&self, search: &Search) -> bool {
        let Some((usual, _)) = self.times.filter(|_| !self.is_endless) else { return false };
        let ranked = search.ranked(1);
        let visits = |place: usize| ranked.get(place).map_or(0, |edge| edge.visits()) as f32;
        let (total, best, rival) = (search.visits() as f32, visits(0), visits(1).max(visits(2)));
        let spent = self.start.elapsed().as_secs_f32() / usual.as_secs_f32().max(1e-6);
        if spent >= 1.0 {
            return best >= 1.5 * rival;
        }
        let to_come = (total - self.inherited_visits.load(Relaxed) as f32) * (1.0 - spent) / spent.max(1e-6);
        let is_forced =
            ranked.len() == 1 || (best >= 0.97 * total && best >= 150.0 && ranked[0].prior >= 0.8);
        is_forced || (spent >= 0.3 && best - rival > to_come)
    }
}

/// The usual and the most time for one move.
fn shares(clock: &Clock, board: &Board) -> (Duration, Duration) {
    let available = clock.available();
    let usable = available - RESERVE.min(available / 2);
    let moves_left = (board.free_count() as u32 / 10).clamp(12, 70);
    let (renewed, is_free) = match clock.overtime {
        Overtime::None | Overtime::Periods { count: 0, .. } => (Duration::ZERO, false),
        Overtime::Increment(increment) => (increment, false),
        Overtime::Delay(free) | Overtime::Periods { period: free, .. } => (free, true),
        Overtime::Canadian { period_left, moves_left, .. } => (period_left / moves_left.max(1), true),
    };
    let renewed = renewed - (renewed / 4).min(RESERVE);
    let bank = clock.main.saturating_sub(RESERVE.min(available / 2));
    // Without an increment the bank must last however long the game gets.
    let share = bank / if renewed.is_zero() { 2 * moves_left } else { moves_left };
    let most = (share * 3).saturating_add(renewed).min(if is_free { usable } else { usable / 2 });
    (share.saturating_add(renewed).min(most), most)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Size};

    #[test]
    fn a_clock_lasts_the_longest_game_even_if_every_move_is_unclear() {
        let board = Board::new(Size::default(), Rules::default());
        let (main, period) = (Duration::from_secs(60), Duration::from_millis(500));
        let overtimes = [
            (main, Overtime::None),
            (Duration::from_secs(2), Overtime::Increment(Duration::from_millis(20))),
            (Duration::ZERO, Overtime::Delay(period)),
            (main, Overtime::Periods { period, count: 1 }),
            (main, Overtime::Canadian { period, moves: 5, period_left: period, moves_left: 5 }),
        ];
        for (main, overtime) in overtimes {
            let mut clock = Clock::new(main, overtime);
            for turn in 0..300 {
                let (usual, most) = shares(&clock, &board);
                assert!(usual <= most && !usual.is_zero(), "{overtime:?}, move {turn}");
                assert!(clock.spend(most + Duration::from_millis(1)), "{overtime:?}, move {turn}");
            }
        }
    }
}
