//! What users have stored must open for good. Each folder here holds a file of every format that is new in
//! that release. Those of the server are opened in `tests/serve`.
//!
//! Never edit those files: a change that fails these tests needs a new version, and a migration.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tochki::{Engine, Game, Player, Rules, Settings, Size};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

/// Returns stdout and stderr.
#[track_caller]
fn tochki(folder: &Path, arguments: &str) -> [String; 2] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tochki"));
    let output = command.current_dir(folder).args(arguments.split_whitespace()).output().unwrap();
    let printed = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{arguments}: {printed:?}");
    printed
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

#[test]
fn both_kinds_of_record_give_their_game() {
    for name in ["game.sgf", "game.txt"] {
        let [history, notes] = tochki(&stored("v1"), &format!("convert {name} - --to text"));
        let ending = "1. P2 5-5\n2. P1 3-2\n3. P2 1-1\n4. P1 ground\nresult P2+4.5\n";
        assert!(
            history.contains("size 6x5") && history.ends_with(ending) && notes.is_empty(),
            "{history}{notes}"
        );
    }
}

#[test]
fn a_polish_game_keeps_its_open_ring_and_its_late_capture() {
    for name in ["polish.sgf", "polish.txt"] {
        let [history, notes] = tochki(&stored("v2"), &format!("convert {name} - --to text"));
        let moves = "1. P1 3-2\n2. P2 6-3\n3. P1 6-4 chain 3-2 2-3 3-4 4-3\ncomment Closed late.\n";
        let parts = ["scoring=zagram", "name P2 Róża", moves, "result P1+1\n"];
        assert!(parts.iter().all(|part| history.contains(part)) && notes.is_empty(), "{history}{notes}");
    }
}

#[test]
fn a_new_review_replaces_a_stored_one_and_keeps_its_journal() {
    let (folder, journal) =
        (tempfile::tempdir().unwrap(), fs::read_to_string(stored("v2/reviews.jsonl")).unwrap());
    fs::copy(stored("v2/reviewed.sgf"), folder.path().join("game.sgf")).unwrap();
    fs::write(folder.path().join("journal"), &journal).unwrap();
    tochki(folder.path(), "review game.sgf -o game.sgf --visits 10 --lang pl --journal journal");
    let [sgf, longer] =
        ["game.sgf", "journal"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert!(sgf.contains("my game") && sgf.contains("oops") && !sgf.contains("Better was"), "{sgf}");
    assert!(sgf.matches(";W[id]").count() == 1 && longer.starts_with(&journal), "{sgf}");
}

#[test]
fn a_match_log_gives_its_result() {
    let [report, _] = tochki(&stored("v1"), "report match --json");
    let report: Value = serde_json::from_str(&report).unwrap();
    let first = ["name", "wins", "losses", "mean_margin"].map(|key| &report["engines"][0][key]);
    assert_eq!(json!([first, report["finished"]]), json!([["one", 1, 1, -1.0], true]));
    let report: Value = serde_json::from_str(&tochki(&stored("v2"), "report match --json")[0]).unwrap();
    assert_eq!(["wins", "draws", "losses"].map(|key| &report["engines"][0][key]), [0, 1, 1]);
}

#[test]
fn a_match_is_extended_and_its_log_only_grows() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&stored("v1/match"), &folder.path().join("match"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_tochki"));
    command.current_dir(folder.path()).env("PATH", "");
    command.args(
        "match --out match --size 8 --komi 0.5 --clock 10+1 --games 4 --name one --name two".split(' '),
    );
    let output =
        command.args(["--engine", "tochki --level 1", "--engine", "tochki --level 2"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let [before, after] = [stored("v1"), folder.path().into()]
        .map(|folder| fs::read_to_string(folder.join("match/results.jsonl")).unwrap());
    assert!(after.starts_with(&before) && tochki(folder.path(), "report match")[0].contains("Games: 4 of 4"));
}

#[test]
fn a_training_run_goes_on_and_its_games_are_learned_from() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&stored("v1/school"), &folder.path().join("school"));
    let flags = "--generations 2 --games 1 --visits 4 --sizes 9 --gate-games 0";
    let printed = tochki(folder.path(), &format!("learn --out school {flags}")).concat();
    assert!(printed.contains("generation 2") && !printed.contains("generation 1"), "{printed}");
    let state: Value =
        serde_json::from_slice(&fs::read(folder.path().join("school/state.json")).unwrap()).unwrap();
    assert_eq!(json!([state["version"], state["generations"], state["games"]]), json!([2, 2, 5]));
    let printed = tochki(folder.path(), "train school/games/00001 --out fitted").concat();
    assert!(printed.contains("4 games") && printed.contains("89 positions"), "{printed}");
}

#[test]
fn a_training_run_goes_on_with_its_optimiser_and_knows_the_games_that_it_has_seen() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&stored("v2/school"), &folder.path().join("school"));
    copy_folder(&stored("v2/school/games/00001"), &folder.path().join("school/inbox"));
    let flags = "--generations 2 --games 1 --visits 4 --sizes 9 --gate-games 0";
    let printed = tochki(folder.path(), &format!("learn --out school {flags}")).concat();
    assert!(printed.contains("generation 2: 1 games, ") && !printed.contains("afresh"), "{printed}");
}

/// A net is only as good as the meaning of its planes, so its scores are held too, to within the rounding of
/// its weights to bytes.
#[test]
fn a_net_sees_what_it_saw() {
    let mut game = Game::new(Size::new(9, 7).unwrap(), Rules::default()).unwrap();
    let points = ["4-5", "4-4", "3-4", "5-5", "5-4", "6-3"].map(|point| point.parse().unwrap());
    game.set_position(&Vec::from_iter([Player::P1, Player::P2].into_iter().cycle().zip(points))).unwrap();
    for release in ["v1", "v2"].map(stored) {
        let mut engine = Engine::new(Settings::default());
        for name in ["school/latest.weights", "school/latest.net"] {
            engine.load_weights(&fs::read(release.join(name)).unwrap()).unwrap();
        }
        let seen = engine.layer(&game, Player::P2, "vision").unwrap();
        let saw = fs::read_to_string(release.join("vision.txt")).unwrap();
        let saw: Vec<f32> = saw.split_whitespace().map(|score| score.parse().unwrap()).collect();
        assert_eq!(seen.len(), saw.len());
        assert!(seen.iter().zip(&saw).all(|(now, then)| (now - then).abs() < 0.03), "{seen:.2?}");
    }
}
