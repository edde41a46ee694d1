//! The loop of play, fit and gate. Everything is in one folder, from which a stopped run goes on.

mod assessment;
mod cpu_time;
mod curve;
mod gate;
mod inbox;
mod replay_buffer;
mod state;

use std::fs;
use std::path::{Path, PathBuf};

use assessment::Assessment;
use cpu_time::CpuTimer;
pub(crate) use gate::Gate;
use inbox::{Inbox, SeenGames};
use replay_buffer::ReplayBuffer;
pub(crate) use replay_buffer::Window;
use state::{GateReport, GenerationReport, State};

use super::checkpoint::{CheckpointFolder, Entry};
use super::games::TrainingGame;
use super::{Pool, Progress, RateSchedule, SelfPlay, TrainError, Trainer, Weights, at};
use crate::ai::Knowledge;
use crate::ai::vision::{Isa, Net, Shape};

const STATE: &str = "state.json";
const OPTIMISER: &str = "optimiser.bin";
const SEEN: &str = "seen-games.bin";
const CURVE: &str = "curve.svg";
/// The files of a checkpoint.
pub(super) const FILES: &[&str] =
    &["latest.weights", "latest.net", "best.weights", "best.net", OPTIMISER, SEEN, CURVE, STATE];

/// Release 1 wrote no state until its first generation was over.
pub(super) fn is_learn_folder(folder: &Path) -> bool {
    folder.join(STATE).exists() || (folder.join("best.net").exists() && games_folder(folder, 1).exists())
}

fn games_folder(folder: &Path, generation: u64) -> PathBuf {
    folder.join("games").join(format!("{generation:05}"))
}

/// Reads a file of the checkpoint, if the folder has it.
fn read_optional<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Result<Option<T>, TrainError> {
    path.exists().then(|| parse(&fs::read(path).map_err(at(path))?).map_err(at(path))).transpose()
}

/// Refuses to begin a run from `start` in a folder that holds another net.
fn check_nothing_is_lost(folder: &Path, start: &Weights) -> Result<(), TrainError> {
    let [_, latest] = Weights::files(folder, "latest");
    if !folder.join(STATE).exists() && (folder.join(OPTIMISER).exists() || games_folder(folder, 2).exists()) {
        let remedy = "begin another folder from its latest.net, with --weights";
        return Err(at(folder)(format!("this run has lost its {STATE}; {remedy}")));
    }
    let is_other_net = |saved: Weights| saved.model.parameters != start.model.parameters;
    if !is_learn_folder(folder)
        && latest.exists()
        && is_other_net(Weights::load(None, std::slice::from_ref(&latest))?)
    {
        let remedy = "begin from it with --weights, or choose another folder";
        return Err(at(&latest)(format!("this net would be overwritten; {remedy}")));
    }
    Ok(())
}

/// The optimiser's state has the weights too, and must not undo what a user has put in their files.
fn restored(mut trainer: Trainer, state: &[u8]) -> Result<Trainer, String> {
    let as_saved = |weights: &Weights| (weights.model.parameters.clone(), weights.arbiter.scheme(""));
    let before = as_saved(&trainer.weights);
    trainer.restore(state)?;
    (as_saved(&trainer.weights) == before).then_some(trainer).ok_or("it belongs to other weights".into())
}

pub(crate) struct TrainingLoop {
    pub folder: PathBuf,
    pub generations: u64,
    /// One generation's games. Its seed is added to the generation's number.
    pub play: SelfPlay,
    /// How often a position is learned from, on average.
    pub reuse: f32,
    pub window: Window,
    pub schedule: RateSchedule,
    /// The generation with which the schedule ends.
    pub decay_until: u64,
    pub gate: Gate,
    /// The shape for the net to grow into, if it has another.
    pub growth: Option<Shape>,
}

impl TrainingLoop {
    /// Runs until the folder has all generations. `start` is asked only if it has none.
    pub fn run<E: From<TrainError>>(
        &self,
        start: impl FnOnce() -> Result<Weights, E>,
        show: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), E> {
        let mut run = Run::open(self, start, show)?;
        run.gate_if_due()?;
        while run.state.generations < self.generations {
            run.add_generation()?;
            run.gate_if_due()?;
        }
        Ok(())
    }
}

/// A loop at work in its folder.
struct Run<'a> {
    plan: &'a TrainingLoop,
    show: &'a (dyn Fn(Progress) + Sync),
    folder: CheckpointFolder,
    state: State,
    trainer: Trainer,
    buffer: ReplayBuffer,
    seen: SeenGames,
    timer: CpuTimer,
}

impl<'a> Run<'a> {
    fn open<E: From<TrainError>>(
        plan: &'a TrainingLoop,
        start: impl FnOnce() -> Result<Weights, E>,
        show: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Self, E> {
        let (path, timer) = (&plan.folder, CpuTimer::start(plan.play.threads));
        let folder = CheckpointFolder::open(path, FILES)?;
        let mut state = read_optional(&path.join(STATE), State::from_bytes)?.unwrap_or_default();
        let is_new = state.generations == 0;
        let mut weights =
            if is_new { start()? } else { Weights::load(None, &Weights::files(path, "latest"))? };
        let mut changes = Vec::new();
        if is_new {
            check_nothing_is_lost(path, &weights)?;
            state.ancestry = weights.ancestry();
            changes.extend(weights.entries("latest"));
        } else if let Some(shape) = plan.growth.clone().filter(|shape| *shape != weights.model.shape) {
            weights = weights.grown(shape).map_err(at(path))?;
        }
        if is_new || !path.join("best.net").exists() {
            changes.extend(weights.entries("best"));
        }
        let seed = plan.play.seed.wrapping_add(state.generations);
        let fresh = || Trainer::new(weights.clone(), plan.play.threads, seed);
        let restored = read_optional(&path.join(OPTIMISER), |bytes| restored(fresh(), bytes));
        let afresh = |cause| show(Progress::Said(&format!("the optimiser starts afresh: {cause}")));
        let trainer = restored.map_err(afresh).ok().flatten().unwrap_or_else(fresh);
        let seen = read_optional(&path.join(SEEN), SeenGames::from_bytes)?.unwrap_or_default();
        let newest_first = (1..=state.generations).rev().map(|generation| games_folder(path, generation));
        let buffer = ReplayBuffer::load(plan.window, state.games, newest_first)?;
        let inbox = Inbox::folder_in(path);
        fs::create_dir_all(&inbox).map_err(at(&inbox))?;
        let sizes: Vec<_> = plan.play.sizes.iter().map(ToString::to_string).collect();
        let play = format!("seed {}, {} visits on {}", plan.play.seed, plan.play.visits, sizes.join(","));
        if state.play != play {
            inbox::hand_in(&games_folder(path, state.generations + 1), &inbox)?;
            state.play = play;
        }
        let mut run = Self { plan, show, folder, state, trainer, buffer, seen, timer };
        run.commit(changes)?;
        Ok(run)
    }

    fn say(&self, text: &str) {
        (self.show)(Progress::Said(text));
    }

    /// Saves the state together with `changes`.
    fn commit(&mut self, mut changes: Vec<Entry>) -> Result<(), TrainError> {
        self.state.cpu_seconds += self.timer.lap();
        changes.push((STATE.into(), self.state.to_bytes()));
        changes.push((CURVE.into(), curve::draw(&self.state).into()));
        self.folder.commit(&changes)
    }

    fn add_generation(&mut self) -> Result<(), TrainError> {
        let generation = self.state.generations + 1;
        let folder = games_folder(&self.plan.folder, generation);
        let mut fresh = self.play(generation, &folder)?;
        fresh.iter().for_each(|game| _ = self.seen.insert(game));
        let inbox = Inbox {
            folder: Inbox::folder_in(&self.plan.folder),
            files: &mut self.state.inbox,
            seen: &mut self.seen,
            window: self.plan.window,
        };
        let delivered =
            inbox.take(&folder, &|bad| (self.show)(Progress::Said(&format!("left out {bad}"))))?;
        let inbox_games = delivered.len();
        fresh.extend(delivered);

        let (games, positions) = (fresh.len(), Pool::new(&fresh).positions());
        let draws = fresh.iter().filter(|game| game.win == Some(0.0)).count();
        (self.state.generations, self.state.games) = (generation, self.state.games + games);
        self.buffer.extend(fresh, self.state.games);
        let rate = self.fit(generation, positions);
        self.trainer.weights.check()?;
        self.trainer.weights.model.origin = format!(
            "tochki learn: generation {generation}, {} games of self-play{}",
            self.state.games, self.state.ancestry
        );
        let losses = self.trainer.held_out_losses(&Pool::new(self.buffer.games()));

        self.state.cpu_seconds += self.timer.lap();
        self.state.history.push(GenerationReport {
            generation,
            games,
            inbox_games,
            positions,
            rate,
            cpu_seconds: self.state.cpu_seconds,
            losses: assessment::means_of(&losses),
        });
        let mut changes = Vec::from(self.trainer.weights.entries("latest"));
        changes.extend([(OPTIMISER.into(), self.trainer.state()), (SEEN.into(), self.seen.to_bytes())]);
        self.commit(changes)?;
        let inbox = if inbox_games > 0 { format!(" ({inbox_games} from the inbox)") } else { String::new() };
        self.say(&format!(
            "generation {generation}: {games} games{inbox}, {draws} drawn, {positions} positions, \
             rate {rate:.2e}; {losses}"
        ));
        Ok(())
    }

    fn play(&self, generation: u64, folder: &Path) -> Result<Vec<TrainingGame>, TrainError> {
        let (weights, show) = (&self.trainer.weights, self.show);
        let net = weights.is_trained().then(|| Net::new(&weights.model, Isa::best()));
        let play = SelfPlay { seed: self.plan.play.seed.wrapping_add(generation), ..self.plan.play.clone() };
        let on_game = |done, total| show(Progress::Working("playing", done, total));
        play.run(Knowledge::new(&weights.arbiter, net.as_ref()), self.buffer.games(), folder, &on_game)
    }

    /// Takes the steps that `new_positions` have earned, and returns the rate at their end.
    fn fit(&mut self, generation: u64, new_positions: usize) -> f32 {
        let plan = self.plan;
        let rate = |share: f64| plan.schedule.at(((generation - 1) as f64 + share) / plan.decay_until as f64);
        let (pool, steps) = (Pool::new(self.buffer.games()), Trainer::steps_for(new_positions, plan.reuse));
        for step in (1..=steps).take_while(|_| pool.positions() > 0) {
            self.trainer.step(&pool, rate((step - 1) as f64 / steps as f64));
            (self.show)(Progress::Working("fitting", step, steps));
        }
        rate(1.0)
    }

    fn gate_if_due(&mut self) -> Result<(), TrainError> {
        let (gate, generation) = (&self.plan.gate, self.state.generations);
        let is_due = generation.is_multiple_of(gate.every) || generation == self.plan.generations;
        let is_assessed = self.state.gates.last().is_some_and(|last| last.generation == generation);
        // A generation that was assessed without a match may still have one.
        if !is_due || self.state.gated >= generation || (is_assessed && gate.games == 0) {
            return Ok(());
        }
        let matches = gate.play(&self.plan.folder, generation, self.plan.play.threads, self.show)?;
        let assessment = Assessment::of(&self.trainer, &Pool::new(self.buffer.games()));
        self.state.cpu_seconds += self.timer.lap();
        let (passed, cpu_seconds) = (gate::passes(&matches), self.state.cpu_seconds);
        let report = GateReport { generation, cpu_seconds, passed, matches, assessment };
        let text = report.to_string();
        if gate.games > 0 {
            self.state.gated = generation;
        }
        self.state.gates.retain(|earlier| earlier.generation < generation);
        self.state.gates.push(report);
        self.commit(if passed { self.trainer.weights.entries("best").into() } else { Vec::new() })?;
        self.say(&text);
        Ok(())
    }
}
