//! `tochki selfplay`, `train` and `learn`, run as a user runs them.

mod folders;
mod inbox;
mod nets;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use safetensors::SafeTensors;
use serde_json::Value;

const QUICK_GAMES: &str = "--visits 4 --sizes 8,9x7";

const QUICK_LEARN: &str = "learn --out run --visits 4 --sizes 8,9x7 --shape 16:1::1 --reuse 1 --gate-size 8";

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tochki"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

fn tochki(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

/// Returns the complaint.
fn fail(folder: &Path, arguments: &str) -> String {
    let output = tochki(folder, arguments);
    assert!(!output.status.success(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

fn state(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("run/state.json")).unwrap()).unwrap()
}

/// Returns all that the command printed.
fn succeed(folder: &Path, arguments: &str) -> String {
    let Output { status, stdout, stderr } = tochki(folder, arguments);
    let printed = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert!(status.success(), "{arguments}: {printed}");
    printed
}

/// The games in all files of a folder, in a fixed order.
fn games_in(folder: &Path) -> Vec<String> {
    let texts = fs::read_dir(folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    let mut games: Vec<_> =
        texts.flat_map(|text| text.lines().skip(1).map(String::from).collect::<Vec<_>>()).collect();
    games.sort();
    games
}

/// An entry of a net's metadata.
fn about(net: &Path, key: &str) -> String {
    let (_, header) = SafeTensors::read_metadata(&fs::read(net).unwrap()).unwrap();
    header.metadata().as_ref().unwrap()[key].clone()
}

fn origin(net: &Path) -> String {
    about(net, "origin")
}

#[test]
fn shards_threads_and_a_torn_file_all_give_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let play = |flags: &str| succeed(folder.path(), &format!("selfplay --games 6 {QUICK_GAMES} {flags}"));
    let games = |name: &str| games_in(&folder.path().join(name));
    play("--out whole");
    let whole = games("whole");
    assert_eq!(whole.len(), 6);

    play("--out shards --shard 1/2 --threads 2");
    play("--out shards --shard 2/2");
    assert_eq!(games("shards"), whole);

    let file = folder.path().join("whole/games-0-1of1.jsonl");
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
    play("--out whole");
    assert_eq!(games("whole"), whole);

    play("--out other --seed 1");
    assert_ne!(games("other"), whole);
}

#[test]
fn a_file_of_games_is_not_continued_by_another_plan() {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), "selfplay --out games --games 1 --visits 4 --sizes 8");
    let before = games_in(&folder.path().join("games"));
    let refused = tochki(folder.path(), "selfplay --out games --games 2 --visits 5 --sizes 8");
    let complaint = String::from_utf8(refused.stderr).unwrap();
    assert!(!refused.status.success() && complaint.contains("4 visits"), "{complaint}");
    assert_eq!(games_in(&folder.path().join("games")), before);
}

#[test]
fn records_are_learned_from_and_a_bad_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().join("records");
    fs::create_dir(&records).unwrap();
    let game = "(;GM[40]SZ[8]RE[B+R]AB[dd][ee]AW[de][ed];B[df];W[ce];B[cf];W[be];B[fd];W[ec])";
    fs::write(records.join("mine.sgf"), game).unwrap();
    fs::write(records.join("go.sgf"), "(;GM[1]SZ[9];B[aa])").unwrap();
    let printed = succeed(folder.path(), "train records --out fitted");
    assert!(printed.contains("left out") && printed.contains("go.sgf"), "{printed}");
    let origin = origin(&folder.path().join("fitted/latest.net"));
    assert!(origin.starts_with("tochki train") && origin.contains(", after "), "{origin}");
    succeed(folder.path(), "--weights fitted/latest.net --weights fitted/latest.weights");
}

#[test]
fn the_loop_goes_on_where_it_stopped_and_gates_each_generation_once() {
    let folder = tempfile::tempdir().unwrap();
    let learn = |generations: u32| {
        succeed(
            folder.path(),
            &format!("{QUICK_LEARN},7 --generations {generations} --games 3 --gate-games 4"),
        )
    };
    let first = learn(1);
    for text in ["generation 1: 3 games", "% of 4 games, Elo", ") on 8x8", ") on 7x7", "dead channels"] {
        assert!(first.contains(text), "{first}");
    }
    let best_before = origin(&folder.path().join("run/best.net"));
    let second = learn(2);
    assert!(!second.contains("generation 1") && second.contains("% of 4 games"), "{second}");
    assert!(!learn(2).contains("generation"));

    let [latest, best] =
        ["latest", "best"].map(|name| origin(&folder.path().join(format!("run/{name}.net"))));
    assert_eq!(latest, "tochki learn: generation 2, 6 games of self-play");
    assert_eq!(best, if second.contains("is the new best") { latest } else { best_before }, "{second}");
    let state = state(folder.path());
    let [first, second] = [0, 1].map(|gate| state["gates"][gate]["cpu_seconds"].as_f64().unwrap());
    assert!(0.0 < first && first < second);
}

#[test]
fn a_gate_reports_each_field_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    // One game in 40 is held out.
    let flags =
        "--shape 16:1::1 --sizes 5,6x4 --visits 2 --games 600 --reuse 1 --generations 1 --gate-games 0";
    let printed = succeed(folder.path(), &format!("learn --out run {flags}"));
    assert!(printed.contains("5x5: Brier 0.") && printed.contains("6x4: Brier 0."), "{printed}");
    let gate = &state(folder.path())["gates"][0];
    let positions = |part: &Value| part["calibration"]["positions"].as_u64().unwrap();
    assert_eq!(positions(gate), positions(&gate["fields"][0]) + positions(&gate["fields"][1]));
    let curve = fs::read_to_string(folder.path().join("run/curve.svg")).unwrap();
    assert!(curve.contains(">6x4<") && curve.contains("Held out: policy"), "{curve}");
}

#[test]
fn the_rate_falls_over_the_generations_that_are_planned() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--games 1 --gate-games 0 --rate 0.005 --final-rate 0.001";
    for plan in ["--generations 4", "--generations 8", "--generations 9 --decay-until 100"] {
        succeed(folder.path(), &format!("{QUICK_LEARN} {flags} {plan}"));
    }
    let state = state(folder.path());
    let rates = state["history"].as_array().unwrap().iter().map(|each| each["rate"].as_f64().unwrap());
    let thousandths: Vec<_> = rates.map(|rate| (1000.0 * rate).round() as u32).collect();
    assert_eq!(thousandths, [5, 5, 3, 1, 4, 3, 2, 1, 5]);
    assert!(fail(folder.path(), "learn --out run --final-rate 0.1").contains("above --rate"));
}
