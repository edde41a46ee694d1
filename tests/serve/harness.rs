//! A server process, and plain clients for it.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use tochki::{Game, Move, Rules, Size};
use tungstenite::{Message, WebSocket};

pub const TOCHKI: &str = env!("CARGO_BIN_EXE_tochki");
/// The first player's fourth dot captures 5-5.
pub const CAPTURE: [&str; 7] = ["4-5", "5-5", "5-6", "9-9", "6-5", "9-8", "5-4"];

pub struct Server {
    pub process: Child,
    pub address: String,
    pub data: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("no JSON: {}", self.body))
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, code: &str, cause: &str) {
        assert_eq!((self.status, self.json()["code"].as_str()), (status, Some(code)), "{}", self.body);
        assert!(self.body.contains(cause), "{}", self.body);
    }
}

pub struct Links {
    pub watch: String,
    pub host: String,
    /// Empty for the engine's seats.
    pub seats: Vec<String>,
}

impl Links {
    pub fn of(reply: &Reply) -> Self {
        assert_eq!(reply.status, 201, "{}", reply.body);
        let (links, text) = (reply.json(), |link: &Value| link.as_str().unwrap_or_default().to_owned());
        let seats = links["seats"].as_array().into_iter().flatten().map(text).collect();
        Self { watch: text(&links["watch"]), host: text(&links["host"]), seats }
    }
}

fn spawn(listen: &str, data: &TempDir, flags: &[&str]) -> (Child, String) {
    let mut command = Command::new(TOCHKI);
    command.args(["serve", "--listen", listen, "--data"]).arg(data.path()).args(flags);
    listening(command.stderr(Stdio::null()))
}

/// The process, and the address that it has announced.
pub fn listening(command: &mut Command) -> (Child, String) {
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    (process, line.trim().strip_prefix("Listening on http://").unwrap_or_default().to_owned())
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let data = TempDir::new().unwrap();
        let (process, address) = spawn("0", &data, flags);
        assert!(address.starts_with("127.0.0.1:"), "{address}");
        Self { process, address, data }
    }

    /// As `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn restart(&mut self, flags: &[&str]) {
        self.kill();
        (self.process, self.address) = spawn("0", &self.data, flags);
    }

    pub fn file(&self, links: &Links) -> PathBuf {
        self.data.path().join(links.watch.replace("/game/", "") + ".jsonl")
    }

    /// `headers` are whole lines. A `Host` among them replaces the usual one.
    pub fn request(&self, method_and_path: &str, headers: &[&str], body: &str) -> Reply {
        let mut head =
            format!("{method_and_path} HTTP/1.1\r\nContent-Length: {}\r\nConnection: close\r\n", body.len());
        if !headers.iter().any(|line| line.starts_with("Host:")) {
            head += &format!("Host: {}\r\n", self.address);
        }
        head.extend(headers.iter().flat_map(|line| [line, "\r\n"]));
        let (mut stream, mut text) = (connect(&self.address), String::new());
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.request(&format!("GET {path}"), &[], "")
    }

    pub fn post(&self, path: &str, body: &str) -> Reply {
        self.request(&format!("POST {path}"), &[], body)
    }

    pub fn create(&self, setup: Value) -> Links {
        Links::of(&self.post("/games", &setup.to_string()))
    }

    pub fn new_study(&self, file: &str) -> Links {
        Links::of(&self.post("/studies", file))
    }

    fn welcomed(&self, link: &str) -> Client {
        let url = format!("ws://{}{link}/socket", self.address);
        let (socket, _) = tungstenite::client(url, connect(&self.address)).unwrap();
        let mut client = Client { socket, welcome: Value::Null, state: Value::Null };
        client.welcome = client.read();
        client
    }

    pub fn study(&self, link: &str) -> Student {
        Student(self.welcomed(link))
    }

    pub fn open(&self, link: &str) -> Client {
        let mut client = self.welcomed(link);
        client.until(|state| !state.is_null());
        client
    }

    /// Makes a game and takes its first `N` seats.
    pub fn seat<const N: usize>(&self, setup: Value) -> (Links, [Client; N]) {
        let links = self.create(setup);
        let clients = std::array::from_fn(|seat| self.open(&links.seats[seat]));
        (links, clients)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A stream whose reads outlast signals. With a time-out set, even a child's exit can interrupt one.
#[derive(Debug)]
pub struct Steady(pub TcpStream);

impl Read for Steady {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => return read,
            }
        }
    }
}

impl Write for Steady {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn connect(address: &str) -> Steady {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.set_nodelay(true).unwrap();
    Steady(stream)
}

pub struct Client {
    pub socket: WebSocket<Steady>,
    pub welcome: Value,
    /// The latest that has been read.
    pub state: Value,
}

impl Client {
    pub fn read_text(&mut self) -> tungstenite::Utf8Bytes {
        loop {
            if let Message::Text(text) = self.socket.read().unwrap() {
                return text;
            }
        }
    }

    pub fn read(&mut self) -> Value {
        let message: Value = serde_json::from_str(&self.read_text()).unwrap();
        if message["type"] == "state" {
            self.state = message.clone();
        }
        message
    }

    pub fn until(&mut self, condition: impl Fn(&Value) -> bool) -> &Value {
        // Heartbeats keep the socket's own time-out from ever ending this.
        let began = Instant::now();
        while !condition(&self.state) {
            assert!(began.elapsed().as_secs() < 60, "still {}", self.state);
            self.read();
        }
        &self.state
    }

    pub fn until_move(&mut self, number: usize) -> &Value {
        self.until(|state| state["position"]["move_number"] == number)
    }

    pub fn until_result(&mut self) -> Value {
        self.until(|state| state["position"]["over"] == true)["position"]["result"].clone()
    }

    pub fn send(&mut self, request: &Value) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    /// `ok`, or the code of the refusal.
    pub fn answer(&mut self) -> String {
        loop {
            let message = self.read();
            if message["type"] == "ok" || message["type"] == "error" {
                return message["code"].as_str().unwrap_or("ok").into();
            }
        }
    }

    pub fn ask(&mut self, request: Value) -> String {
        self.send(&request);
        self.answer()
    }

    pub fn try_move(&mut self, action: &str) -> String {
        self.ask(json!({"type": "move", "move": action}))
    }

    #[track_caller]
    pub fn play(&mut self, action: &str) {
        assert_eq!(self.try_move(action), "ok", "{action}");
    }
}

/// A client of a study.
pub struct Student(Client);

impl Student {
    pub fn send(&mut self, request: &Value) {
        self.0.send(request);
    }

    /// The next message that meets `condition`.
    pub fn until(&mut self, condition: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            // Pings keep the socket's own time-out from ever ending this.
            assert!(began.elapsed().as_secs() < 120, "the message never came");
            if let Message::Text(text) = self.0.socket.read().unwrap()
                && let Some(message) = serde_json::from_str(&text).ok().filter(&condition)
            {
                return message;
            }
        }
    }

    pub fn ask(&mut self, request: Value) -> Value {
        self.send(&request);
        self.until(|message| {
            ["ok", "error", "position", "place", "game"].iter().any(|&kind| message["type"] == kind)
        })
    }

    /// Has a node of the first game analysed, with its number for the serial.
    pub fn view(&mut self, node: usize) -> Value {
        self.ask(json!({"type": "view", "game": 0, "node": node, "serial": node, "analyse": true}))
    }
}

pub fn take_turns(players: &mut [Client], moves: &[&str]) {
    for (index, action) in moves.iter().enumerate() {
        players[index % players.len()].play(action);
    }
}

pub fn moves_of(state: &Value) -> Vec<&str> {
    state["moves"].as_array().unwrap().iter().map(|turn| turn[1].as_str().unwrap()).collect()
}

/// Legal moves on 39x32, close enough together to capture now and then.
pub fn random_moves(seed: u64, count: usize) -> Vec<String> {
    let (mut game, mut random) =
        (Game::new(Size::default(), Rules::default()).unwrap(), fastrand::Rng::with_seed(seed));
    let mut next = || {
        let near = game.board().legal_points(game.to_move()).take(300).collect::<Vec<_>>();
        let action = Move::Dot(near[random.usize(..near.len())]);
        game.play(game.to_move(), action).unwrap();
        action.to_string()
    };
    (0..count).map(|_| next()).collect()
}
