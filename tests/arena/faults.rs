//! Engines that misbehave, and matches that are cut short.

use std::process::{Child, Stdio};

use super::scripted::{is_locked, scripted};
use super::*;

/// The engine with `fault` loses one game by `ending`, is restarted, and plays the next to its end.
#[track_caller]
fn assert_loses_once(fault: &str, flags: &str, ending: &str, detail: &str) {
    let folder = tempfile::tempdir().unwrap();
    let once = format!("once={}", folder.path().join("done").display());
    let script: Vec<_> = fault.split(' ').chain([once.as_str()]).collect();
    let (summary, games) =
        play(&[&scripted(&script), &scripted(&[])], &format!("--size 6 --games 2 {flags}"));
    assert_eq!((&games[0]["winner"], &games[0]["ending"]), (&"b".into(), &ending.into()), "{}", games[0]);
    assert!(games[0]["detail"].as_str().unwrap().contains(detail), "{}", games[0]);
    assert!(games[1]["ending"] == "grounding" || games[1]["ending"] == "score", "{}", games[1]);
    assert_eq!(
        (&summary["endings"][ending], &summary["engines"][0]["lost_by"][ending]),
        (&1.into(), &1.into())
    );
}

#[test]
fn a_crash_loses_the_game() {
    assert_loses_once("fault=crash", "", "crash", "3; its last words: out of dots");
    assert_loses_once("fault=crash on=list_commands", "", "crash", "a: the engine crashed");
}

#[test]
fn a_hang_is_silence() {
    assert_loses_once("fault=hang", "--silence 3", "silence", "did not answer `genmove P1` in 3.00 s");
}

#[test]
fn a_hang_under_a_time_control_is_silence_too() {
    assert_loses_once("fault=hang", "--move-time 0.1,- --margin 1", "silence", "in 4.10 s");
}

#[test]
fn a_flood_and_nonsense_are_illegal_moves() {
    assert_loses_once("fault=flood", "", "illegal_move", "flooded");
    assert_loses_once("fault=babble", "", "illegal_move", "`let me think` is no GTP reply");
    assert_loses_once("fault=banana", "", "illegal_move", "with `= banana`");
}

#[test]
fn a_move_against_the_rules_loses_the_game() {
    assert_loses_once("fault=occupied", "", "illegal_move", "already has a dot");
    assert_loses_once("fault=7-1", "", "illegal_move", "7-1 is off the field");
}

#[test]
fn a_slow_engine_loses_on_time_unless_the_margin_or_its_odds_cover_it() {
    let (slow, quick) = (scripted(&["fault=slow"]), scripted(&[]));
    let result =
        |flags: &str| play(&[&slow, &quick], &format!("--size 2 --games 1 {flags}")).1[0]["result"].clone();
    for flags in
        ["--move-time 0.1,60", "--clock 0.5,60", "--clock 0.1d0.1,60", "--move-time -,60 --clock 0.1+9,-"]
    {
        assert_eq!(result(&format!("--opening-dots 0 --margin 0 {flags}")), "P2+T", "{flags}");
    }
    for flags in ["--move-time 0.1 --margin 60", "--move-time 60", "--clock 0d60"] {
        assert_eq!(result(flags), "0", "{flags}");
    }
}

#[test]
fn a_resignation_is_named_and_much_on_stderr_is_no_fault() {
    let (summary, _) =
        play(&[&scripted(&["fault=chatter"]), &scripted(&["fault=resign"])], "--size 8 --games 2");
    assert_eq!((&summary["endings"]["resignation"], &summary["engines"][0]["wins"]), (&2.into(), &2.into()));
}

#[test]
fn an_engine_that_cannot_take_part_ends_the_match_and_leaves_the_folder_free() {
    let (out, fine) = (tempfile::tempdir().unwrap(), tochki(""));
    assert_refused(
        &mut match_command(out.path(), &[&fine, "./no-such-engine"], ""),
        1,
        "cannot run `./no-such-engine`",
    );
    assert_refused(&mut match_command(out.path(), &[&fine, &scripted(&[])], ""), 1, "does not play on 39x32");
    assert_eq!(json_of(&mut match_command(out.path(), &[&fine, &fine], "--size 6 --games 2"))["games"], 2);
}

/// Starts a match whose first engine has a child and a `fault`, lets `end` end it, and sees the child die.
fn assert_no_child_outlives(fault: &str, end: impl FnOnce(&mut Child, &Path)) -> (Option<i32>, Vec<Value>) {
    let out = tempfile::tempdir().unwrap();
    let lock = out.path().join("lock");
    let parent = scripted(&[fault, &format!("lock={}", lock.display())]);
    let mut command =
        match_command(out.path(), &[&parent, &scripted(&[])], "--size 6 --games 1 --silence 100");
    let mut running = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    end(&mut running, &lock);
    let status = running.wait().unwrap();
    wait_until("the engine's child is dead", || lock.exists() && !is_locked(&lock));
    (status.code(), games_in(out.path()))
}

#[test]
fn no_child_outlives_a_match_or_hides_a_crash() {
    assert_eq!(assert_no_child_outlives("fault=", |_, _| {}).0, Some(0));
    assert_eq!(assert_no_child_outlives("fault=crash", |_, _| {}).1[0]["ending"], "crash");
}

#[cfg(unix)]
#[test]
fn no_child_outlives_a_signal_and_the_broken_game_is_not_counted() {
    for (signal, code) in [("INT", Some(1)), ("TERM", Some(1)), ("KILL", None)] {
        let ended = assert_no_child_outlives("fault=hang", |running, lock| {
            wait_until("the engine has a child", || is_locked(lock));
            send(signal, running);
        });
        assert_eq!(ended, (code, Vec::new()), "{signal}");
    }
}

#[test]
fn a_closed_stdout_ends_the_match_quietly() {
    let (out, engine) = (tempfile::tempdir().unwrap(), scripted(&[]));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = match_command(out.path(), &[&engine, &engine], "--size 6 --games 100000")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_forfeit_among_three_players_stands_in_the_record() {
    let (out, engines) = (tempfile::tempdir().unwrap(), [tochki(""), scripted(&["fault=crash"])]);
    json_of(&mut match_command(out.path(), &[&engines[0], &engines[1]], "--size 8 --games 1 --players 3"));
    let record = fs::read_to_string(out.path().join("game-00001.txt")).unwrap();
    assert!(record.ends_with("result P1+F\n"), "{record}");
}
