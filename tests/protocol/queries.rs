//! The JSON mode.

use serde_json::{Value, json};

use crate::process::Process;

/// A query about a 9x7 game of two moves, with `extra` keys on top.
fn query(id: &str, extra: Value) -> String {
    let mut query = json!({
        "id": id, "boardXSize": 9, "boardYSize": 7, "komi": 0.0, "maxVisits": 20,
        "rules": {"dots": true, "startPos": "CROSS", "suicide": true, "dotsCaptureEmptyBase": false},
        "initialStones": [["P1", "5-5"], ["P2", "6-5"], ["P1", "6-4"], ["P2", "5-4"]],
        "moves": [["P1", "4-4"], ["P1", "8-6"]],
    });
    query.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    query.to_string()
}

#[test]
fn the_gui_hears_its_two_lines_before_any_query() {
    let mut engine = Process::start("analysis -model '' -config ''");
    assert!(engine.log_line().starts_with("KataGoDots"));
    assert_eq!(engine.log_line(), "Started, ready to begin handling requests");
    engine.finish();
}

#[test]
fn a_review_answers_each_turn_for_its_mover_even_after_the_input_has_ended() {
    let mut engine = Process::start("analysis");
    engine.send(query("review", json!({"analyzeTurns": [2, 0, 1], "includeOwnership": true})));
    engine.close_input();
    for (turn, mover) in ["P1", "P1", "P2"].into_iter().enumerate() {
        let reply = engine.json();
        assert_eq!(
            (&reply["turnNumber"], &reply["rootInfo"]["currentPlayer"]),
            (&json!(turn), &json!(mover))
        );
        assert_eq!(reply["ownership"].as_array().unwrap().len(), 63);
        assert_eq!(reply["moveInfos"][0]["move"], reply["moveInfos"][0]["pv"][0]);
    }
    engine.finish();
}

#[test]
fn a_long_query_holds_up_no_other_and_can_be_cancelled() {
    let mut engine = Process::start("analysis");
    let long =
        json!({"boardXSize": 39, "boardYSize": 32, "maxVisits": 1_000_000_000, "analyzeTurns": [0, 1, 2]});
    engine.send(query("long", long));
    engine.send(query("short", json!({})));
    let mut replies = Vec::new();
    while replies.last().is_none_or(|reply: &Value| reply["id"] != "short") {
        replies.push(engine.json());
    }
    engine.send(r#"{"id":"stop","action":"terminate","terminateId":"long"}"#);
    while replies.len() < 5 {
        replies.push(engine.json());
    }
    let mut turns: Vec<_> =
        replies.iter().filter(|r| r["id"] == "long").map(|r| r["turnNumber"].as_u64()).collect();
    turns.sort();
    assert_eq!(turns, [Some(0), Some(1), Some(2)]);
    engine.finish();
}

#[test]
fn each_error_carries_the_id_and_the_field() {
    let mut engine = Process::start("analysis");
    let faults = json!([
        {"boardXSize": 53}, {"boardYSize": null}, {"komi": 0.3}, {"komi": "much"}, {"rules": "chinese"},
        {"rules": {"dots": false}}, {"rules": {"players": 5}}, {"moves": [["P1"]]}, {"moves": [["P1", "99-1"]]},
        {"moves": [["P1", "5-5"]]}, {"initialStones": [["P3", "1-1"]]}, {"analyzeTurns": [3]}, {"analyzeTurns": []},
        {"playerToMove": "P4"}, {"maxVisits": -1}, {"overrideSettings": {"maxTime": -1}},
        {"timeControl": {"mainTime": "long"}}, {"includeOwnership": 1}, {"action": "dance"},
        {"timeControl": {"main": 300}}, {"boardXSize": -1}, {"rules": {"komi": 0.3}, "komi": null},
        {"allowMoves": [{"player": "P1", "moves": ["far"]}]},
    ]);
    for fault in faults.as_array().unwrap() {
        engine.send(query("bad", fault.clone()));
        let reply = engine.json();
        assert!(reply["id"] == "bad" && reply["error"].is_string(), "{fault} got {reply}");
        assert!(fault.get(reply["field"].as_str().unwrap()).is_some(), "{fault} got {reply}");
    }
    for broken in
        [r#"{"id": "cut", "moves": ["#.into(), format!(r#"{{"id":"cut","x":"{}"}}"#, "x".repeat(2 << 20))]
    {
        engine.send(broken);
        let reply = engine.json();
        assert!(reply["id"] == "cut" && reply["error"].is_string(), "{reply}");
    }
    engine.send(query("good", json!({"rules": {"players": 3}, "playerToMove": "P3"})));
    assert_eq!(engine.json()["rootInfo"]["currentPlayer"], "P3");
    engine.finish();
}

#[test]
fn moves_can_be_allowed_and_avoided_for_each_player() {
    let mut engine = Process::start("analysis");
    let allowed = json!([{"player": "P1", "moves": ["9-1"]}, {"player": "P2", "moves": ["1-1", "2-2"], "untilDepth": 1}]);
    engine
        .send(query("q", json!({"allowMoves": allowed, "avoidMoves": [{"player": "P2", "moves": ["2-2"]}]})));
    assert_eq!(engine.json()["chosenMove"], "1-1");
    engine.finish();
}

#[test]
fn the_flags_come_before_a_config_even_at_their_defaults() {
    let mut engine = Process::start("--threads 1 -override-config numSearchThreads=8");
    assert_eq!(engine.ask("kata-get-param numSearchThreads"), "1");
}

#[test]
fn a_whole_number_may_have_a_decimal_point() {
    let mut engine = Process::start("analysis");
    let extra = json!({"id": 1.0, "boardXSize": 9.0, "analyzeTurns": [1.0], "priority": -2.0, "rules": {"players": 2.0}});
    engine.send(query("", extra));
    let reply = engine.json();
    assert_eq!((&reply["id"], &reply["turnNumber"]), (&json!(1.0), &json!(1)), "{reply}");
    engine.send(query("half", json!({"boardXSize": 9.5})));
    assert_eq!(engine.json()["field"], "boardXSize");
}

#[test]
fn a_full_field_may_end_with_a_grounding() {
    let mut engine = Process::start("analysis");
    let moves = json!([["P1", "1-1"], ["P2", "1-2"], ["P1", "2-1"], ["P2", "2-2"], ["P1", "ground"]]);
    engine.send(json!({"id": "full", "boardXSize": 2, "boardYSize": 2, "moves": moves}).to_string());
    let reply = engine.json();
    assert_eq!((&reply["result"], &reply["turnNumber"]), (&json!("0"), &json!(5)), "{reply}");
}

#[test]
fn lists_that_leave_no_legal_move_are_an_error() {
    let mut engine = Process::start("analysis");
    let list = |player, moves: &[&str]| json!([{"player": player, "moves": moves}]);
    for (allowed, avoided) in [(&["4-4", "30-30", "pass"][..], &[][..]), (&[], &[]), (&["1-1"], &["1-1"])] {
        engine.send(query(
            "none",
            json!({"allowMoves": list("P2", allowed), "avoidMoves": list("P2", avoided)}),
        ));
        let error = "allowMoves: turn 2: P2 is left no legal move";
        assert_eq!(
            engine.json(),
            json!({"id": "none", "error": error, "code": "in-turn", "field": "allowMoves", "path": "allowMoves"})
        );
    }
    engine.send(query("one", json!({"allowMoves": list("P2", &["4-4", "1-1"])})));
    assert_eq!(engine.json()["moveInfos"][0]["move"], "1-1");
}

#[test]
fn an_error_has_a_code_and_the_path_to_its_value() {
    let mut engine = Process::start("analysis");
    for (fault, code, path) in [
        (json!({"moves": [["P1", "1-1"], ["P2", "1-1"]]}), "illegal-in-list", "moves[1]"),
        (json!({"moves": [["P1", "1-1"], ["P2", 7]]}), "bad-json", "moves[1][1]"),
        (json!({"rules": {"suicide": "perhaps"}}), "unexpected", "rules.suicide"),
        (json!({"avoidMoves": [{"player": 1, "moves": []}]}), "bad-json", "avoidMoves[0].player"),
        (
            json!({"avoidMoves": [{"player": "P1", "moves": ["1-1", "0-1"]}]}),
            "beyond-any-field",
            "avoidMoves[0].moves[1]",
        ),
    ] {
        engine.send(query("bad", fault));
        let reply = engine.json();
        assert_eq!((&reply["code"], &reply["path"]), (&json!(code), &json!(path)), "{reply}");
    }
}

#[test]
fn a_query_takes_a_rule_set_and_moves_with_their_rings() {
    let mut engine = Process::start("analysis");
    let mut ask = |extra| {
        engine.send(query("rules", extra));
        engine.json()
    };
    let stones = json!([["P2", "3-3"], ["P1", "2-3"], ["P1", "3-4"], ["P1", "4-3"]]);
    let mut chosen_after = |action| {
        let moves = json!([["P1", action], ["P2", "9-7"]]);
        let allowed = json!([{"player": "P1", "moves": ["1-1"]}]);
        ask(json!({"rules": "polish", "initialStones": stones, "moves": moves, "allowMoves": allowed}))["chosenMove"].clone()
    };
    assert_eq!([chosen_after("3-2"), chosen_after("3-2 auto")], ["1-1 chain 3-4 4-3 3-2 2-3", "1-1"]);
    let on_the_cross = json!({"rules": {"name": "bbs"}, "initialStones": null, "moves": [["P1", "5-5"]]});
    assert_eq!(ask(on_the_cross)["path"], "moves[0]");
    assert_eq!(ask(json!({"rules": {"name": "czech"}}))["path"], "rules.name");
    engine.finish();
}

#[test]
fn a_record_stands_in_for_the_moves_and_the_coach_can_be_asked_too() {
    let mut engine = Process::start("analysis --visits 20 --lang pl");
    let mut ask = |query: Value| {
        engine.send(query.to_string());
        engine.json()
    };
    let record = "(;GM[40]SZ[5])(;GM[40]SZ[9:7]KM[0.5];B[ed];W[fd];W[ec];B[fe];B[])";
    let moves = [["P1", "5-4"], ["P2", "6-4"]];
    let listed = ask(
        json!({"id": 1, "boardXSize": 9, "boardYSize": 7, "komi": 0.5, "moves": moves, "playerToMove": "P2"}),
    );
    assert_eq!(ask(json!({"id": 1, "record": record, "game": 2, "analyzeTurns": [2]})), listed);
    assert_eq!(ask(json!({"id": 1, "record": record, "game": 2, "komi": 1}))["result"], "P2+3.0");
    let coached = ask(
        json!({"id": 1, "record": record, "game": 2, "analyzeTurns": [4], "includeWhy": true, "includeStatus": true}),
    );
    assert_eq!(
        (&coached["why"]["move"], coached["status"].as_array().unwrap().len()),
        (&coached["chosenMove"], 4)
    );
    assert!(coached["status"][0]["text"][0].as_str().unwrap().contains("1 kropka"), "{coached}");
    for (extra, field) in
        [(json!({"moves": []}), "moves"), (json!({"game": 3}), "record"), (json!({"game": 0}), "game")]
    {
        let mut query = extra;
        (query["id"], query["record"]) = (json!(1), json!(record));
        assert_eq!(ask(query)["field"], field);
    }
    engine.finish();
}
