//! The limits that a client sets on searches, and both players' clocks.

use std::time::Duration;

use crate::board::Player;
use crate::engine::Limits;
use crate::game::{Clock, Overtime, TimeControl};

/// Reports on a search come no faster than this, whatever the client asks.
pub const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);

/// The limits that the user set explicitly. They hold beside any clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caps {
    pub time: Option<Duration>,
    pub visits: Option<u64>,
    /// KataGo tells these from visits; here they are a second cap on the same count.
    pub playouts: Option<u64>,
}

impl Caps {
    pub fn of(limits: &Limits) -> Self {
        Self { time: limits.move_time, visits: limits.visits, playouts: None }
    }

    pub fn with_clock(self, clock: Option<Clock>) -> Limits {
        let visits = self.visits.into_iter().chain(self.playouts).min();
        Limits { move_time: self.time, visits, clock, ..Limits::default() }
    }
}

/// The time control of standard GTP's `time_settings`.
pub fn standard_control(main: Duration, period: Duration, moves: u32) -> TimeControl {
    match (period, moves) {
        (Duration::ZERO, _) => TimeControl::with_clock(main, Overtime::None),
        (_, 0) => TimeControl::Unlimited,
        _ => TimeControl::with_clock(main, canadian(period, moves)),
    }
}

fn canadian(period: Duration, moves: u32) -> Overtime {
    Overtime::Canadian { period, moves, period_left: period, moves_left: moves }
}

/// The players' clocks. The engine runs them itself, since some controllers never send `time_left`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clocks {
    /// `None` until the controller sets one, so that `time_left` alone starts a clock.
    control: Option<TimeControl>,
    left: [Option<Clock>; 4],
}

impl Clocks {
    pub fn new(control: Option<TimeControl>) -> Self {
        Self { control, left: [control.and_then(TimeControl::clock); 4] }
    }

    /// Winds the clocks for a new game.
    pub fn restart(&mut self) {
        *self = Self::new(self.control);
    }

    /// The clock that each player begins with.
    pub fn full(&self) -> Option<Clock> {
        self.control?.clock()
    }

    pub fn of(&self, player: Player) -> Option<Clock> {
        self.left[player.index()]
    }

    /// Takes in a `time_left`, whose last argument counts moves, periods or seconds by the kind of overtime.
    pub fn set_left(&mut self, player: Player, time: Duration, extra: Option<Duration>) {
        let due = extra.map_or(0, |count| count.as_secs().try_into().unwrap_or(u32::MAX));
        let in_overtime = |overtime| Clock::new(Duration::ZERO, overtime);
        let overtime = match self.control {
            Some(TimeControl::Clock(clock)) => clock.overtime,
            Some(_) => return,
            None if due > 0 => canadian(time, due),
            None => Overtime::None,
        };
        self.left[player.index()] = Some(match overtime {
            Overtime::Delay(delay) => Clock::new(time, Overtime::Delay(extra.unwrap_or(delay))),
            Overtime::Periods { period, .. } if due > 0 => {
                in_overtime(Overtime::Periods { period: period.min(time), count: due })
            }
            Overtime::Canadian { period, moves, .. } if due > 0 => {
                in_overtime(Overtime::Canadian { period, moves, period_left: time, moves_left: due })
            }
            _ => Clock::new(time, overtime),
        });
    }

    /// Charges a move that took `spent`.
    pub fn spend(&mut self, player: Player, spent: Duration) {
        let full = self.full();
        let Some(clock) = &mut self.left[player.index()] else { return };
        clock.spend(spent);
        // `time_left` may have shortened this move's free time, but not the next one's.
        match (&mut clock.overtime, full.map(|full| full.overtime)) {
            (Overtime::Delay(free), Some(Overtime::Delay(full)))
            | (Overtime::Periods { period: free, .. }, Some(Overtime::Periods { period: full, .. })) => {
                *free = full;
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    /// The seconds available after `time_left P1 8 3`, and after a move of one second then.
    fn available(control: impl Into<Option<TimeControl>>) -> Option<(u64, u64)> {
        let mut clocks = Clocks::new(control.into());
        clocks.set_left(Player::P1, seconds(8), Some(seconds(3)));
        assert_eq!(clocks.of(Player::P2), clocks.full());
        let before = clocks.of(Player::P1)?.available().as_secs();
        clocks.spend(Player::P1, seconds(1));
        Some((before, clocks.of(Player::P1)?.available().as_secs()))
    }

    #[test]
    fn the_last_argument_of_time_left_is_read_by_the_kind_of_overtime() {
        let timed = |overtime| TimeControl::with_clock(seconds(300), overtime);
        assert_eq!(available(timed(Overtime::Delay(seconds(25)))), Some((11, 33)));
        assert_eq!(available(timed(Overtime::Periods { period: seconds(10), count: 5 })), Some((24, 30)));
        assert_eq!(available(timed(Overtime::Increment(seconds(2)))), Some((8, 9)));
        assert_eq!(available(standard_control(seconds(300), seconds(60), 10)), Some((8, 7)));
        assert_eq!(available(standard_control(seconds(300), seconds(0), 10)), Some((8, 7)));
        assert_eq!(available(standard_control(seconds(300), seconds(1), 0)), None);
        assert_eq!(available(None), Some((8, 7)));
    }

    #[test]
    fn a_new_game_winds_the_clocks() {
        let control = TimeControl::with_clock(seconds(60), Overtime::None);
        let mut clocks = Clocks::new(Some(control));
        clocks.spend(Player::P2, seconds(45));
        assert_eq!(clocks.of(Player::P2).map(|clock| clock.main), Some(seconds(15)));
        clocks.restart();
        assert_eq!(clocks.of(Player::P2), control.clock());
    }

    #[test]
    fn explicit_limits_hold_beside_the_clock() {
        let clock = Some(Clock::new(seconds(60), Overtime::None));
        let limits =
            Caps { time: Some(seconds(2)), visits: Some(900), playouts: Some(500) }.with_clock(clock);
        assert_eq!((limits.move_time, limits.visits, limits.clock), (Some(seconds(2)), Some(500), clock));
    }
}
