//! The scale of a chart.

/// A range that begins and ends on round numbers.
#[derive(Debug, PartialEq)]
pub struct Axis {
    step: f64,
    ticks: std::ops::RangeInclusive<i64>,
}

impl Axis {
    pub fn covering(low: f64, high: f64, least_step: f64) -> Self {
        let rough = ((high - low) / 5.0).max(least_step);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= rough).unwrap_or(10.0) * power;
        let first = (low / step).floor() as i64;
        Self { step, ticks: first..=((high / step).ceil() as i64).max(first.saturating_add(1)) }
    }

    /// Where `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let (first, last) = (*self.ticks.start() as f64, *self.ticks.end() as f64);
        ((value / self.step - first) / (last - first)).clamp(0.0, 1.0)
    }

    pub fn labels(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10()).ceil().max(0.0) as usize;
        let values = self.ticks.clone().map(|tick| tick as f64 * self.step);
        values.map(move |value| (value, format!("{value:.decimals$}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_labels_even_over_one_value() {
        let labels =
            |low, high| Vec::from_iter(Axis::covering(low, high, 0.001).labels().map(|label| label.1));
        assert_eq!(labels(0.183, 0.25), ["0.18", "0.20", "0.22", "0.24", "0.26"]);
        assert_eq!(labels(-30.0, 170.0), ["-50", "0", "50", "100", "150", "200"]);
        assert_eq!(labels(0.0, 0.0), ["0.000", "0.001"]);
    }
}
