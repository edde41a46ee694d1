//! The loop of play, fit and gate. Everything is in one folder, from which a stopped run goes on.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::games::{EXTENSION, TrainingGame, read_games};
use super::sources::files_in;
use super::{Pool, Progress, SelfPlay, TrainError, Trainer, Weights, at};
use crate::ai::Knowledge;
use crate::ai::vision::{Isa, Net};
use crate::arena::{self, Entrant, Openings, Plan, SeededOpenings, Venue};
use crate::board::Size;
use crate::file::replace_file;

const FORMAT: &str = "tochki-school";
const VERSION: u32 = 1;
/// The share of the points with which the latest weights replace the best.
const PASS_MARK: f64 = 0.55;

#[derive(Default, Serialize, Deserialize)]
struct State {
    format: String,
    version: u32,
    generations: u64,
    games: usize,
    /// The last generation that has had its gate match.
    #[serde(default)]
    gated: u64,
    /// See [`Weights::ancestry`].
    #[serde(default)]
    ancestry: String,
}

/// The match that the latest weights must win.
pub(crate) struct Gate {
    /// This program, to run as both engines.
    pub program: PathBuf,
    /// The generations between two matches.
    pub every: u64,
    pub games: usize,
    pub visits: u32,
    pub size: Size,
}

pub(crate) struct School {
    pub folder: PathBuf,
    pub generations: u64,
    /// One generation's games. Its seed is added to the generation's number.
    pub play: SelfPlay,
    /// How often a position is learned from, on average.
    pub reuse: f32,
    /// The most games to learn from at a time.
    pub window: usize,
    pub rate: f32,
    pub gate: Gate,
}

impl School {
    /// Runs until the folder has all generations. `start` counts only if it has none.
    pub fn run(&self, start: Weights, show: &(dyn Fn(Progress) + Sync)) -> Result<(), TrainError> {
        let mut state = self.read_state()?;
        let weights = if state.generations == 0 {
            start.save(&self.folder, "best")?;
            state.ancestry = start.ancestry();
            start
        } else {
            Weights::load(None, &Weights::files(&self.folder, "latest"))?
        };
        let mut lessons = self.recent_lessons(&state)?;
        let mut trainer =
            Trainer::new(weights, self.play.threads, self.play.seed.wrapping_add(state.generations));
        self.gate_if_due(&trainer.weights, &mut state, show)?;
        while state.generations < self.generations {
            let generation = state.generations + 1;
            let net = trainer.weights.is_trained().then(|| Net::new(&trainer.weights.model, Isa::best()));
            let knowledge = Knowledge::new(&trainer.weights.arbiter, net.as_ref());
            let play = SelfPlay { seed: self.play.seed.wrapping_add(generation), ..self.play.clone() };
            let on_game = |done, total| show(Progress::Working("playing", done, total));
            let fresh = play.run(knowledge, &self.games_folder(generation), &on_game)?;
            let (positions, games) = (Pool::new(&fresh).positions(), fresh.len());
            let draws = fresh.iter().filter(|lesson| lesson.win == Some(0.0)).count();
            (state.generations, state.games) = (generation, state.games + games);
            lessons.extend(fresh);
            lessons.drain(..lessons.len().saturating_sub(self.window_for(state.games)));

            let (pool, steps) = (Pool::new(&lessons), Trainer::steps_for(positions, self.reuse));
            for step in (1..=steps).take_while(|_| pool.positions() > 0) {
                trainer.step(&pool, self.rate);
                show(Progress::Working("fitting", step, steps));
            }
            trainer.weights.model.origin = format!(
                "tochki learn: generation {generation}, {} games of self-play{}",
                state.games, state.ancestry
            );
            trainer.weights.save(&self.folder, "latest")?;
            let losses = trainer.held_out_losses(&pool);
            show(Progress::Said(&format!(
                "generation {generation}: {games} games, {draws} drawn, {positions} positions; {losses}"
            )));
            self.write_state(&state)?;
            self.gate_if_due(&trainer.weights, &mut state, show)?;
        }
        Ok(())
    }

    fn games_folder(&self, generation: u64) -> PathBuf {
        self.folder.join("games").join(format!("{generation:05}"))
    }

    /// Early games are soon outgrown, so the window is the later half of all until it is full.
    fn window_for(&self, games: usize) -> usize {
        (games / 2).max(2 * self.play.games as usize).min(self.window)
    }

    fn recent_lessons(&self, state: &State) -> Result<Vec<TrainingGame>, TrainError> {
        let mut lessons = Vec::new();
        for folder in (1..=state.generations).rev().map(|generation| self.games_folder(generation)) {
            if lessons.len() >= self.window_for(state.games) || !folder.is_dir() {
                break;
            }
            for file in
                files_in(&folder)?.iter().filter(|file| file.extension().is_some_and(|end| end == EXTENSION))
            {
                lessons.extend(read_games(file)?);
            }
        }
        lessons.reverse();
        Ok(lessons)
    }

    fn gate_if_due(
        &self,
        latest: &Weights,
        state: &mut State,
        show: &dyn Fn(Progress),
    ) -> Result<(), TrainError> {
        let is_due =
            state.generations.is_multiple_of(self.gate.every) || state.generations == self.generations;
        if is_due && self.gate.games > 0 && state.gated < state.generations {
            self.hold_gate(latest, state.generations, show)?;
            state.gated = state.generations;
            self.write_state(state)?;
        }
        Ok(())
    }

    fn hold_gate(
        &self,
        latest: &Weights,
        generation: u64,
        show: &dyn Fn(Progress),
    ) -> Result<(), TrainError> {
        let Gate { program, games, visits, size, .. } = &self.gate;
        let entrant = |name: &str| {
            let text = |path: &Path| path.display().to_string();
            let files = Weights::files(&self.folder, name)
                .into_iter()
                .flat_map(|file| ["--weights".into(), text(&file)]);
            Entrant::new(
                [text(program), "--visits".into(), visits.to_string()].into_iter().chain(files).collect(),
            )
        };
        let plan = Plan {
            openings: Openings::Seeded(SeededOpenings::usual(*size, generation)),
            ..Plan::new(vec![entrant("latest"), entrant("best")], *size, *games)
        };
        let venue = Venue { concurrency: self.play.threads, ..Venue::default() };
        let summary = arena::play(&plan, &venue, |event| {
            if let arena::Event::Played(_, summary) = event {
                show(Progress::Working("gating", summary.games as u64, *games as u64));
            }
        });
        let standing = summary.map_err(at(&self.folder))?.engines.swap_remove(0);
        let passes = standing.score >= PASS_MARK;
        if passes {
            latest.save(&self.folder, "best")?;
        }
        let elo = standing.elo.map_or(String::new(), |elo| format!(", Elo {elo}"));
        let (score, verdict) =
            (100.0 * standing.score, if passes { "is the new best" } else { "does not pass" });
        show(Progress::Said(&format!(
            "generation {generation} {verdict}: {score:.1}% of {games} games{elo}"
        )));
        Ok(())
    }

    fn read_state(&self) -> Result<State, TrainError> {
        let path = self.folder.join("state.json");
        if !path.exists() {
            return Ok(State { format: FORMAT.into(), version: VERSION, ..State::default() });
        }
        let state: State =
            serde_json::from_slice(&std::fs::read(&path).map_err(at(&path))?).map_err(at(&path))?;
        let is_known = state.format == FORMAT && state.version == VERSION;
        is_known.then_some(state).ok_or_else(|| at(&path)("this run needs a newer tochki"))
    }

    fn write_state(&self, state: &State) -> Result<(), TrainError> {
        let path = self.folder.join("state.json");
        replace_file(&path, &serde_json::to_vec(state).map_err(at(&path))?).map_err(at(&path))
    }
}
