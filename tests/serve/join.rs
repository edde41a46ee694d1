//! A GTP engine in a seat.

use std::io::copy;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;

use serde_json::json;

use crate::harness::{Server, TOCHKI, connect};

fn join(link: &str, engine: &str) -> Child {
    let mut command = Command::new(TOCHKI);
    command
        .args(["join", link, "--engine", engine])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn join_tochki(address: &str, link: &str) -> Child {
    join(&format!("http://{address}{link}"), &format!("'{TOCHKI}' --level 1 --no-resign"))
}

/// The exit code, and stdout followed by stderr.
fn ending(child: Child) -> (Option<i32>, String) {
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Passes connections on to `server`, and hands each over so that it can be cut.
fn relay(server: String) -> (String, mpsc::Receiver<TcpStream>) {
    let (listener, (sender, connections)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let far = connect(&server).0;
            for (from, to) in [(&near, &far), (&far, &near)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                thread::spawn(move || copy(&mut from, &mut to));
            }
            sender.send(near).unwrap();
        }
    });
    (address, connections)
}

#[test]
fn two_joined_engines_play_a_whole_game() {
    let server = Server::start(&[]);
    for (size, rules) in [("7x6", "russian"), ("11x11", "polish")] {
        let clock = json!({"main": 600, "delay": 5});
        let links = server.create(json!({"size": size, "rules": rules, "start": "cross", "clock": clock}));
        let engines = [0, 1].map(|seat| join_tochki(&server.address, &links.seats[seat]));
        let mut observer = server.open(&links.watch);
        let result = observer.until_result();
        assert_eq!(observer.state["setup"]["seats"][0]["name"], "tochki");
        for (code, output) in engines.map(ending) {
            assert_eq!((code, output.lines().next()), (Some(0), result["text"].as_str()), "{output}");
        }
    }
}

#[test]
fn a_joined_engine_declines_take_backs_and_comes_back_after_a_cut() {
    let server = Server::start(&[]);
    let (links, [mut person]) = server.seat(json!({"start": "cross"}));
    person.play("19-17");
    let (address, connections) = relay(server.address.clone());
    let engine = join_tochki(&address, &links.seats[1]);
    person.until_move(2);
    assert_eq!(person.ask(json!({"type": "take_back"})), "ok");
    assert_eq!(person.until(|state| state["take_back"].is_null())["position"]["move_number"], 2);
    connections.recv().unwrap().shutdown(Shutdown::Both).unwrap();
    person.play("1-1");
    person.until_move(4);
    person.play("resign");
    let (code, output) = ending(engine);
    assert!(code == Some(0) && output.starts_with("P2+R\n") && output.contains("reconnecting"), "{output}");
}

#[test]
fn what_cannot_be_joined_is_explained() {
    let server = Server::start(&[]);
    let links = server.create(json!({}));
    let seat = format!("http://{}{}", server.address, links.seats[0]);
    for (child, code, cause) in [
        (join_tochki(&server.address, &links.watch), 1, "only watches"),
        (join_tochki(&server.address, &format!("{}-1", links.watch)), 1, "no seat of the game"),
        (join(&seat, "no-such-engine"), 1, "cannot run"),
        (join(&seat, "'unclosed"), 2, "unclosed quote"),
        (join("game", "tochki"), 2, "looks like"),
    ] {
        let (exit, output) = ending(child);
        assert!(exit == Some(code) && output.contains(cause), "{exit:?}: {output}");
    }
}
