//! Reading a net of any format version.

use super::layout::Tensor;
use super::model::{FORMAT, Model};
use super::tensor_file::TensorFile;
use super::version_1;

/// Far beyond any trained weight, and small enough that no sum overflows.
const MAX_PARAMETER: f32 = 1e4;

impl Model {
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("vision.net")).expect("the built-in net is sound")
    }

    /// Whether `bytes` are meant to be a net, sound or not.
    pub fn is_net(bytes: &[u8]) -> bool {
        TensorFile::is_meant(bytes) || version_1::is_meant(bytes)
    }

    /// Reads a file of any version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let model = if version_1::is_meant(bytes) && !TensorFile::is_meant(bytes) {
            version_1::migrated(bytes)?
        } else {
            Self::from_file(TensorFile::from_bytes(&FORMAT, bytes)?)?
        };
        let is_sound = |tensor: &&Tensor| {
            model.parameters[tensor.place.clone()].iter().all(|parameter| parameter.abs() < MAX_PARAMETER)
        };
        match model.layout.tensors.iter().find(|tensor| !is_sound(tensor)) {
            Some(Tensor { name, .. }) => Err(FORMAT.damaged(format_args!(
                "its tensor `{name}` holds something other than numbers within ±{MAX_PARAMETER}"
            ))),
            None => Ok(model),
        }
    }
}
