//! Nets of format version 1: a line of JSON, followed by the parameters as little-endian `f32`.
//!
//! They have a [plain](Shape::plain) shape, read the first planes and globals only, and lack some outputs.

use serde::Deserialize;

use super::head::{HIDDEN, OUTPUTS, Output};
use super::layout::Operation;
use super::model::{FORMAT, spread_rows};
use super::tensor_file::{checksum, floats};
use super::{Model, Shape};

const SCHEMA: u32 = 1;
const CHANNELS: usize = 32;
const PLANES: usize = 64;
const GLOBALS: usize = 11;
const MAX_BLOCKS: usize = 64;
/// Such a net never learned when to close the game, so this leaves it to the evaluator's floor.
const GROUND_LOGIT: f32 = -8.0;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Header {
    format: String,
    version: u32,
    schema: u32,
    channels: usize,
    blocks: usize,
    checksum: String,
    origin: String,
}

pub(super) fn is_meant(bytes: &[u8]) -> bool {
    bytes.starts_with(b"{")
}

pub(super) fn migrated(bytes: &[u8]) -> Result<Model, String> {
    let (line, body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let header = serde_json::from_slice(line).ok().filter(|header: &Header| header.format == FORMAT.name);
    let header = header.ok_or("not a vision net: its first line is not a net's header")?;
    if header.version != 1 {
        return Err(format!("a net of format version {} needs a newer tochki", header.version));
    }
    if (header.schema, header.channels) != (SCHEMA, CHANNELS) || header.blocks > MAX_BLOCKS {
        return Err(format!(
            "the net has feature schema {}, {} channels and {} blocks; \
             its format version has schema {SCHEMA}, {CHANNELS} channels and up to {MAX_BLOCKS} blocks",
            header.schema, header.channels, header.blocks
        ));
    }
    let convolutions = (9 * PLANES + 1 + (2 * header.blocks + 1) * (9 * CHANNELS + 1)) * CHANNELS;
    let expected = 4 * (convolutions + 2 * CHANNELS + (3 * CHANNELS + GLOBALS + 5) * HIDDEN);
    if body.len() != expected {
        return Err(FORMAT.damaged(format_args!("it has {} bytes of weights, not {expected}", body.len())));
    }
    let stored = floats(body);
    if checksum(&stored) != header.checksum {
        return Err(FORMAT.damaged("its weights are not those that were saved"));
    }
    Ok(Model { origin: header.origin, ..rearranged(header.blocks, &stored) })
}

fn rearranged(blocks: usize, mut stored: &[f32]) -> Model {
    let mut model = Model::zeroed(Shape::plain(blocks));
    let (layout, parameters) = (&model.layout, &mut model.parameters);
    let mut next = |length: usize| stored.split_off(..length).expect("the length was checked");
    for step in &layout.steps {
        let Operation::Convolution { biases, .. } = &step.operation else {
            unreachable!("the shape is plain")
        };
        let rows = Vec::from_iter(0..step.inputs.min(PLANES));
        let weights = next(9 * rows.len() * CHANNELS);
        spread_rows(weights, &rows, &mut parameters[step.weights.clone()], step.inputs, CHANNELS);
        parameters[biases.clone()].copy_from_slice(next(CHANNELS));
    }
    let head = &layout.head;
    let globals = head.value_globals.start..head.value_globals.start + GLOBALS * HIDDEN;
    for place in [&head.policy, &head.owner, &head.value, &globals, &head.value_biases] {
        parameters[place.clone()].copy_from_slice(next(place.len()));
    }
    let [win, lead, draw] = [(); 3].map(|()| next(HIDDEN));
    for (output, column) in
        [(Output::Win, win), (Output::Lead, lead), (Output::Draw, draw), (Output::Haste, win)]
    {
        let rows = parameters[head.outputs.clone()].chunks_exact_mut(OUTPUTS);
        rows.zip(column).for_each(|(row, &weight)| row[output as usize] = weight);
    }
    parameters[head.output_biases.start + Output::Ground as usize] = GROUND_LOGIT;
    model
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &[u8] = include_bytes!("../../../tests/stored/v1/school/latest.net");

    #[test]
    fn every_weight_is_kept_and_the_value_head_gets_its_own() {
        let model = Model::from_bytes(STORED).unwrap();
        let stored = floats(STORED.splitn(2, |&byte| byte == b'\n').nth(1).unwrap());
        let head = &model.layout.head;
        let column = |output: Output| {
            Vec::from_iter(
                model.parameters[head.outputs.clone()][output as usize..].iter().step_by(OUTPUTS).copied(),
            )
        };
        let mut kept = model.parameters[..head.outputs.start].to_vec();
        kept.extend([Output::Win, Output::Lead, Output::Draw].map(column).concat());
        assert!(
            kept.iter().filter(|&&weight| weight != 0.0).eq(stored.iter().filter(|&&weight| weight != 0.0))
        );
        assert_eq!(column(Output::Haste), column(Output::Win));
        assert_eq!(
            model.parameters[head.output_biases.start..],
            [0.0, 0.0, 0.0, 0.0, 0.0, GROUND_LOGIT, 0.0]
        );
    }

    #[test]
    fn any_damage_is_named() {
        let (cut, error) =
            (&STORED[..STORED.len() - 1], |bytes: &[u8]| Model::from_bytes(bytes).err().unwrap());
        assert!(error(cut).contains("bytes of weights"));
        assert!(error(&[cut, &[1]].concat()).contains("not those that were saved"));
        assert!(error(&STORED[..20]).contains("not a vision net"));
        assert!(error(b"{\"format\":\"tochki-vision\",\"version\":3}\n").contains("newer"));
        assert!(error(b"{\"format\":\"tochki-vision\",\"version\":1,\"schema\":9}\n").contains("schema 9"));
    }
}
