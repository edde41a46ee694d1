//! The net's parameters as they are trained and stored, and its file.

use super::layout::{Layout, Tensor};
use super::tensor_file::{Format, TensorFile};
use super::{GLOBAL_NAMES, Shape, plane_names};

pub(super) const FORMAT: Format = Format { name: "tochki-vision", version: "2", noun: "vision net" };

#[derive(Clone)]
pub(crate) struct Model {
    pub shape: Shape,
    pub layout: Layout,
    pub parameters: Vec<f32>,
    /// How it was made.
    pub origin: String,
    /// The arbiter's weights to whose scores it has learned to add, as the text of a weights file.
    pub arbiter: Option<String>,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Self {
        let layout = Layout::of(&shape);
        Self {
            parameters: vec![0.0; layout.parameters()],
            shape,
            layout,
            origin: String::new(),
            arbiter: None,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_file().into_bytes()
    }

    fn to_file(&self) -> TensorFile {
        let mut file = TensorFile::new(&FORMAT);
        self.description().into_iter().for_each(|(name, text)| file.put_text(name, text));
        file.put_text("origin", &self.origin);
        if let Some(arbiter) = &self.arbiter {
            file.put_text("arbiter", arbiter);
        }
        for Tensor { name, dimensions, place } in &self.layout.tensors {
            file.put_tensor(name, dimensions, &self.parameters[place.clone()]);
        }
        file
    }

    /// The metadata that say what each parameter means.
    pub fn description(&self) -> [(&'static str, String); 3] {
        [
            ("shape", self.shape.to_string()),
            ("planes", plane_names().join(",")),
            ("globals", GLOBAL_NAMES.join(",")),
        ]
    }

    pub(super) fn from_file(mut file: TensorFile) -> Result<Self, String> {
        let shape = file.take_text("shape")?.parse();
        let mut model = Self::zeroed(shape.map_err(|cause| format!("the net's shape is unknown: {cause}"))?);
        model.origin = file.take_optional_text("origin").unwrap_or_default();
        model.arbiter = file.take_optional_text("arbiter");
        let planes = rows_of(&file.take_text("planes")?, &plane_names())?;
        let globals = rows_of(&file.take_text("globals")?, &GLOBAL_NAMES)?;
        for Tensor { name, dimensions, place } in &model.layout.tensors {
            let parameters = &mut model.parameters[place.clone()];
            let rows = match name.as_str() {
                "stem.weight" => &planes,
                "stem.globals" | "value.globals" => &globals,
                _ => {
                    parameters.copy_from_slice(&file.take_tensor(name, dimensions)?);
                    continue;
                }
            };
            let (mut stored, axis) = (dimensions.clone(), dimensions.len() - 2);
            stored[axis] = rows.len();
            spread_rows(
                &file.take_tensor(name, &stored)?,
                rows,
                parameters,
                dimensions[axis],
                dimensions[axis + 1],
            );
        }
        file.finish().map(|()| model)
    }
}

/// For each of the inputs that a file `names`, its row among the `known` ones.
fn rows_of(names: &str, known: &[impl AsRef<str>]) -> Result<Vec<usize>, String> {
    let mut rows = Vec::new();
    for name in names.split(',').filter(|_| !names.is_empty()) {
        let row = (known.iter().position(|known| known.as_ref() == name))
            .ok_or_else(|| format!("the net reads the input {name:?}, which needs a newer tochki"))?;
        if rows.contains(&row) {
            return Err(FORMAT.damaged(format_args!("it names the input {name:?} twice")));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// Copies matrices that have only the given `rows` into whole ones, of `height` rows and `width` columns.
pub(super) fn spread_rows(stored: &[f32], rows: &[usize], whole: &mut [f32], height: usize, width: usize) {
    let mut stored = stored.chunks_exact(width);
    for matrix in whole.chunks_exact_mut(height * width) {
        for (row, values) in rows.iter().zip(&mut stored) {
            matrix[row * width..][..width].copy_from_slice(values);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::vision::{GLOBALS, PLANES};

    fn numbered() -> Model {
        let mut model = Model::zeroed("32:3:nest2,chain:1".parse().unwrap());
        (1..).zip(&mut model.parameters).for_each(|(number, parameter)| *parameter = number as f32 / 64.0);
        Model { origin: "a \"test\"\n".into(), arbiter: Some("tochki-weights 1\n".into()), ..model }
    }

    fn edited(edit: impl FnOnce(&mut TensorFile)) -> Result<Model, String> {
        let mut file = numbered().to_file();
        edit(&mut file);
        Model::from_bytes(&file.into_bytes())
    }

    #[test]
    fn a_net_survives_its_file_byte_for_byte() {
        let (model, bytes) = (numbered(), numbered().to_bytes());
        let read = Model::from_bytes(&bytes).unwrap();
        assert!(Model::is_net(&bytes) && read.to_bytes() == bytes && read.parameters == model.parameters);
        assert_eq!((read.shape, read.origin, read.arbiter), (model.shape, model.origin, model.arbiter));
    }

    #[test]
    fn rows_are_matched_to_inputs_by_name() {
        let model = edited(|file| {
            file.put_text("planes", &plane_names()[5]);
            file.put_tensor("stem.weight", &[9, 1, 32], &[1.0; 9 * 32]);
            file.put_text("globals", [GLOBAL_NAMES[2], GLOBAL_NAMES[0]].join(","));
            file.put_tensor("stem.globals", &[2, 32], [[2.0; 32], [3.0; 32]].as_flattened());
            file.put_tensor("value.globals", &[2, 64], &[4.0; 128]);
        })
        .unwrap();
        let first_column = |place: &std::ops::Range<usize>| {
            Vec::from_iter(model.parameters[place.clone()].iter().step_by(32).copied())
        };
        let stem = Vec::from_iter((0..9 * PLANES).map(|row| f32::from(row % PLANES == 5)));
        assert_eq!(first_column(&model.layout.steps[0].weights), stem);
        assert_eq!(
            first_column(&model.layout.stem_globals),
            [&[3.0, 0.0, 2.0], &[0.0; GLOBALS - 3][..]].concat()
        );
    }

    #[test]
    fn any_damage_is_named() {
        let bytes = numbered().to_bytes();
        let (cut, read) = (&bytes[..bytes.len() - 1], Model::from_bytes);
        let replaced = |from: &str, to: &str| {
            let start = bytes.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
            read(&[&bytes[..start], to.as_bytes(), &bytes[start + to.len()..]].concat())
        };
        for (result, fault) in [
            (read(cut), "cut short"),
            (read(&bytes[..20]), "cut short"),
            (read(&[cut, &[1]].concat()), "not those that were saved"),
            (read(b""), "not a vision net"),
            (replaced("tochki-vision", "x"), "not a vision net"),
            (replaced("\"version\":\"2", "\"version\":\"3"), "version \"3\" needs a newer"),
            (replaced("F32", "I32"), "I32, not F32"),
            (edited(|file| drop(file.take_text("planes"))), "lacks its `planes`"),
            (edited(|file| drop(file.take_tensor("last.bias", &[32]))), "lacks the tensor `last.bias`"),
            (edited(|file| file.put_tensor("last.bias", &[1], &[0.0])), "measures [1], not [32]"),
            (edited(|file| file.put_tensor("last.bias", &[32], &[f32::NAN; 32])), "`last.bias` holds"),
            (edited(|file| file.put_tensor("extra", &[1], &[0.0])), "\"extra\" has no place"),
            (edited(|file| file.put_text("shape", "32:3:attention:1")), "not \"attention\""),
            (edited(|file| file.put_text("globals", "weather")), "the input \"weather\""),
            (edited(|file| file.put_text("globals", [GLOBAL_NAMES[0]; 2].join(","))), "twice"),
        ] {
            let error = result.err().expect(fault);
            assert!(error.contains(fault), "{error}");
        }
    }
}
