//! Learned local patterns: one weight for each arrangement of the eight neighbours.

use std::sync::LazyLock;

use crate::ai::{Analyser, Facts, Feature, Position};
use crate::board::AROUND;

pub struct Shape;

const ARRANGEMENTS: usize = 3_usize.pow(8);

struct Patterns {
    /// The neighbours of a window as digits in base 3, clockwise from above.
    digits: [u16; 512],
    /// The feature of each arrangement; rotations and reflections share one.
    feature_of: Vec<u16>,
    /// Named clockwise from above: `x` own, `o` enemy, `-` neither.
    features: Vec<Feature>,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let number =
        |digit: &dyn Fn(usize) -> usize| (0..8).rev().fold(0, |number, place| number * 3 + digit(place));
    let digits = std::array::from_fn(|window| {
        number(&|place| window >> (3 * (AROUND[place].1 + 1) + AROUND[place].0 + 1) & 1) as u16
    });
    let (mut feature_of, mut names) = (vec![u16::MAX; ARRANGEMENTS], String::new());
    for arrangement in 0..ARRANGEMENTS {
        if feature_of[arrangement] == u16::MAX {
            let places: [usize; 8] = std::array::from_fn(|place| arrangement / 3_usize.pow(place as u32) % 3);
            for turn in [0, 2, 4, 6] {
                feature_of[number(&|place| places[(turn + place) % 8])] = (names.len() / 8) as u16;
                feature_of[number(&|place| places[(turn + 8 - place) % 8])] = (names.len() / 8) as u16;
            }
            names.extend(places.map(|digit| ['-', 'x', 'o'][digit]));
        }
    }
    let names: &'static str = names.leak();
    let feature = |start| Feature::one_of_many(&names[start..start + 8]);
    Patterns { digits, feature_of, features: (0..names.len()).step_by(8).map(feature).collect() }
});

impl Analyser for Shape {
    describe!("shape", &PATTERNS.features);

    fn analyse(&self, position: &Position, facts: &mut Facts) {
        let Patterns { digits, feature_of, .. } = &*PATTERNS;
        for spot in position.spots() {
            let arrangement = digits[spot.own] + 2 * digits[spot.theirs];
            facts.report(spot.point, feature_of[usize::from(arrangement)].into(), 1);
        }
    }
}
