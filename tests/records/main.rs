//! `tochki show` and `tochki convert`, from the shell.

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
