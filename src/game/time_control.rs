//! How a player's time is limited.

use std::time::Duration;

use super::clock::{Clock, Overtime};

/// How one player's time is limited. During a game it holds what they have left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    PerMove(Duration),
    Clock(Clock),
}

impl TimeControl {
    pub fn with_clock(main: Duration, overtime: Overtime) -> Self {
        Self::Clock(Clock::new(main, overtime))
    }

    /// Reads `MAIN`, `MAIN+INCREMENT` or `MAINdDELAY`, all in seconds. There must be time for the first move.
    pub fn parse_clock(text: &str) -> Option<Self> {
        let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
        let clock = match (text.split_once('+'), text.split_once('d')) {
            (Some((main, extra)), _) => Clock::new(seconds(main)?, Overtime::Increment(seconds(extra)?)),
            (_, Some((main, extra))) => Clock::new(seconds(main)?, Overtime::Delay(seconds(extra)?)),
            _ => Clock::new(seconds(text)?, Overtime::None),
        };
        (!clock.available().is_zero()).then_some(Self::Clock(clock))
    }

    /// Such as `60+1` or `0.5/move`, if there is a limit.
    pub fn spell(self) -> Option<String> {
        let seconds = |time: Duration| time.as_secs_f64();
        Some(match self {
            Self::Unlimited => return None,
            Self::PerMove(time) => format!("{}/move", seconds(time)),
            Self::Clock(Clock { main, overtime }) => match overtime {
                Overtime::None => seconds(main).to_string(),
                Overtime::Increment(time) => format!("{}+{}", seconds(main), seconds(time)),
                Overtime::Delay(time) => format!("{}d{}", seconds(main), seconds(time)),
                periods => format!("{} {periods:?}", seconds(main)),
            },
        })
    }

    pub fn clock(self) -> Option<Clock> {
        if let Self::Clock(clock) = self { Some(clock) } else { None }
    }

    /// The longest that the next move may take, if there is a limit.
    pub fn available(self) -> Option<Duration> {
        match self {
            Self::Unlimited => None,
            Self::PerMove(time) => Some(time),
            Self::Clock(clock) => Some(clock.available()),
        }
    }

    /// Charges a turn that the referee has accepted. What it took beyond the time available is forgiven.
    pub fn charge(&mut self, spent: Duration, earns_increment: bool) {
        let Self::Clock(clock) = self else { return };
        if !earns_increment && matches!(clock.overtime, Overtime::Increment(_)) {
            clock.main = clock.main.saturating_sub(spent);
        } else {
            clock.spend(spent.min(clock.available()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_spelled_as_it_was_written() {
        for text in ["60", "10+0.1", "0d2.5"] {
            assert_eq!(TimeControl::parse_clock(text).and_then(TimeControl::spell).unwrap(), text);
        }
        for text in ["", "0", "0+1", "-1", "1+", "1d2+3", "inf", "nan"] {
            assert_eq!(TimeControl::parse_clock(text), None, "{text}");
        }
    }
}
