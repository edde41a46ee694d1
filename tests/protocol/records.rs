//! Loading, saving and replaying over the protocol.

use std::fs;

use crate::process::Process;

const GAME: &str = "(;GM[40]SZ[7]PB[Ann]C[one\n\ntwo];B[bb];W[cc]C[bold](;B[dd];W[ee])(;B[ff]))";

fn with_file(name: &str, content: &str) -> Process {
    let engine = Process::start("--level 1");
    fs::write(engine.folder().join(name), content).unwrap();
    engine
}

#[test]
fn a_path_may_hold_spaces_any_script_a_number_and_in_quotes_a_hash() {
    for (name, written, place) in [
        ("моя  игра.sgf", "моя  игра.sgf 3", "2 4"),
        ("round 2", "round 2", "4 4"),
        ("round 2", "round 2 1", "0 4"),
        ("game #1.sgf", "\"game #1.sgf\" 99 # past the end", "4 4"),
    ] {
        let mut engine = with_file(name, GAME);
        engine.ask(&format!("loadsgf {written}"));
        assert_eq!(engine.ask("move_number"), place, "{written}");
    }
}

#[test]
fn a_file_that_cannot_be_loaded_or_saved_leaves_the_game_alone() {
    let mut engine = with_file("bad.sgf", "(;GM[40]SZ[7];B[bb];W[bb])");
    engine.ask("play P1 30-30");
    let refusal = engine.exchange("loadsgf bad.sgf");
    assert!(refusal.starts_with("? cannot load file: ") && refusal.contains("move 2"), "{refusal}");
    assert!(engine.exchange("loadsgf missing.sgf").starts_with("? cannot load file: missing.sgf: "));
    assert!(engine.exchange("printsgf missing/game.sgf").starts_with("? cannot save file: "));
    assert_eq!(engine.ask("get_moves"), "P1 30-30");
}

#[test]
fn a_branch_is_saved_beside_all_that_the_file_had() {
    let mut engine = with_file("game.sgf", GAME);
    for command in ["loadsgf game.sgf", "goto 2", "play P1 1-1", "undo", "play P1 7-7", "printsgf saved.sgf"]
    {
        engine.ask(command);
    }
    let saved = fs::read_to_string(engine.folder().join("saved.sgf")).unwrap();
    for kept in ["PB[Ann]", "one\n\ntwo", "C[bold]", "W[ee]", "B[ff]", "B[ga]"] {
        assert!(saved.contains(kept), "{kept} is not in {saved}");
    }
    assert!(!saved.contains("B[ag]"), "{saved}");
    for command in ["back", "play P1 4-4", "forward"] {
        engine.ask(command);
    }
    assert_eq!(engine.ask("get_moves"), "P1 2-6 P2 3-5 P1 4-4 P2 5-3");
    engine.ask("loadsgf saved.sgf");
    assert_eq!(engine.ask("get_moves"), "P1 2-6 P2 3-5 P1 7-7");
}

#[test]
fn the_replies_of_both_formats_load_again() {
    let mut engine = with_file("game.sgf", GAME);
    engine.ask("loadsgf game.sgf");
    let (state, sgf) = (engine.ask("state"), engine.ask("printsgf"));
    for text in [engine.ask("print_history"), sgf.clone()] {
        fs::write(engine.folder().join("copy"), text).unwrap();
        engine.ask("loadsgf copy");
        assert_eq!(engine.ask("state"), state);
    }
    assert_eq!(engine.ask("printsgf"), sgf);
}

#[test]
fn a_game_on_the_clock_is_saved_with_its_times() {
    let mut engine = Process::start("--level 1 --size 9");
    for command in ["time_settings 300 25", "play P1 5-5", "time_left P1 287.4 25", "genmove P2"] {
        engine.ask(command);
    }
    let sgf = engine.ask("printsgf");
    assert!(["TM[300]", "BL[287.4]", "WL[300]"].iter().all(|time| sgf.contains(time)), "{sgf}");
    for command in ["goto 0", "play P1 1-1"] {
        engine.ask(command);
    }
    assert!(engine.ask("printsgf").contains("BL[287.4]"), "a variation keeps its times");
}

#[test]
fn in_the_go_dialect_a_files_komi_ends_with_its_game() {
    let mut engine = Process::start("--level 1 --dialect go --komi 1");
    fs::write(engine.folder().join("komi.sgf"), "(;GM[40]SZ[5]KM[6.5];B[cc])").unwrap();
    engine.ask("loadsgf komi.sgf");
    assert_eq!(engine.ask("final_score"), "W+6.5");
    for new_game in ["clear_board", "set_position"] {
        engine.ask("loadsgf komi.sgf");
        engine.ask(new_game);
        assert_eq!(engine.ask("final_score"), "W+1");
    }
}

#[test]
fn a_file_that_may_be_go_is_loaded_with_a_note() {
    assert!(with_file("a.sgf", "(;FF[4]SZ[19];B[pd];W[dp])").ask("loadsgf a.sgf").contains("may be Go"));
}

#[test]
fn a_change_of_rules_cuts_the_record_at_once_and_keeps_what_it_says() {
    let mut engine = with_file("game.sgf", GAME);
    for command in ["loadsgf game.sgf", "goto 2", "set_rule suicide false", "set_rule suicide true"] {
        engine.ask(command);
    }
    assert_eq!(engine.ask("move_number"), "2 2");
    let sgf = engine.ask("printsgf");
    assert!(["PB[Ann]", "C[one", "W[cc]C[bold]"].iter().all(|kept| sgf.contains(kept)), "{sgf}");
}

#[test]
fn saving_onto_the_loaded_file_replaces_only_its_own_game() {
    let (first, last) = ("(;SZ[5] ;B[aa])\n", "\n(;SZ[6] ;B[bb])");
    let mut engine = with_file("all.sgf", &format!("{first}{GAME}{last}"));
    let path = engine.folder().join("all.sgf");
    for command in
        ["load_game all.sgf 2", "play P1 1-1", "printsgf all.sgf", "undo", "play P1 7-7", "printsgf all.sgf"]
    {
        engine.ask(command);
    }
    let saved = fs::read_to_string(&path).unwrap();
    let game = saved.strip_prefix(first).unwrap().strip_suffix(last).unwrap();
    assert!(game.contains("B[ga]") && game.contains("B[ff]") && !game.contains("B[ag]"), "{game}");
    for (before, save, cause) in [
        ("goto 2", "print_history all.sgf", "another format"),
        ("set_rule suicide false", "printsgf all.sgf", "drop moves or variations"),
        ("clear_board", "printsgf all.sgf", "several games with one"),
    ] {
        engine.ask(before);
        let refusal = engine.exchange(save);
        assert!(refusal.starts_with("? cannot save file: ") && refusal.contains(cause), "{refusal}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
}

#[test]
fn a_history_is_saved_onto_itself_only_with_all_its_moves() {
    let other = "tochki history 1\nsize 6 # small\n";
    let mut engine = with_file("all.txt", &format!("size 5\n3-3\n2-2\n\n{other}"));
    for command in ["loadsgf all.txt", "play P1 1-1", "print_history all.txt", "goto 1", "play P2 5-5"] {
        engine.ask(command);
    }
    assert!(engine.exchange("print_history all.txt").contains("drop moves or variations"));
    let saved = fs::read_to_string(engine.folder().join("all.txt")).unwrap();
    assert!(saved.ends_with(&format!("2. P2 2-2\n3. P1 1-1\n\n{other}")), "{saved}");
}

#[test]
fn a_path_that_would_name_another_file_is_refused() {
    let mut engine = with_file("\u{fffd}.sgf", GAME);
    for command in ["printsgf", "print_history", "loadsgf"] {
        for path in [&b"\xe0.sgf"[..], b"a\x07b.sgf", b"\"a\tb.sgf\""] {
            let refusal = engine.exchange([command.as_bytes(), b" ", path].concat());
            assert!(refusal.starts_with("? cannot") && refusal.contains("must be UTF-8"), "{refusal}");
        }
    }
    assert_eq!(fs::read_dir(engine.folder()).unwrap().count(), 1);
    assert_eq!(engine.exchange(["loadsgf\t\u{fffd}.sgf # ".as_bytes(), b"\xe0"].concat()).trim(), "=");
}
