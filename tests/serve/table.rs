//! Before and after a game: its setup, invitations, aborting, rematches, and what its record says.

use serde_json::{Value, json};

use crate::harness::{CAPTURE, Links, Server, moves_of, take_turns};

fn names(state: &Value) -> Vec<&str> {
    state["setup"]["seats"].as_array().unwrap().iter().map(|seat| seat["name"].as_str().unwrap()).collect()
}

#[test]
fn only_the_host_is_told_the_invitations() {
    let server = Server::start(&[]);
    let links = server.create(json!({"seats": [{"host": true}, {}, {"strength": 0}]}));
    assert_eq!(server.open(&links.host).welcome["invitations"], json!([null, links.seats[1], null]));
    for link in [&links.seats[1], &links.watch] {
        assert_eq!(server.open(link).welcome["invitations"], json!([]));
    }
}

#[test]
fn a_game_can_be_aborted_until_all_have_moved() {
    let mut server = Server::start(&[]);
    let [(aborted, early), (_, late)] = [1, 2].map(|moves| {
        let (links, mut players) = server.seat::<2>(json!({}));
        take_turns(&mut players, &CAPTURE[..moves]);
        assert_eq!(server.open(&links.watch).ask(json!({"type": "abort"})), "not_your_seat");
        (links, players[1].ask(json!({"type": "abort"})))
    });
    assert_eq!([early, late], ["ok", "illegal"]);
    server.restart(&[]);
    let mut second = server.open(&aborted.seats[1]);
    assert_eq!((second.try_move("1-1"), &second.state["aborted"]), ("game_over".into(), &json!(true)));
    assert!(server.get(&format!("{}/record", aborted.watch)).body.contains("RE[Void]"));
}

#[test]
fn a_rematch_needs_both_and_swaps_the_colours_unless_there_is_a_handicap() {
    let mut server = Server::start(&[]);
    let rematch = |accept| json!({"type": "rematch", "accept": accept});
    for (handicap, seat, order) in [(0, "P2", ["Bob", "Ann"]), (2, "P1", ["Ann", "Bob"])] {
        let (links, [mut ann, mut bob]) =
            server.seat(json!({"handicap": handicap, "seats": [{"name": "Ann"}, {"name": "Bob"}]}));
        assert_eq!(ann.ask(rematch(true)), "illegal");
        ann.play("resign");
        assert_eq!([ann.ask(rematch(true)), bob.ask(rematch(false)), bob.ask(rematch(true))], ["ok"; 3]);
        assert_eq!(bob.state["rematch"], json!({"by": ["P2"], "game": null}));
        assert_eq!(ann.ask(rematch(true)), "ok");
        server.restart(&[]);
        let next = server.open(&links.watch).state["rematch"]["game"].take();
        let again = server.open(&links.seats[0].replace(&links.watch, next.as_str().unwrap()));
        assert_eq!((&again.welcome["seats"], names(&again.state)), (&json!([seat]), order.into()));
        assert_eq!(again.state["position"]["dots"].as_array().unwrap().len(), handicap);
    }
}

#[test]
fn a_game_goes_on_from_a_position_whose_moves_stay() {
    let server = Server::start(&[]);
    let position = "(;GM[40]SZ[10];B[ee];W[ef];B[ff])";
    let (_, [mut first, mut second]) = server.seat(json!({"position": position}));
    assert_eq!(first.ask(json!({"type": "take_back"})), "no_take_back");
    second.play("1-1");
    assert_eq!(
        (moves_of(&second.state), &second.state["opening"]),
        (vec!["5-6", "5-5", "6-5", "1-1"], &json!(3))
    );
    for (setup, cause) in [
        (json!({"position": position, "seats": [{}, {}, {}]}), "as many seats"),
        (json!({"position": "(;GM[40]SZ[10];B[])"}), "over"),
        (json!({"seats": [{}, {"strength": 101}]}), "0 to 100"),
        (json!({"handicap": 10}), "handicap"),
    ] {
        server.post("/games", &setup.to_string()).assert_refused(400, "bad_setup", cause);
    }
}

#[test]
fn a_take_back_that_is_sent_twice_takes_back_once() {
    let server = Server::start(&[]);
    let (_, mut screen) = server.seat::<1>(json!({"seats": [{"host": true}, {"host": true}]}));
    take_turns(&mut screen, &CAPTURE[..3]);
    assert_eq!([(); 2].map(|()| screen[0].ask(json!({"type": "take_back", "number": 4}))), ["ok", "stale"]);
}

#[test]
fn among_three_a_loss_on_time_is_recorded_as_one() {
    let server = Server::start(&[]);
    let (links, mut players) = server.seat::<3>(json!({"seats": [{}, {}, {}], "clock": {"main": 0.05}}));
    take_turns(&mut players, &CAPTURE[..3]);
    assert_eq!(players[2].until_result()["text"], "P3+T");
    assert_eq!(players[2].state["forfeits"], json!([["P1", "time"], ["P2", "time"]]));
    let text = server.get(&format!("{}/record", links.watch)).body;
    assert!(
        text.starts_with("tochki history 2\n") && text.contains("4. P1 timeout") && !text.contains("resign"),
        "{text}"
    );
    let reopened = Links::of(&server.post("/records", &text));
    assert_eq!(server.get(&format!("{}/record", reopened.watch)).body, text);
}

#[test]
fn a_restart_charges_the_time_that_the_turn_had_taken() {
    let mut server = Server::start(&[]);
    let (links, mut players) = server.seat::<2>(json!({"clock": {"main": 600}}));
    take_turns(&mut players, &CAPTURE[..2]);
    let file = server.file(&links).with_extension("clock");
    let noted = || serde_json::from_slice::<Value>(&std::fs::read(&file).ok()?).ok()?["spent"].as_u64();
    let after_a_while = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        noted()
    };
    let spent = (0..600).find_map(after_a_while).unwrap();
    server.restart(&[]);
    let mut first = server.open(&links.seats[0]);
    first.play("1-1");
    assert!(
        spent >= 900 && first.state["clocks"][0].as_u64().unwrap() <= 600_000 - spent,
        "{}",
        first.state["clocks"]
    );
}

#[test]
fn the_end_of_a_game_opens_it_to_the_engine() {
    let server = Server::start(&[]);
    let (links, [mut first]) = server.seat(json!({"size": "6x6"}));
    let layer = || server.post(&format!("{}/layer/0/total", links.watch), "").status;
    assert_eq!(layer(), 403);
    first.play("resign");
    assert_eq!(layer(), 200);
}
