//! Running the forecast: its threads, its memory, and the reports on the way.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::pace::Pace;
use super::{Analysis, Candidate, Limits, Settings, Stop};
use crate::ai::Blackboard;
use crate::ai::forecast::{Edge, ROOT, Root, Tree, Walker, lock};
use crate::game::Move;

/// The root's priors are flatter still than those below it.
pub(super) const ROOT_TEMPERATURE: f32 = 1.3;
/// What the process needs besides the tree.
const BASE_MEMORY: usize = 12 << 20;
const THREAD_MEMORY: usize = 1 << 20;
/// The candidates reported even if none has been visited, and the most that are.
const CANDIDATES: std::ops::RangeInclusive<usize> = 5..=40;

impl Settings {
    /// The size at which the tree is pruned, and the size that it is pruned to. Both exist for a moment.
    pub(super) fn tree_bytes(&self) -> (usize, usize) {
        let spare = self.memory.saturating_sub(BASE_MEMORY + self.threads.saturating_mul(THREAD_MEMORY));
        // Edges are counted in 32 bits.
        let spare = spare.clamp(1 << 20, (32_u64 << 30).try_into().unwrap_or(usize::MAX));
        (spare / 2, spare / 8)
    }
}

pub(super) struct Search<'a, 'w> {
    pub settings: &'a Settings,
    pub limits: &'a Limits,
    pub pace: &'a Pace,
    pub stop: &'a Stop,
    pub root: &'a Root,
    pub walker: &'a mut Walker<'w>,
    pub progress: &'a mut dyn FnMut(&Analysis),
    pub last_report: Instant,
    /// The blackboard's view of the root.
    pub first_ownership: Vec<f32>,
}

/// Stops the other threads when the first one is done, or panics.
struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.set();
    }
}

impl Search<'_, '_> {
    /// Grows the tree until a limit is reached.
    pub fn grow(&mut self, tree: &Mutex<Tree>) {
        let (full, pruned) = self.settings.tree_bytes();
        loop {
            self.grow_to(tree, full);
            let mut tree = lock(tree);
            if tree.bytes() < full {
                return;
            }
            tree.prune(self.root, ROOT_TEMPERATURE, pruned);
        }
    }

    fn grow_to(&mut self, tree: &Mutex<Tree>, bytes: usize) {
        let (pace, stop, done) = (self.pace, self.stop, Stop::default());
        let goes_on = || {
            let tree = lock(tree);
            !stop.is_set() && !done.is_set() && !pace.is_spent(&tree) && tree.bytes() < bytes
        };
        std::thread::scope(|scope| {
            let _finish = StopOnDrop(&done);
            for _ in (1..self.settings.threads).take_while(|_| goes_on()) {
                let (knowledge, board, root) =
                    (self.walker.knowledge, self.walker.board.clone(), self.walker.root);
                let (goes_on, done) = (&goes_on, &done);
                let help = move || {
                    let _finish = StopOnDrop(done);
                    let mut blackboard = Blackboard::default();
                    let is_interrupted = || stop.is_set() || done.is_set();
                    let mut walker = Walker::new(knowledge, &mut blackboard, board, root);
                    walker.is_interrupted = &is_interrupted;
                    while goes_on() {
                        walker.visit(tree, None);
                    }
                };
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            for visit in (1_u64..).take_while(|_| goes_on()) {
                self.walker.visit(tree, None);
                if visit % 16 == 0 && pace.is_clear(&lock(tree)) {
                    break;
                }
                self.report_if_due(tree);
            }
        });
    }

    /// Goes on reporting until stopped, for an endless search that has nothing more to find.
    pub fn idle(&mut self, tree: &Mutex<Tree>) {
        while self.limits.endless && !self.stop.is_set() {
            std::thread::sleep(Duration::from_millis(2));
            self.report_if_due(tree);
        }
    }

    fn report_if_due(&mut self, tree: &Mutex<Tree>) {
        if self.limits.report_every.is_some_and(|every| self.last_report.elapsed() >= every) {
            let analysis = self.analysis(tree);
            (self.progress)(&analysis);
            self.last_report = Instant::now();
        }
    }

    pub fn analysis(&mut self, tree: &Mutex<Tree>) -> Analysis {
        let (mut candidates, visits) = {
            let tree = lock(tree);
            let is_shown =
                |(place, edge): &(usize, &Edge)| place < CANDIDATES.start() || tree.after(edge).is_some();
            let shown = tree.ranked(ROOT).into_iter().enumerate().filter(is_shown).take(*CANDIDATES.end());
            (
                shown.map(|(_, edge)| self.candidate(&tree, edge)).collect::<Vec<_>>(),
                tree.node(ROOT).visits.into(),
            )
        };
        // Without look-ahead, the one judgement of the position is that of its best move.
        candidates[0].visits = candidates[0].visits.max(1);
        let best = &candidates[0];
        let ownership = self.ownership(best);
        Analysis {
            chosen: best.action,
            win_rate: best.win_rate,
            lead: best.lead,
            visits,
            ownership,
            candidates,
        }
    }

    fn candidate(&self, tree: &Tree, edge: &Edge) -> Candidate {
        let node = tree.after(edge).unwrap_or(tree.node(ROOT));
        let verdict = node.verdict(self.root.player);
        let visits = tree.after(edge).map_or(0, |child| child.visits.into());
        Candidate {
            action: edge.action,
            visits,
            win_rate: verdict.win_rate(),
            win_rate_floor: if visits == 0 {
                0.0
            } else {
                (verdict.win_rate() - node.uncertainty()).max(0.0)
            },
            lead: verdict.lead,
            prior: self.root.prior(edge.action),
            line: tree.line(edge),
            secured: tree.after(edge).and_then(|child| child.secured),
        }
    }

    /// The mean of the blackboard's view now and at a few stations along the best line.
    fn ownership(&mut self, best: &Candidate) -> Vec<f32> {
        let dots: Vec<Move> =
            best.line.iter().map(|turn| turn.1).take_while(|action| action.point().is_some()).collect();
        // Each station costs as much as a visit, which a short search cannot spare.
        let stations: Vec<_> =
            [2, 5].into_iter().filter(|&depth| depth <= dots.len() && best.visits >= 50).collect();
        let share = 1.0 / (1 + stations.len()) as f32;
        let mut mean: Vec<f32> = self.first_ownership.iter().map(|owner| share * owner).collect();
        for &depth in &stations {
            self.walker.after_line(
                self.walker.root,
                dots[..depth].iter().copied(),
                |walker, situation, _| {
                    walker.blackboard.read(walker.knowledge, &mut walker.board, situation.turn);
                    let ownership =
                        walker.blackboard.ownership(walker.knowledge, &walker.board, situation.turn.player);
                    let sign = if situation.turn.player == self.root.player { 1.0 } else { -1.0 };
                    mean.iter_mut().zip(ownership).for_each(|(mean, owner)| *mean += sign * share * owner);
                },
            );
        }
        mean.into_iter().map(|owner| owner.clamp(-1.0, 1.0)).collect()
    }
}
