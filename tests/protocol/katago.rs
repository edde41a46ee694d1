//! What dots-game, and scripts written for KataGoDots, expect.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::process::Process;

/// P1 holds P2's 2-2 and 3-2 for good, and P2 has 7-7 on the edge.
const CAPTURE: &str = "P2 2-2 P2 3-2 P1 1-2 P1 2-3 P1 3-3 P1 4-2 P1 3-1 P1 2-1 P2 7-7 P2 5-5";
/// The places of 2-2, 1-2 and 7-7 in reading order.
const PRISONER_AND_SAFE_DOTS: [usize; 3] = [36, 35, 6];

fn ask(engine: &mut Process, extra: Value) -> Value {
    let words: Vec<_> = CAPTURE.split(' ').collect();
    let mut query = json!({
        "id": "q", "boardXSize": 7, "boardYSize": 7, "initialStones": Vec::from_iter(words.chunks(2)),
        "playerToMove": "P2", "maxVisits": 8, "includeOwnership": true,
    });
    query.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    engine.send(query.to_string());
    engine.json()
}

fn owners(reply: &Value) -> [f64; 3] {
    PRISONER_AND_SAFE_DOTS.map(|place| reply["ownership"][place].as_f64().unwrap())
}

#[test]
fn ownership_is_captures_to_the_gui_and_holdings_to_others() {
    for (flags, wanted) in [("", [-1.0, -1.0, 1.0]), ("-model ''", [-1.0, 0.0, 0.0])] {
        let mut engine = Process::start(&format!("analysis {flags}"));
        assert_eq!(owners(&ask(&mut engine, json!({}))), wanted);
        assert_eq!(owners(&ask(&mut engine, json!({"moves": [["P1", "ground"]]}))), wanted);

        let mut engine = Process::start(&format!("gtp --size 7 --visits 8 {flags}"));
        engine.ask(&format!("set_position {CAPTURE}"));
        let report = engine.ask("kata-search_analyze P2 ownership true");
        let values: Vec<_> = report.split_once("ownership ").unwrap().1.split_whitespace().collect();
        assert_eq!(PRISONER_AND_SAFE_DOTS.map(|place| values[place].parse::<f64>().unwrap()), wanted);
    }
}

#[test]
fn values_are_for_the_side_that_the_config_or_the_query_names() {
    let mut engine = Process::start("analysis -override-config reportAnalysisWinratesAs=BLACK");
    let for_black = ask(&mut engine, json!({}));
    let for_mover = ask(&mut engine, json!({"overrideSettings": {"reportAnalysisWinratesAs": "SIDETOMOVE"}}));
    for path in ["/rootInfo", "/moveInfos/0"] {
        let both =
            |key| [&for_black, &for_mover].map(|reply| reply.pointer(path).unwrap()[key].as_f64().unwrap());
        let ([black, mover], [lead, deficit]) = (both("winrate"), both("scoreLead"));
        assert!(black > 0.5 && (black + mover - 1.0).abs() < 1e-3 && lead == -deficit, "{for_black}");
    }
    assert_eq!((owners(&for_black)[0], &for_black["rootInfo"]["currentPlayer"]), (1.0, &json!("P2")));
    assert_eq!(ask(&mut engine, json!({"moves": [["P1", "ground"]]}))["rootInfo"]["winrate"], 1.0);

    let mut engine =
        Process::start("gtp --size 7 --visits 8 -override-config reportAnalysisWinratesAs=WHITE");
    engine.ask(&format!("set_position {CAPTURE}"));
    assert!(engine.ask("kata-search_analyze P1").contains(" winrate 0.0000 "));
}

#[test]
fn a_config_is_obeyed_and_the_rest_is_named_where_that_does_no_harm() {
    let config =
        "-override-config numSearchThreadsPerAnalysisThread=3,strength=35,logDir=x,maxVisits=5,maxTime=soon";
    let warning = "warning: these settings of the config are not obeyed: maxTime, maxVisits";
    let mut gui = Process::start(&format!("gtp {config}"));
    assert_eq!([gui.ask("kata-get-param numSearchThreads"), gui.ask("get_strength")], ["3", "35"]);
    gui.finish();
    assert_eq!(Process::start(&format!("gtp --dialect dots {config}")).log_line(), warning);
    let mut service = Process::start(&format!("analysis {config}"));
    assert_eq!([(); 3].map(|()| service.log_line())[2], warning);
}

#[test]
fn a_query_is_warned_of_what_is_not_obeyed_and_then_answered() {
    let mut engine = Process::start("analysis");
    for (extra, field) in [
        (json!({"includePolicy": true, "includePVVisits": false, "myOwn": 1}), "includePolicy"),
        (json!({"overrideSettings": {"wideRootNoise": 1, "maxTime": 9}}), "overrideSettings"),
        (json!({"rules": {"captureByBorder": true, "startPos": "EMPTY"}}), "rules"),
        (json!({"avoidMoves": [{"player": "P2", "moves": ["(5,5)"], "untilDepth": 3}]}), "avoidMoves"),
    ] {
        let warning = ask(&mut engine, extra);
        assert!(
            warning["warning"].is_string() && warning["id"] == "q" && warning["field"] == field,
            "{warning}"
        );
        assert!(engine.json()["chosenMove"].is_string());
    }
    assert_eq!(ask(&mut engine, json!({"strength": 101}))["code"], "bad-strength");
    engine.finish();
}

#[test]
fn the_guis_queries_get_varied_moves_and_one_analysis() {
    let opening =
        json!({"id": "q", "boardXSize": 20, "boardYSize": 20, "rules": "bbs", "maxVisits": 8}).to_string();
    for (flags, varies) in [("", false), ("-model '' --seed 1", true)] {
        let mut engine = Process::start(&format!("analysis {flags}"));
        let replies = [(); 12].map(|()| {
            engine.send(&opening);
            engine.json()
        });
        let distinct =
            |key| HashSet::<String>::from_iter(replies.iter().map(|reply| reply[key].to_string())).len();
        assert_eq!((distinct("chosenMove") > 1, distinct("moveInfos")), (varies, 1), "{flags}");
    }
}

#[test]
fn a_pair_counts_from_the_top_left_except_in_a_path() {
    let mut engine = Process::start("--size 9x7");
    engine.ask("play P1 (0,0) P2 (8, 6)");
    assert_eq!(engine.ask("get_moves"), "P1 1-7 P2 9-1");
    for beyond in ["(9,0)", "(0,7)", "(0,99999999999999999999)"] {
        assert_eq!(engine.exchange(format!("play P1 {beyond}")), "? illegal move");
    }
    engine.ask("printsgf game (1,2).sgf");
    assert!(engine.folder().join("game (1,2).sgf").is_file());
    let reply =
        ask(&mut Process::start("analysis"), json!({"allowMoves": [{"player": "P2", "moves": ["(5,1)"]}]}));
    assert_eq!(reply["chosenMove"], "6-6");
}

#[test]
fn a_count_of_moves_stops_at_the_end_of_the_game() {
    let mut engine = Process::start("--size 5 --start cross --level 1");
    assert_eq!(engine.ask("genmove P2 1000"), engine.ask("get_moves"));
    assert_eq!(engine.ask("legal_moves"), "");
}

#[test]
fn the_dialect_or_a_flag_chooses_the_form_of_sgf() {
    let sgf = |flags| Process::start(flags).exchange("printsgf");
    assert!(sgf("--dialect dots-game").contains("AP[katago:") && sgf("--sgf katago").contains("AP[katago:"));
    assert!(sgf("--dialect dots-game --sgf plain").contains("AP[tochki:"));
    assert!(sgf("--dialect dots-game --extra-turn").contains("AP[tochki:"));
    assert!(
        sgf("--sgf katago --extra-turn")
            .starts_with("? dots-game and KataGoDots would misread the rule extra_turn")
    );
}

#[test]
fn the_go_dialect_reads_a_controllers_record_under_its_own_flags() {
    let mut engine = Process::start("--dialect go --start cross");
    for (root, result) in [("GM[1]AP[gomill:0.8.3]", "B+2"), ("GM[40]", "W+6.5")] {
        std::fs::write(engine.folder().join("game.sgf"), format!("(;{root}SZ[9]KM[6.5];B[aa];W[])")).unwrap();
        assert_eq!([engine.ask("loadsgf game.sgf"), engine.ask("final_score")], ["", result]);
    }
}

#[test]
fn an_engine_that_was_not_told_the_start_of_a_controllers_record_says_so() {
    for (flags, reply) in [("--dialect go", "without the engines' --start"), ("", "`tochki convert --start`")]
    {
        let mut engine = Process::start(flags);
        std::fs::write(engine.folder().join("game.sgf"), "(;GM[1]AP[gomill:0.8.3]SZ[9];B[aa])").unwrap();
        assert!(engine.exchange("loadsgf game.sgf").contains(reply), "{flags}");
    }
}
