//! `tochki show` and `tochki convert`, from the shell.

mod clients;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const GAME: &str = "(;GM[40]SZ[5]PB[Ann\x1b[2J]AB[cb][bc][dc]AW[cc];W[aa](;B[cd])(;B[ee]))";

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn tochki(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tochki"));
    command
        .current_dir(folder)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that is misused does not wait for its input.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn piped(arguments: &[&str], input: &str) -> Run {
    tochki(tempfile::tempdir().unwrap().path(), arguments, input)
}

#[test]
fn show_prints_the_last_position_or_an_earlier_one() {
    let last = piped(&["show", "-"], GAME);
    assert!(
        last.out.starts_with("P1 Ann\u{fffd}[2J\n") && last.out.ends_with("move 2, P2 to move\n"),
        "{}",
        last.out
    );
    assert!(last.out.contains(" 3 . # o # . 3"));
    assert!(piped(&["show", "-", "--move", "1"], GAME).out.contains(" 3 . X O X . 3"));
    let second = piped(&["show", "-", "--game", "2"], &format!("(;SZ[9]){GAME}"));
    assert_eq!((second.out, second.err), (last.out, "note: this is game 2 of 2 in the file\n".into()));
}

#[test]
fn show_draws_into_a_file_or_to_stdout() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |to| {
        tochki(
            folder.path(),
            &["show", "-", "--move", "1", "--palette", "0a0", "--heat", "total", "-o", to],
            GAME,
        )
    };
    assert_eq!(draw("моя игра.svg").out, "");
    let drawing = fs::read_to_string(folder.path().join("моя игра.svg")).unwrap();
    assert!(
        drawing.starts_with("<svg") && drawing.contains("#00aa00") && drawing.contains("total for P1: amber")
    );
    assert_eq!(draw("-").out, drawing);
}

#[test]
fn convert_goes_by_the_ending_or_to_the_other_format() {
    let folder = tempfile::tempdir().unwrap();
    let there = tochki(folder.path(), &["convert", "-", "a b.txt"], GAME);
    assert!(there.err.contains("variations and marks are left out"));
    assert_eq!(tochki(folder.path(), &["convert", "a b.txt", "c.SGF"], "").code, 0);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(piped(&["convert", "-", "-"], &read("c.SGF")).out, read("a b.txt"));
    assert_eq!(piped(&["convert", "-", "-"], &read("a b.txt")).out, read("c.SGF"));
    assert!(piped(&["convert", "-", "-", "--to", "sgf"], GAME).out.contains("(;B[ee])"));
}

#[test]
fn a_collection_converts_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let history = piped(&["convert", "-", "-"], &GAME.repeat(1000));
    assert_eq!(history.err.lines().count(), 1);
    assert_eq!(tochki(folder.path(), &["convert", "-", "all.sgf"], &history.out).code, 0);
    let broken = tochki(folder.path(), &["convert", "-", "all.sgf"], &format!("{GAME}(;SZ[5];B[aa];W[aa])"));
    assert_eq!(
        (broken.code, broken.err.as_str()),
        (1, "error: stdin: game 2: move 2 (P2 1-5) is illegal: 1-5 already has a dot\n")
    );
    assert_eq!(fs::read_to_string(folder.path().join("all.sgf")).unwrap().matches("GM[40]").count(), 1000);
}

#[test]
fn failure_exits_1_and_misuse_2() {
    for (arguments, input, code, cause) in [
        ("show missing.sgf", "", 1, "missing.sgf: "),
        ("show - --move 3", GAME, 1, "there is no move 3: the game has 2"),
        ("show -", "(;GM[1])", 1, "Go record"),
        ("convert - out.sgf", "size 5\nplayers 3", 1, "only games of two players"),
        ("convert - no/out.sgf", GAME, 1, "cannot be written"),
        ("convert - out.svg", GAME, 2, "tochki show"),
        ("show - -o game.sgf", GAME, 2, "end the name in .svg"),
        ("show - -o - --heat luck", GAME, 2, "use total, or one of"),
        ("show - --palette sky", GAME, 2, "is no colour"),
    ] {
        let run = piped(&arguments.split(' ').collect::<Vec<_>>(), input);
        assert!(
            run.code == code && run.err.contains(cause) && run.out.is_empty(),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn a_closed_stdout_ends_a_command_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tochki"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = command
        .args(["show", "-"])
        .stdin(Stdio::piped())
        .stdout(writer)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(GAME.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn no_command_replaces_a_game_with_less_than_it_had() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game"), GAME).unwrap();
    for command in
        ["convert game game", "convert game ./game --to text", "show game -o game", "review game -o game"]
    {
        let run = tochki(folder.path(), &Vec::from_iter(command.split(' ')), "");
        assert!(run.code == 2 && run.err.contains("would replace the game"), "{command}: {}", run.err);
    }
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap(), GAME);
    assert!(tochki(folder.path(), &["game"], "").err.contains("tochki show FILE"));
}

#[test]
fn no_command_replaces_a_collection_or_makes_a_guess_final() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| tochki(folder.path(), &Vec::from_iter(command.split(' ')), "");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("one.sgf"), GAME).unwrap();
    fs::write(folder.path().join("all.sgf"), GAME.repeat(2)).unwrap();
    fs::write(folder.path().join("old.sgf"), b"(;SZ[5]PB[\xc8\xe2\xe0\xed];B[aa])").unwrap();
    assert_eq!(run("convert all.sgf all.txt").code, 0);
    for (command, output, cause) in [
        ("convert one.sgf", "all.sgf", "several games"),
        ("review one.sgf -o", "all.txt", "several games"),
        ("convert old.sgf", "old.sgf", "wrong guess"),
    ] {
        let (before, refusal) = (read(output), run(&format!("{command} {output}")));
        assert!(refusal.code == 2 && refusal.err.contains(cause), "{command}: {}", refusal.err);
        assert_eq!(read(output), before);
    }
}

#[test]
fn a_file_that_has_changed_since_it_was_read_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one.sgf");
    fs::write(&path, GAME).unwrap();
    let mut file = tochki::GameFile::open(&path).unwrap();
    file.save(&path, tochki::Format::Sgf).unwrap();
    fs::write(&path, "(;SZ[5]C[edited])").unwrap();
    assert!(matches!(file.save(&path, tochki::Format::Sgf), Err(tochki::SaveError::Changed)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "(;SZ[5]C[edited])");
}

#[test]
fn writing_onto_the_source_keeps_its_other_games_and_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.sgf");
    let (above, below) = ("Тур 1\n(;SZ[6] ;B[aa])\nnext: ", "\n(;SZ[7];B[aa];W[aa])\nbye");
    fs::write(&path, format!("{above}{GAME}{below}")).unwrap();
    let run = |command: &str, input| tochki(folder.path(), &Vec::from_iter(command.split(' ')), input);
    assert_eq!(run("review all.sgf --game 2 -o ./all.sgf --visits 2", "").code, 0);
    let reviewed = fs::read_to_string(&path).unwrap();
    let game = reviewed.strip_prefix(above).unwrap().strip_suffix(below).unwrap();
    assert!(game.contains("C[tochki: ") && game.contains("(;B[ee])"), "{game}");

    for (command, input) in [("convert - all.sgf --to text", &*reviewed), ("review - -o all.sgf", GAME)] {
        assert_eq!(run(command, input).code, 2, "{command}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), reviewed);

    fs::write(&path, format!("{above}{GAME}\nbye")).unwrap();
    assert_eq!(run("convert all.sgf all.sgf", "").code, 0);
    let converted = fs::read_to_string(&path).unwrap();
    assert!(converted.starts_with("Тур 1\n(;FF[4]") && converted.ends_with("(;B[ee]))\nbye"), "{converted}");
}

#[test]
fn a_source_that_cannot_be_kept_whole_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (command, name, content, cause) in [
        ("convert a.txt a.txt", "a.txt", &b"size 5\n3-3 # bold\n"[..], "# remarks"),
        ("convert a.sgf a.sgf", "a.sgf", b"(;CA[UTF-8]PB[\xff])", "could not be decoded"),
        (
            "review a.sgf --game 1 -o a.sgf",
            "a.sgf",
            b"(;SZ[5];B[aa])(;CA[ANSI]PB[\xff])",
            "are in windows-1251",
        ),
        ("review a.sgf -o a.sgf", "a.sgf", b"size 5\n3-3\n", "another format"),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
        let run = tochki(folder.path(), &Vec::from_iter(command.split(' ')), "");
        assert!(run.code == 2 && run.err.contains(cause), "{command}: {}", run.err);
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), content);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_input_is_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    let locked = fs::File::create(folder.path().join("locked")).unwrap();
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    locked.set_permissions(permissions).unwrap();
    for output in ["folder", "locked", "no/such", "new/", &"x".repeat(300)] {
        for command in [&["review", "missing", "-o"][..], &["show", "missing", "-o"], &["convert", "missing"]]
        {
            let run = tochki(folder.path(), &[command, &[output]].concat(), "");
            assert!(run.code == 1 && run.err.contains("cannot be written"), "{output}: {}", run.err);
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn no_escape_character_of_a_users_reaches_the_terminal() {
    let engine = format!("'{}' --level 1 --visits 1 -config 'a\x1b[2J'", env!("CARGO_BIN_EXE_tochki"));
    for arguments in [
        &["report", "a\x1b[2J"][..],
        &["--weights", "a\x1b[2J"],
        &["--level", "a\u{9b}[2J"],
        &["match", "--engine", "a\x1b[2J", "--engine", "b"],
        &["match", "--engine", &engine, "--engine", &engine, "--size", "4", "--games", "2", "-vv"],
    ] {
        let Run { out, err, .. } = piped(arguments, "");
        let shown = out + &err;
        assert!(!shown.contains(['\x1b', '\u{9b}']) && shown.contains("[2J"), "{shown:?}");
    }
}

#[test]
fn weights_and_openings_may_end_their_lines_with_a_carriage_return() {
    let folder = tempfile::tempdir().unwrap();
    let weights = include_str!("../../src/ai/arbiter.weights").replace('\n', "\r");
    fs::write(folder.path().join("good"), &weights).unwrap();
    assert_eq!(tochki(folder.path(), &["--weights", "good"], "").code, 0);
    fs::write(folder.path().join("openings"), "# two\rP1 1-1\rP1 1-1 P2 1-1\r").unwrap();
    let run =
        tochki(folder.path(), &["match", "--engine", "a", "--engine", "b", "--openings", "openings"], "");
    assert!(run.err.contains("openings: line 3: "), "{}", run.err);
}
