//! Named rule sets, and optional capture in play.

use crate::process::Process;

/// P1 lacks only 3-2 for a ring round 3-3, and has 2-2 and 4-2 for a wider one.
const ATARI: &str = "set_position P2 3-3 P1 2-3 P1 3-4 P1 4-3 P1 2-2 P1 4-2 P1 3-1";

/// The reply to the last of `commands`. The others must succeed.
#[track_caller]
fn last_reply(flags: &str, commands: &[&str]) -> String {
    let mut engine = Process::start(flags);
    commands.iter().for_each(|command| engine.send(command));
    let mut replies: Vec<_> = commands.iter().map(|_| engine.reply().trim().to_owned()).collect();
    let last = replies.pop().unwrap();
    assert!(replies.iter().all(|reply| reply.starts_with('=')), "{replies:?}");
    last
}

#[test]
fn a_set_keeps_its_name_until_an_option_or_its_start_changes() {
    let name = |flags, commands: &[&str]| last_reply(flags, &[commands, &["get_rule name"]].concat());
    for set in ["russian", "polish", "standard", "bbs", "notago"] {
        let expected = format!("= {set}");
        assert_eq!(last_reply(&format!("--rules {set}"), &["clear_board", "get_rule name"]), expected);
        assert_eq!(name("--rules notago --extra-turn", &[&format!("set_rules {set}")]), expected);
        assert_eq!(name("", &[&format!(r#"kata-set-rules {{"name":"{set}"}}"#)]), expected);
    }
    assert_eq!(name("--extra-turn --rules polish", &[]), "= custom");
    assert_eq!(name("--rules bbs", &["set_start empty"]), "= russian");
    assert!(last_reply("", &["set_rules czech"]).contains("russian, polish"));
}

#[test]
fn a_start_pattern_comes_and_goes_with_its_set() {
    let start = |flags, commands: &[&str]| last_reply(flags, &[commands, &["get_position"]].concat());
    assert_eq!(start("--rules bbs", &["set_rules polish"]), "=");
    assert_eq!(start("--start cross", &["set_rules polish"]), start("--rules bbs", &[]));
    assert_eq!(start("", &["play P1 1-1", "set_rules bbs"]), "=");
    assert_eq!(start("", &["play P1 1-1", "set_rules bbs", "clear_board"]), start("--rules bbs", &[]));
    assert_eq!(start("--rules notago --seed 7", &["clear_board"]), start("--start random-crosses-7", &[]));
    assert_ne!(start("--rules notago --seed 7", &[]), start("--rules notago", &[]));
}

#[test]
fn a_move_closes_just_the_rings_that_it_names() {
    let after =
        |flags, moves: &str, question| last_reply(flags, &[ATARI, &format!("play {moves}"), question]);
    for (moves, captures) in [
        ("P1 3-2", "= 0"),
        ("P1 3-2 auto", "= 1"),
        ("P1 3-2 P2 9-9 P1 9-8 chain 3-2 2-3 3-4 4-3 3-2", "= 1"),
        ("P1 9-8 chain 3-1 2-2 2-3 3-4 4-3 4-2 P2 9-9", "= 1"),
    ] {
        assert_eq!(after("--rules polish", moves, "captures P1"), captures, "{moves}");
    }
    assert_eq!(
        after("--rules polish", "P1 3-2 auto P2 9-9", "get_moves"),
        "= P1 3-2 chain 3-4 4-3 3-2 2-3 P2 9-9"
    );
    assert_eq!(after("--rules polish --dialect go", "b C2", "captures b"), "= 1");
    assert_eq!(after("--rules polish --dialect go", "b C2 open", "open_rings b"), "= chain C4 D3 C2 B3");
    assert_eq!(after("--rules polish --instant-win 1", "P1 3-2 auto", "genmove P2"), "? the game is over");
    for (flags, illegal) in [
        ("--rules polish", "play P1 9-9 chain 3-2 2-3 3-4 4-3"),
        ("--rules polish", "play P1 3-2 chain 3-2 2-2 3-1 4-2"),
        ("--rules polish", "play P2 9-9 chain 3-1 2-2 2-3 3-4 4-3 4-2"),
        ("", "play P1 9-9 chain 3-1 2-2 2-3 3-4 4-3 4-2"),
    ] {
        assert_eq!(last_reply(flags, &[ATARI, illegal]), "? illegal move", "{illegal}");
    }
}

#[test]
fn a_game_keeps_its_captures_when_capture_changes_and_is_saved_under_its_new_rules() {
    let capture = "play P2 3-3 P1 2-3 P1 3-4 P1 4-3 P1 3-2 auto";
    for (from, to) in [("russian", "polish"), ("polish", "russian")] {
        let saved =
            last_reply(&format!("--rules {from}"), &[capture, &format!("set_rules {to}"), "printsgf"]);
        assert_eq!(saved, last_reply(&format!("--rules {to}"), &[capture, "printsgf"]));
    }
}
