//! The arbiter's weights and the net, as a pair of files.

use std::path::{Path, PathBuf};

use super::optimiser::untrained;
use super::{TrainError, at};
use crate::ai::Arbiter;
use crate::ai::vision::Model;
use crate::file::{read_file, replace_file};

#[derive(Clone)]
pub(crate) struct Weights {
    pub arbiter: Arbiter,
    pub model: Model,
}

impl Weights {
    /// The built-in weights, or with `blocks` an untrained net of that depth, and then whatever `files` hold.
    pub fn load(blocks: Option<usize>, files: &[PathBuf]) -> Result<Self, TrainError> {
        let model = blocks.map_or_else(Model::built_in, |blocks| untrained(blocks, 0));
        let mut weights = Self { arbiter: Arbiter::clone(&Arbiter::built_in()), model };
        for path in files {
            let bytes = read_file(path).map_err(at(path))?;
            if Model::is_net(&bytes) {
                weights.model = Model::from_bytes(&bytes).map_err(at(path))?;
            } else {
                weights.arbiter = weights.arbiter.with_scheme_file(&bytes).map_err(at(path))?;
            }
        }
        Ok(weights)
    }

    /// Whether the net has learned anything.
    pub fn is_trained(&self) -> bool {
        !self.model.origin.is_empty()
    }

    /// How the origin of weights that are trained on from these ends.
    pub fn ancestry(&self) -> String {
        if self.is_trained() { format!(", after {}", self.model.origin) } else { String::new() }
    }

    /// The two files that [`Weights::save`] writes for `name`.
    pub fn files(folder: &Path, name: &str) -> [PathBuf; 2] {
        ["weights", "net"].map(|extension| folder.join(format!("{name}.{extension}")))
    }

    pub fn save(&self, folder: &Path, name: &str) -> Result<(), TrainError> {
        std::fs::create_dir_all(folder).map_err(at(folder))?;
        let [scheme, net] = Self::files(folder, name);
        replace_file(&scheme, self.arbiter.scheme(&self.model.origin).as_bytes()).map_err(at(&scheme))?;
        replace_file(&net, &self.model.to_bytes()).map_err(at(&net))
    }
}
