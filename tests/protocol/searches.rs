//! What ends a search, and what does not.

use crate::process::Process;

/// A search that outlasts the patience of any test unless something ends it.
const HOUR: &str = "--start four-crosses --move-time 3600";

fn value_of(report: &str, key: &str) -> f64 {
    report.split(' ').skip_while(|&word| word != key).nth(1).unwrap().parse().unwrap()
}

#[test]
fn an_endless_analysis_reports_until_any_line_or_the_end_of_input() {
    for level in [1, 5] {
        let mut engine = Process::start(&format!("--level {level} --size 9 --start cross --visits 1"));
        for ender in [Some(""), Some("# a comment"), None] {
            engine.send("3 kata-analyze 1");
            assert_eq!(engine.line(), "=3");
            (0..3).for_each(|_| assert!(engine.line().starts_with("info move ")));
            match ender {
                Some(line) => engine.send(line),
                None => engine.close_input(),
            }
            assert!(engine.reply().lines().all(|line| line.starts_with("info move ")));
        }
        engine.finish();
    }
}

#[test]
fn an_interrupt_makes_genmove_answer_and_play() {
    let mut engine = Process::start(HOUR);
    let action = engine.ask("genmove P1\n# interrupt");
    assert_eq!(engine.ask("get_moves"), format!("P1 {action}"));
}

#[test]
fn a_clock_holds_beside_an_explicit_limit() {
    let mut engine = Process::start(HOUR);
    engine.ask("time_settings 3600 0 0");
    engine.ask("time_left P1 0.2 0");
    engine.ask("genmove P1");
    engine.ask("kata-set-param maxVisits 10");
    engine.ask("genmove P2");
    assert_eq!(engine.ask("move_number"), "2 2");
}

#[test]
fn piped_searches_are_as_deep_as_those_asked_one_by_one() {
    let (flags, command) = ("--size 12 --start cross --visits 60", "kata-genmove_analyze rootInfo true");
    let mut patient = Process::start(flags);
    let mut hasty = Process::start(flags);
    (0..3).for_each(|_| hasty.send(command));
    hasty.close_input();
    (0..3).for_each(|_| assert_eq!(hasty.reply(), patient.exchange(command)));
    hasty.finish();
}

#[test]
fn values_are_from_the_side_of_the_player_asked_for() {
    let mut engine = Process::start("--size 7 --visits 30");
    engine.ask("set_position P2 2-2 P2 3-2 P1 1-2 P1 2-3 P1 3-3 P1 4-2 P1 3-1 P1 2-1");
    let [leader, loser] =
        ["P1", "P2"].map(|who| engine.ask(&format!("kata-search_analyze {who} ownership true")));
    assert!(value_of(&leader, "winrate") > 0.5 && value_of(&leader, "scoreLead") > 0.0, "{leader}");
    assert!(value_of(&loser, "winrate") < 0.5 && value_of(&loser, "scoreLead") < 0.0, "{loser}");
    let owners = loser.lines().next().unwrap().split_once(" ownership ").unwrap().1;
    let owners: Vec<f64> = owners.split(' ').map(|value| value.parse().unwrap()).collect();
    assert_eq!(owners.len(), 49);
    assert!(owners[5 * 7 + 1] < -0.5, "2-2 is a prisoner: {owners:?}");
    let scaled = value_of(&engine.ask("lz-genmove_analyze P1"), "winrate");
    assert!(scaled > 5000.0 && scaled <= 10_000.0 && scaled.fract() == 0.0);
}

#[test]
fn pondering_runs_between_commands_and_changes_nothing() {
    let mut engine = Process::start("gtp -v --ponder --size 12 --start cross --visits 10");
    let action = engine.ask("genmove P1");
    assert_eq!(engine.ask("get_moves"), format!("P1 {action}"));
    while !engine.log_line().contains("pondered for P2") {}
}

#[test]
fn reg_genmove_and_a_new_game_owe_nothing_to_earlier_searches() {
    let mut engine = Process::start("--size 12 --start cross --visits 40");
    let search = "kata-search_analyze P1";
    let first = engine.ask(search);
    let named = [(); 3].map(|()| engine.ask("reg_genmove P1"));
    assert!(named.iter().all(|action| first.ends_with(&format!("play {action}"))), "{named:?} after {first}");
    assert_eq!(engine.ask(search), first);
    engine.ask("clear_board");
    assert_eq!(engine.ask(search), first);
}
