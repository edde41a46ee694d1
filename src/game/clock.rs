//! One player's clock.

use std::time::Duration;

/// What a player gets besides their main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overtime {
    /// Nothing: sudden death.
    None,
    /// This much is added after each move (Fischer).
    Increment(Duration),
    /// Each move spends this much first, and none of it is saved up.
    Delay(Duration),
    /// After the main time, `count` periods; a move made within a period does not use it up.
    Periods {
        /// The length of one period.
        period: Duration,
        /// The periods left.
        count: u32,
    },
    /// After the main time, `moves` moves in each `period` (Canadian).
    Canadian {
        /// The length of one period.
        period: Duration,
        /// The moves due in one period.
        moves: u32,
        /// What is left of the current period.
        period_left: Duration,
        /// The moves still due in the current period.
        moves_left: u32,
    },
}

/// The time that one player has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The main time left.
    pub main: Duration,
    /// What comes on top of it.
    pub overtime: Overtime,
}

impl Clock {
    /// A clock with `main` time left.
    pub fn new(main: Duration, overtime: Overtime) -> Self {
        Self { main, overtime }
    }

    /// The longest that the next move can take without losing on time.
    pub fn available(&self) -> Duration {
        self.main.saturating_add(match self.overtime {
            Overtime::None | Overtime::Increment(_) => Duration::ZERO,
            Overtime::Delay(delay) => delay,
            Overtime::Periods { period, count } => period.saturating_mul(count),
            Overtime::Canadian { period_left, .. } => period_left,
        })
    }

    /// The clock once so much of the turn has gone by.
    pub(crate) fn after_waiting(mut self, mut waited: Duration) -> Self {
        if let Overtime::Delay(delay) = &mut self.overtime {
            (*delay, waited) = (delay.saturating_sub(waited), waited.saturating_sub(*delay));
        }
        self.main = self.main.saturating_sub(waited);
        self
    }

    /// Charges a move that took `spent`, and returns whether it was in time.
    pub fn spend(&mut self, spent: Duration) -> bool {
        let in_time = spent <= self.available();
        let free = if let Overtime::Delay(delay) = self.overtime { delay } else { Duration::ZERO };
        let excess = spent.saturating_sub(self.main);
        self.main = self.main.saturating_sub(spent.saturating_sub(free));
        match &mut self.overtime {
            Overtime::Increment(increment) => self.main = self.main.saturating_add(*increment),
            Overtime::Periods { period, count } if excess > *period => {
                let used = (excess.as_nanos() - 1) / period.as_nanos().max(1);
                *count = count.saturating_sub(used.try_into().unwrap_or(u32::MAX));
            }
            Overtime::Canadian { period, moves, period_left, moves_left } if !excess.is_zero() => {
                (*period_left, *moves_left) = match *moves_left {
                    0 | 1 => (*period, *moves),
                    due => (period_left.saturating_sub(excess), due - 1),
                };
            }
            _ => {}
        }
        in_time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(overtime: Overtime, moves: &[u64]) -> (bool, u64) {
        let mut clock = Clock::new(Duration::from_secs(10), overtime);
        let in_time = moves.iter().all(|&seconds| clock.spend(Duration::from_secs(seconds)));
        (in_time, clock.available().as_secs())
    }

    #[test]
    fn waiting_uses_up_the_delay_first() {
        let clock =
            |main, delay| Clock::new(Duration::from_secs(main), Overtime::Delay(Duration::from_secs(delay)));
        assert_eq!(clock(10, 5).after_waiting(Duration::from_secs(2)), clock(10, 3));
        assert_eq!(clock(10, 5).after_waiting(Duration::from_secs(7)), clock(8, 0));
    }

    #[test]
    fn each_kind_of_overtime_is_charged_by_its_own_rule() {
        let period = Duration::from_secs(5);
        assert_eq!(after(Overtime::None, &[4, 5]), (true, 1));
        assert_eq!(after(Overtime::None, &[4, 7]), (false, 0));
        assert_eq!(after(Overtime::Increment(period), &[1, 1]), (true, 18));
        assert_eq!(after(Overtime::Delay(period), &[1, 7]), (true, 13));
        assert_eq!(after(Overtime::Periods { period, count: 3 }, &[15, 6]), (true, 10));
        let canadian = Overtime::Canadian { period, moves: 2, period_left: period, moves_left: 2 };
        assert_eq!(after(canadian, &[12]), (true, 3));
        assert_eq!(after(canadian, &[12, 3]), (true, 5));
        assert!(!after(canadian, &[12, 4]).0);
    }
}
