//! What a level or a strength may do, and the oversights that make the weak ones human.

use super::Settings;
use crate::ai::forecast::{Root, gumbel_noise};
use crate::ai::{Arbiter, Blackboard};
use crate::board::Size;
use crate::game::Move;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Skill {
    /// The most positions to judge for a move.
    pub visits: u64,
    /// How much of vision's layer counts.
    pub heed: f32,
    /// The chance that a move is made at a glance, whatever the look-ahead says.
    haste: f32,
    /// Scales the chance of each of the [`BLIND_SPOTS`].
    oversight: f32,
}

/// Ever stronger skills, each at its place on the scale, with the strengths between them interpolated. The lower part
/// does without look-ahead and takes vision in by degrees, so what a better net gains is spread over several steps.
///
/// The places are in proportion to Elo. To respace them for another net, rate the rows in one pool and change the
/// first column, and the second of [`LEVELS`]. Rows may be added anywhere.
const SCALE: &[(u8, Skill)] = &[
    (0, Skill::new(1, 0.0, 0.0, 0.55)),
    (7, Skill::new(1, 0.0, 0.0, 0.25)),
    (17, Skill::new(1, 0.0, 0.0, 0.05)),
    (31, Skill::new(1, 0.15, 0.0, 0.0)),
    (37, Skill::new(1, 0.35, 0.0, 0.0)),
    (47, Skill::new(1, 0.8, 1.0, 0.0)),
    (59, Skill::new(8, 1.0, 0.3, 0.0)),
    (73, Skill::new(32, 1.0, 0.0, 0.0)),
    (82, Skill::new(110, 1.0, 0.0, 0.0)),
    (91, Skill::new(360, 1.0, 0.0, 0.0)),
    // The highest strength itself has no cap.
    (Settings::MAX_STRENGTH, Skill::new(1200, 1.0, 0.0, 0.0)),
];

/// Each level, with the strength that is about its match.
const LEVELS: [(Skill, u8); Settings::MAX_LEVEL as usize] = [
    (Skill::new(1, 0.0, 0.0, 0.0), 20),
    (Skill::new(1, 0.5, 0.0, 0.0), 41),
    (Skill::new(4, 1.0, 0.0, 0.0), 55),
    (Skill::new(40, 1.0, 0.0, 0.0), 75),
    (Skill::FULL, Settings::MAX_STRENGTH),
];

/// The analysers that a person overlooks together, and how readily. What keeps a dot sensible is not among them:
/// its shape, its nearness to the play, and that it is not simply thrown away.
const BLIND_SPOTS: [(&[&str], f32); 5] = [
    (&["ladder", "fork", "counter", "race"], 4.0),
    // Without these a group is rescued only at the last moment.
    (&["block", "grounding"], 2.0),
    (&["link", "guard", "cut", "house"], 1.0),
    (&["escape"], 0.6),
    (&["capture"], 0.5),
];

/// The logits of noise in a glance, which would otherwise always fall on the same point.
const WAVERING: f32 = 0.4;

impl Skill {
    const FULL: Self = Self::new(u64::MAX, 1.0, 0.0, 0.0);

    const fn new(visits: u64, heed: f32, haste: f32, oversight: f32) -> Self {
        Self { visits, heed, haste, oversight }
    }

    fn of_strength(strength: u8) -> Self {
        let above = SCALE.partition_point(|row| row.0 <= strength);
        let Some(&[(from, low), (to, high)]) = SCALE.get(above - 1..=above) else { return Self::FULL };
        let share = f32::from(strength - from) / f32::from(to - from);
        let between = |low: f32, high: f32| low + share * (high - low);
        Self {
            visits: between((low.visits as f32).ln(), (high.visits as f32).ln()).exp().round() as u64,
            heed: between(low.heed, high.heed),
            haste: between(low.haste, high.haste),
            oversight: between(low.oversight, high.oversight),
        }
    }

    pub fn looks_ahead(self) -> bool {
        self.visits > 1
    }

    /// The dot that looks best to a player who is hasty or overlooks something, if this is such a moment.
    pub fn glance(
        self,
        root: &Root,
        blackboard: &Blackboard,
        arbiter: &Arbiter,
        size: Size,
        random: &mut fastrand::Rng,
    ) -> Option<Move> {
        let overlooked: Vec<_> = BLIND_SPOTS
            .iter()
            .filter(|(_, readiness)| random.f32() < self.oversight * readiness)
            .flat_map(|(analysers, _)| analysers.iter().filter_map(|name| arbiter.member(name)))
            .collect();
        if overlooked.is_empty() && !(self.looks_ahead() && random.f32() < self.haste) {
            return None;
        }
        let mut unseen = vec![0.0; size.area()];
        for fact in blackboard.facts() {
            if overlooked.iter().any(|member| member.features.contains(&fact.feature.into())) {
                unseen[size.index(fact.point)] += arbiter.price(fact.feature) * fact.strength();
            }
        }
        let looks = root.moves.iter().filter_map(|&(action, score)| {
            let point = action.point()?;
            // Vision would make up for what is overlooked.
            let vision = blackboard.vision_score(point).filter(|_| !overlooked.is_empty()).unwrap_or(0.0);
            Some((action, score - unseen[size.index(point)] - vision + WAVERING * gumbel_noise(random)))
        });
        looks.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }
}

impl Settings {
    pub(super) fn skill(&self) -> Skill {
        self.strength.map_or(self.level_row().0, Skill::of_strength)
    }

    fn level_row(&self) -> (Skill, u8) {
        LEVELS[usize::from(self.level.clamp(1, Self::MAX_LEVEL) - 1)]
    }

    /// The strength, or if there is none, the one that is about a match for the level.
    pub fn strength_or_level(&self) -> u8 {
        self.strength.unwrap_or(self.level_row().1)
    }

    /// The level, or if there is a strength, the one that is nearest to it.
    pub(crate) fn nearest_level(&self) -> u8 {
        let distance = |&(_, row): &(u8, (Skill, u8))| row.1.abs_diff(self.strength_or_level());
        (1..).zip(LEVELS).min_by_key(distance).map_or(self.level, |(level, _)| level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_strength_has_more_of_something_and_less_of_nothing() {
        let powers = |strength| {
            let skill = Skill::of_strength(strength);
            let care = if skill.looks_ahead() { 1.0 - skill.haste } else { 0.0 };
            [skill.visits as f32, skill.heed, care, -skill.oversight]
        };
        for strength in 0..Settings::MAX_STRENGTH {
            let (weaker, stronger) = (powers(strength), powers(strength + 1));
            assert!(weaker != stronger && weaker.iter().zip(stronger).all(|(a, b)| *a <= b), "{strength}");
        }
        assert_eq!(Skill::of_strength(Settings::MAX_STRENGTH), Settings::default().skill());
    }

    #[test]
    fn the_blind_spots_name_analysers() {
        let arbiter = Arbiter::built_in();
        for name in BLIND_SPOTS.iter().flat_map(|spot| spot.0) {
            assert!(arbiter.member(name).is_some(), "{name}");
        }
    }
}
