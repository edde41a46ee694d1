//! Two copies of the engine play whole games through pipes.

use serde_json::Value;

use crate::process::Process;

/// Plays to the end, and returns the moves and the final state.
fn play(flags: &str) -> (String, Value) {
    let mut engines = [1, 2].map(|seed| Process::start(&format!("--level 1 --seed {seed} {flags}")));
    while !engines[0].ask("legal_moves").is_empty() {
        let player = engines[0].ask("to_move");
        let mover = usize::from(!["P1", "P3", "B"].contains(&player.as_str()));
        let action = engines[mover].ask(&format!("genmove {player}"));
        engines[1 - mover].ask(&format!("play {player} {action}"));
    }
    let [first, second] = engines.each_mut().map(|engine| engine.ask("state"));
    assert_eq!(first, second);
    let moves = engines[0].ask("get_moves");
    engines.into_iter().for_each(Process::finish);
    (moves, serde_json::from_str(&first).unwrap())
}

#[test]
fn a_game_on_the_standard_field_comes_to_its_end() {
    let (_, state) = play("--start cross");
    assert_eq!((&state["width"], &state["over"]), (&39.into(), &true.into()));
    assert!(state["move_number"].as_u64() > Some(20), "{}", state["move_number"]);
}

#[test]
fn games_end_under_other_rules_and_one_seed_gives_one_game() {
    for flags in
        ["--players 4", "--scoring territory --no-suicide", "--dialect go --extra-turn --empty-bases"]
    {
        let flags = format!("--size 8x7 {flags}");
        let (moves, state) = play(&flags);
        assert_eq!(state["over"], true);
        assert_eq!(play(&flags).0, moves);
    }
}
