//! Telling an engine its time, by the most exact commands that it lists.

use std::time::Duration;

use super::{Client, ClientError};
use crate::board::Player;
use crate::game::{Clock, Overtime, TimeControl};
use crate::protocol::Dialect;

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
    pub(super) fn tell_time(&mut self, player: Player, control: TimeControl) -> Result<(), ClientError> {
        if self.time_style.is_none() {
            self.time_style = Some(self.set_control(control)?);
        }
        if let Some(left) = self.time_style.and_then(|style| time_left(control, style)) {
            self.offer(&format!("time_left {} {left}", self.dialect.player(player)))?;
        }
        Ok(())
    }

    fn set_control(&mut self, control: TimeControl) -> Result<Style, ClientError> {
        for (command, style) in commands(control, self.dialect) {
            if self.offer(&command)? {
                return Ok(style);
            }
        }
        if control != TimeControl::Unlimited {
            self.ignored.push("its time control".into());
        }
        Ok(Style::Silent)
    }
}

fn exact(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// The commands that may set `control`, best first. Whole seconds are rounded down, which is the safe side.
fn commands(control: TimeControl, dialect: Dialect) -> Vec<(String, Style)> {
    let mut commands = Vec::new();
    match control {
        TimeControl::Unlimited => {}
        TimeControl::PerMove(time) => {
            commands.push((format!("kata-set-param maxTime {}", time.as_secs_f64()), Style::Silent));
            commands.push((format!("kata-time_settings byoyomi 0 {} 1", exact(time)), Style::Silent));
            if time.as_secs() > 0 {
                commands.push((format!("time_settings 0 {} 1", time.as_secs()), Style::Standard));
            }
        }
        TimeControl::Clock(Clock { main, overtime }) => {
            if let (Overtime::Delay(delay), Dialect::Dots) = (overtime, dialect) {
                commands.push((format!("time_settings {} {}", exact(main), exact(delay)), Style::Exact));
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
            commands.push((format!("kata-time_settings {kind} {}{rest}", exact(main)), Style::Exact));
            let standard = match overtime {
                Overtime::Canadian { period, moves, .. } => format!("{} {moves}", period.as_secs()),
                Overtime::Delay(time) | Overtime::Periods { period: time, .. } if time.as_secs() > 0 => {
                    format!("{} 1", time.as_secs())
                }
                _ => "0 0".into(),
            };
            commands.push((format!("time_settings {} {standard}", main.as_secs()), Style::Standard));
        }
    }
    commands
}

/// The arguments of `time_left` after the player.
fn time_left(control: TimeControl, style: Style) -> Option<String> {
    let (time, count) = match control {
        TimeControl::Unlimited => return None,
        TimeControl::PerMove(time) => (time, 1),
        TimeControl::Clock(Clock { main, overtime }) => match overtime {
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

    fn spelled(control: TimeControl) -> Vec<String> {
        let spell =
            |(command, style)| format!("{command}; {}", time_left(control, style).unwrap_or_default());
        commands(control, Dialect::Dots).into_iter().map(spell).collect()
    }

    #[test]
    fn each_control_comes_with_its_own_form_of_time_left() {
        let [main, extra] = [60_500, 2250].map(Duration::from_millis);
        assert_eq!(
            spelled(TimeControl::Clock(Clock::new(main, Overtime::Increment(extra)))),
            ["kata-time_settings fischer 60.5 2.25; 60.5 0", "time_settings 60 0 0; 60 0"]
        );
        assert_eq!(
            spelled(TimeControl::Clock(Clock::new(Duration::ZERO, Overtime::Delay(extra)))),
            [
                "time_settings 0 2.25; 0 2.25",
                "kata-time_settings bronstein 0 2.25; 0 2.25",
                "time_settings 0 2 1; 2 1"
            ]
        );
        assert_eq!(
            spelled(TimeControl::PerMove(extra / 10)),
            ["kata-set-param maxTime 0.225; ", "kata-time_settings byoyomi 0 0.225 1; "]
        );
    }
}
