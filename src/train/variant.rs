//! The rules that self-play mixes, so that one net learns them all.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::board::{Rules, Scoring, Size};

#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Variant {
    #[default]
    Sport,
    Polish,
    Territory,
    NoGrounding,
    EmptyBases,
    ExtraTurn,
    /// As zagram's standard game is often played.
    ExtraTurnNoGrounding,
}

/// Each of the others with its share of their games, in sixteenths.
const OTHERS: [(Variant, usize); 6] = [
    (Variant::Polish, 8),
    (Variant::Territory, 1),
    (Variant::NoGrounding, 1),
    (Variant::EmptyBases, 1),
    (Variant::ExtraTurn, 4),
    (Variant::ExtraTurnNoGrounding, 1),
];

impl Variant {
    /// The sport rules or, in that `share` of the draws, others.
    pub fn draw(share: f32, random: &mut Rng) -> Self {
        let others: Vec<_> = OTHERS.iter().flat_map(|&(variant, times)| [variant].repeat(times)).collect();
        if random.f32() < share { others[random.usize(..others.len())] } else { Self::Sport }
    }

    pub fn is_sport(&self) -> bool {
        *self == Self::Sport
    }

    pub fn rules(self, komi: f32) -> Rules {
        let rules = match self {
            Self::Sport => Rules::RUSSIAN,
            Self::Polish => Rules::POLISH,
            Self::Territory => Rules { scoring: Scoring::Territory, ..Rules::RUSSIAN },
            Self::NoGrounding => Rules::STANDARD,
            Self::EmptyBases => Rules { empty_bases: true, ..Rules::RUSSIAN },
            Self::ExtraTurn => Rules { extra_turn: true, ..Rules::RUSSIAN },
            Self::ExtraTurnNoGrounding => Rules { extra_turn: true, ..Rules::STANDARD },
        };
        Rules { komi, ..rules }
    }

    /// Cuts `size` down to the fields that such games are played on. They are played out, so their cost grows with the
    /// square of the area.
    pub fn field(self, size: Size, random: &mut Rng) -> Size {
        if self.rules(0.0).allows_grounding() {
            return size;
        }
        let side = [20, 25, 30][random.usize(..3)];
        Size::new(size.width().min(side), size.height().min(side)).expect("a part of a field")
    }
}
