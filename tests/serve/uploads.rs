//! Opened files, and the room that games take on disk.

use std::fs;
use std::io::{Read, Write};

use serde_json::json;

use crate::harness::{CAPTURE, Links, Server, connect, moves_of, take_turns};

fn commented(length: usize) -> String {
    format!("(;GM[40]SZ[9]C[{}];B[cc])", "x".repeat(length))
}

#[test]
fn an_upload_takes_little_more_room_than_was_sent() {
    let mut server = Server::start(&[]);
    // Each variation captures with a chain round the whole field, which SGF written anew spells out.
    let ring = "(;GM[40]SZ[52]RU[russian]AB[ba:Ya][ab:aY][Zb:ZY][cZ:YZ]AW[cc]";
    let captures = format!("{ring}C[{}]{})", "x".repeat(60_000), "(;B[bZ])".repeat(1000));
    // JSON spells each of these in six bytes.
    let controls = format!("(;GM[40]SZ[9]C[{}];B[cc])", "\u{1}".repeat(70_000));
    for file in [captures, controls] {
        let links = Links::of(&server.post("/records", &file));
        let stored = fs::read(server.file(&links)).unwrap().len();
        assert!(stored < file.len() * 4 / 3 + 1024, "{stored} for {}", file.len());
        let before = server.open(&links.watch).state;
        server.restart(&[]);
        assert_eq!((moves_of(&before).len(), &server.open(&links.watch).state), (1, &before));
        assert_eq!(server.get(&format!("{}/position/1", links.watch)).json(), before["position"]);
        assert!(
            server.get(&format!("{}/record", links.watch)).body == file,
            "a large file comes back as it was"
        );
    }
}

#[test]
fn an_upload_keeps_its_encoding_and_its_notes_over_a_kill() {
    let mut server = Server::start(&[]);
    let file = b"(;GM[40]CA[windows-1251]SZ[9]PB[\xc2\xe5\xf0\xe0];B[cc])(;GM[40]SZ[9])";
    let head = format!("POST /records HTTP/1.0\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n", file.len());
    let (mut stream, mut reply) = (connect(&server.address), String::new());
    stream.write_all(&[head.as_bytes(), file].concat()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    let links: serde_json::Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    let watch = links["watch"].as_str().unwrap();
    server.restart(&[]);
    assert_eq!(server.open(watch).state["notes"], json!(["this is game 1 of 2 in the file"]));
    assert!(server.get(&format!("{watch}/record")).body.contains("PB[Вера]"));
}

/// A pipe in place of a game's file makes reading it last for as long as the test likes.
#[cfg(unix)]
#[test]
fn a_game_that_is_slow_to_read_delays_no_other() {
    let mut server = Server::start(&[]);
    let [slow, other] = [(); 2].map(|()| server.create(json!({})));
    server.restart(&[]);
    let (pipe, content) = (server.file(&slow), fs::read(server.file(&slow)).unwrap());
    fs::remove_file(&pipe).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        let waiting = [(); 2].map(|()| scope.spawn(|| server.get(&slow.watch).status));
        // This returns once the server has begun to read.
        let mut writer = fs::File::options().write(true).open(&pipe).unwrap();
        take_turns(&mut [0, 1].map(|seat| server.open(&other.seats[seat])), &CAPTURE);
        Links::of(&server.post("/records", &commented(70_000)));
        writer.write_all(&content).unwrap();
        drop(writer);
        assert_eq!(waiting.map(|request| request.join().unwrap()), [200, 200]);
    });
}

#[test]
fn new_games_stop_short_of_the_quota_and_moves_at_it() {
    let mut server = Server::start(&["--max-data", "1"]);
    let (game, [mut first]) = server.seat(json!({}));
    let old = Links::of(&server.post("/records", &commented(700_000)));
    server.post("/records", &commented(10_000)).assert_refused(507, "data_full", "at most 1 MiB");
    first.play("5-5");
    fs::remove_file(server.file(&old)).unwrap();
    let newer = Links::of(&server.post("/records", &commented(10_000)));

    let used: usize = [&game, &newer].iter().map(|links| fs::read(server.file(links)).unwrap().len()).sum();
    let filler = server.data.path().join("filler");
    fs::write(&filler, vec![0; (1 << 20) - used - 10]).unwrap();
    server.restart(&["--max-data", "1"]);
    server.post("/games", "{}").assert_refused(507, "data_full", "--max-data");
    let mut second = server.open(&game.seats[1]);
    assert_eq!(second.try_move("6-6"), "data_full");
    fs::remove_file(filler).unwrap();
    second.play("7-7");
    assert_eq!(moves_of(&second.state), ["5-5", "7-7"]);
}
