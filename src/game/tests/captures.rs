use super::*;
use crate::board::Player::P3;
use crate::board::{IllegalMove, Scoring};

const HOUSE: &str = "
    . . . . . .
    . . X X . .
    . X 1 2 X .
    . . X X . .
    . . . . . .";

#[test]
fn a_capture_takes_the_whole_inside_out_of_play_until_it_is_undone() {
    let picture = "
        . . . . . .
        . . X X . .
        . X O 2 X .
        . . X 1 . .";
    Diagram::each(sport(), picture, |d| {
        d.put(P1, '1');
        assert_eq!((d.captures(), d.game.board().territory(P1)), (vec![1, 0], 2));
        assert_eq!(d.game.play(P2, Move::Dot(d.at('2'))), Err(IllegalMove::InBase(d.at('2'))));
        let bases = d.game.board().bases();
        assert_eq!((bases.len(), bases[0].points.len(), bases[0].outline.len()), (1, 2, 6));
        assert_eq!(bases[0].prisoners, [d.at('O')]);
        assert_eq!((d.game.placed_on(d.at('1')), d.game.placed_on(d.at('O'))), (Some(1), Some(0)));
        d.game.undo();
        assert_eq!(d.captures(), [0, 0]);
        assert!(d.game.board().is_free(d.at('2')) && !d.game.board().was_prisoner(d.at('O')));
        assert_eq!(d.game.undo(), None);
    });
}

#[test]
fn the_edge_closes_no_contour() {
    let picture = "
        O X . .
        X . 1 .
        . X O X";
    Diagram::each(sport(), picture, |d| {
        d.put(P1, '1');
        assert_eq!(d.captures(), [0, 0]);
    });
}

#[test]
fn one_dot_closes_two_contours_and_lies_on_both() {
    let picture = "
        . X . X X .
        X O 1 O O X
        . X . X X .";
    Diagram::each(sport(), picture, |d| {
        d.put(P1, '1');
        assert_eq!(d.captures(), [3, 0]);
        assert_eq!(d.game.board().bases().iter().filter(|base| base.outline.contains(&d.at('1'))).count(), 2);
    });
}

#[test]
fn the_smallest_contour_captures() {
    let picture = "
        . X X X .
        X O X 2 X
        . 1 X X .";
    Diagram::each(sport(), picture, |d| {
        d.put(P1, '1');
        assert_eq!(d.captures(), [1, 0]);
        assert_eq!(d.game.board().house_owner(d.at('2')), Some(P1));
    });
}

#[test]
fn a_house_is_open_to_its_owner_and_captures_an_intruder() {
    Diagram::each(sport(), HOUSE, |d| {
        d.put(P1, '1');
        assert_eq!(d.game.board().bases(), []);
        d.put(P2, '2');
        assert_eq!(d.captures(), [1, 0]);
        assert_eq!(d.game.board().bases()[0].points, [d.at('2')]);
    });
}

#[test]
fn suicide_can_be_forbidden() {
    Diagram::each(Rules { suicide: false, ..sport() }, HOUSE, |d| {
        assert_eq!(d.game.play(P2, Move::Dot(d.at('1'))), Err(IllegalMove::Suicide(d.at('1'))));
        assert_eq!(d.game.moves(), []);
    });
}

#[test]
fn a_dot_that_captures_breaks_the_house_even_without_suicide() {
    let picture = "
        . . X . . .
        . X 1 X O .
        . O X O . .
        . . O . . .";
    for suicide in [true, false] {
        Diagram::each(Rules { suicide, ..sport() }, picture, |d| {
            d.put(P2, '1');
            assert_eq!(d.captures(), [0, 1]);
            assert!(!d.game.board().is_prisoner(d.at('1')));
        });
    }
}

#[test]
fn enclosing_a_base_frees_its_prisoners() {
    let picture = "
        . . 4 . . .
        . O X O . .
        5 X 1 X 2 .
        . O X 3 O .
        . . 6 O . .";
    Diagram::each(sport(), picture, |d| {
        d.put(P2, '1');
        assert_eq!(d.captures(), [1, 0]);
        "4562".chars().for_each(|name| d.put(P2, name));
        assert_eq!(d.captures(), [0, 4]);
        let board = d.game.board();
        assert!(board.was_prisoner(d.at('1')) && !board.is_prisoner(d.at('1')) && !board.is_free(d.at('3')));
        assert_eq!(board.bases().len(), 1);
    });
}

#[test]
fn empty_bases_leave_no_houses_and_score_nothing() {
    Diagram::each(Rules { empty_bases: true, ..sport() }, &HOUSE.replace("2 X", "2 4"), |d| {
        d.put(P1, '4');
        assert_eq!((d.captures(), d.game.board().base_owner(d.at('1'))), (vec![0, 0], Some(P1)));
    });
}

#[test]
fn territory_counts_houses_and_the_empty_points_of_bases() {
    Diagram::each(Rules { scoring: Scoring::Territory, ..sport() }, HOUSE, |d| {
        assert_eq!(d.game.outcome().to_string(), "P1+2.0");
        d.put(P2, '1');
        assert_eq!((d.game.outcome().to_string(), d.captures()), ("P1+2.0".into(), vec![1, 0]));
        assert_eq!(d.game.play(P1, Move::Ground), Err(IllegalMove::NoGrounding));
    });
}

#[test]
fn a_base_takes_the_dots_of_every_other_player() {
    let picture = "
        . A A A .
        A X O V 1
        . A A A .";
    Diagram::each(for_players(4), picture, |d| {
        d.put(P3, '1');
        assert_eq!((d.captures(), d.game.outcome().to_string()), (vec![0, 0, 3, 0], "P3+3.0".into()));
    });
}
