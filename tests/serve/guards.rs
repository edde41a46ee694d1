//! Foreign requests, and every limit.

use std::io::{Read, Write};

use serde_json::json;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use crate::harness::{CAPTURE, Server, connect, moves_of, random_moves, take_turns};

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::start(&["--host", "dots.example"]);
    let create = |headers: &[&str]| server.request("POST /games", headers, "{}");
    for host in ["Host: other.example", "Host: localhost.other.example", "Host: 192.0.2.1", "Host: "] {
        create(&[host]).assert_refused(403, "foreign", "--host");
        assert_eq!(server.request("GET /", &[host], "").status, 403);
    }
    for header in [
        "Origin: http://other.example",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: cross-site",
    ] {
        create(&[header]).assert_refused(403, "foreign", "other sites");
    }
    assert_eq!(create(&[&format!("Origin: http://{}", server.address)]).status, 201);
    assert_eq!(create(&["Host: dots.example", "Origin: https://dots.example"]).status, 201);
    let followed_link =
        server.request("GET /", &["Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate"], "");
    assert!(followed_link.status == 200 && followed_link.head.contains("default-src 'self'"));

    let link = &server.create(json!({})).seats[0];
    let mut request = format!("ws://{}{link}/socket", server.address).into_client_request().unwrap();
    request.headers_mut().insert("Origin", "http://other.example".parse().unwrap());
    assert!(tungstenite::client(request, connect(&server.address)).unwrap_err().to_string().contains("403"));
}

#[test]
fn sizes_are_limited() {
    let server = Server::start(&[]);
    let padded = |text: &str, length: usize| text.to_owned() + &" ".repeat(length - text.len());
    assert_eq!(server.post("/games", &padded("{}", 4096)).status, 201);
    server.post("/games", &padded("{}", 4097)).assert_refused(413, "too_large", "4 KiB");
    server.post("/records", &padded("(;GM[40])", 3 << 20)).assert_refused(413, "too_large", "1024 KiB");

    let (_, [mut first]) = server.seat(json!({}));
    for (length, code) in [(41, "bad_name"), (40, "ok")] {
        assert_eq!(first.ask(json!({"type": "name", "name": "я".repeat(length)})), code);
    }
    for (length, code) in [(4097, "too_large"), (4096, "ok"), (70_000, "too_large")] {
        first.socket.send(Message::text(padded(r#"{"type":"move","move":"5-5"}"#, length))).unwrap();
        assert_eq!(first.answer(), code);
    }
    assert!(matches!(first.socket.read(), Ok(Message::Close(Some(frame))) if u16::from(frame.code) == 1009));
}

#[test]
fn a_flood_of_messages_is_refused_and_harms_nobody_else() {
    let server = Server::start(&[]);
    let (links, [mut first]) = server.seat(json!({}));
    let mut flooder = server.open(&links.watch);
    let refused = (0..100_000).position(|_| flooder.ask(json!({"type": "take_back"})) == "too_fast");
    assert!(refused >= Some(200), "{refused:?}");
    first.play("5-5");
}

#[test]
fn a_flood_of_requests_is_refused() {
    let server = Server::start(&[]);
    let (mut stream, mut replies) = (connect(&server.address), String::new());
    let mut writer = stream.0.try_clone().unwrap();
    let request = |last: &str| format!("GET /page/icon.svg HTTP/1.1\r\nHost: localhost\r\n{last}\r\n");
    std::thread::spawn(move || {
        writer.write_all((request("").repeat(5000) + &request("Connection: close\r\n")).as_bytes())
    });
    stream.read_to_string(&mut replies).unwrap();
    assert!(replies.matches("200 OK").count() >= 1000 && replies.contains("more than 100 requests a second"));
}

#[test]
fn a_flood_of_new_games_is_refused() {
    // Refused games count too, and spare the disk.
    let server = Server::start(&["--max-games", "0"]);
    let refused = (0..300).position(|_| server.post("/games", "{}").json()["code"] == "too_fast");
    assert!(refused >= Some(200), "{refused:?}");
}

#[test]
fn the_changes_to_one_game_are_limited() {
    let mut server = Server::start(&[]);
    let links = server.create(json!({}));
    let renaming = json!({"type": "name", "player": "P1", "name": "x"});
    let mut file = std::fs::File::options().append(true).open(server.file(&links)).unwrap();
    file.write_all(format!("{renaming}\n").repeat(999).as_bytes()).unwrap();
    server.restart(&[]);
    let mut first = server.open(&links.seats[0]);
    assert_eq!([first.ask(renaming.clone()), first.ask(renaming)], ["ok", "too_many_changes"]);
    first.play("5-5");
}

#[test]
fn connections_are_limited_and_their_places_come_back() {
    let mut server = Server::start(&[]);
    let links = server.create(json!({}));
    server.restart(&["--max-connections", "2"]);
    let (mut first, observer) = (server.open(&links.seats[0]), server.open(&links.watch));
    server.get("/").assert_refused(503, "too_many_connections", "at most 2 connections");
    first.play("5-5");
    drop(observer);
    while first.read()["observers"] != 0 {}
    assert!((0..500).any(|_| server.get("/").status == 200));
}

/// Returns the server, and what reads its notes once it has ended.
#[cfg(unix)]
fn start_under(ulimit: &str) -> (Server, impl FnOnce() -> String + use<>) {
    use std::process::{Command, Stdio};

    let (data, mut shell) = (tempfile::tempdir().unwrap(), Command::new("sh"));
    let script = format!(r#"ulimit {ulimit} && exec "$0" serve --listen 0 --data "$1""#);
    shell.args(["-c", &script, crate::harness::TOCHKI]).arg(data.path()).stderr(Stdio::piped());
    let (mut process, address) = crate::harness::listening(&mut shell);
    let notes = process.stderr.take().unwrap();
    (Server { process, address, data }, || std::io::read_to_string(notes).unwrap())
}

#[cfg(unix)]
#[test]
fn a_low_soft_limit_on_open_files_is_raised() {
    let (server, _notes) = start_under("-S -n 256");
    let _idle: Vec<_> = (0..300).map(|_| connect(&server.address)).collect();
    server.seat::<1>(json!({})).1[0].play("5-5");
}

#[cfg(unix)]
#[test]
fn a_low_hard_limit_on_open_files_is_told_and_kept() {
    let (mut server, notes) = start_under("-n 256");
    let (_, [mut first]) = server.seat(json!({}));
    let _idle: Vec<_> = (0..140).map(|_| connect(&server.address)).collect();
    server.get("/").assert_refused(503, "too_many_connections", "at most 136 connections");
    let _beyond_the_limit: Vec<_> = (0..120).map(|_| connect(&server.address)).collect();
    first.play("5-5");
    server.kill();
    let notes = notes();
    assert!(notes.contains("256 open files") && notes.contains("at most 136 connections"), "{notes}");
}

#[test]
fn games_are_limited_until_some_are_removed() {
    let mut server = Server::start(&[]);
    let old = server.create(json!({}));
    server.restart(&["--max-games", "2"]);
    server.create(json!({}));
    server.post("/games", "{}").assert_refused(503, "too_many_games", "at most 2 games");
    std::fs::remove_file(server.file(&old)).unwrap();
    server.create(json!({}));
}

#[test]
fn the_engines_games_are_limited() {
    let mut server = Server::start(&["--max-engine-games", "1"]);
    let setup = json!({"seats": [{}, {"level": 1}]});
    let (_, [mut person]) = server.seat(setup.clone());
    server.post("/games", &setup.to_string()).assert_refused(503, "engine_busy", "at most 1 games");
    server.create(json!({}));
    person.play("resign");
    let (waiting, [mut patient]) = server.seat(json!({"seats": [{}, {"level": 1}], "clock": {"main": 600}}));
    patient.play("30-30");
    patient.until_move(2);

    server.restart(&["--max-engine-games", "1"]);
    let (_, [mut person]) = server.seat(setup);
    let mut patient = server.open(&waiting.seats[0]);
    patient.play("5-5");
    assert!(patient.until(|state| state["engine_waits"] == true)["turn_began"].is_null(), "its clock stands");
    person.play("resign");
    patient.until_move(4);
}

#[test]
fn hints_are_limited() {
    let server = Server::start(&["--max-hints", "0"]);
    let links = server.create(json!({"hints": true}));
    server.post(&format!("{}/hint/0", links.host), "").assert_refused(503, "engine_busy", "at most 0 hints");
}

#[test]
fn a_stalled_observer_holds_nobody_up_and_loses_nothing() {
    let server = Server::start(&[]);
    let links = server.create(json!({"seats": [{"host": true}, {"host": true}]}));
    let (mut stalled, moves) = (server.open(&links.watch), random_moves(1, 600));
    // Some 20 MB of states, far more than a socket's buffers hold. Each connection stays within its rate.
    for batch in moves.chunks(150) {
        let mut screen = server.open(&links.host);
        for action in batch {
            screen.send(&json!({"type": "move", "move": action}));
            while screen.read_text() != r#"{"type":"ok"}"# {}
        }
    }
    let is_last = |text: &str| text.contains("\"move_number\":600,");
    let last = std::iter::repeat_with(|| stalled.read_text()).take(600).find(|text| is_last(text));
    assert_eq!(moves_of(&serde_json::from_str(&last.expect("states were skipped")).unwrap()), moves);
}

#[test]
fn thinking_engines_wait_neither_for_each_other_nor_for_people() {
    let server = Server::start(&[]);
    let setup = json!({"start": "cross", "seats": [{"level": 5}, {"level": 5}]});
    let mut observers = [(); 3].map(|()| server.open(&server.create(setup.clone()).watch));
    take_turns(&mut server.seat::<2>(json!({})).1, &CAPTURE);
    for observer in &mut observers {
        assert_eq!(observer.until(|state| !moves_of(state).is_empty())["engine_waits"], false);
    }
}
