//! One rating list from the pairs of many engines: the likeliest Bradley-Terry ratings, and their intervals.
//!
//! An interval is 1.96 standard errors, from the spread of the pairs themselves with one pair's worth added for each
//! two engines that met.

use serde::Serialize;

use super::stats::{Elo, Pairs, Z};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The pairs between two engines, from the side of the first.
pub type Meeting = ([usize; 2], Pairs);

/// A line of the list.
#[derive(Clone, Debug, Serialize)]
pub struct Rating {
    pub name: String,
    /// From 1. Engines that no chain of pairs links are in different groups, and cannot be compared.
    pub group: usize,
    pub elo: Elo,
    /// Its lead over the next of its group.
    pub over_next: Option<Elo>,
}

/// The engines that have a whole pair, each group from its best down. The `anchor` is at 0, and so is the mean of
/// any group without it.
pub fn rate(names: &[&str], meetings: &[Meeting], anchor: Option<usize>) -> Vec<Rating> {
    let meetings: Vec<_> = meetings.iter().copied().filter(|meeting| meeting.1.count() > 0).collect();
    let mut list = Vec::new();
    for (members, group) in groups(names.len(), &meetings).into_iter().zip(1..) {
        let place = |engine| members.iter().position(|&member| member == engine);
        let own = |&([first, second], pairs): &Meeting| Some(([place(first)?, place(second)?], pairs));
        let fit = Fit::of(members.len(), &meetings.iter().filter_map(own).collect::<Vec<_>>());
        let mut ranked: Vec<_> = (0..members.len()).collect();
        ranked.sort_by(|&a, &b| fit.logits[b].total_cmp(&fit.logits[a]));
        list.extend(ranked.iter().enumerate().map(|(rank, &member)| Rating {
            name: names[members[member]].into(),
            group,
            elo: fit.lead(member, anchor.and_then(place)),
            over_next: ranked.get(rank + 1).map(|&next| fit.lead(member, Some(next))),
        }));
    }
    list
}

/// The sets of two or more engines that `meetings` link.
fn groups(count: usize, meetings: &[Meeting]) -> Vec<Vec<usize>> {
    let mut labels: Vec<_> = (0..count).collect();
    for (engines, _) in meetings {
        let [a, b] = engines.map(|engine| labels[engine]);
        labels.iter_mut().filter(|label| **label == a.max(b)).for_each(|label| *label = a.min(b));
    }
    let group = |label| (0..count).filter(|&engine| labels[engine] == label).collect();
    (0..count).map(group).filter(|group: &Vec<_>| group.len() > 1).collect()
}

type Matrix = Vec<Vec<f64>>;

/// The ratings of linked engines, with a mean of 0.
struct Fit {
    logits: Vec<f64>,
    /// How the ratings move when an engine scores a point more.
    response: Matrix,
    /// For each meeting, the variance of its points.
    variances: Vec<([usize; 2], f64)>,
}

impl Fit {
    /// Newton's method. Each meeting counts one drawn game more than it had, which keeps a sweep finite.
    fn of(count: usize, meetings: &[Meeting]) -> Self {
        let mut fit = Self { logits: vec![0.0; count], response: Vec::new(), variances: Vec::new() };
        for _ in 0..200 {
            // The constant fixes the mean, which the games leave open.
            let (mut curvature, mut surplus) = (vec![vec![1.0; count]; count], vec![0.0; count]);
            for &([a, b], pairs) in meetings {
                let (games, share) = ((2 * pairs.count() + 1) as f64, fit.share(a, b));
                let points = 0.5 + pairs.sum(|outcome| outcome as f64 / 2.0);
                for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                    surplus[own] += sign * (points - games * share);
                    curvature[own][own] += games * share * (1.0 - share);
                    curvature[own][other] -= games * share * (1.0 - share);
                }
            }
            fit.response = inverse(curvature);
            let row_step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
            let steps: Vec<f64> = fit.response.iter().map(row_step).collect();
            let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
            fit.logits.iter_mut().zip(steps).for_each(|(logit, step)| *logit += step / longest.max(1.0));
            if longest < 1e-7 {
                break;
            }
        }
        // The spread is the pairs' own, since draws and lopsided openings narrow it. One pair's worth is added, so
        // that a few pairs that all end alike prove little.
        let variance = |&([a, b], pairs): &Meeting| {
            let expected = 2.0 * fit.share(a, b);
            ([a, b], 1.0 + pairs.sum(|outcome| (outcome as f64 / 2.0 - expected).powi(2)))
        };
        Self { variances: meetings.iter().map(variance).collect(), ..fit }
    }

    fn share(&self, engine: usize, opponent: usize) -> f64 {
        1.0 / (1.0 + (self.logits[opponent] - self.logits[engine]).exp())
    }

    /// The lead of `engine` over `other`, or over the mean.
    fn lead(&self, engine: usize, other: Option<usize>) -> Elo {
        let lead = |value: &dyn Fn(usize) -> f64| value(engine) - other.map_or(0.0, value);
        let spread = |&([a, b], variance): &([usize; 2], f64)| {
            variance * lead(&|of| self.response[of][a] - self.response[of][b]).powi(2)
        };
        let reach = Z * ELO_PER_LOGIT * self.variances.iter().map(spread).sum::<f64>().sqrt();
        let estimate = ELO_PER_LOGIT * lead(&|of| self.logits[of]);
        Elo { estimate, low: estimate - reach, high: estimate + reach }
    }
}

/// Gauss-Jordan in place, which needs no pivoting since the matrix is positive definite.
fn inverse(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let mut pivot = std::mem::take(&mut matrix[index]);
        let scale = std::mem::replace(&mut pivot[index], 1.0);
        pivot.iter_mut().for_each(|value| *value /= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        matrix[index] = pivot;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::super::stats::tests::{assert_near, play_pair};
    use super::*;

    const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];

    #[test]
    fn a_long_match_of_two_is_rated_as_its_pairs_are() {
        let pairs = Pairs([100, 300, 1040, 420, 140]);
        let (list, own) = (rate(&NAMES, &[([0, 1], pairs)], Some(1)), pairs.elo().unwrap());
        for elo in [list[0].elo, list[0].over_next.unwrap()] {
            assert_near(elo.estimate, own.estimate, 0.1);
            assert_near(elo.low, own.low, 0.1);
            assert_near(elo.high, own.high, 0.1);
        }
        assert_eq!((list.len(), list[1].elo.low, list[1].elo.high), (2, 0.0, 0.0));
    }

    #[test]
    fn sweeps_add_up_along_a_chain_and_strangers_stay_apart() {
        // With the added draw, five pairs won are 10.5 points of 11, which is 529 Elo.
        let (won, lost) = (Pairs([0, 0, 0, 0, 5]), Pairs([5, 0, 0, 0, 0]));
        let meetings = [([3, 4], won), ([1, 2], lost), ([0, 1], lost), ([2, 3], Pairs::default())];
        let line =
            |rating: &Rating| format!("{} {} {}", rating.group, rating.name, rating.elo.estimate as i32);
        let list: Vec<_> = rate(&NAMES, &meetings, None).iter().map(line).collect();
        assert_eq!(list, ["1 c 528", "1 b 0", "1 a -528", "2 d 264", "2 e -264"]);
    }

    #[test]
    fn the_intervals_hold_the_truth_about_95_times_in_100() {
        let (mut rng, truth) = (fastrand::Rng::with_seed(3), [-90.0, -30.0, 20.0, 100.0]);
        let mut covered = 0;
        for _ in 0..400 {
            let meetings = [[0, 1], [1, 2], [2, 3], [0, 2]].map(|[a, b]| {
                let mut pairs = Pairs::default();
                (0..40).for_each(|_| play_pair(&mut pairs, truth[a] - truth[b], &mut rng));
                ([a, b], pairs)
            });
            let holds = |rating: &&Rating| {
                (rating.elo.low..rating.elo.high)
                    .contains(&truth[NAMES.iter().position(|name| *name == rating.name).unwrap()])
            };
            covered += rate(&NAMES, &meetings, None).iter().filter(holds).count();
        }
        assert!((1490..1570).contains(&covered), "{covered} of 1600");
    }
}
