//! How soon the analysis board has something to show, through a real server on loopback.

use std::error::Error;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::plain_game;
use crate::board::Size;
use crate::engine::Seeds;
use crate::record::{Format, Record};
use crate::serve::{Capacity, Server};

const STEPS: usize = 50;
/// Each step comes later than the last by this much, so that the steps cut short every stage of the analysis.
const LONGER_LOOK: Duration = Duration::from_millis(10);

/// The time from a step to its first candidate, over a whole game.
pub(crate) fn study() -> Result<Vec<String>, Box<dyn Error>> {
    let (folder, size) = (tempfile::tempdir()?, Size::default());
    let capacity =
        Capacity { connections: 4, games: 1, data_bytes: 1 << 20, engine_games: 0, hints: 0, analyses: 2 };
    let server = Server::bind(
        (Ipv4Addr::LOCALHOST, 0).into(),
        Vec::new(),
        folder.path().into(),
        capacity,
        Seeds::new(Some(0)),
    )?;
    let (address, game) = (server.address(), plain_game(size, 0));
    thread::spawn(|| server.run());
    let link = upload(address, &Record::from_game(&game).write(Format::Sgf)?)?;
    let (mut socket, _) = tungstenite::connect(format!("ws://{address}{link}/socket"))?;
    let mut waits = Vec::new();
    for step in 0..STEPS {
        let (node, began) = (step * game.moves().len() / STEPS, Instant::now());
        socket.send(
            json!({"type": "view", "game": 0, "node": node, "serial": step, "analyse": true})
                .to_string()
                .into(),
        )?;
        loop {
            let message: Value = serde_json::from_slice(&socket.read()?.into_data()).unwrap_or_default();
            if let Some(cause) = message["message"].as_str() {
                return Err(cause.into());
            } else if message["serial"] == step && message["candidates"][0].is_object() {
                break;
            }
        }
        waits.push(began.elapsed().as_secs_f64() * 1e3);
        thread::sleep(LONGER_LOOK * step as u32);
    }
    waits.sort_by(f64::total_cmp);
    let (median, worst) = (waits[STEPS / 2], waits[STEPS - 1]);
    Ok(vec![format!(
        "{size} analysis board, {STEPS} steps: a first candidate after {median:.0} ms, at worst {worst:.0} ms"
    )])
}

/// Returns the study's link.
fn upload(address: SocketAddr, file: &str) -> Result<String, Box<dyn Error>> {
    let (mut stream, mut answer) = (TcpStream::connect(address)?, String::new());
    write!(
        stream,
        "POST /studies HTTP/1.0\r\nHost: {address}\r\nContent-Length: {}\r\n\r\n{file}",
        file.len()
    )?;
    stream.read_to_string(&mut answer)?;
    let links: Value = serde_json::from_str(answer.lines().last().unwrap_or_default())?;
    Ok(links["watch"].as_str().ok_or(answer)?.into())
}
