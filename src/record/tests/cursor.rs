use super::*;
use crate::board::{Point, Rules};
use crate::game::Move;
use crate::record::Cursor;

const TREE: &str = "(;SZ[5]RE[W+7];W[aa];C[hm](;B[bb]C[main];W[cc];C[end])(;B[dd];W[ee]))";

fn at(file: &str, moves: usize) -> Cursor {
    let mut cursor = Cursor::new(loaded(file).record);
    cursor.go_to(moves).unwrap();
    cursor
}

fn play(cursor: &mut Cursor, x: usize, y: usize) {
    cursor.play(cursor.game().to_move(), Move::Dot(Point::at(x, y))).unwrap();
}

#[test]
fn it_goes_to_any_move_with_the_turn_at_the_next_mover() {
    let mut cursor = at(TREE, 0);
    assert_eq!((cursor.length(), cursor.game().to_move()), (3, P2));
    cursor.go_to(2).unwrap();
    assert_eq!(cursor.go_to(4).unwrap_err().to_string(), "there is no move 4: the game has 3");
    assert_eq!(moves(cursor.game()), "P2 1-5 P1 2-4");
}

#[test]
fn moving_along_the_line_changes_nothing() {
    let mut cursor = at(TREE, 0);
    play(&mut cursor, 1, 5);
    play(&mut cursor, 2, 4);
    cursor.undo();
    assert_eq!(sgf(cursor.record()), sgf(&loaded(TREE).record));
    assert_eq!(cursor.record().property("RE"), Some("W+7"));
}

#[test]
fn playing_from_the_middle_branches_off_and_keeps_the_rest() {
    let mut cursor = at(TREE, 1);
    play(&mut cursor, 5, 5);
    cursor.promote();
    assert_eq!(tree(cursor.record()), ";W[aa];C[hm](;B[ea])(;B[bb]C[main];W[cc];C[end])(;B[dd];W[ee]))");
    assert_eq!((cursor.length(), cursor.record().property("RE")), (2, None));
    cursor.go_to(1).unwrap();
    play(&mut cursor, 4, 2);
    cursor.go_to(3).unwrap();
    assert_eq!(moves(cursor.game()), "P2 1-5 P1 4-2 P2 5-1");
    assert_eq!(cursor.record().node_ids().count(), 9);
}

#[test]
fn playing_on_from_the_end_extends_the_line() {
    let mut cursor = at(TREE, 3);
    play(&mut cursor, 5, 5);
    assert!(tree(cursor.record()).contains(";W[cc];C[end];B[ea])"));
}

#[test]
fn an_ending_that_is_played_past_stays_as_a_variation() {
    let mut cursor = at("(;SZ[5]RE[B+R];B[aa])", 1);
    play(&mut cursor, 2, 2);
    cursor.promote();
    let saved = loaded(sgf(cursor.record())).record;
    assert_eq!((tree(&saved), saved.property("RE")), (";B[aa](;W[bd])(;XE[B+R]))".into(), None));
}

#[test]
fn a_polish_game_goes_on_with_automatic_capture_and_is_saved_so() {
    let mut cursor = at(&format!("(;{ATARI}RU[2];W[aa])"), 1);
    play(&mut cursor, 3, 2);
    assert_eq!(captures(cursor.game()), [1, 0]);
    for format in [Format::Sgf, Format::History] {
        assert_eq!(portrait(&game(cursor.record().write(format).unwrap())), portrait(cursor.game()));
    }
}

#[test]
fn a_new_komi_keeps_the_record_and_other_rules_cut_it() {
    let mut cursor = at(TREE, 2);
    let rules = Rules { komi: 1.5, ..*cursor.game().rules() };
    cursor.set_rules(rules).unwrap();
    assert!(sgf(cursor.record()).contains("KM[1.5]") && cursor.length() == 3);
    cursor.set_rules(Rules { extra_turn: true, ..rules }).unwrap();
    assert_eq!(moves(&cursor.record().game()), "P2 1-5 P1 2-4");
    assert!(tree(cursor.record()).contains("B[bb]C[main]"));
}

#[test]
fn a_move_that_is_played_and_undone_leaves_no_trace() {
    for place in 0..=3 {
        let mut cursor = at(TREE, place);
        let next_id = cursor.record().next_id();
        play(&mut cursor, 5, 5);
        play(&mut cursor, 5, 4);
        cursor.undo();
        cursor.undo();
        assert_eq!(sgf(cursor.record()), sgf(&loaded(TREE).record));
        assert_eq!(cursor.record().next_id(), next_id);
    }
}

#[test]
fn a_variation_is_found_on_either_side_of_a_remark() {
    let mut cursor = at("(;SZ[5];B[aa](;C[hm];W[bb])(;W[cc];B[dd]))", 1);
    play(&mut cursor, 3, 3);
    assert_eq!((cursor.length(), cursor.record().node_ids().count()), (3, 6));
}

#[test]
fn deleting_the_main_line_leaves_the_next_variation_in_its_place() {
    let mut cursor = at(TREE, 2);
    let (deleted, other) = (cursor.node(), cursor.record().node_ids().last().unwrap());
    cursor.delete();
    assert_eq!(tree(cursor.record()), ";W[aa];C[hm];B[dd];W[ee])");
    assert_eq!((moves(cursor.game()), cursor.record().property("RE")), ("P2 1-5".into(), None));
    assert!(!cursor.record().contains(deleted));
    assert_eq!(moves(&cursor.record().game_at(other)), "P2 1-5 P1 4-2 P2 5-1");
}

#[test]
fn after_any_walk_and_edits_the_game_is_that_of_the_node() {
    let mut random = fastrand::Rng::with_seed(15);
    for _ in 0..40 {
        let mut cursor = at(TREE, 0);
        for _ in 0..60 {
            let nodes: Vec<_> = cursor.record().node_ids().collect();
            let dot = Move::Dot(Point::at(random.usize(1..=5), random.usize(1..=5)));
            match random.u8(..12) {
                0 => cursor.delete(),
                1 => cursor.promote(),
                2 => cursor.go_to_node(nodes[random.usize(..nodes.len())]),
                3 => cursor.go_to(random.usize(..=cursor.length())).unwrap(),
                4 | 5 => drop(cursor.undo()),
                _ => drop(cursor.play([P1, P2][random.usize(..2)], dot)),
            }
            let expected = cursor.record().game_at(cursor.node());
            assert_eq!(
                (moves(cursor.game()), captures(cursor.game())),
                (moves(&expected), captures(&expected))
            );
        }
        let text = sgf(cursor.record());
        assert_eq!(sgf(&loaded(&text).record), text);
    }
}
