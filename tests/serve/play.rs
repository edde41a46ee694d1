//! Seats, moves, endings, clocks, take-backs, records and advice.

use serde_json::json;

use crate::harness::{CAPTURE, Links, Server, moves_of, take_turns};

#[test]
fn a_late_observer_gets_the_whole_game_and_its_end() {
    let server = Server::start(&[]);
    let (links, mut players) = server.seat::<2>(json!({"size": "10x10"}));
    take_turns(&mut players, &CAPTURE);
    let mut observer = server.open(&links.watch);
    assert_eq!(moves_of(&observer.state), CAPTURE);
    assert_eq!(observer.state["position"]["players"][1]["grounding_margin"], -3.0);
    players[1].play("ground");
    assert_eq!(observer.until_result()["text"], "P1+3.0");
    assert_eq!(players[0].try_move("1-1"), "game_over");
    let captures = |moves| {
        server.get(&format!("{}/position/{moves}", links.watch)).json()["players"][0]["captures"].clone()
    };
    assert_eq!([captures(6), captures(7)], [0, 1]);
    server.get(&format!("{}/position/9", links.watch)).assert_refused(404, "not_found", "the game has 8");
}

#[test]
fn nobody_moves_without_the_seats_link() {
    let server = Server::start(&[]);
    let (links, [mut first, mut second]) = server.seat(json!({"hints": true}));
    let as_first = json!({"type": "move", "player": "P1", "move": "resign"});
    for link in [&links.watch, &links.host] {
        let mut outsider = server.open(link);
        let others = [
            json!({"type": "take_back"}),
            json!({"type": "answer", "accept": true}),
            json!({"type": "name", "name": "x"}),
        ];
        for request in others.into_iter().chain([as_first.clone()]) {
            assert_eq!(outsider.ask(request), "not_your_seat");
        }
        let told =
            format!("{}{}{}", outsider.welcome, outsider.state, server.get(&format!("{link}/record")).body);
        let is_told = links.seats.iter().any(|seat| told.contains(seat.rsplit('-').next().unwrap()));
        assert_eq!(is_told, *link == links.host);
    }
    server.post(&format!("{}/hint/0", links.watch), "").assert_refused(403, "no_hints", "for players");
    assert_eq!(second.ask(as_first), "not_your_seat");
    assert_eq!(second.try_move("5-5"), "not_your_turn");

    let other_game = server.create(json!({}));
    for key in ["", "0", other_game.seats[0].rsplit('-').next().unwrap()] {
        server.get(&format!("{}-{key}/record", links.watch)).assert_refused(403, "wrong_key", "no seat");
    }
    for token in ["0".repeat(32), "..%2Flock".into()] {
        server.get(&format!("/game/{token}/record")).assert_refused(404, "no_such_game", "no such game");
    }
    first.play("5-5");
    assert_eq!(moves_of(&first.state), ["5-5"]);
}

#[test]
fn a_bad_request_changes_nothing() {
    let server = Server::start(&[]);
    let (_, mut players) = server.seat::<2>(json!({"size": "10x10"}));
    take_turns(&mut players, &CAPTURE);
    let second = &mut players[1];
    for (action, code) in
        [("4-5", "occupied"), ("11-1", "illegal"), ("pass", "illegal"), ("e5", "bad_request")]
    {
        assert_eq!(second.try_move(action), code);
    }
    assert_eq!(second.ask(json!({"type": "move", "move": "1-1", "number": 7})), "stale");
    assert_eq!(second.ask(json!({"type": "name", "name": "a\u{1b}[2J"})), "bad_name");
    assert_eq!(second.ask(json!([])), "bad_request");
    server.get("/games").assert_refused(405, "bad_request", "Method");
    server.get("/game/x/position/last").assert_refused(400, "bad_request", "last");
    assert_eq!(second.ask(json!({"type": "move", "move": "1-1", "number": 8})), "ok");
}

#[test]
fn a_bad_setup_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    for (setup, cause) in [
        (json!({"size": "53x5"}), "from 2 to 52"),
        (json!({"size": "3x3", "start": "four-crosses"}), "does not fit"),
        (json!({"seats": [{}]}), "2 to 4 players"),
        (json!({"seats": [{}, {}, {}, {}, {}]}), "2 to 4 players"),
        (json!({"seats": [{}, {"level": 6}]}), "1 to 5"),
        (json!({"rules": {"komi": 0.3}}), "multiple of 0.5"),
        (json!({"clock": {"main": -1}}), "from 0 to"),
        (json!({"clock": {"increment": 5}}), "no time"),
        (json!({"clock": {"main": 1, "increment": 1, "delay": 1}}), "not both"),
        (json!({"sise": "9x9"}), "unknown field"),
    ] {
        server.post("/games", &setup.to_string()).assert_refused(400, "bad_setup", cause);
    }
    assert_eq!(server.data.path().read_dir().unwrap().count(), 1, "only the lock");
}

#[test]
fn a_take_back_needs_everyones_consent() {
    let server = Server::start(&[]);
    let (_, mut players) = server.seat::<3>(json!({"seats": [{}, {}, {}]}));
    let (take_back, answer) =
        (json!({"type": "take_back"}), |accept| json!({"type": "answer", "accept": accept}));
    assert_eq!(players[0].ask(take_back.clone()), "no_take_back");
    take_turns(&mut players, &CAPTURE[..5]);
    let [first, second, third] = &mut players;

    assert_eq!(first.ask(take_back.clone()), "ok");
    assert_eq!(first.ask(answer(true)), "no_take_back");
    assert_eq!([second.ask(answer(true)), third.ask(answer(false))], ["ok"; 2]);
    assert_eq!((moves_of(&third.state).len(), &third.state["take_back"]), (5, &json!(null)));

    assert_eq!([first.ask(take_back.clone()), third.ask(answer(true))], ["ok"; 2]);
    third.play("1-1");
    assert_eq!(third.state["take_back"], json!({"by": "P1", "moves": 3, "waiting": ["P2", "P3"]}));
    first.play("1-2");
    assert_eq!(second.ask(answer(true)), "no_take_back");

    assert_eq!([first.ask(take_back), second.ask(answer(true)), third.ask(answer(true))], ["ok"; 3]);
    assert_eq!(moves_of(&third.state), [&CAPTURE[..5], &["1-1"]].concat());
}

#[test]
fn people_share_a_screen_and_play_on_when_one_resigns() {
    let server = Server::start(&[]);
    let (links, [mut screen]) = server.seat(json!({"seats": vec![json!({"host": true}); 4]}));
    assert!(links.seats.iter().all(|seat| *seat == links.host));
    for action in ["1-1", "resign", "2-2", "3-3", "pass", "pass", "pass"] {
        screen.play(action);
    }
    assert_eq!(screen.until_result()["ending"], "passes");
    let reply = server.get(&format!("{}/record", links.watch));
    let reopened = server.open(&Links::of(&server.post("/records", &reply.body)).watch);
    assert_eq!(reopened.state["position"], screen.state["position"]);
}

#[test]
fn the_clock_waits_for_the_first_moves_and_then_decides() {
    let mut server = Server::start(&[]);
    let (links, mut players) = server.seat::<2>(json!({"clock": {"main": 0.05}}));
    std::thread::sleep(std::time::Duration::from_millis(100));
    take_turns(&mut players, &CAPTURE[..2]);
    assert_eq!(players[1].until_result()["text"], "P2+T");
    assert_eq!(players[1].state["clocks"], json!([0, 50]));
    server.restart(&[]);
    assert_eq!(server.open(&links.watch).until_result()["text"], "P2+T");
    assert_eq!(moves_of(&players[1].state).len(), 2);
    let sgf = server.get(&format!("{}/record", links.watch)).body;
    assert!(sgf.contains("RE[W+T") && !sgf.contains("XE["), "{sgf}");
}

#[test]
fn the_engine_answers_and_forgets_a_move_that_is_taken_back() {
    let server = Server::start(&[]);
    let (_, [mut person]) = server.seat(json!({"start": "cross", "seats": [{}, {"level": 1}]}));
    person.play("5-5");
    assert_eq!(person.ask(json!({"type": "take_back"})), "ok");
    assert!(moves_of(&person.state).is_empty());
    person.play("19-17");
    let state = person.until_move(2);
    assert_eq!((&state["moves"][0][1], &state["moves"][1][0]), (&json!("19-17"), &json!("P2")));
}

#[test]
fn engines_play_each_other_to_the_end() {
    let server = Server::start(&[]);
    let links =
        server.create(json!({"size": "3x3", "start": "cross", "seats": [{"level": 1}, {"level": 1}]}));
    assert_eq!(links.seats, ["", ""]);
    assert_ne!(server.open(&links.watch).until_result()["ending"], "forfeit");
}

#[test]
fn names_survive_the_download_and_the_upload() {
    let server = Server::start(&[]);
    let names = ["a]b\\ <i>", "Вера"];
    let (links, mut players) = server.seat::<2>(json!({"size": "10x10", "seats": [{"name": names[0]}, {}]}));
    assert_eq!(players[1].ask(json!({"type": "name", "name": names[1]})), "ok");
    take_turns(&mut players, &CAPTURE);
    let download = server.get(&format!("{}/record", links.watch));
    assert!(download.body.contains("GM[40]") && download.head.contains("attachment"), "{}", download.body);

    let mut reader = server.open(&Links::of(&server.post("/records", &download.body)).host);
    assert_eq!(reader.state["position"], players[0].state["position"]);
    assert_eq!([0, 1].map(|seat| reader.state["setup"]["seats"][seat]["name"].clone()), names);
    assert_eq!(reader.try_move("1-1"), "not_your_seat");
    server.post("/records", "(;GM[1]SZ[19];B[dd])").assert_refused(400, "bad_record", "Go");
}

#[test]
fn people_get_hints_only_if_the_game_allows_them() {
    let server = Server::start(&[]);
    let fair = server.create(json!({}));
    for route in ["hint/0", "layer/0/total"] {
        server.post(&format!("{}/{route}", fair.seats[0]), "").assert_refused(403, "no_hints", "only if");
    }
    let (links, mut players) = server.seat::<2>(json!({"size": "10x10", "hints": true}));
    take_turns(&mut players, &CAPTURE[..6]);
    let ask = |route: &str| server.post(&format!("{}/{route}", links.seats[0]), "");
    let hint = ask("hint/6").json();
    assert!(!hint["reasons"].as_array().unwrap().is_empty(), "{hint}");
    let verdict = format!("{} is the best move", hint["move"].as_str().unwrap());
    assert!(hint["why"][0]["words"]["en"].as_str().unwrap().contains(&verdict), "{hint}");
    let analysers = players[0].welcome["analysers"].as_array().unwrap().iter();
    for name in
        analysers.map(|analyser| analyser["name"].as_str().unwrap()).take(3).chain(["total", "ownership"])
    {
        assert_eq!(ask(&format!("layer/6/{name}")).json()["values"].as_array().unwrap().len(), 100, "{name}");
    }
    ask("layer/6/luck").assert_refused(404, "not_found", "no analyser");
    players[0].play(hint["move"].as_str().unwrap());
}

#[test]
fn every_file_of_the_page_is_served_and_nothing_else() {
    let server = Server::start(&[]);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/serve/page");
    for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let reply = server.get(&format!("/page/{}", file.file_name().display()));
        let kind = match file.path().extension().unwrap().to_str().unwrap() {
            "js" => "text/javascript",
            "css" => "text/css",
            "svg" => "image/svg+xml",
            _ => {
                reply.assert_refused(404, "not_found", "nothing");
                continue;
            }
        };
        assert!(reply.head.contains(kind), "{}", reply.head);
        assert_eq!(reply.body, std::fs::read_to_string(file.path()).unwrap());
    }
    server.get("/page/absent.js").assert_refused(404, "not_found", "nothing");
}

#[test]
fn a_polish_game_keeps_its_choice_of_rings_over_a_restart() {
    let mut server = Server::start(&[]);
    let (links, mut players) =
        server.seat::<2>(json!({"size": "10x10", "rules": {"name": "polish", "komi": 1}}));
    take_turns(&mut players, &["2-3", "3-3", "3-4", "9-9", "4-3", "9-8", "3-2 open", "9-7"]);
    assert_eq!(players[0].try_move("1-1 chain 2-3 3-4 4-3"), "illegal");
    assert_eq!(players[0].until_move(8)["position"]["open_rings"][0]["prisoners"], json!(["3-3"]));
    // The ring is full, so a bare vertex closes it.
    players[0].play("1-1");
    server.restart(&[]);
    let state = server.open(&links.watch).state;
    assert_eq!(state["closings"], json!([[9, "1-1 chain 3-4 4-3 3-2 2-3"]]));
    assert_eq!(
        (&state["position"]["rule_set"], &state["position"]["score"]),
        (&json!("polish"), &json!("0"))
    );
}

#[test]
fn a_rule_set_brings_its_start_unless_the_setup_has_one() {
    let server = Server::start(&[]);
    let dots =
        |setup| server.open(&server.create(setup).watch).state["position"]["dots"].as_array().unwrap().len();
    assert_eq!(dots(json!({"rules": "notago"})), 16);
    assert_eq!(dots(json!({"rules": "bbs", "start": "double-cross"})), 8);
    server.post("/games", r#"{"rules":"czech"}"#).assert_refused(400, "bad_setup", "russian, polish");
}
