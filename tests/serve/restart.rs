//! What is on disk.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::harness::{CAPTURE, Server, TOCHKI, moves_of, take_turns};

#[test]
fn every_game_outlives_a_kill_with_its_seats() {
    let mut server = Server::start(&[]);
    let setup = json!({"size": "10x10", "rules": {"komi": 0.5}, "clock": {"main": 600, "increment": 5}});
    let games = [3, 7].map(|length| {
        let (links, mut players) = server.seat::<2>(setup.clone());
        take_turns(&mut players, &CAPTURE[..length]);
        players[1].play("1-1");
        assert_eq!(players[1].ask(json!({"type": "take_back"})), "ok");
        assert_eq!(players[1].ask(json!({"type": "name", "name": "Вера"})), "ok");
        assert_eq!(players[0].ask(json!({"type": "answer", "accept": true})), "ok");
        (links, players[0].state.take())
    });
    server.restart(&[]);
    for (links, before) in games {
        let mut second = server.open(&links.seats[1]);
        assert_eq!(second.welcome["seats"], json!(["P2"]));
        for part in ["setup", "moves", "position", "clocks"] {
            assert_eq!(second.state[part], before[part]);
        }
        second.play("2-2");
    }
}

#[test]
fn the_engine_takes_up_its_game_after_a_kill() {
    let mut server = Server::start(&[]);
    let (links, [mut person]) = server.seat(json!({"seats": [{}, {"level": 1}]}));
    person.play("5-5");
    server.restart(&[]);
    assert_eq!(server.open(&links.seats[0]).until_move(2)["moves"][1][0], "P2");
}

#[test]
fn a_torn_last_line_is_dropped_and_play_goes_on() {
    let mut server = Server::start(&[]);
    let long_tear = format!("{{\"type\":\"name\",\"name\":\"{}", "x".repeat(200));
    let tears: [&[u8]; 5] =
        [b"{\"type\":\"mo", long_tear.as_bytes(), b"\xd0", b"\0\0\0\"spent\":0}\n", b"{\"ty\xff?\n"];
    let games = tears.map(|tear| {
        let (links, mut players) = server.seat::<2>(json!({}));
        take_turns(&mut players, &CAPTURE[..2]);
        let file = server.file(&links);
        fs::write(&file, [&fs::read(&file).unwrap(), tear].concat()).unwrap();
        links
    });
    server.restart(&[]);
    games.iter().for_each(|links| server.open(&links.seats[0]).play(CAPTURE[2]));
    server.restart(&[]);
    games.iter().for_each(|links| assert_eq!(moves_of(&server.open(&links.watch).state), CAPTURE[..3]));
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    let mut server = Server::start(&[]);
    let changes =
        [("\"version\":3", "\"version\":9", "format 9"), ("\"5-5\"", "", "line 3"), ("5-5", "4-5", "line 3")];
    let games = changes.map(|(old, new, cause)| {
        let (links, mut players) = server.seat::<2>(json!({}));
        take_turns(&mut players, &CAPTURE);
        let text = fs::read_to_string(server.file(&links)).unwrap().replace(old, new);
        fs::write(server.file(&links), &text).unwrap();
        (links, text, cause)
    });
    server.restart(&[]);
    for (links, text, cause) in games {
        server.get(&format!("{}/record", links.watch)).assert_refused(500, "damaged_game", cause);
        assert_eq!(fs::read_to_string(server.file(&links)).unwrap(), text);
    }
}

#[test]
fn a_move_that_cannot_be_stored_is_not_made() {
    let server = Server::start(&[]);
    let (links, [mut first]) = server.seat(json!({}));
    let (file, away) = (server.file(&links), server.data.path().join("away"));
    fs::rename(&file, &away).unwrap();
    assert_eq!(first.try_move("5-5"), "no_such_game");
    fs::write(&file, "shorter").unwrap();
    assert_eq!((first.try_move("5-5"), fs::read(&file).unwrap()), ("storage".into(), b"shorter".into()));
    fs::rename(&away, &file).unwrap();
    first.play("6-6");
    assert_eq!(moves_of(&first.state), ["6-6"]);
}

#[test]
fn a_second_server_gets_neither_the_folder_nor_the_port() {
    let server = Server::start(&[]);
    for (listen, remedy) in [("0", "--data"), (&server.address[..], "--listen")] {
        let output = Command::new(TOCHKI)
            .args(["serve", "--listen", listen, "--data"])
            .arg(server.data.path())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(remedy));
    }
}
