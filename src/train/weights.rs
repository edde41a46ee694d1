//! The arbiter's weights and the net, as a pair of files.

use std::path::{Path, PathBuf};

use super::checkpoint::Entry;
use super::optimiser::untrained;
use super::{TrainError, at};
use crate::ai::Arbiter;
use crate::ai::vision::{Model, Shape};
use crate::file::read_file;

/// The files of `--weights` with their contents, in the order to apply them. Nets come first, since a net
/// brings arbiter weights of its own and those that the user gives as text must win.
pub(crate) fn read_weight_files(paths: &[PathBuf]) -> Result<Vec<(&Path, Vec<u8>)>, TrainError> {
    let files = paths.iter().map(|path| Ok((path.as_path(), read_file(path).map_err(at(path))?)));
    let mut files = files.collect::<Result<Vec<_>, TrainError>>()?;
    files.sort_by_key(|(_, bytes)| !Model::is_net(bytes));
    Ok(files)
}

#[derive(Clone)]
pub(crate) struct Weights {
    pub arbiter: Arbiter,
    pub model: Model,
}

impl Weights {
    /// The built-in weights, or with a `shape` an untrained net, and then whatever `files` hold.
    pub fn load(shape: Option<Shape>, files: &[PathBuf]) -> Result<Self, TrainError> {
        let model = shape.map_or_else(Model::built_in, |shape| untrained(shape, 0));
        let mut weights = Self { arbiter: Arbiter::clone(&Arbiter::built_in()), model };
        for (path, bytes) in read_weight_files(files)? {
            if Model::is_net(&bytes) {
                weights.model = Model::from_bytes(&bytes).map_err(at(path))?;
                weights.arbiter = weights.arbiter.with_weights_of(&weights.model).map_err(at(path))?;
            } else {
                weights.arbiter = weights.arbiter.with_scheme_file(&bytes).map_err(at(path))?;
            }
        }
        Ok(weights)
    }

    /// The same weights with a net of a larger `shape`, which computes the same.
    pub fn grown(self, shape: Shape) -> Result<Self, String> {
        Ok(Self { model: self.model.grown_into(untrained(shape, 0))?, ..self })
    }

    /// Fails if the net could not be loaded again, so that it does not replace one that can.
    pub(super) fn check(&self) -> Result<(), TrainError> {
        let diverged = |cause| TrainError(format!("fitting has diverged, so try a lower --rate: {cause}"));
        Model::from_bytes(&self.model.to_bytes()).map(drop).map_err(diverged)
    }

    /// Whether the net has learned anything.
    pub fn is_trained(&self) -> bool {
        !self.model.origin.is_empty()
    }

    /// How the origin of weights that are trained on from these ends.
    pub fn ancestry(&self) -> String {
        if self.is_trained() { format!(", after {}", self.model.origin) } else { String::new() }
    }

    fn names(name: &str) -> [String; 2] {
        ["weights", "net"].map(|extension| format!("{name}.{extension}"))
    }

    /// Where a folder has the two files called `name`.
    pub fn files(folder: &Path, name: &str) -> [PathBuf; 2] {
        Self::names(name).map(|name| folder.join(name))
    }

    /// The two files called `name`, for a checkpoint. The net carries the other, so that it can travel alone.
    pub(super) fn entries(&self, name: &str) -> [Entry; 2] {
        let [scheme_name, net_name] = Self::names(name);
        let scheme = self.arbiter.scheme(&self.model.origin);
        let net = Model { arbiter: Some(scheme.clone()), ..self.model.clone() }.to_bytes();
        [(scheme_name, scheme.into()), (net_name, net)]
    }
}
