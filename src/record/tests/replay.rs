use super::*;
use crate::board::{Point, Size};
use crate::game::Move;
use crate::record::Replay;

const TREE: &str = "(;SZ[5]RE[W+7];W[aa];C[hm](;B[bb]C[main];W[cc];C[end])(;B[dd];W[ee]))";

fn at(file: &str, moves: usize) -> Replay {
    let mut replay = Replay::new(loaded(file).record);
    replay.go_to(moves).unwrap();
    replay
}

fn play(replay: &mut Replay, x: usize, y: usize) {
    let mut game = replay.game().clone();
    game.play(game.to_move(), Move::Dot(Point::new(x, y).unwrap())).unwrap();
    replay.follow(&game);
}

#[test]
fn it_goes_to_any_move_with_the_turn_at_the_next_mover() {
    let mut replay = at(TREE, 0);
    assert_eq!((replay.length(), replay.game().to_move()), (3, P2));
    replay.go_to(2).unwrap();
    assert_eq!(replay.go_to(4).unwrap_err().to_string(), "there is no move 4: the game has 3");
    assert_eq!(moves(replay.game()), "P2 1-5 P1 2-4");
}

#[test]
fn moving_along_the_line_changes_nothing() {
    let mut replay = at(TREE, 0);
    play(&mut replay, 1, 5);
    play(&mut replay, 2, 4);
    let mut game = replay.game().clone();
    game.undo();
    replay.follow(&game);
    assert_eq!(sgf(&replay.record()), sgf(&loaded(TREE).record));
    assert_eq!(replay.record().property("RE"), Some("W+7"));
}

#[test]
fn playing_from_the_middle_branches_off_and_keeps_the_rest() {
    let mut replay = at(TREE, 1);
    play(&mut replay, 5, 5);
    assert_eq!(tree(&replay.record()), ";W[aa];C[hm](;B[ea])(;B[bb]C[main];W[cc];C[end])(;B[dd];W[ee]))");
    assert_eq!((replay.length(), replay.record().property("RE")), (2, None));
    replay.go_to(1).unwrap();
    play(&mut replay, 4, 2);
    replay.go_to(3).unwrap();
    assert_eq!(moves(replay.game()), "P2 1-5 P1 4-2 P2 5-1");
    assert_eq!(replay.record().nodes.len(), 9);
}

#[test]
fn playing_on_from_the_end_extends_the_line() {
    let mut replay = at(TREE, 3);
    play(&mut replay, 5, 5);
    assert!(tree(&replay.record()).contains(";W[cc];C[end];B[ea])"));
}

#[test]
fn an_ending_that_is_played_past_stays_as_a_variation() {
    let mut replay = at("(;SZ[5]RE[B+R];B[aa])", 1);
    play(&mut replay, 2, 2);
    let saved = loaded(sgf(&replay.record())).record;
    assert_eq!((tree(&saved), saved.property("RE")), (";B[aa](;W[bd])(;XE[B+R]))".into(), None));
}

#[test]
fn a_polish_game_goes_on_with_automatic_capture_and_is_saved_so() {
    let mut replay = at(&format!("(;{ATARI}RU[2];W[aa])"), 1);
    play(&mut replay, 3, 2);
    assert_eq!(captures(replay.game()), [1, 0]);
    for format in [Format::Sgf, Format::History] {
        assert_eq!(portrait(&game(replay.record().write(format).unwrap())), portrait(replay.game()));
    }
}

#[test]
fn a_new_komi_keeps_the_record_and_a_new_field_does_not() {
    let mut replay = at(TREE, 3);
    let mut game = replay.game().clone();
    game.set_komi(1.5).unwrap();
    replay.follow(&game);
    assert!(sgf(&replay.record()).contains("KM[1.5]") && replay.length() == 3);
    replay.follow(&Game::new(Size::default(), *game.rules()).unwrap());
    assert_eq!((replay.length(), replay.record().size), (0, Size::default()));
}
