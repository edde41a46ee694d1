//! The blackboard's own estimate of a position: each loose group is lost with a chance that its ring sets.

use super::Verdict;
use super::survey::{Front, Group, Survey};
use crate::board::{Board, Player, Scoring};

const PLIGHTS: usize = 7;

/// The chance of losing a group in each plight: first the mover's groups, then the others'.
#[derive(Clone, Default)]
pub(crate) struct Risks(pub [f32; 2 * PLIGHTS]);

impl Risks {
    pub const NAMES: [&str; 2 * PLIGHTS] = [
        "own-hopeless",
        "own-threatened",
        "own-laddered",
        "own-two-gates",
        "own-three-gates",
        "own-four-gates",
        "own-open",
        "their-hopeless",
        "their-threatened",
        "their-laddered",
        "their-two-gates",
        "their-three-gates",
        "their-four-gates",
        "their-open",
    ];

    /// Each loose group with its front, its chance of being lost, and whether it is the mover's.
    pub fn assess<'a>(
        &'a self,
        survey: &'a Survey,
    ) -> impl Iterator<Item = (&'a Front, &'a Group, f32, bool)> {
        [(&survey.defences[0], true), (&survey.attack, false)].into_iter().flat_map(move |(front, is_own)| {
            front.groups.iter().map(move |group| {
                let plight = plight(front, group);
                let risk = self.0[if is_own { plight } else { PLIGHTS + plight }].clamp(0.0, 1.0);
                // A group that no tactic has caught is the safer, the nearer it is to ground.
                let exposure = if plight < 3 { 1.0 } else { (f32::from(group.distance) / 4.0).min(1.5) };
                (front, group, (risk * exposure).min(1.0), is_own)
            })
        })
    }

    pub fn verdict(&self, board: &Board, player: Player, survey: &Survey) -> Verdict {
        let (mut lead, mut loose) = (board.margin(player), 0.0);
        for (_, group, risk, is_own) in self.assess(survey) {
            lead += f32::from(group.dots) * if is_own { -risk } else { risk };
            loose += f32::from(group.dots);
        }
        if board.rules().scoring == Scoring::Territory {
            loose += board.free_count() as f32;
        }
        // The more there is to play for, the less a lead means.
        Verdict { win: (lead / (1.0 + 0.7 * f32::sqrt(loose))).tanh(), lead, ..Verdict::EVEN }
    }
}

fn plight(front: &Front, group: &Group) -> usize {
    let Some(ring) = front.ring_of(group) else { return PLIGHTS - 1 };
    match ring.gates().len() {
        0 | 1 => usize::from(!ring.hopeless),
        2 if ring.ladder.is_some() => 2,
        gates => (gates + 1).min(PLIGHTS - 1),
    }
}
