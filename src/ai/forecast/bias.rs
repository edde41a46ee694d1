//! What the forecast learns, as it goes, about the blackboard's mistakes.
//!
//! A local fight recurs all over the tree, and is misjudged in the same way each time. So where a look-ahead has
//! corrected one position, the others that share its last move and the dots round it are corrected too
//! (the "subtree value bias" of David Wu's KataGo).

use std::collections::HashMap;

use crate::ai::Verdict;

/// The share of a setting's mean error that is taken off its positions.
const TRUST: f32 = 0.7;

/// A weighted sum of errors.
#[derive(Clone, Copy)]
pub(super) struct Evidence {
    error: Verdict,
    weight: f32,
}

impl Evidence {
    pub const NONE: Self = Self { error: Verdict::EVEN, weight: 0.0 };

    /// A position judged as `own` came to `found` in so many `visits`.
    pub fn new(own: Verdict, found: Verdict, visits: f32) -> Self {
        let weight = visits.sqrt();
        Self { error: Verdict::EVEN.plus(weight, found.plus(-1.0, own)), weight }
    }
}

#[derive(Clone, Default)]
pub(super) struct Biases(HashMap<u32, Evidence>);

impl Biases {
    /// Replaces what one node has said about its `setting`.
    pub fn revise(&mut self, setting: u32, old: Evidence, new: Evidence) {
        let sum = self.0.entry(setting).or_insert(Evidence::NONE);
        sum.error = sum.error.plus(1.0, new.error.plus(-1.0, old.error));
        sum.weight += new.weight - old.weight;
    }

    pub fn corrected(&self, setting: u32, verdict: Verdict) -> Verdict {
        let Some(sum) = self.0.get(&setting) else { return verdict };
        let Verdict { win, lead, draw } = verdict.plus(TRUST / sum.weight.max(1.0), sum.error);
        Verdict { win: win.clamp(-1.0, 1.0), lead, draw: draw.clamp(0.0, 1.0) }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_carries_over_within_its_setting_until_it_is_taken_back() {
        let lead = |lead| Verdict { lead, ..Verdict::EVEN };
        let (mut biases, evidence) = (Biases::default(), Evidence::new(lead(1.0), lead(11.0), 9.0));
        biases.revise(7, Evidence::NONE, evidence);
        assert!((biases.corrected(7, lead(2.0)).lead - (2.0 + TRUST * 10.0)).abs() < 1e-4);
        assert_eq!(biases.corrected(8, lead(2.0)), lead(2.0));
        biases.revise(7, evidence, Evidence::new(lead(1.0), lead(1.0), 16.0));
        assert_eq!(biases.corrected(7, lead(2.0)), lead(2.0));
    }
}
