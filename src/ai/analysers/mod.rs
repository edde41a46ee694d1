//! The built-in analysers. Adding one takes a file, a line in [`built_in`], its weights, and its words in the
//! catalogue.

/// The three methods of an [`Analyser`] that only describe it.
macro_rules! describe {
    ($name:literal, $features:expr) => {
        fn name(&self) -> &'static str {
            $name
        }

        fn about(&self) -> &'static str {
            static ABOUT: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
                crate::catalogue::Message::new(concat!("analyser-", $name, ".about")).to_string()
            });
            &ABOUT
        }

        fn features(&self) -> &'static [Feature] {
            $features
        }
    };
}

mod block;
mod build;
mod capture;
pub(super) mod counter;
mod cut;
mod diagonal;
mod escape;
mod fork;
mod grounding;
mod guard;
pub(super) mod house;
mod influence;
mod ladder;
mod link;
mod mirror;
mod race;
mod reply;
mod shape;
mod straight;
mod waste;

use std::sync::Arc;

use super::survey::Front;
use super::{Analyser, Facts};

pub(super) fn built_in() -> Vec<Arc<dyn Analyser>> {
    vec![
        Arc::new(straight::Straight),
        Arc::new(diagonal::Diagonal),
        Arc::new(guard::Guard),
        Arc::new(cut::Cut),
        Arc::new(capture::Capture),
        Arc::new(escape::Escape),
        Arc::new(build::Build),
        Arc::new(block::Block),
        Arc::new(grounding::Grounding),
        Arc::new(waste::Waste),
        Arc::new(ladder::Ladder),
        Arc::new(fork::Fork),
        Arc::new(counter::Counter),
        Arc::new(race::Race),
        Arc::new(link::Link),
        Arc::new(house::House),
        Arc::new(influence::Influence),
        Arc::new(reply::Reply),
        Arc::new(mirror::Mirror),
        Arc::new(shape::Shape),
    ]
}

/// The side and the diagonal neighbours in a window.
const SIDE_BITS: usize = 0b010_101_010;
const CORNER_BITS: usize = 0b101_000_101;

fn count(window: usize) -> u16 {
    // Without a popcount instruction in the baseline, a table is several times as fast.
    static COUNTS: [u8; 512] = {
        let (mut counts, mut window) = ([0; 512], 0);
        while window < 512 {
            counts[window] = window.count_ones() as u8;
            window += 1;
        }
        counts
    };
    COUNTS[window % 512].into()
}

/// The diagonal links between two side neighbours in `linked` that have a point of `behind` across from the centre.
fn links_across(linked: usize, behind: usize) -> u16 {
    let (left_and_right, above_and_below) = (linked & 0b000_101_000, linked & 0b010_000_010);
    let corners = (left_and_right << 3 | left_and_right >> 3) & (above_and_below << 1 | above_and_below >> 1);
    count(corners & behind)
}

/// Reports the gates of all rings that need two, three, four, or more dots.
fn report_gates(front: &Front, features: [usize; 4], facts: &mut Facts) {
    for ring in front.rings.iter().filter(|ring| ring.gates().len() >= 2) {
        let feature = features[(ring.gates().len() - 2).min(3)];
        for &gate in ring.gates() {
            facts.report_on_group(gate, feature, ring.dots, ring.anchor);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::catalogue::Language;

    #[test]
    fn every_feature_has_words() {
        for analyser in super::built_in() {
            assert!(analyser.about().contains(' '), "{}", analyser.name());
            for feature in analyser.features().iter().take(50) {
                let message = feature.message(analyser.name(), 2, 1.0);
                assert_ne!(message.say(Language::Polish), message.to_string());
            }
        }
    }
}
