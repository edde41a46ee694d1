//! Positions that are hard to read. Their cost is asserted in counted steps beside the survey, and timed by `bench`.

use tochki::{Game, Limits, Player, Point, Rules, Size, Stop};

use super::{engine, think, visits};

/// Hundreds of ladders, and in each hundreds of captures that might break it.
fn crowded(size: &str) -> Game {
    let size: Size = size.parse().unwrap();
    let dot = |point: Point| {
        let is_inner = (2..size.width()).contains(&point.x()) && (2..size.height()).contains(&point.y());
        let digit: usize = [[1, 2], [0, 2], [0, 2], [0, 0], [2, 1]][point.y() % 5][point.x() % 2];
        Some((Player::ALL[digit.checked_sub(1)?], point)).filter(|_| is_inner)
    };
    let mut game = Game::new(size, Rules::default()).unwrap();
    game.set_position(&size.points().filter_map(dot).collect::<Vec<_>>()).unwrap();
    game
}

#[test]
fn a_crowded_field_gets_a_legal_move_and_the_same_one_each_time() {
    for size in ["39x32", "52x52"] {
        let mut game = crowded(size);
        let chosen = || think(&mut engine(10, 0), &game, Player::P1, &visits(4)).chosen;
        let first = chosen();
        assert_eq!(first, chosen(), "{size}");
        game.play(Player::P1, first).unwrap();
    }
}

#[test]
fn a_search_that_is_stopped_from_the_start_answers_on_a_crowded_field() {
    let (mut game, stop, mut limits) = (crowded("52x52"), Stop::default(), Limits::default());
    limits.endless = true;
    stop.set();
    let analysis = engine(10, 0).think(&game, Player::P2, &limits, &stop, &mut |_| {}).unwrap();
    assert!(analysis.visits <= 1, "{}", analysis.visits);
    game.play(Player::P2, analysis.chosen).unwrap();
}
