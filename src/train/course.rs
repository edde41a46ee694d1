//! One run of fitting, over games that are all there from the start.

use std::path::PathBuf;

use super::games::TrainingGame;
use super::{Pool, Progress, TrainError, Trainer};

const CHECKPOINT_STEPS: u64 = 500;

pub(crate) struct Course {
    pub folder: PathBuf,
    pub rate: f32,
    /// How often a position is learned from, on average.
    pub reuse: f32,
}

impl Course {
    pub fn run(
        &self,
        mut trainer: Trainer,
        lessons: &[TrainingGame],
        show: &dyn Fn(Progress),
    ) -> Result<(), TrainError> {
        let (pool, games, ancestry) = (Pool::new(lessons), lessons.len(), trainer.weights.ancestry());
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
            // The rate falls through the second half, so that the run ends settled.
            trainer.step(&pool, self.rate * (2.0 * (steps + 1 - step) as f32 / steps as f32).min(1.0));
            show(Progress::Working("fitting", step, steps));
            if step % CHECKPOINT_STEPS == 0 || step == steps {
                trainer.weights.model.origin =
                    format!("tochki train: {step} steps on {games} games{ancestry}");
                trainer.weights.save(&self.folder, "latest")?;
                show(Progress::Said(&format!("step {step} of {steps}: {}", trainer.held_out_losses(&pool))));
            }
        }
        Ok(())
    }
}
