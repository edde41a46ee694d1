//! Limits, stopping, reuse of the tree, and its cap.

use std::time::Duration;

use tochki::{Engine, Move, Player, Point, Rules, Stop};

use crate::{cross, diagram, engine, think, visits};

fn without_vision() -> Engine {
    let mut engine = engine(5, 0);
    engine.set_analyser("vision", Some(false), None).unwrap();
    engine
}

#[test]
fn visits_are_kept_to_and_threads_overshoot_by_one_each_at_most() {
    let mut engine = without_vision();
    assert_eq!(think(&mut engine, &cross("20x20"), Player::P1, &visits(300)).visits, 300);
    engine.settings_mut().threads = 3;
    assert!((300..=302).contains(&think(&mut engine, &cross("20x20"), Player::P1, &visits(300)).visits));
}

#[test]
fn the_next_search_starts_from_what_the_last_one_foresaw() {
    let (mut game, mut engine) = (cross("20x20"), without_vision());
    let best = think(&mut engine, &game, Player::P1, &visits(400)).candidates.remove(0);
    game.play(Player::P1, best.action).unwrap();
    assert_eq!(think(&mut engine, &game, Player::P2, &visits(1)).visits, best.visits);
    game.set_komi(1.0).unwrap();
    assert_eq!(think(&mut engine, &game, Player::P2, &visits(1)).visits, 1);
}

#[test]
fn a_search_goes_on_past_its_memory() {
    let mut engine = without_vision();
    engine.settings_mut().memory = 0;
    let analysis = think(&mut engine, &cross("14x14"), Player::P1, &visits(6000));
    assert_eq!(analysis.visits, 6000);
    assert!(analysis.candidates[0].line.len() > 2);
}

#[test]
fn an_endless_search_reports_until_it_is_stopped() {
    let (mut limits, stop, mut reports) = (visits(1), Stop::default(), Vec::new());
    (limits.endless, limits.report_every) = (true, Some(Duration::from_millis(1)));
    let mut progress = |analysis: &tochki::Analysis| {
        reports.push(analysis.visits);
        if reports.len() == 3 {
            stop.set();
        }
    };
    engine(5, 0).think(&cross("20x20"), Player::P1, &limits, &stop, &mut progress).unwrap();
    assert!(reports.len() == 3 && reports.is_sorted() && reports[2] > 1, "{reports:?}");
}

#[test]
fn allow_and_avoid_narrow_the_first_move() {
    let (game, corner) = (cross("20x20"), Move::Dot(Point::new(1, 1).unwrap()));
    let mut limits = visits(30);
    let best = think(&mut engine(5, 0), &game, Player::P1, &limits).chosen;
    limits.avoid = vec![best];
    assert!(think(&mut engine(5, 0), &game, Player::P1, &limits).candidates.iter().all(|c| c.action != best));
    limits.allow = vec![corner];
    assert_eq!(think(&mut engine(5, 0), &game, Player::P1, &limits).chosen, corner);
}

#[test]
fn a_lost_game_is_resigned_unless_that_is_forbidden() {
    let rows = [
        "..OOOOOO....",
        ".OXXXXXXO...",
        ".OXXXXXXO...",
        ".OXXXXXXO...",
        "..OOOOOO....",
        "..........O.",
        "............",
    ];
    let mut game = diagram(&rows, Rules::default());
    game.play(Player::P1, Move::Dot(Point::new(11, 6).unwrap())).unwrap();
    let mut engine = engine(5, 0);
    assert_eq!(think(&mut engine, &game, Player::P1, &visits(100)).chosen, Move::Resign);
    engine.settings_mut().resign = false;
    assert_ne!(think(&mut engine, &game, Player::P1, &visits(100)).chosen, Move::Resign);
}

/// A refactoring must keep these. A change to the search that has won its match replaces them.
#[test]
fn the_search_has_its_fingerprint() {
    let mut engine = engine(5, 0);
    for name in ["latest.weights", "latest.net"] {
        let stored = format!("{}/tests/stored/v1/school/{name}", env!("CARGO_MANIFEST_DIR"));
        engine.load_weights(&std::fs::read(stored).unwrap()).unwrap();
    }
    let (mut game, mut seen) = (cross("12x11"), Vec::new());
    for _ in 0..8 {
        let best = think(&mut engine, &game, game.to_move(), &visits(250)).candidates.remove(0);
        seen.push(format!("{} {}", best.action, best.visits));
        game.play(game.to_move(), best.action).unwrap();
    }
    assert_eq!(seen.join(", "), "7-5 23, 6-5 142, 8-6 119, 7-8 56, 5-7 49, 6-9 93, 5-9 52, 6-10 120");
}
