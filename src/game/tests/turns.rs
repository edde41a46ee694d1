use super::*;
use crate::board::IllegalMove;
use crate::board::Player::{P3, P4};
use crate::game::{BadStart, Start};

const ATARI: &str = "
    2 X . . X .
    X O 1 X 5 X
    3 X . 4 X .";

#[test]
fn an_extra_turn_follows_only_the_movers_own_capture() {
    for (extra_turn, next) in [(true, P1), (false, P2)] {
        Diagram::each(Rules { extra_turn, ..sport() }, ATARI, |d| {
            d.put(P1, '1');
            assert_eq!(d.game.to_move(), next);
            d.put(P1, '2');
            assert_eq!(d.game.to_move(), P2);
            d.put(P2, '5');
            assert_eq!((d.game.to_move(), d.captures()), (P1, vec![2, 0]));
        });
    }
}

#[test]
fn whoever_resigns_leaves_the_turn_order() {
    Diagram::each(for_players(4), ATARI, |d| {
        d.put(P1, '2');
        d.game.play(P3, Move::Resign).unwrap();
        assert_eq!(d.game.to_move(), P2);
        d.put(P2, '3');
        assert_eq!(d.game.to_move(), P4);
        assert_eq!(d.game.play(P3, Move::Pass), Err(IllegalMove::Resigned(P3)));
        d.game.play(P4, Move::Resign).unwrap();
        assert_eq!(d.game.to_move(), P1);
        for _ in 0..3 {
            d.game.undo();
        }
        assert_eq!((d.game.to_move(), d.game.players().count()), (P2, 4));
    });
    Diagram::each(sport(), ATARI, |d| {
        assert_eq!(d.game.play(P3, Move::Resign), Err(IllegalMove::NoSuchPlayer(P3)))
    });
}

#[test]
fn a_refused_position_leaves_the_game_as_it_was() {
    Diagram::each(sport(), ATARI, |d| {
        let (setup, point) = (d.game.setup().to_vec(), d.at('1'));
        assert_eq!(d.game.set_position(&[(P1, point), (P2, point)]), Err(IllegalMove::Occupied(point)));
        assert_eq!(d.game.setup(), setup);
        d.game.set_position(&[(P1, point)]).unwrap();
        assert_eq!((d.game.to_move(), d.game.undo()), (P2, None));
    });
}

/// The points of each player, from the left.
fn start(start: Start, size: &str, players: usize) -> Vec<String> {
    let mut dots = start.dots(size.parse().unwrap(), players).unwrap();
    dots.sort_by_key(|dot| (dot.0, dot.1.x(), dot.1.y()));
    let spell =
        |own: &[(Player, Point)]| own.iter().map(|dot| dot.1.to_string()).collect::<Vec<_>>().join(" ");
    dots.chunk_by(|a, b| a.0 == b.0).map(spell).collect()
}

#[test]
fn start_patterns_lie_where_the_sport_rules_put_them() {
    assert_eq!(start(Start::Cross, "39x32", 2), ["20-17 21-16", "20-16 21-17"]);
    assert_eq!(start(Start::Cross, "2", 2), ["1-2 2-1", "1-1 2-2"]);
    assert_eq!(start(Start::Cross, "7", 4), ["4-5", "5-5", "5-4", "4-4"]);
    assert_eq!(start(Start::Cross, "7", 3), ["4-5", "5-5", "5-4"]);
    assert_eq!(start(Start::DoubleCross, "39x32", 2), ["19-17 20-16 21-16 22-17", "19-16 20-17 21-17 22-16"]);
    assert_eq!(start(Start::FourCrosses, "39x32", 2)[0], "12-12 12-22 13-11 13-21 27-12 27-22 28-11 28-21");
    assert_eq!(start(Start::FourCrosses, "20", 2)[0], "6-7 6-15 7-6 7-14 14-7 14-15 15-6 15-14");
    let small = Size::new(3, 3).unwrap();
    for pattern in [Start::DoubleCross, Start::FourCrosses] {
        assert_eq!(pattern.dots(small, 2), Err(BadStart::DoesNotFit(pattern, small)));
    }
}

#[test]
fn random_crosses_lie_round_the_centre_where_their_seed_puts_them() {
    let mut seen = std::collections::HashSet::new();
    for seed in 0..50 {
        let pattern = Start::RandomCrosses(seed);
        assert_eq!(pattern.to_string().parse(), Ok(pattern));
        let dots = pattern.dots(Size::default(), 2).unwrap();
        let mut corners = dots.iter().step_by(4).map(|dot| dot.1);
        assert!(
            corners
                .all(|dot| [dot.x().abs_diff(19), dot.y().abs_diff(17)].iter().all(|d| (4..=7).contains(d)))
        );
        seen.insert(dots);
        for (width, height) in (6..=52).flat_map(|side| [(side, side), (side, 58 - side)]) {
            let game =
                Game::from_start(Size::new(width, height).unwrap(), Rules::default(), pattern).unwrap();
            assert_eq!((game.setup().len(), game.board().bases().len()), (16, 0));
        }
    }
    assert_eq!(seen.len(), 50);
    // A hosted game is stored with its seed alone, so the dots must never change.
    assert_eq!(
        start(Start::RandomCrosses(7), "39x32", 2)[0],
        "14-22 15-11 15-21 16-10 24-23 25-22 26-13 27-12"
    );
}
