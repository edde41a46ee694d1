//! Telling an engine its time, by the most exact commands that it lists.

use std::time::Duration;

use super::{Client, ClientError};
use crate::board::Player;
use crate::game::{Clock, Overtime};
use crate::protocol::Dialect;
use crate::referee::Timing;

/// What `time_left` means after the command that set the time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// There is nothing to keep up.
    Silent,
    /// The engine knows the kind of clock, and takes fractions of a second.
    Exact,
    /// Standard GTP, in whole seconds.
    Standard,
}

impl Client {
    pub(super) fn tell_time(&mut self, player: Player, timing: Timing) -> Result<(), ClientError> {
        if self.time_style.is_none() {
            self.time_style = Some(self.set_control(timing)?);
        }
        if let Some(left) = self.time_style.and_then(|style| time_left(timing, style)) {
            self.offer(&format!("time_left {} {left}", self.dialect.player(player)))?;
        }
        Ok(())
    }

    fn set_control(&mut self, timing: Timing) -> Result<Style, ClientError> {
        for (command, style) in controls(timing, self.dialect) {
            if self.offer(&command)? {
                return Ok(style);
            }
        }
        if timing != Timing::Unlimited {
            self.ignored.push("its time control".into());
        }
        Ok(Style::Silent)
    }
}

fn exact(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// The commands that may set `timing`, best first. Whole seconds are rounded down, which is the safe side.
fn controls(timing: Timing, dialect: Dialect) -> Vec<(String, Style)> {
    let mut controls = Vec::new();
    match timing {
        Timing::Unlimited => {}
        Timing::PerMove(time) => {
            controls.push((format!("kata-set-param maxTime {}", time.as_secs_f64()), Style::Silent));
            controls.push((format!("kata-time_settings byoyomi 0 {} 1", exact(time)), Style::Silent));
            if time.as_secs() > 0 {
                controls.push((format!("time_settings 0 {} 1", time.as_secs()), Style::Standard));
            }
        }
        Timing::Clock(Clock { main, overtime }) => {
            if let (Overtime::Delay(delay), Dialect::Dots) = (overtime, dialect) {
                controls.push((format!("time_settings {} {}", exact(main), exact(delay)), Style::Exact));
            }
            let (kind, rest) = match overtime {
                Overtime::None => ("absolute", String::new()),
                Overtime::Increment(time) => ("fischer", format!(" {}", exact(time))),
                Overtime::Delay(time) => ("bronstein", format!(" {}", exact(time))),
                Overtime::Periods { period, count } => ("byoyomi", format!(" {} {count}", exact(period))),
                Overtime::Canadian { period, moves, .. } => {
                    ("canadian", format!(" {} {moves}", exact(period)))
                }
            };
            controls.push((format!("kata-time_settings {kind} {}{rest}", exact(main)), Style::Exact));
            let standard = match overtime {
                Overtime::Canadian { period, moves, .. } => format!("{} {moves}", period.as_secs()),
                Overtime::Delay(time) | Overtime::Periods { period: time, .. } if time.as_secs() > 0 => {
                    format!("{} 1", time.as_secs())
                }
                _ => "0 0".into(),
            };
            controls.push((format!("time_settings {} {standard}", main.as_secs()), Style::Standard));
        }
    }
    controls
}

/// The arguments of `time_left` after the player.
fn time_left(timing: Timing, style: Style) -> Option<String> {
    let (time, count) = match timing {
        Timing::Unlimited => return None,
        Timing::PerMove(time) => (time, 1),
        Timing::Clock(Clock { main, overtime }) => match overtime {
            // As dots-game has it: the main time, then the seconds of delay.
            Overtime::Delay(delay) if style == Style::Exact => {
                return Some(format!("{} {}", exact(main), exact(delay)));
            }
            _ if !main.is_zero() => (main, 0),
            Overtime::Delay(time) | Overtime::Periods { period: time, .. } if style == Style::Standard => {
                (time, 1)
            }
            Overtime::Periods { period, count } => (period, count),
            Overtime::Canadian { period_left, moves_left, .. } => (period_left, moves_left),
            _ => (main, 0),
        },
    };
    match style {
        Style::Silent => None,
        Style::Standard => Some(format!("{} {count}", time.as_secs())),
        Style::Exact => Some(format!("{} {count}", exact(time))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(timing: Timing) -> Vec<String> {
        let spell = |(control, style)| format!("{control}; {}", time_left(timing, style).unwrap_or_default());
        controls(timing, Dialect::Dots).into_iter().map(spell).collect()
    }

    #[test]
    fn each_control_comes_with_its_own_form_of_time_left() {
        let [main, extra] = [60_500, 2250].map(Duration::from_millis);
        assert_eq!(
            spelled(Timing::Clock(Clock::new(main, Overtime::Increment(extra)))),
            ["kata-time_settings fischer 60.5 2.25; 60.5 0", "time_settings 60 0 0; 60 0"]
        );
        assert_eq!(
            spelled(Timing::Clock(Clock::new(Duration::ZERO, Overtime::Delay(extra)))),
            [
                "time_settings 0 2.25; 0 2.25",
                "kata-time_settings bronstein 0 2.25; 0 2.25",
                "time_settings 0 2 1; 2 1"
            ]
        );
        assert_eq!(
            spelled(Timing::PerMove(extra / 10)),
            ["kata-set-param maxTime 0.225; ", "kata-time_settings byoyomi 0 0.225 1; "]
        );
    }
}
