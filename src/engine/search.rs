//! Running the forecast: its threads, its memory, and the reports on the way.

use std::time::{Duration, Instant};

use super::pace::Pace;
use super::{Analysis, Candidate, Limits, Settings, Stop};
use crate::ai::forecast::{Edge, Root, Search, Style, Worker, after_line};
use crate::ai::{BlackboardEvaluator, Knowledge, Verdict, closing};
use crate::board::Board;
use crate::game::Move;

/// The root's priors are flatter still than those below it.
const ROOT_TEMPERATURE: f32 = 1.3;
const CONTEMPT: f32 = 0.25;
/// What the process needs besides the tree.
const BASE_MEMORY: usize = 12 << 20;
const THREAD_MEMORY: usize = 1 << 20;
/// The candidates reported even if none has been visited, and the most that are.
const CANDIDATES: std::ops::RangeInclusive<usize> = 5..=40;
/// If a position takes longer to judge, none is judged after a search was told to end.
const QUICK_EVALUATION: Duration = Duration::from_millis(4);

impl Settings {
    pub(crate) fn style(&self, looks_ahead: bool) -> Style {
        let spare = self.memory.saturating_sub(BASE_MEMORY + self.threads.saturating_mul(THREAD_MEMORY));
        // The last tree may still be being freed while this one grows.
        let bytes = spare.max(1 << 20) / 4 * 3;
        Style {
            temperature: if looks_ahead { ROOT_TEMPERATURE } else { 1.0 },
            contempt: CONTEMPT,
            reads: true,
            bytes,
        }
    }
}

/// One call of [`Engine::think`](super::Engine::think).
pub(super) struct Thinking<'a> {
    pub settings: &'a Settings,
    pub knowledge: Knowledge<'a>,
    pub limits: &'a Limits,
    pub pace: &'a Pace,
    pub stop: &'a Stop,
    pub board: &'a Board,
    pub root: &'a Root,
    pub search: &'a Search,
    pub progress: &'a mut dyn FnMut(&Analysis),
    pub last_report: Instant,
    /// The evaluator's view of the root, and how long that took.
    pub first_ownership: Vec<f32>,
    pub evaluation_time: Duration,
}

/// Stops the other threads when the first one is done, or panics.
struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.set();
    }
}

impl Thinking<'_> {
    /// Grows the tree until a limit is reached.
    pub fn grow(&mut self, evaluator: &mut BlackboardEvaluator) {
        let (search, knowledge, pace, stop, done) =
            (self.search, self.knowledge, self.pace, self.stop, Stop::default());
        let is_interrupted = || stop.is_set() || done.is_set() || pace.is_out_of_time();
        let goes_on = || !is_interrupted() && !pace.is_spent(search);
        let help = || {
            let (_finish, mut evaluator) = (StopOnDrop(&done), knowledge.evaluator());
            let mut worker = Worker::new(search, &mut evaluator, &is_interrupted);
            while goes_on() {
                worker.visit(None);
            }
        };
        std::thread::scope(|scope| {
            let _finish = StopOnDrop(&done);
            for _ in (1..self.settings.threads).take_while(|_| goes_on()) {
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            let mut worker = Worker::new(search, evaluator, &is_interrupted);
            for visit in (1_u64..).take_while(|_| goes_on()) {
                worker.visit(None);
                search.prune_if_full(&is_interrupted);
                if visit % 16 == 0 && pace.is_clear(search) {
                    break;
                }
                self.report_if_due(worker.evaluator);
            }
        });
    }

    /// Goes on reporting until stopped, for an endless search that has nothing more to find.
    pub fn idle(&mut self, evaluator: &mut BlackboardEvaluator) {
        while self.limits.endless && !self.stop.is_set() {
            std::thread::sleep(Duration::from_millis(2));
            self.report_if_due(evaluator);
        }
    }

    /// How the mover stands after a dot, without look-ahead. There is no answer once the search has to end.
    pub fn first_look(&self, evaluator: &mut BlackboardEvaluator, dot: Move) -> Option<Verdict> {
        let judge = |board: &mut Board, turn, _| evaluator.judge(board, turn).0[self.root.turn.player];
        let has_time = !self.stop.is_set() && !self.pace.is_out_of_time();
        has_time.then(|| after_line(&mut self.board.clone(), self.root.turn, [dot], judge))
    }

    fn report_if_due(&mut self, evaluator: &mut BlackboardEvaluator) {
        if self.limits.report_every.is_some_and(|every| self.last_report.elapsed() >= every) {
            let analysis = self.analysis(evaluator);
            (self.progress)(&analysis);
            self.last_report = Instant::now();
        }
    }

    pub fn analysis(&self, evaluator: &mut BlackboardEvaluator) -> Analysis {
        let (ranked, priors) = (self.search.ranked(*CANDIDATES.start()), self.root.priors(1.0));
        let is_shown = |(place, edge): &(usize, &Edge)| place < CANDIDATES.start() || edge.visits() > 0;
        let shown = ranked.iter().enumerate().filter(is_shown).take(*CANDIDATES.end());
        let mut candidates: Vec<_> = shown.map(|(_, edge)| self.candidate(edge, &priors)).collect();
        // Without look-ahead, the one judgement of the position is that of its best move.
        candidates[0].visits = candidates[0].visits.max(1);
        let best = &candidates[0];
        Analysis {
            chosen: best.action,
            chains: closing::chains(self.board, (self.root.turn.player, best.action)),
            win_rate: best.win_rate,
            lead: best.lead,
            visits: self.search.visits().into(),
            ownership: self.ownership(best, evaluator),
            candidates,
        }
    }

    fn candidate(&self, edge: &Edge, priors: &[(Move, f32)]) -> Candidate {
        let is_tried = edge.visits() > 0;
        let verdict = if is_tried { edge.verdict() } else { self.search.verdict() };
        Candidate {
            action: edge.action,
            visits: edge.visits().into(),
            win_rate: verdict.win_rate(),
            win_rate_floor: if is_tried { (verdict.win_rate() - edge.uncertainty()).max(0.0) } else { 0.0 },
            lead: match edge.action {
                Move::Ground => self.board.grounding_margin(self.root.turn.player),
                _ => verdict.lead,
            },
            prior: priors.iter().find(|known| known.0 == edge.action).map_or(0.0, |known| known.1),
            line: self.search.line(edge),
            secured: edge.secured.filter(|_| is_tried),
        }
    }

    /// The mean of the evaluator's view now and at a few stations along the best line.
    fn ownership(&self, best: &Candidate, evaluator: &mut BlackboardEvaluator) -> Vec<f32> {
        let dots: Vec<Move> =
            best.line.iter().map(|turn| turn.1).take_while(|action| action.point().is_some()).collect();
        // Each station costs as much as a visit, which a short search cannot spare.
        let is_late = self.evaluation_time > QUICK_EVALUATION && (self.stop.is_set() || self.pace.is_timed());
        // Among more than two, what one player will not hold says nothing of another.
        let is_duel = self.board.rules().players == 2;
        let stations: Vec<_> = [2, 5]
            .into_iter()
            .filter(|&depth| depth <= dots.len() && best.visits >= 50 && !is_late && is_duel)
            .collect();
        let share = 1.0 / (1 + stations.len()) as f32;
        let mut mean: Vec<f32> = self.first_ownership.iter().map(|owner| share * owner).collect();
        for &depth in &stations {
            let line = dots[..depth].iter().copied();
            after_line(&mut self.board.clone(), self.root.turn, line, |board, turn, _| {
                evaluator.judge(board, turn);
                let sign = self.root.turn.player.sign_of(turn.player);
                let ownership = evaluator.ownership(board, turn.player);
                mean.iter_mut().zip(ownership).for_each(|(mean, owner)| *mean += sign * share * owner);
            });
        }
        mean.into_iter().map(|owner| owner.clamp(-1.0, 1.0)).collect()
    }
}
