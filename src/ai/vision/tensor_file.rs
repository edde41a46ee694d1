//! Named tensors and text in a safetensors file, which has a format, a version and a checksum.

use std::collections::BTreeMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::fingerprint::fingerprint;

/// The header follows its own length, which takes this many bytes.
const HEADER_START: usize = 8;

/// One kind of file.
pub(crate) struct Format {
    pub name: &'static str,
    pub version: &'static str,
    /// What errors call such a file.
    pub noun: &'static str,
}

impl Format {
    pub fn damaged(&self, cause: impl std::fmt::Display) -> String {
        format!("the {} is damaged: {cause}", self.noun)
    }
}

pub(crate) struct TensorFile {
    format: &'static Format,
    metadata: BTreeMap<String, String>,
    /// The dimensions and the values of each.
    tensors: BTreeMap<String, (Vec<usize>, Vec<f32>)>,
}

impl TensorFile {
    pub fn new(format: &'static Format) -> Self {
        Self { format, metadata: BTreeMap::new(), tensors: BTreeMap::new() }
    }

    /// Whether `bytes` begin as such a file does, and no text would.
    pub fn is_meant(bytes: &[u8]) -> bool {
        bytes.get(4..=HEADER_START) == Some(b"\0\0\0\0{")
    }

    pub fn put_text(&mut self, name: &str, text: impl ToString) {
        self.metadata.insert(name.into(), text.to_string());
    }

    pub fn put_tensor(&mut self, name: &str, dimensions: &[usize], values: &[f32]) {
        self.tensors.insert(name.into(), (dimensions.into(), values.into()));
    }

    pub fn take_optional_text(&mut self, name: &str) -> Option<String> {
        self.metadata.remove(name)
    }

    pub fn take_text(&mut self, name: &str) -> Result<String, String> {
        self.take_optional_text(name)
            .ok_or_else(|| self.format.damaged(format_args!("it lacks its `{name}`")))
    }

    pub fn take_tensor(&mut self, name: &str, dimensions: &[usize]) -> Result<Vec<f32>, String> {
        let cause = match self.tensors.remove(name) {
            Some((found, values)) if found == dimensions => return Ok(values),
            Some((found, _)) => format!("its tensor `{name}` measures {found:?}, not {dimensions:?}"),
            None => format!("it lacks the tensor `{name}`"),
        };
        Err(self.format.damaged(cause))
    }

    /// Fails if any tensor has not been taken.
    pub fn finish(self) -> Result<(), String> {
        let stray = |name| Err(self.format.damaged(format_args!("the tensor {name:?} has no place in it")));
        self.tensors.keys().next().map_or(Ok(()), stray)
    }

    fn checksum(&self) -> String {
        checksum(self.tensors.values().flat_map(|(_, values)| values))
    }

    /// The same contents always give the same bytes.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.put_text("format", self.format.name);
        self.put_text("version", self.format.version);
        self.put_text("checksum", self.checksum());
        let bodies: Vec<Vec<u8>> = (self.tensors.values())
            .map(|(_, values)| values.iter().flat_map(|value| value.to_le_bytes()).collect())
            .collect();
        let views = self.tensors.iter().zip(&bodies).map(|((name, (dimensions, _)), body)| {
            (name, TensorView::new(Dtype::F32, dimensions.clone(), body).expect("the values fill the tensor"))
        });
        let mut bytes = safetensors::serialize(views, Some(self.metadata.into_iter().collect()))
            .expect("the header is small");
        sort_header(&mut bytes).expect("the header is JSON");
        bytes
    }

    pub fn from_bytes(format: &'static Format, bytes: &[u8]) -> Result<Self, String> {
        let other_kind = || format!("not a {}: it is no safetensors file of `{}`", format.noun, format.name);
        if !Self::is_meant(bytes) {
            return Err(other_kind());
        }
        // The cause may quote the file.
        let damaged = |cause: safetensors::SafeTensorError| {
            format.damaged(format_args!("it is cut short or garbled ({})", cause.to_string().escape_debug()))
        };
        let mut file = Self::new(format);
        file.metadata.extend(
            SafeTensors::read_metadata(bytes).map_err(damaged)?.1.metadata().clone().unwrap_or_default(),
        );
        if file.take_optional_text("format").is_none_or(|name| name != format.name) {
            return Err(other_kind());
        }
        let version = file.take_text("version")?;
        if version != format.version {
            return Err(format!("a {} of format version {version:?} needs a newer tochki", format.noun));
        }
        for (name, view) in SafeTensors::deserialize(bytes).map_err(damaged)?.iter() {
            if view.dtype() != Dtype::F32 {
                return Err(format.damaged(format_args!("its tensor {name:?} is {}, not F32", view.dtype())));
            }
            file.tensors.insert(name.into(), (view.shape().into(), floats(view.data())));
        }
        if file.take_optional_text("checksum").is_some_and(|saved| saved != file.checksum()) {
            return Err(format.damaged("its weights are not those that were saved"));
        }
        Ok(file)
    }
}

/// The crate writes the metadata in the order of a hash map, which changes from run to run.
fn sort_header(bytes: &mut [u8]) -> serde_json::Result<()> {
    type Header = BTreeMap<String, BTreeMap<String, serde_json::Value>>;
    let header = &mut bytes[HEADER_START..];
    let parsed: Header = serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_slice(header))?;
    serde_json::to_writer(header, &parsed)
}

pub(super) fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

pub(super) fn checksum<'a>(values: impl IntoIterator<Item = &'a f32>) -> String {
    format!("{:016x}", fingerprint(values.into_iter().map(|value| value.to_bits().into())))
}
