//! No file panics a reader, and whatever is read can be drawn, cursored, saved and read again.
//!
//! `TOCHKI_FUZZ_SECONDS=600 cargo test --lib mutations` goes on with new seeds for that long.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::saving::random_game;
use super::*;
use crate::record::{Collection, Cursor};
use crate::render::{self, SvgStyle, TextStyle};

const SAMPLES: [&str; 10] = [
    "(;GM[40]SZ[6]RU[MustSurr=0,Stop=0]AB[cb][db][bc][ec][cd][dd];W[cc];W[dc](;B[aa];TB[.cbdbecddcdbccb]TW[])(;B[.cbdbecddcdbc];W[ff]XA[]))",
    "hi (;\n(;GM[40] CA[ANSI] PR[Оля] SZ[fg] RUAT[1] RE[B+G];R[01-02] C[раз ] [два];B[cc]BL[3.5];AB[aa:ba]PL[W])(;SZX[5]SZY[4])",
    "(;AP[zagram.org]SZ[5]RE[W+R]AB[cb][bc][dc]AW[cc];B[cd]C[W pressed STOP];B[aa];B[ab])",
    "(;SZ[5]KM[0.5]RU[dotsCaptureEmptyBase1sui0]RE[0]AB[cb][bc];W[cc](;B[dc];W[aa][ab])(;B[time])(;XE[B+R]))",
    "(;SZ[7]RU[2]AB[db][cc][ec][bd][fd][ce][ee][df]AW[dc][cd][ed][de];B[dd];W[aa.dceddecd];B[ba.dbecfdeedfcebdcc];W[ab]XA[];B[];W[])",
    "tochki history 1\nsize 5\nrules capture=written grounding=off\nsetup P1 3-4 2-3 4-3 3-2\nturn P2\n1. P2 3-3 time 4\n\
     comment hm\ncapture chain 3-4 4-3 3-2 2-3\n2. P1 1-1 auto\nterritory chain 3-4 4-3 3-2 2-3\n",
    "size 6\nplayers 4\nname P3 C\ntag DT 2020\nstart cross\n1-1\npass\nresign\n2-1\nresult P1+T\n",
    include_str!("../../../tests/stored/v2/polish.txt"),
    include_str!("../../../tests/stored/v2/polish.sgf"),
    include_str!("../../../tests/stored/v2/reviewed.sgf"),
];

const SCRAPS: [&str; 18] = [
    "(",
    ")",
    ";",
    "[",
    "]",
    "\\",
    ".",
    ":",
    "-",
    "\n",
    "\r",
    " ",
    "\0",
    "я",
    "\u{feff}",
    "99999999999999999999",
    "nan",
    "1e38",
];
const PROPERTIES: [&str; 19] = [
    ";B[ea.cdbccbdc]",
    ";W[.dceddecd]",
    "RU[MustSurr=0,InstantWin=1]",
    ";B[]",
    ";W[resign]",
    ";W[cc]",
    ";B[db]",
    ";",
    "AB[bb:dd]",
    "AW[dd]",
    "PL[B]",
    "TW[.cc]",
    "XE[0]",
    "XO[B:aa]",
    "XA[]",
    "RE[W+T]",
    "RU[2]",
    "C[B pressed STOP]",
    ")(;",
];
const LINES: [&str; 16] = [
    "P1 5-1 chain 3-2 2-3 3-4 4-3\n",
    "P1 4-1 auto\n",
    "timeout\n",
    "rules polish instant-win=1\n",
    "turn P3\n",
    "turn P1\n",
    "resign\n",
    "ground\n",
    "2-2\n",
    "result 0\n",
    "result P2+R\n",
    "position P2 2-2\n",
    "setup P1 1-2\n",
    "territory\n",
    "comment x\n",
    "rules capture=written\n",
];

fn sample(random: &mut Rng) -> Vec<u8> {
    match random.u8(..10) {
        0 => sav(&[(1, 1, true), (38, 31, false), (2, 1, true)]),
        1 => format!("\u{feff}{}", random.choice(SAMPLES).unwrap())
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        2 | 3 => {
            let game = random_game(random);
            let format = if random.bool() { Format::History } else { Format::for_game(&game) };
            Record::from_game(&game).write(format).unwrap().into()
        }
        _ => random.choice(SAMPLES).unwrap().into(),
    }
}

fn mutate(file: &mut Vec<u8>, random: &mut Rng) {
    // Half of the changes are whole properties or lines, which get past the syntax.
    let (joint, pieces) = if file.contains(&b']') { (b']', &PROPERTIES[..]) } else { (b'\n', &LINES[..]) };
    let joints: Vec<_> = (1..=file.len()).filter(|&at| file[at - 1] == joint).collect();
    if let Some(at) = random.choice(joints).filter(|_| random.bool()) {
        file.splice(at..at, random.choice(pieces).unwrap().bytes());
        return;
    }
    let start = random.usize(..=file.len());
    let end = (start + random.usize(..8)).min(file.len());
    let (place, new) = match random.u8(..5) {
        0 => (start..end, Vec::new()),
        1 => (start..end.min(start + 1), vec![random.u8(..)]),
        2 => (start..end.min(start + 1), vec![random.choice(*b"abcdef12345BW").unwrap()]),
        3 => (start..start, file[random.usize(..=start)..start].to_vec()),
        _ => (start..start, random.choice(SCRAPS).unwrap().into()),
    };
    file.splice(place, new);
}

fn exercise(record: &Record, random: &mut Rng) {
    let played = record.game();
    assert!(render::svg(&played, &SvgStyle::default()).ends_with("</svg>\n"));
    assert!(!render::text(&played, &TextStyle::default()).contains("\n\n"));
    let mut cursor = Cursor::new(record.clone());
    cursor.go_to(random.usize(..=cursor.length())).unwrap();
    let mut branch = cursor.game().clone();
    let point = random.choice(branch.size().points().collect::<Vec<_>>()).unwrap();
    branch.play(branch.to_move(), crate::game::Move::Dot(point)).ok();
    cursor.follow(&branch);
    for record in [record, cursor.record()] {
        for format in [Format::History, Format::for_game(&played)] {
            let text = record.write(format).unwrap();
            assert_eq!(portrait(&game(&text)), portrait(&record.game()), "\n{text}");
        }
    }
}

#[test]
fn no_mutation_of_a_file_panics_a_reader() {
    SAMPLES.iter().for_each(|sample| drop(loaded(sample)));
    let seconds = std::env::var("TOCHKI_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let (mut files, mut read) = (0, 0);
    for seed in (0..).take_while(|&seed| seed < 4000 || Instant::now() < deadline) {
        let mut random = Rng::with_seed(seed);
        let mut file = sample(&mut random);
        (0..random.u8(1..4).min(random.u8(1..6))).for_each(|_| mutate(&mut file, &mut random));
        let games = std::panic::catch_unwind(|| {
            let (games, mut random) =
                (Collection::new(&file).into_iter().flatten().flatten(), random.clone());
            games.map(|loaded| exercise(&loaded.record, &mut random)).count()
        });
        read += games.unwrap_or_else(|_| panic!("seed {seed}: {}", file.escape_ascii())).min(1);
        files += 1;
    }
    println!("{files} files, {read} of them readable");
    assert!((files / 10..files * 9 / 10).contains(&read), "the mutations are too mild or too wild");
}
