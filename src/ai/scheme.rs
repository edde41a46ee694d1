//! The arbiter's weights as text. A scheme lists only what it changes.

use std::collections::HashMap;
use std::fmt::Write;

use super::arbiter::{Arbiter, VISION};
use super::risk::Risks;
use super::vision::Model;

const FORMAT: &str = "tochki-weights";
const VERSION: &str = "1";
/// Far beyond any useful weight, and small enough that no sum overflows.
pub(crate) const MAX_WEIGHT: f32 = 1e6;

impl Arbiter {
    /// The names of the weights, followed by those of the risks.
    fn names(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let features = self.members.iter().flat_map(|member| {
            member.analyser.features().iter().map(|feature| (member.analyser.name(), feature.name))
        });
        features.chain(Risks::NAMES.map(|name| ("risk", name)))
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark as Notepad saves it.
    pub fn with_scheme_file(&self, bytes: &[u8]) -> Result<Self, String> {
        self.with_scheme(&encoding_rs::UTF_8.decode(bytes).0)
    }

    /// With the weights and risks that a net carries, if it does. The switches stay as they are.
    pub fn with_weights_of(&self, model: &Model) -> Result<Self, String> {
        let Some(text) = &model.arbiter else { return Ok(self.clone()) };
        let carried =
            self.with_scheme(text).map_err(|cause| format!("the net's weights for the arbiter: {cause}"))?;
        let mut arbiter = self.clone();
        (arbiter.weights, arbiter.risks) = (carried.weights, carried.risks);
        Ok(arbiter)
    }

    pub fn with_scheme(&self, text: &str) -> Result<Self, String> {
        let uncommented = |line| str::split(line, '#').next().unwrap_or_default().trim();
        let text = crate::text::unix_lines(text);
        let lines = text.trim_start_matches('\u{feff}').lines().map(uncommented);
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
        match lines.next().map(|(_, line)| line.split_whitespace().collect::<Vec<_>>()).as_deref() {
            Some([FORMAT, VERSION]) => {}
            Some([FORMAT, version]) => {
                return Err(format!("weights of version {version:?} need a newer tochki"));
            }
            _ => return Err(format!("not a weights file: it should start with `{FORMAT} {VERSION}`")),
        }
        let places: HashMap<_, _> = self.names().zip(0..).collect();
        let mut arbiter = self.clone();
        for (number, line) in lines {
            arbiter.apply(line, &places).map_err(|cause| format!("line {number}: {cause}"))?;
        }
        Ok(arbiter)
    }

    fn apply(&mut self, line: &str, places: &HashMap<(&str, &str), usize>) -> Result<(), String> {
        let (name, value) = line.split_once(char::is_whitespace).ok_or("expected a name and a value")?;
        let value = value.trim();
        let number = || {
            let number = value.parse().ok().filter(|number: &f32| number.abs() <= MAX_WEIGHT);
            number.ok_or_else(|| format!("{value:?} is not a number from -{MAX_WEIGHT} to {MAX_WEIGHT}"))
        };
        if let Some(key) = name.split_once('.') {
            let place = *places.get(&key).ok_or_else(|| format!("there is no weight called {name:?}"))?;
            let weight = self.weights.iter_mut().chain(&mut self.risks.0).nth(place);
            *weight.expect("every name has a weight") = number()?;
        } else {
            let switch =
                self.switch_mut(name).ok_or_else(|| format!("there is no analyser called {name:?}"))?;
            match value {
                "on" | "off" => switch.enabled = value == "on",
                _ => switch.factor = number()?,
            }
        }
        Ok(())
    }

    /// The whole scheme, with `origin` as a comment.
    pub fn scheme(&self, origin: &str) -> String {
        let mut text = format!("{FORMAT} {VERSION}\n# {}\n", origin.replace('\n', " "));
        let switches = self.members.iter().map(|member| (member.analyser.name(), member.switch));
        for (name, switch) in switches.chain([(VISION, self.vision)]) {
            if !switch.enabled {
                let _ = writeln!(text, "{name} off");
            }
            if switch.factor != 1.0 {
                let _ = writeln!(text, "{name} {}", switch.factor);
            }
        }
        for ((analyser, feature), weight) in self.names().zip(self.weights.iter().chain(&self.risks.0)) {
            let _ = writeln!(text, "{analyser}.{feature} {weight:.3}");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram;
    use crate::ai::vision::Shape;
    use crate::{Engine, Player, Settings};

    #[test]
    fn a_scheme_changes_what_it_lists_and_survives_writing() {
        let text =
            "\u{feff}# mine\r\ntochki-weights 1\r\n\r\ncapture.takes\t7.5 # more\r\nladder off\r\nfork 2\r\n";
        let changed = Arbiter::built_in().with_scheme(text).unwrap();
        let again = Arbiter::built_in().with_scheme(&changed.scheme("a test")).unwrap();
        let price = |arbiter: &Arbiter, name| arbiter.price(arbiter.feature_number(name).unwrap() as u16);
        assert_eq!(price(&again, "capture.takes"), 7.5);
        assert_eq!(price(&again, "ladder.catches"), 0.0);
        assert_eq!(price(&again, "fork.forks"), 2.0 * price(&Arbiter::built_in(), "fork.forks"));
        assert_eq!(again.risks.0, Arbiter::built_in().risks.0);
    }

    #[test]
    fn a_net_brings_its_weights_and_leaves_the_switches() {
        let mut engine = Engine::new(Settings::default());
        let game = diagram::game(&[".....", "..X..", ".XOX.", ".....", "....."]);
        let takes = |engine: &mut Engine| engine.layer(&game, Player::P1, "capture").unwrap()[17];
        let load = |engine: &mut Engine, text: &str| {
            let arbiter = Some(format!("tochki-weights 1\n{text}"));
            engine.load_weights(&Model { arbiter, ..Model::zeroed(Shape::plain(0)) }.to_bytes())
        };
        engine.set_analyser("ladder", Some(false), None).unwrap();
        let switches = |engine: &Engine| Vec::from_iter(engine.analysers().iter().map(|info| info.enabled));
        let (set, before) = (switches(&engine), takes(&mut engine));
        let error = load(&mut engine, "capture.takes 900\ncapture.x 1").unwrap_err().to_string();
        assert!(error.contains("the net's weights for the arbiter: line 3") && takes(&mut engine) == before);
        load(&mut engine, "capture.takes 900\nladder on\nfork off").unwrap();
        assert!(takes(&mut engine) > before + 100.0);
        assert_eq!(switches(&engine), set);
    }

    #[test]
    fn a_bad_scheme_is_refused_with_its_line() {
        let error = |text| Arbiter::built_in().with_scheme(text).err().unwrap();
        assert!(error("").starts_with("not a weights file"));
        assert!(error("tochki-weights 2").contains("newer"));
        assert_eq!(
            error("tochki-weights 1\n\ncapture.x 1"),
            "line 3: there is no weight called \"capture.x\""
        );
        assert!(error("tochki-weights 1\ncapture.takes NaN").starts_with("line 2: \"NaN\" is not a number"));
    }
}
