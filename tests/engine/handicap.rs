//! Handicap, on every field.

use tochki::{BadHandicap, Game, Player, Rules, Size, Start};

use crate::cross;

#[test]
fn on_a_go_board_the_points_are_gos() {
    let game = Game::new(Size::new(19, 19).unwrap(), Rules::default()).unwrap();
    let spelled = |count| Vec::from_iter(game.fixed_handicap(count).unwrap().iter().map(ToString::to_string));
    assert_eq!(spelled(2), ["4-4", "16-16"]);
    assert_eq!(spelled(7), ["4-4", "16-16", "4-16", "16-4", "4-10", "16-10", "10-10"]);
}

#[test]
fn every_count_fits_beside_every_pattern_and_captures_nothing() {
    for (width, height) in [(8, 8), (7, 30), (13, 13), (20, 20), (39, 32), (52, 52)] {
        for start in [Start::Empty, Start::Cross, Start::DoubleCross, Start::FourCrosses] {
            let plain = Game::from_start(Size::new(width, height).unwrap(), Rules::default(), start).unwrap();
            for count in 2..=9 {
                let mut game = plain.clone();
                game.give_handicap(count).unwrap();
                assert_eq!(game.setup().len(), plain.setup().len() + count);
                let state = (game.to_move(), game.outcome().to_string());
                assert_eq!(state, (Player::P2, "0".into()), "{count} on {width}x{height} {start}");
            }
        }
    }
}

#[test]
fn a_refused_handicap_changes_nothing() {
    let mut game = cross("9x9");
    let [free, taken] = ["1-1".parse().unwrap(), game.setup()[0].1];
    assert!(matches!(game.add_handicap(&[free, taken]), Err(BadHandicap::Misplaced { .. })));
    assert!(matches!(game.give_handicap(1), Err(BadHandicap::Count { most: 9 })));
    assert_eq!((game.setup().len(), game.to_move()), (4, Player::P1));
    game.give_handicap(2).unwrap();
    assert!(matches!(game.give_handicap(2), Err(BadHandicap::Begun)));
    assert!(matches!(cross("6x9").give_handicap(2), Err(BadHandicap::SmallField { least: 7 })));
}
