//! The net's parameters as they are trained and stored, and its file format.
//!
//! A file is one line of JSON, followed by the parameters as little-endian `f32`.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::PLANES;
const SCHEMA: u32 = 1;
use super::{CHANNELS, head};
use crate::ai::fingerprint::fingerprint;

const FORMAT: &str = "tochki-vision";
const VERSION: u32 = 1;
const MAX_BLOCKS: usize = 64;

/// A stem, residual blocks of two convolutions, a last convolution, and the [`head`].
#[derive(Clone)]
pub(crate) struct Model {
    pub blocks: usize,
    /// For each convolution its weights by tap, input and output, then its biases; then the head.
    pub parameters: Vec<f32>,
    /// How it was made.
    pub origin: String,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    schema: u32,
    #[serde(default)]
    channels: usize,
    #[serde(default)]
    blocks: usize,
    #[serde(default)]
    checksum: String,
    #[serde(default)]
    origin: String,
}

/// Where one 3x3 convolution lies in the parameters.
pub(crate) struct Convolution {
    pub weights: Range<usize>,
    pub biases: Range<usize>,
}

impl Model {
    pub fn zeroed(blocks: usize) -> Self {
        let mut model = Self { blocks, parameters: Vec::new(), origin: String::new() };
        model.parameters = vec![0.0; model.head().end];
        model
    }

    pub fn layers(&self) -> usize {
        2 * self.blocks + 2
    }

    pub fn convolution(&self, layer: usize) -> Convolution {
        let length = |inputs: usize| (9 * inputs + 1) * CHANNELS;
        let end = length(PLANES) + layer * length(CHANNELS);
        let start = if layer == 0 { 0 } else { end - length(CHANNELS) };
        Convolution { weights: start..end - CHANNELS, biases: end - CHANNELS..end }
    }

    pub fn head(&self) -> Range<usize> {
        let start = self.convolution(self.layers() - 1).biases.end;
        start..start + head::PARAMETERS
    }

    /// Whether `bytes` are meant to be a net, sound or not.
    pub fn is_net(bytes: &[u8]) -> bool {
        bytes.starts_with(b"{")
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body: Vec<u8> = self.parameters.iter().flat_map(|parameter| parameter.to_le_bytes()).collect();
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
            schema: SCHEMA,
            channels: CHANNELS,
            blocks: self.blocks,
            checksum: checksum(&body),
            origin: self.origin.clone(),
        };
        [serde_json::to_vec(&header).expect("a header is plain data"), vec![b'\n'], body].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let (line, body) =
            bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let header = serde_json::from_slice(line).ok().filter(|header: &Header| header.format == FORMAT);
        let header = header.ok_or("not a vision net: its first line is not a net's header")?;
        if header.version != VERSION {
            return Err(format!("a net of format version {} needs a newer tochki", header.version));
        }
        if (header.schema, header.channels) != (SCHEMA, CHANNELS) || header.blocks > MAX_BLOCKS {
            return Err(format!(
                "the net has feature schema {}, {} channels and {} blocks; \
                 this tochki reads schema {SCHEMA}, {CHANNELS} channels and up to {MAX_BLOCKS} blocks",
                header.schema, header.channels, header.blocks
            ));
        }
        let parameters: Vec<f32> =
            body.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let model = Self { blocks: header.blocks, parameters, origin: header.origin };
        let expected = 4 * model.head().end;
        if body.len() != expected {
            return Err(format!(
                "the net is damaged: it has {} bytes of weights, not {expected}",
                body.len()
            ));
        }
        if checksum(body) != header.checksum
            || !model.parameters.iter().all(|parameter| parameter.abs() < 1e4)
        {
            return Err("the net is damaged: its weights are not those that were saved".into());
        }
        Ok(model)
    }
}

fn checksum(body: &[u8]) -> String {
    format!("{:016x}", fingerprint(body.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word).into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_net_survives_its_file_and_any_damage_is_named() {
        let mut model = Model::zeroed(1);
        model.parameters[7] = 0.25;
        let bytes = model.to_bytes();
        assert_eq!(Model::from_bytes(&bytes).unwrap().parameters, model.parameters);
        let error = |bytes: &[u8]| Model::from_bytes(bytes).err().unwrap();
        assert!(error(&bytes[..bytes.len() - 1]).contains("bytes of weights"));
        assert!(error(&[&bytes[..bytes.len() - 1], &[1]].concat()).contains("not those that were saved"));
        assert!(error(&bytes[..20]).contains("not a vision net"));
        assert!(error(b"{\"format\":\"tochki-vision\",\"version\":2}\n").contains("newer"));
        assert!(error(b"{\"format\":\"tochki-vision\",\"version\":1,\"schema\":9}\n").contains("schema 9"));
    }
}
