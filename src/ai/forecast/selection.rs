//! What a verdict is worth, and the choice of the next move to look at (PUCT).

use super::node::{Edge, Node};
use crate::ai::Verdict;
use crate::board::Player;

/// How strongly a prior draws visits.
const EXPLORATION: f32 = 1.1;
/// How much worse than its parent a move that has not been tried is taken to be.
const UNTRIED_PENALTY: f32 = 0.25;
/// What the margin is worth beside the win, which runs from -1 to 1, and the dots that earn half of that.
const MARGIN_WORTH: f32 = 0.35;
const MARGIN_SCALE: f32 = 6.0;
/// What an early end is worth to the winner, and a late one to the loser.
const HASTE_WORTH: f32 = 0.25;
/// The utility that a thread below a move counts as, which sends the next one elsewhere.
const VIRTUAL_LOSS: f32 = -1.5;

/// What the players are after, as seen from the root.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub root_player: Player,
    /// The lead that each player expects.
    pub root_leads: [f32; Player::ALL.len()],
    /// How much less than an even game a draw is worth to the root's player.
    pub contempt: f32,
}

impl Goal {
    /// What their own `verdict` is worth to `player`.
    pub fn utility(self, verdict: Verdict, player: Player) -> f32 {
        let gain = verdict.lead - self.root_leads[player.index()];
        verdict.win + HASTE_WORTH * verdict.haste + MARGIN_WORTH * gain / (gain.abs() + MARGIN_SCALE)
            - self.root_player.sign_of(player) * self.contempt * verdict.draw
    }

    pub fn worth(self, edge: &Edge) -> f32 {
        self.utility(edge.verdict(), edge.mover)
    }
}

impl Node {
    /// The place among the edges of the move that most needs a visit.
    pub(super) fn select(&mut self, goal: Goal, is_root: bool) -> usize {
        let (visits, mean) = (self.summary.visits as f32, self.summary.mean[self.player]);
        // Where the win is all but decided, moves differ by little, and priors must pull less to match.
        let spread = 1.0 - 0.6 * mean.win.powi(2);
        let pull = spread * (EXPLORATION + 0.5 * (1.0 + visits / 500.0).ln()) * visits.sqrt();
        let tried: f32 = self.edges.iter().map(|edge| edge.prior).sum();
        // At the root an oversight is final, so there every move gets the benefit of the doubt.
        let penalty = if is_root { 0.0 } else { spread * UNTRIED_PENALTY * tried.sqrt() };
        let untried = goal.utility(mean, self.player) - penalty;
        let urgency = |edge: &Edge| {
            let (visits, workers) = (edge.visits() as f32, f32::from(edge.workers));
            let utility = if visits + workers == 0.0 {
                untried
            } else {
                (visits * goal.worth(edge) + VIRTUAL_LOSS * workers) / (visits + workers)
            };
            utility + pull * edge.prior / (1.0 + visits + workers)
        };
        let best = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
        let (place, most) = self.edges.iter().map(urgency).enumerate().fold((0, f32::MIN), best);
        match self.untried.last() {
            Some(&(action, prior)) if self.edges.is_empty() || untried + pull * prior > most => {
                self.take_up(action).unwrap_or(place)
            }
            _ => place,
        }
    }
}
