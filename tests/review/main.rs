//! `tochki review` on a game that is lost by one move.

use std::path::Path;
use std::process::{Command, Output};

/// Red's two dots can be saved at 6-4, next to the grounded 7-4. Red plays in a corner instead.
const GAME: &str = "(;GM[40]SZ[8:7]PB[<b>Ann]PW[Bo]C[my game]AB[dc][ec][cd][de][ee][bd][ad]AW[dd][ed][gd][hd]\
                    (;W[ag]C[oops];B[fd];W[bg];B[])(;W[aa]C[my own idea]))";

fn review(folder: &Path, game: &str, arguments: &[&str]) -> Output {
    std::fs::write(folder.join("game.sgf"), game).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tochki"));
    command
        .current_dir(folder)
        .args(["review", "game.sgf", "--visits", "40"])
        .args(arguments)
        .output()
        .unwrap()
}

fn written(name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    assert!(review(folder.path(), GAME, &["-o", name]).status.success());
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn the_summary_names_the_move_the_better_one_and_the_reasons() {
    let text = written("out.txt");
    assert!(text.contains("Bo (P2) lost it at move 1."), "{text}");
    assert!(text.contains("The answer is 6-4, which captures 2 dots"), "{text}");
    assert!(text.contains("Better was 6-4, which") && text.contains("saves 2 dots from capture"), "{text}");
    assert_eq!(text.matches("\nMove ").count(), 1, "a settled game has no more turning points: {text}");
}

#[test]
fn the_sgf_keeps_the_players_own_comments_and_variations() {
    let sgf = written("out.sgf");
    for part in ["my game", "oops", "my own idea", ";W[fd]", "tochki: Better was 6-4"] {
        assert!(sgf.contains(part), "{part} in {sgf}");
    }
    assert!(sgf.find("W[ag]") < sgf.find("W[aa]") && sgf.find("W[aa]") < sgf.find("W[fd]"), "{sgf}");
}

#[test]
fn the_page_has_a_graph_and_diagrams_and_names_stay_text() {
    let page = written("out.html");
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(page.contains("&lt;b&gt;Ann") && !page.contains("<b>") && !page.contains("src="));
}

#[test]
fn games_of_three_and_of_no_moves_are_reviewed_and_a_wrong_ending_is_misuse() {
    let folder = tempfile::tempdir().unwrap();
    let three = "tochki history 1\nsize 7x7\nplayers 3\nP1 4-4\nP2 4-5\nP3 5-4\nP1 resign\nP2 3-4\nP3 3-3\n";
    for game in [three, "(;GM[40]SZ[9])"] {
        assert!(review(folder.path(), game, &["-o", "out.html"]).status.success(), "{game}");
    }
    assert_eq!(review(folder.path(), GAME, &["-o", "out.pdf"]).status.code(), Some(2));
}

#[test]
fn the_losers_largest_loss_is_named() {
    let game = "(;GM[40]SZ[11:7]AB[cc][dc][ec][fc][gc][hc][bd][ad][ce][de][ee][fe][ge][he]AW[cd][dd][ed][fd][gd][hd][jd][kd]\
                ;W[ag];B[id];W[bg];B[])";
    let text = String::from_utf8(review(tempfile::tempdir().unwrap().path(), game, &[]).stdout).unwrap();
    assert!(text.contains("P2 lost it at move 1. Move 2 took 6 dots from P2."), "{text}");
}

#[test]
fn a_loss_on_time_is_not_blamed_on_a_move() {
    let game = "(;GM[40]SZ[9]RE[W+T];B[de];W[ee];B[ed];W[aa];B[fe];W[ab];B[ef];W[ac];B[bb])";
    let text = String::from_utf8(review(tempfile::tempdir().unwrap().path(), game, &[]).stdout).unwrap();
    assert!(text.contains("P2+T") && !text.contains("lost it") && !text.contains("Move 9"), "{text}");
}
