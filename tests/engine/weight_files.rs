//! No file of weights panics its reader, and with whatever is read the engine still plays and reports numbers.
//!
//! `TOCHKI_FUZZ_SECONDS=600 cargo test --test engine weight_files` goes on with new seeds for that long.

use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::Value;

use super::*;

const NET: &[u8] = include_bytes!("../stored/v2/school/latest.net");
const OLD_NET: &[u8] = include_bytes!("../stored/v1/school/latest.net");
const ARBITER: &[u8] = include_bytes!("../stored/v2/school/latest.weights");

#[rustfmt::skip]
const ODD_WORDS: &[&str] = &[
    "", "0", "1", "3", "16", "256", "-1", "1000000", "-1000000", "1e-40", "1e39", "nan", "4294967296",
    "18446744073709551615", "null", "F64", "res", "nest4", "zone", "chain", "off", "vision", "я", "\u{1b}",
];
const ODD_VALUES: [f32; 9] = [0.0, 1e-42, -1e-30, 9999.0, -9999.0, 100.0, -100.0, f32::INFINITY, f32::NAN];

/// Replaces a word or a byte of `text`, or cuts it short.
fn garble(text: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..text.len());
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b".-".contains(byte);
    let first = start - text[..start].iter().rev().take_while(is_in_word).count();
    let end = start + text[start..].iter().take_while(is_in_word).count();
    match random.u8(..10) {
        0 => text.truncate(start),
        1..3 => text[start] = random.u8(..),
        _ => drop(text.splice(first..end, random.choice(ODD_WORDS).unwrap().bytes())),
    }
}

/// The net with a garbled header or with odd values. It has no checksum, so that those get past the reader.
fn mutated_net(random: &mut Rng) -> Vec<u8> {
    let (length, rest) = NET.split_first_chunk().unwrap();
    let (header, values) = rest.split_at(u64::from_le_bytes(*length) as usize);
    let (mut header, mut values) = (serde_json::from_slice::<Value>(header).unwrap(), values.to_vec());
    let metadata = header["__metadata__"].as_object_mut().unwrap();
    metadata.remove("checksum");
    // The arbiter's text is most of the header, and would take most of the damage.
    if random.u8(..4) > 0 {
        metadata.remove("arbiter");
    }
    let places = header.as_object().unwrap().values().filter_map(|tensor| tensor.get("data_offsets"));
    let places: Vec<[usize; 2]> =
        places.map(|place| serde_json::from_value(place.clone()).unwrap()).collect();
    let mut header = header.to_string().into_bytes();
    if random.bool() {
        garble(&mut header, random);
    } else {
        for _ in 0..random.usize(1..8) {
            let ([start, end], value) = (random.choice(&places).unwrap(), random.choice(ODD_VALUES).unwrap());
            let step = random.choice([1, 2, 7, 1000]).unwrap();
            values[*start..*end]
                .as_chunks_mut()
                .0
                .iter_mut()
                .step_by(step)
                .for_each(|old| *old = value.to_le_bytes());
        }
    }
    [&(header.len() as u64).to_le_bytes(), &header[..], &values].concat()
}

fn mutated_file(random: &mut Rng) -> Vec<u8> {
    let (text, values) = match random.u8(..8) {
        0 => OLD_NET.split_at(OLD_NET.iter().position(|&byte| byte == b'\n').unwrap()),
        1 | 2 => (ARBITER, &[][..]),
        _ => return mutated_net(random),
    };
    let mut text = text.to_vec();
    garble(&mut text, random);
    [&text, values].concat()
}

/// Returns whether the file was read.
fn exercise(file: &[u8], game: &Game) -> bool {
    let mut engine = engine(5, 0);
    if let Err(error) = engine.load_weights(file) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
        return false;
    }
    let analysis = think(&mut engine, game, game.to_move(), &visits(6));
    let chances = analysis.candidates.iter().flat_map(|known| [known.win_rate, known.prior]);
    assert!(chances.chain([analysis.win_rate]).all(|chance| (0.0..=1.0).contains(&chance)), "{analysis:?}");
    assert!(analysis.ownership.iter().chain([&analysis.lead]).all(|value| value.is_finite()), "{analysis:?}");
    game.clone().play(game.to_move(), analysis.chosen).unwrap();
    true
}

#[test]
fn no_mutation_of_weights_panics_their_reader_or_the_search() {
    let seconds = std::env::var("TOCHKI_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let (deadline, game) = (Instant::now() + Duration::from_secs(seconds), cross("8x7"));
    let (mut files, mut read) = (0, 0);
    for seed in (0..).take_while(|&seed| seed < 300 || Instant::now() < deadline) {
        let file = mutated_file(&mut Rng::with_seed(seed));
        let outcome = std::panic::catch_unwind(|| exercise(&file, &game));
        read += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed}")));
        files += 1;
    }
    println!("{files} files, {read} of them readable");
    assert!((files / 10..files * 9 / 10).contains(&read), "the mutations are too mild or too wild");
}
