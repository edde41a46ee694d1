//! One foreseen position, and the moves from it.

use std::sync::{Arc, Mutex};

use super::bias::Evidence;
use super::lock;
use crate::ai::{Prospects, Verdict};
use crate::board::Player;
use crate::game::Move;

/// A position is first read for combinations at this many visits.
pub(super) const FIRST_READING: u32 = 6;
/// How far a combination's verdict outranks the estimates below its first move, which may not have found its line.
const COMBINATION_TRUST: f32 = 0.85;
/// The visits to that move at which the trust has halved: a combination knows nothing but threats and captures.
const COMBINATION_HALF_LIFE: f32 = 100.0;

pub(super) type Shared = Arc<Mutex<Node>>;

/// What a position and all below it come to.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub visits: u32,
    pub mean: Prospects,
    /// Of the mover's win.
    pub win_variance: f32,
    /// The verdict is exact.
    pub is_proven: bool,
    pub bytes: usize,
}

/// What a move secures by a combination.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Secured {
    /// For the player who makes the move.
    pub verdict: Verdict,
    pub is_trap: bool,
}

#[derive(Clone)]
pub(crate) struct Edge {
    pub action: Move,
    pub prior: f32,
    pub secured: Option<Secured>,
    pub(super) mover: Player,
    /// The threads that are below this move now.
    pub(super) workers: u16,
    pub(super) after: Summary,
    /// `None` before the first visit, at the end of the game, and after pruning.
    pub(super) child: Option<Shared>,
}

impl Edge {
    pub(super) fn new(mover: Player, (action, prior): (Move, f32)) -> Self {
        Self { action, prior, secured: None, mover, workers: 0, after: Summary::default(), child: None }
    }

    pub fn visits(&self) -> u32 {
        self.after.visits
    }

    /// For the mover. It has meaning only after a visit.
    pub fn verdict(&self) -> Verdict {
        let verdict = self.after.mean[self.mover];
        match self.secured.filter(|secured| !self.after.is_proven && secured.verdict.win > verdict.win - 0.02)
        {
            None => verdict,
            Some(Secured { verdict: floor, .. }) => {
                let trust = COMBINATION_TRUST / (1.0 + self.visits() as f32 / COMBINATION_HALF_LIFE);
                let better = if floor.win > verdict.win { floor } else { verdict };
                verdict.towards(trust, Verdict { lead: floor.lead.max(verdict.lead), ..better })
            }
        }
    }

    /// The same for every player.
    pub(super) fn prospects(&self) -> Prospects {
        // Only games of two are read for combinations.
        self.secured.map_or(self.after.mean, |_| Prospects::of_two(self.mover, self.verdict()))
    }

    /// The standard error of the mean win, taken to be wide while there are few visits.
    pub fn uncertainty(&self) -> f32 {
        let visits = self.visits().max(1) as f32;
        if self.after.is_proven { 0.0 } else { ((self.after.win_variance + 0.25 / visits) / visits).sqrt() }
    }

    /// 1 if the move is proven to win, -1 if it is proven to lose, and else 0.
    pub(super) fn proven_result(&self) -> i8 {
        if self.after.is_proven { self.verdict().win as i8 } else { 0 }
    }
}

#[derive(Clone)]
pub(super) struct Node {
    pub player: Player,
    /// The position's own prospects, and the visits that they stand for: 1, unless the node
    /// replaces one that was pruned.
    pub own: Prospects,
    pub own_visits: u32,
    pub summary: Summary,
    /// The moves that have been taken up.
    pub edges: Vec<Edge>,
    /// The others with their priors, the best last.
    pub untried: Vec<(Move, f32)>,
    /// It has all the moves worth a look, and not just the best of them.
    pub is_complete: bool,
    /// A thread has set out to make it so.
    pub is_widened: bool,
    /// The visits at which to look for a combination next, and the dots that it must win to be news.
    pub next_reading: u32,
    pub least_gain: u16,
    /// See [`super::bias`]: its pattern, what it has said about that, and in which epoch.
    pub pattern: u64,
    pub evidence: (Evidence, u32),
}

impl Node {
    /// `moves` come with their priors.
    pub fn new(player: Player, prospects: Prospects, moves: &[(Move, f32)]) -> Self {
        let mut node = Self {
            player,
            own: prospects,
            own_visits: 1,
            summary: Summary { visits: 1, mean: prospects, ..Summary::default() },
            edges: Vec::new(),
            untried: Vec::new(),
            is_complete: true,
            is_widened: false,
            next_reading: FIRST_READING,
            least_gain: 1,
            pattern: 0,
            evidence: (Evidence::NONE, 0),
        };
        node.offer(moves);
        node
    }

    /// Gives the node these `moves` and priors, beside the moves that it has taken up.
    pub fn offer(&mut self, moves: &[(Move, f32)]) {
        self.untried = moves.to_vec();
        self.untried.retain(|known| self.edges.iter().all(|edge| edge.action != known.0));
        self.untried.sort_by(|a, b| a.1.total_cmp(&b.1));
    }

    /// The place of `action` among the edges, taking it up if need be. `None` if the node does not have it.
    pub fn take_up(&mut self, action: Move) -> Option<usize> {
        self.edges.iter().position(|edge| edge.action == action).or_else(|| {
            let untried = self.untried.iter().rposition(|known| known.0 == action)?;
            // Most nodes never get a second edge.
            self.edges.reserve_exact(usize::from(self.edges.is_empty()));
            self.edges.push(Edge::new(self.player, self.untried.remove(untried)));
            Some(self.edges.len() - 1)
        })
    }

    pub fn visited(&self) -> impl Iterator<Item = &Edge> + Clone {
        self.edges.iter().filter(|edge| edge.visits() > 0)
    }

    /// Notes that by `action` the mover secures something, and draws visits to it if that is a gain.
    pub fn secure(&mut self, action: Move, secured: Secured) {
        let place = self.take_up(action).or_else(|| {
            (!self.is_complete).then(|| self.edges.push(Edge::new(self.player, (action, 0.0))))?;
            Some(self.edges.len() - 1)
        });
        let is_gain = secured.verdict.win > self.summary.mean[self.player].win;
        if let Some(edge) = place.map(|place| &mut self.edges[place]) {
            edge.secured = Some(secured);
            edge.prior = edge.prior.max(if is_gain { 0.4 } else { 0.0 });
        }
    }

    /// The memory of the node and all below it, with an allowance for the allocator.
    pub fn bytes(&self) -> usize {
        let lists =
            self.edges.capacity() * size_of::<Edge>() + self.untried.capacity() * size_of::<(Move, f32)>();
        size_of::<Self>() + 72 + lists + self.edges.iter().map(|edge| edge.after.bytes).sum::<usize>()
    }

    /// A copy that shares nothing.
    pub fn duplicate(&self) -> Self {
        let mut copy = self.clone();
        for child in copy.edges.iter_mut().filter_map(|edge| edge.child.as_mut()) {
            let duplicate = lock(child).duplicate();
            *child = Arc::new(Mutex::new(duplicate));
        }
        copy
    }
}
