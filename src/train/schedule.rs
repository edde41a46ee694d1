//! The learning rate over a run.

/// Holds `initial` through the first half of a run and then falls evenly to `last`, so that the run ends settled.
#[derive(Clone, Copy)]
pub(crate) struct RateSchedule {
    pub initial: f32,
    pub last: f32,
}

impl RateSchedule {
    /// `progress` is the share of the run that is done. Past 1 the rate stays at `last`.
    pub fn at(self, progress: f64) -> f32 {
        self.last + (self.initial - self.last) * (2.0 * (1.0 - progress)).clamp(0.0, 1.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_holds_then_falls_then_stays() {
        let schedule = RateSchedule { initial: 5.0, last: 1.0 };
        assert_eq!(
            [0.0, 0.5, 0.75, 1.0, 3.0].map(|progress| schedule.at(progress)),
            [5.0, 5.0, 3.0, 1.0, 1.0]
        );
    }
}
