use super::*;
use crate::board::Point;
use crate::game::{Move, Step};
use crate::record::Cursor;

const GAME: &str = "(;SZ[5]C[mine];B[aa](;W[bb]C[bold\n\nor not])(;W[cc]))";

/// The game with a comment on move 2, and the better line 4-4 5-5 in its place.
fn reviewed() -> Record {
    let mut record = loaded(GAME).record;
    let nodes = record.move_nodes();
    let line = [(P2, 4), (P1, 5)].map(|(player, at)| Step::Move(player, Move::Dot(Point::at(at, at))));
    let added = record.add_engine_variation(nodes[0], &line).unwrap();
    for node in [Record::ROOT, nodes[1], added[0]] {
        record.add_engine_comment(node, "Bad.\n\nBetter: 4-4");
    }
    loaded(sgf(&record)).record
}

fn cleaned(mut record: Record) -> String {
    record.remove_engine_notes();
    sgf(&record).replace('\n', "")
}

#[test]
fn removing_the_notes_gives_the_record_back() {
    assert!(sgf(&reviewed()).contains("or not\n\ntochki: Bad.\nBetter: 4-4]"));
    assert_eq!(cleaned(reviewed()), sgf(&loaded(GAME).record).replace('\n', ""));
}

#[test]
fn what_someone_has_built_on_stays() {
    let in_the_variation = || {
        let mut cursor = Cursor::new(reviewed());
        cursor.go_to(1).unwrap();
        cursor.play(P2, Move::Dot(Point::at(4, 4))).unwrap();
        cursor
    };
    let (mut commented, mut continued, mut promoted) =
        (in_the_variation(), in_the_variation(), in_the_variation());
    commented.set_comment("I see");
    assert!(cleaned(commented.into_record()).ends_with("(;W[db]C[I see]))"));
    continued.play(P1, Move::Dot(Point::at(1, 1))).unwrap();
    assert!(cleaned(continued.into_record()).ends_with("(;W[db];B[ae]))"));
    promoted.promote();
    assert!(cleaned(promoted.into_record()).contains("B[aa](;W[db];B[ea])(;W[bb]"));
}

#[test]
fn what_someone_has_typed_into_a_comment_stays() {
    for (found, typed, kept) in [
        ("4-4]", "4-4\nI agree]", "C[mine\n\nI agree]"),
        ("Bad.\n", "Bad.\nWhy?\n", "C[mine\n\nWhy?]"),
        ("Bad.\n", "Bad. Or is it?\n", "C[mine\n\ntochki: Bad. Or is it?]"),
    ] {
        let mut record = loaded(sgf(&reviewed()).replacen(found, typed, 1)).record;
        for _ in 0..2 {
            record.remove_engine_notes();
            assert!(sgf(&record).contains(kept), "{}", sgf(&record));
            record = loaded(sgf(&record)).record;
        }
    }
}

#[test]
fn a_review_from_before_the_mark_is_known_by_its_comments() {
    let old = "(;SZ[5];B[aa](;W[bb]C[tochki: Bad.\nBetter: 4-4])(;W[db]C[tochki: Better: 4-4];B[ea])\
               (;W[cc]C[tochki: is my engine]))";
    assert!(cleaned(loaded(old).record).ends_with(";B[aa](;W[bb])(;W[cc]))"));
}

#[test]
fn an_illegal_line_is_refused() {
    let mut record = loaded(GAME).record;
    let again = Step::Move(P2, Move::Dot(Point::at(1, 5)));
    assert!(record.add_engine_variation(record.move_nodes()[0], &[again]).is_err());
    assert_eq!(sgf(&record), sgf(&loaded(GAME).record));
}
