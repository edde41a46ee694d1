//! The kinds of mistake, and which of them each player repeats.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Review, TurningPoint};
use crate::board::Player;
use crate::catalogue::Message;
use crate::coach::{ReasonKind, Role};
use crate::game::Move;
use crate::text::printable;

/// What kind of mistake a turning point is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mistake {
    /// It left dots to a capture, a ladder or a net.
    Oversight,
    /// It passed over a capture that could be forced.
    Miss,
    /// It let a group be surrounded or barred from the edge.
    Neglect,
    /// It let a group of the opponent's get away.
    Slackness,
    /// It allowed a cut, or passed one over.
    Cut,
    /// It grounded too early, or let a winning grounding slip or come.
    Grounding,
    /// It closed the wrong rings.
    Rings,
    /// Nothing more concrete was found.
    Position,
}

impl TurningPoint {
    /// The kind, by the weightiest reason.
    pub fn mistake(&self) -> Mistake {
        use ReasonKind::*;
        let telling = self.reasons.iter().filter(|reason| matches!(reason.role, Role::Answer | Role::Better));
        match telling.map(|reason| (reason.kind, reason.role == Role::Better)).min() {
            _ if self.is_of_rings() => Mistake::Rings,
            _ if self.played[0].1 == Move::Ground => Mistake::Grounding,
            Some((Ends | Prepares, _)) => Mistake::Grounding,
            Some((Captures | Encircles | Traps | Forks | Takes, false) | (Saves, true)) => Mistake::Oversight,
            Some((Captures | Encircles | Traps | Forks | Takes, true) | (Saves, false)) => Mistake::Miss,
            Some((Threatens | Foresees | Surrounds | Blocks, false) | (Grounds | Frees | Nears, true)) => {
                Mistake::Neglect
            }
            Some((Threatens | Foresees | Surrounds | Blocks, true) | (Grounds | Frees | Nears, false)) => {
                Mistake::Slackness
            }
            Some((Cuts | Joins, _)) => Mistake::Cut,
            Some((Encloses | Fate, _)) | None => Mistake::Position,
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Tally {
    /// As it was first spelled.
    name: String,
    accuracies: Vec<f32>,
    /// For each kind: the mistakes, and the games that had one.
    mistakes: BTreeMap<Mistake, (usize, usize)>,
}

impl Tally {
    fn accuracy(&self) -> f32 {
        self.accuracies.iter().sum::<f32>() / self.accuracies.len() as f32
    }

    /// Notes one more game with so many mistakes of a `kind`.
    fn note(&mut self, kind: Mistake, count: usize) {
        let (mistakes, games) = self.mistakes.entry(kind).or_default();
        (*mistakes, *games) = (*mistakes + count, *games + 1);
    }
}

/// What reviews of several games say of their players, who are known by name in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Habits(BTreeMap<String, Tally>);

impl Review {
    pub(super) fn mistakes(&self, player: Player) -> BTreeMap<Mistake, usize> {
        let mut counts = BTreeMap::new();
        let own = self.turning_points().iter().filter(|point| point.player() == player);
        own.for_each(|point| *counts.entry(point.mistake()).or_default() += 1);
        counts
    }
}

impl Habits {
    /// Counts in one side of a game, or all. For a name that has several seats it is still one game.
    pub fn add(&mut self, review: &Review, side: Option<Player>) {
        let mut players = Self::default();
        for player in review.game.rules().seats().filter(|&player| side.is_none_or(|side| side == player)) {
            let Some(accuracy) = review.accuracy(player) else { continue };
            let seats = players.tally(review.record.name(player).map_or(player.to_string(), printable));
            seats.accuracies.push(accuracy);
            review.mistakes(player).into_iter().for_each(|(kind, count)| seats.note(kind, count));
        }
        for seats in players.0.into_values() {
            let (accuracy, tally) = (seats.accuracy(), self.tally(seats.name));
            tally.accuracies.push(accuracy);
            seats.mistakes.into_iter().for_each(|(kind, (count, _))| tally.note(kind, count));
        }
    }

    fn tally(&mut self, name: String) -> &mut Tally {
        self.0.entry(name.to_lowercase()).or_insert_with(|| Tally { name, ..Tally::default() })
    }

    /// For each player of two games or more, a sentence on their accuracy and one for each kind of mistake that they
    /// repeated. The most frequent come first.
    pub fn messages(&self) -> Vec<Vec<Message>> {
        let describe = |tally @ Tally { name, accuracies, mistakes }: &Tally| {
            let head = Message::new("habits-player")
                .with("name", &name[..])
                .with("n", accuracies.len())
                .with("mean", tally.accuracy().round());
            let mut repeated: Vec<_> = mistakes.iter().filter(|(_, counts)| counts.0 > 1).collect();
            repeated.sort_by_key(|&(_, counts)| Reverse(counts));
            let habit = |(kind, &(count, games)): (&Mistake, &(usize, usize))| {
                Message::new("habit")
                    .with("kind", format!("{kind:?}").to_lowercase())
                    .with("count", count)
                    .with("games", games)
            };
            [head].into_iter().chain(repeated.into_iter().map(habit)).collect()
        };
        let mut tallies: Vec<_> = self.0.values().filter(|tally| tally.accuracies.len() > 1).collect();
        tallies.sort_by_key(|tally| Reverse(tally.accuracies.len()));
        tallies.into_iter().map(describe).collect()
    }
}
