//! One run of fitting, over games that are all there from the start.

use std::path::Path;

use super::checkpoint::CheckpointFolder;
use super::games::TrainingGame;
use super::{Pool, Progress, RateSchedule, TrainError, Trainer, at, learn};

const CHECKPOINT_STEPS: u64 = 500;

pub(crate) struct OfflineTraining {
    folder: CheckpointFolder,
    schedule: RateSchedule,
    /// How often a position is learned from, on average.
    reuse: f32,
}

impl OfflineTraining {
    /// Takes the folder for itself, so that a refusal comes before any games are read.
    pub fn open(path: &Path, schedule: RateSchedule, reuse: f32) -> Result<Self, TrainError> {
        let folder = CheckpointFolder::open(path, learn::FILES)?;
        if learn::is_learn_folder(path) {
            return Err(at(path)("this folder holds a run of `tochki learn`; choose another for --out"));
        }
        Ok(Self { folder, schedule, reuse })
    }

    pub fn run(
        &self,
        mut trainer: Trainer,
        games: &[TrainingGame],
        show: &dyn Fn(Progress),
    ) -> Result<(), TrainError> {
        let (pool, games, ancestry) = (Pool::new(games), games.len(), trainer.weights.ancestry());
        if pool.positions() == 0 {
            return Err(TrainError("these games have no moves to learn from".into()));
        }
        let steps = Trainer::steps_for(pool.positions(), self.reuse);
        show(Progress::Said(&format!(
            "{games} games, {} positions: {}",
            pool.positions(),
            trainer.held_out_losses(&pool)
        )));
        for step in 1..=steps {
            trainer.step(&pool, self.schedule.at((step - 1) as f64 / steps as f64));
            show(Progress::Working("fitting", step, steps));
            if step % CHECKPOINT_STEPS == 0 || step == steps {
                trainer.weights.model.origin =
                    format!("tochki train: {step} steps on {games} games{ancestry}");
                trainer.weights.check()?;
                self.folder.commit(&trainer.weights.entries("latest"))?;
                show(Progress::Said(&format!("step {step} of {steps}: {}", trainer.held_out_losses(&pool))));
            }
        }
        Ok(())
    }
}
