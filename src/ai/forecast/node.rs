//! One foreseen position, and the moves from it.

use super::bias::Evidence;
use super::identity::Identity;
use crate::ai::Verdict;
use crate::board::Player;
use crate::game::Move;

pub(crate) type NodeId = u32;
pub(crate) const ROOT: NodeId = 0;

/// A position is first read for combinations at this many visits.
pub(super) const FIRST_READING: u32 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub action: Move,
    pub prior: f32,
    /// [`ROOT`] until the move has been tried.
    pub(super) child: NodeId,
}

impl Edge {
    pub fn new(action: Move, prior: f32) -> Self {
        Self { action, prior, child: ROOT }
    }

    pub fn child(&self) -> Option<NodeId> {
        (self.child != ROOT).then_some(self.child)
    }
}

/// What the move to a node secures by a combination.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Secured {
    /// For the player who made the move.
    pub verdict: Verdict,
    pub is_trap: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub player: Player,
    pub visits: u32,
    /// The threads that are below this node now.
    pub(super) walkers: u16,
    /// The verdict is exact.
    pub is_proven: bool,
    /// Its edges are all the moves worth a look, and not just the best of them.
    pub(super) is_complete: bool,
    pub(super) first_edge: u32,
    pub(super) edge_count: u16,
    /// The visits at which to look for a combination next, with a budget to match.
    pub(super) next_reading: u32,
    pub secured: Option<Secured>,
    /// The position's own verdict, and its blend with all that lies below. Both are for the first player.
    pub(super) own: Verdict,
    pub(super) mean: Verdict,
    pub(super) win_square: f32,
    pub(super) identity: Identity,
    /// What the node has told the other nodes of its setting.
    pub(super) evidence: Evidence,
}

impl Node {
    pub(super) const FRESH: Self = Self {
        player: Player::P1,
        visits: 0,
        walkers: 0,
        is_proven: false,
        is_complete: false,
        first_edge: 0,
        edge_count: 0,
        next_reading: FIRST_READING,
        secured: None,
        own: Verdict::EVEN,
        mean: Verdict::EVEN,
        win_square: 0.0,
        identity: Identity::NONE,
        evidence: Evidence::NONE,
    };

    pub fn verdict(&self, player: Player) -> Verdict {
        self.mean.seen_by(player)
    }

    /// The standard error of the mean win, taken to be wide while there are few visits.
    pub fn uncertainty(&self) -> f32 {
        let visits = self.visits.max(1) as f32;
        let variance = (self.win_square - self.mean.win.powi(2)).max(0.0) + 0.25 / visits;
        if self.is_proven { 0.0 } else { (variance / visits).sqrt() }
    }

    pub fn is_won_by(&self, player: Player) -> bool {
        self.is_proven && self.verdict(player).win > 0.0
    }

    /// A combination outranks the estimates below it, which may not have found its line. It does not quite
    /// silence them, since it knows nothing but threats and captures. A trap is no proof, so its say fades
    /// as the look-ahead checks it.
    pub(super) fn raised(&self, verdict: Verdict) -> Verdict {
        const TRUST: f32 = 0.85;
        const TRAP_HALF_LIFE: f32 = 1000.0;
        let Some(Secured { verdict: secured, is_trap }) = self.secured.filter(|_| !self.is_proven) else {
            return verdict;
        };
        let trust = if is_trap { TRUST / (1.0 + self.visits as f32 / TRAP_HALF_LIFE) } else { TRUST };
        let (mover, raise) =
            (self.player.opponent(), |value: f32, floor: f32| value + trust * (floor - value).max(0.0));
        let Verdict { win, lead, draw } = verdict.seen_by(mover);
        let is_better = secured.win > win - 0.02;
        if is_better {
            let draw = if secured.win > win { draw + trust * (secured.draw - draw) } else { draw };
            Verdict { win: raise(win, secured.win), lead: raise(lead, secured.lead), draw }.seen_by(mover)
        } else {
            verdict
        }
    }

    pub(super) fn prove(&mut self, verdict: Verdict) {
        (self.is_proven, self.mean) = (true, verdict);
    }
}
