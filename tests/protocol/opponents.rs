//! Varied play, strengths, handicap and pondering.

use std::collections::HashSet;

use crate::process::Process;

/// The first twelve moves of so many games of one session.
fn openings(flags: &str, games: usize) -> Vec<String> {
    let mut engine = Process::start(&format!("--level 3 --start cross {flags}"));
    let opening = |_| {
        engine.ask("boardsize 20");
        engine.ask("genmove 12")
    };
    (0..games).map(opening).collect()
}

#[test]
fn twenty_games_differ_by_move_twelve_and_one_seed_repeats_them() {
    let games = openings("--dialect go --seed 1", 20);
    assert_eq!(HashSet::<&String>::from_iter(&games).len(), 20);
    assert_eq!(openings("--dialect go --seed 1", 3), games[..3]);
}

#[test]
fn a_gui_gets_new_games_and_a_script_the_same_unless_they_say_otherwise() {
    for (flags, repeats) in [
        ("", true),
        ("--seed random", false),
        ("--dialect go", false),
        ("--dialect dots-game", false),
        ("--dialect go --no-variety", true),
    ] {
        assert_eq!(openings(flags, 4) == openings(flags, 4), repeats, "{flags}");
    }
}

#[test]
fn taking_all_moves_back_is_a_new_game_to_dots_game() {
    let mut engine = Process::start("--dialect dots-game --seed 1 --level 3 --size 20 --start cross");
    let first = engine.ask("genmove 12");
    engine.ask("undo 12");
    assert_ne!(engine.ask("genmove 12"), first);
}

#[test]
fn advice_repeats_whatever_the_seed_of_play() {
    let advice = || {
        let mut engine = Process::start("--dialect go --seed random --size 12 --start cross --visits 20");
        ["reg_genmove b", "explain", "kata-search_analyze"].map(|command| engine.ask(command))
    };
    assert_eq!(advice(), advice());
}

#[test]
fn a_handicap_comes_with_every_game_and_stands_in_the_record() {
    let mut engine = Process::start("--handicap 3 --start cross --size 13");
    for _ in 0..2 {
        assert_eq!(engine.ask("to_move"), "P2");
        assert!(engine.ask("get_position").ends_with("P1 4-4 P1 10-10 P1 4-10"));
        assert!(engine.ask("printsgf").contains("HA[3]"));
        engine.ask("play P2 1-1");
        engine.ask("clear_board");
    }
    assert_eq!(engine.exchange("boardsize 5"), "? unacceptable size");
}

#[test]
fn a_free_handicap_lasts_for_one_game_and_is_read_back() {
    let mut engine = Process::start("--dialect go --start cross --size 9");
    assert_eq!(engine.ask("place_free_handicap 5").split(' ').count(), 5);
    let position = engine.ask("state");
    engine.ask("printsgf game.sgf");
    engine.ask("clear_board");
    assert!(!engine.ask("printsgf").contains("HA["));
    engine.ask("loadsgf game.sgf");
    assert_eq!(engine.ask("state"), position);
    assert!(engine.ask("printsgf").contains("HA[5]"));
}

#[test]
fn the_dots_of_a_free_handicap_stand_apart() {
    let reply = Process::start("--start cross --size 20").ask("place_free_handicap 6");
    let dots: Vec<tochki::Point> = reply.split(' ').map(|vertex| vertex.parse().unwrap()).collect();
    let near = |a: &tochki::Point| {
        dots.iter().filter(|b| a.x().abs_diff(b.x()).max(a.y().abs_diff(b.y())) < 3).count()
    };
    assert_eq!(Vec::from_iter(dots.iter().map(near)), [1; 6], "{reply}");
}

#[test]
fn pondering_ends_at_its_limit_though_no_line_comes() {
    let mut engine = Process::start("gtp -v --ponder-time 0.02 --size 12 --start cross --visits 10");
    engine.ask("genmove P1");
    while !engine.log_line().contains("pondered for P2") {}
}
