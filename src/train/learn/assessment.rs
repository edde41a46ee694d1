//! How well the net judges games that it was not fitted to, by field size.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Size;
use crate::train::loss::Losses;
use crate::train::{Pool, Trainer};

/// The expected score from which a side is a clear favourite.
const FAVOURITE: f32 = 0.6;

pub(super) type MeanLosses = BTreeMap<String, f32>;

/// Leaves out what JSON cannot hold.
pub(super) fn means_of(losses: &Losses) -> MeanLosses {
    let means = losses.means().into_iter().filter(|(_, mean)| mean.is_finite());
    means.map(|(name, mean)| (name.into(), mean)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Calibration {
    pub positions: usize,
    /// The mean squared error of the expected score.
    pub brier: f32,
    pub favourites: Option<Favourites>,
}

/// The positions with a clear favourite, the mean score that it was given, and the one that it made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Favourites {
    pub positions: usize,
    pub given: f32,
    pub won: f32,
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

impl Calibration {
    /// Of expected scores with their results, both from 0 to 1.
    pub fn of(predictions: impl Iterator<Item = (f32, f32)>) -> Option<Self> {
        let for_favourite =
            |(given, won): (f32, f32)| if given < 0.5 { (1.0 - given, 1.0 - won) } else { (given, won) };
        let all: Vec<_> = predictions.filter(|(given, _)| given.is_finite()).map(for_favourite).collect();
        let clear: Vec<_> = all.iter().filter(|(given, _)| *given >= FAVOURITE).collect();
        let favourites = (!clear.is_empty()).then(|| Favourites {
            positions: clear.len(),
            given: mean(clear.iter().map(|(given, _)| *given)),
            won: mean(clear.iter().map(|(_, won)| *won)),
        });
        let brier = mean(all.iter().map(|(given, won)| (given - won).powi(2)));
        (!all.is_empty()).then_some(Self { positions: all.len(), brier, favourites })
    }
}

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Brier {:.3} over {} positions", self.brier, self.positions)?;
        self.favourites.map_or(Ok(()), |Favourites { given, won, .. }| {
            write!(f, ", favourites given {:.0}% won {:.0}%", 100.0 * given, 100.0 * won)
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct FieldAssessment {
    pub size: String,
    pub losses: MeanLosses,
    pub calibration: Option<Calibration>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Assessment {
    pub dead_channels: usize,
    /// Over all fields.
    pub calibration: Option<Calibration>,
    /// The largest first.
    pub fields: Vec<FieldAssessment>,
}

impl Assessment {
    pub fn of(trainer: &Trainer, pool: &Pool) -> Self {
        let (predictions, losses) = (trainer.held_out_predictions(pool), trainer.held_out_by_size(pool));
        let calibration_on = |size: Option<Size>| {
            let chosen = predictions.iter().filter(|each| size.is_none_or(|size| size == each.0));
            Calibration::of(chosen.map(|&(_, given, won)| (given, won)))
        };
        let fields = losses.iter().rev().map(|(size, losses)| FieldAssessment {
            size: size.to_string(),
            losses: means_of(losses),
            calibration: calibration_on(Some(*size)),
        });
        Self {
            dead_channels: trainer.dead_channels(),
            calibration: calibration_on(None),
            fields: fields.collect(),
        }
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} dead channels; ", self.dead_channels)?;
        match self.calibration {
            Some(calibration) => write!(f, "{calibration}")?,
            None => write!(f, "too few games to hold any out")?,
        }
        for FieldAssessment { size, losses, calibration } in &self.fields {
            let losses: Vec<_> = losses.iter().map(|(name, mean)| format!("{name} {mean:.3}")).collect();
            let calibration = calibration.map_or(String::new(), |calibration| format!("{calibration}; "));
            write!(f, "\n  {size:>5}: {calibration}{}", losses.join(", "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calibration_is_counted_from_the_favourites_side() {
        let calibration = Calibration::of([(0.75, 1.0), (0.125, 0.5), (0.5, 0.0), (0.25, 1.0)].into_iter());
        let favourites = Favourites { positions: 3, given: (0.75 + 0.875 + 0.75) / 3.0, won: 0.5 };
        let brier = (0.0625 + 0.140625 + 0.25 + 0.5625) / 4.0;
        assert_eq!(calibration, Some(Calibration { positions: 4, brier, favourites: Some(favourites) }));
        assert_eq!(Calibration::of([(0.5, 1.0)].into_iter()).unwrap().favourites, None);
        assert_eq!(Calibration::of([].into_iter()), None);
    }
}
