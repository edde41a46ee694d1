//! Games that are delivered to a run.

use std::fs;
use std::path::Path;

use super::{QUICK_GAMES, QUICK_LEARN, fail, state, succeed};

/// Returns what was printed, and how many games the last generation took from the inbox.
fn learn(folder: &Path, generations: usize, flags: &str) -> (String, u64) {
    let flags = format!("--games 1 --gate-games 0 --generations {generations} {flags}");
    let printed = succeed(folder, &format!("{QUICK_LEARN} {flags}"));
    (printed, state(folder)["history"][generations - 1]["inbox_games"].as_u64().unwrap())
}

#[test]
fn each_game_counts_once_and_a_bad_file_is_named_and_left() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, inbox) = (folder.path(), folder.path().join("run/inbox"));
    succeed(folder, &format!("selfplay --out made --games 4 --seed 77 {QUICK_GAMES}"));
    let whole = fs::read_to_string(folder.join("made/games-77-1of1.jsonl")).unwrap();
    let into_third_game = whole.match_indices('\n').nth(2).unwrap().0 + 10;
    fs::create_dir_all(inbox.join("host")).unwrap();
    fs::write(inbox.join("growing.jsonl"), &whole[..into_third_game]).unwrap();
    fs::write(inbox.join("bad.jsonl"), "no games\n").unwrap();
    fs::write(inbox.join(".unfinished"), &whole).unwrap();
    let (printed, taken) = learn(folder, 1, "");
    assert!(taken == 2 && printed.contains("left out") && printed.contains("bad.jsonl"), "{printed}");

    fs::write(inbox.join("growing.jsonl"), &whole).unwrap();
    fs::write(inbox.join("host/twice.jsonl"), &whole).unwrap();
    assert_eq!(learn(folder, 2, "").1, 2);

    fs::write(inbox.join("thrice.jsonl"), &whole).unwrap();
    fs::copy(folder.join("run/games/00001/games-1-1of1.jsonl"), inbox.join("own.jsonl")).unwrap();
    assert_eq!(learn(folder, 3, "").1, 0);
    assert_eq!(state(folder)["games"], 7);
    assert!(inbox.join("bad.jsonl").exists());
    assert!(succeed(folder, "train run --out fitted --shape 16:1::1 --reuse 1").contains("7 games"));
}

#[test]
fn what_the_window_cannot_hold_waits_and_a_stop_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, &format!("selfplay --out run/inbox --games 5 --seed 77 {QUICK_GAMES}"));
    assert_eq!(learn(folder, 1, "--window 3").1, 3);

    // As if the run had been stopped before its first checkpoint.
    for name in ["state.json", "seen-games.bin", "optimiser.bin"] {
        fs::remove_file(folder.join("run").join(name)).unwrap();
    }
    assert_eq!([1, 2, 3].map(|generations| learn(folder, generations, "--window 3").1), [3, 2, 0]);
}

#[test]
fn games_of_a_generation_begun_with_other_settings_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    learn(folder.path(), 1, "");
    succeed(folder.path(), "selfplay --out run/games/00002 --games 2 --seed 2 --visits 4 --sizes 7");
    assert_eq!(learn(folder.path(), 2, "--sizes 6").1, 2);
}

#[test]
fn games_with_wild_values_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (win, values) in
        [(100, ""), (1, r#","verdict":[0,1e38,0]"#), (1, r#","verdict":[1e30,0,0]"#), (1, r#","haste":1e30"#)]
    {
        let ply = format!(r#"{{"player":1,"place":20,"policy":[[20,1000]]{values}}}"#);
        let game = format!(r#"{{"number":0,"size":[8,8],"komi":0,"win":{win},"plies":[{ply}]}}"#);
        let header = r#"{"format":"tochki-selfplay","version":2}"#;
        fs::write(folder.path().join("wild.jsonl"), format!("{header}\n{game}\n")).unwrap();
        let complaint = fail(folder.path(), "train wild.jsonl --out fitted");
        assert!(complaint.contains(if win == 1 { "no search gives" } else { "from -1 to 1" }), "{complaint}");
    }
}
