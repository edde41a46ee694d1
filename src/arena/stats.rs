//! Elo with its interval, and the sequential test, both from game pairs.
//!
//! The two games of one opening are not independent, so the unit is the pair, which scores 0, ½, 1, 1½
//! or 2. Both figures rest on one fit: the likeliest law of those five outcomes that has a given mean.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The share of the points in each outcome of a pair.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The normal quantile for a 95% interval.
pub const Z: f64 = 1.959_964;

fn elo_of(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// Where `holds` stops holding on the way from `inside` to `outside`.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = inside.midpoint(outside);
        *if holds(middle) { &mut inside } else { &mut outside } = middle;
    }
    inside
}

/// A logistic Elo difference and its 95% interval. With no points lost or none won, it is infinite.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// How many pairs scored 0, ½, 1, 1½ and 2.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Pairs(pub [usize; 5]);

impl Pairs {
    pub fn count(&self) -> usize {
        self.0.iter().sum()
    }

    pub(super) fn sum(&self, term: impl Fn(usize) -> f64) -> f64 {
        self.0.iter().enumerate().map(|(outcome, &count)| count as f64 * term(outcome)).sum()
    }

    /// The likeliest chances of the outcomes, given that their mean is `share`.
    fn fit(&self, share: f64) -> [f64; 5] {
        // A trace of each outcome lets the fit use those that have not come up.
        let weights = self.0.map(|count| (count as f64 / self.count() as f64).max(1e-8));
        let tilted = |tilt: f64| std::array::from_fn(|i| weights[i] / (1.0 + tilt * (SHARES[i] - share)));
        let excess = |chances: [f64; 5]| (0..5).map(|i| chances[i] * (SHARES[i] - share)).sum::<f64>();
        tilted(boundary(-1.0 / (1.0 - share), 1.0 / share, |tilt| excess(tilted(tilt)) > 0.0))
    }

    /// The interval is the score interval, Wilson's widened to five outcomes. It meets the usual
    /// 1.96 standard errors in a long match, and does not shrink to nothing when all pairs end alike.
    pub fn elo(&self) -> Option<Elo> {
        let count = (self.count() > 0).then(|| self.count() as f64)?;
        let mean = self.sum(|outcome| SHARES[outcome]) / count;
        let is_plausible = |share: f64| {
            let chances = self.fit(share);
            let variance: f64 = (0..5).map(|i| chances[i] * (SHARES[i] - share).powi(2)).sum();
            count * (mean - share).powi(2) <= Z * Z * variance
        };
        let [low, high] =
            [0.0, 1.0].map(|end| elo_of(if mean == end { end } else { boundary(mean, end, is_plausible) }));
        Some(Elo { estimate: elo_of(mean), low, high })
    }
}

/// A sequential test of "the first engine is `elo0` stronger" against "`elo1` stronger",
/// with a 5% chance of either error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    H0,
    H1,
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio, which ends the test on reaching `bound` or its negative.
    pub llr: f64,
    pub bound: f64,
    pub pairs: usize,
    pub verdict: Option<Verdict>,
}

impl Sprt {
    /// The generalised test: each hypothesis gets the law that suits it best.
    pub fn judge(self, pairs: &Pairs) -> SprtState {
        let mut llr = 0.0;
        if pairs.count() > 0 {
            let [null, other] = [self.elo0, self.elo1].map(|elo| pairs.fit(share_of(elo)));
            llr = pairs.sum(|outcome| (other[outcome] / null[outcome]).ln());
        }
        let bound = (0.95_f64 / 0.05).ln();
        let verdict = (llr.abs() >= bound).then_some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 });
        SprtState { test: self, llr, bound, pairs: pairs.count(), verdict }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let test = text.split_once(',').and_then(|(a, b)| Some(Self { elo0: elo(a)?, elo1: elo(b)? }));
        test.filter(|test| test.elo0 < test.elo1)
            .ok_or("expected two Elo differences from -1000 to 1000, the lower first, such as 0,30")
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    #[track_caller]
    pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
    }

    #[test]
    fn with_two_outcomes_the_interval_is_wilsons() {
        // Wilson's interval for 15 of 20 is 0.5313 to 0.8881, and for 10 of 10 it starts at 0.7225.
        let elo = Pairs([5, 0, 0, 0, 15]).elo().unwrap();
        assert_near(elo.estimate, 190.85, 0.01);
        assert_near(share_of(elo.low), 0.5313, 1e-4);
        assert_near(share_of(elo.high), 0.8881, 1e-4);
        let sweep = Pairs([0, 0, 0, 0, 10]).elo().unwrap();
        assert_near(share_of(sweep.low), 0.7225, 1e-4);
        assert_eq!([sweep.estimate, sweep.high], [f64::INFINITY; 2]);
    }

    #[test]
    fn in_a_long_match_the_figures_are_the_normal_ones() {
        // The mean is 0.525 and the variance 0.051875, so 2,000 pairs give 0.525 ± 0.009982.
        let pairs = Pairs([100, 300, 1040, 420, 140]);
        let elo = pairs.elo().unwrap();
        assert_near(elo.estimate, 17.39, 0.01);
        assert_near(elo.low, 10.44, 0.1);
        assert_near(elo.high, 24.35, 0.1);
        // n (s1 - s0) (2 mean - s0 - s1) / (2 variance), with s0 = 0.514387 and s1 = 0.528751.
        assert_near(Sprt { elo0: 10.0, elo1: 20.0 }.judge(&pairs).llr, 1.90, 0.03);
    }

    #[test]
    fn with_two_outcomes_the_test_is_walds() {
        // 30 ln(0.640065 / 0.5) + 10 ln(0.359935 / 0.5)
        let state = Sprt { elo0: 0.0, elo1: 100.0 }.judge(&Pairs([10, 0, 0, 0, 30]));
        assert_near(state.llr, 4.1220, 1e-3);
        assert_near(state.bound, 2.9444, 1e-4);
        assert_eq!(state.verdict, Some(Verdict::H1));
    }

    #[test]
    fn a_few_pairs_that_end_alike_prove_nothing() {
        let level = Pairs([0, 0, 3, 0, 0]);
        let elo = level.elo().unwrap();
        assert!(elo.low < -150.0 && elo.high > 150.0, "{elo:?}");
        for pairs in [Pairs::default(), level, Pairs([0, 0, 0, 0, 3])] {
            assert_eq!(Sprt { elo0: 0.0, elo1: 30.0 }.judge(&pairs).verdict, None);
        }
        assert!(Pairs::default().elo().is_none());
    }

    /// Adds a pair from an opening that favours one side, with some draws.
    pub fn play_pair(pairs: &mut Pairs, elo: f64, rng: &mut fastrand::Rng) {
        let bias = 0.3 * rng.f64();
        let outcome = [bias, -bias].map(|bias| match share_of(elo) + bias - rng.f64() {
            lead if lead > 0.05 => 2,
            lead => usize::from(lead > -0.05),
        });
        pairs.0[outcome[0] + outcome[1]] += 1;
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (truth, length, most) in [(0.0, 10, 0.995), (80.0, 50, 0.97), (-40.0, 400, 0.97)] {
            let covers = |_: &_| {
                let mut pairs = Pairs::default();
                (0..length).for_each(|_| play_pair(&mut pairs, truth, &mut rng));
                pairs.elo().is_some_and(|elo| (elo.low..=elo.high).contains(&truth))
            };
            let coverage = (0..1000).filter(covers).count() as f64 / 1000.0;
            assert!((0.93..=most).contains(&coverage), "{coverage} with {length} pairs");
        }
    }

    #[test]
    fn the_test_errs_about_5_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(2);
        let test = Sprt { elo0: 0.0, elo1: 60.0 };
        for (truth, right) in [(test.elo0, Verdict::H0), (test.elo1, Verdict::H1)] {
            let errs = |_: &_| {
                let mut pairs = Pairs::default();
                while test.judge(&pairs).verdict.is_none() {
                    play_pair(&mut pairs, truth, &mut rng);
                }
                test.judge(&pairs).verdict != Some(right)
            };
            let rate = (0..600).filter(errs).count() as f64 / 600.0;
            assert!((0.02..=0.07).contains(&rate), "{rate} at {truth} Elo");
        }
    }
}
