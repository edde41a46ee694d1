//! Seating a GTP engine in a hosted game.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use axum::http::Uri;
use serde::Deserialize;
use tungstenite::{HandshakeError, Message as Frame, WebSocket};

use super::limits::{HEARTBEAT, PATIENCE, SILENCE};
use super::refusal::{ErrorReply, Kind};
use super::setup::tidy_name;
use super::wire::{self, Message, Request, Word};
use crate::board::Player;
use crate::client::{Choice, Client, ClientError};
use crate::engine::Stop;
use crate::game::{Clock, FullMove, Game, Move, TimeControl};
use crate::refusal::Refusal;
use crate::text::printable;

/// How long a server may be away before the engine leaves.
const LONGEST_OUTAGE: Duration = Duration::from_secs(600);
const RETRY: Duration = Duration::from_millis(500);
/// How long the engine may think where no clock runs.
const LONGEST_THOUGHT: Duration = Duration::from_secs(3600);

type State = wire::State<Position>;

#[derive(Debug, Deserialize)]
struct Position {
    result: Option<Ended>,
}

#[derive(Debug, Deserialize)]
struct Ended {
    text: String,
}

/// The address of a seat, as the server hands it out.
#[derive(Clone, Debug)]
pub struct SeatLink {
    host: String,
    port: u16,
    path: String,
}

impl FromStr for SeatLink {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str =
            "a seat's link looks like http://HOST:PORT/game/ID-KEY; copy it from the game's page";
        let uri: Uri = text.trim().parse().map_err(|_| SHAPE)?;
        match (uri.scheme_str(), uri.host(), uri.path().trim_end_matches('/')) {
            (Some("https"), ..) => {
                Err("https is not supported; use the server's http address, or an SSH tunnel to it")
            }
            (Some("http"), Some(host), path) if path.starts_with("/game/") => {
                Ok(Self { host: host.into(), port: uri.port_u16().unwrap_or(80), path: path.into() })
            }
            _ => Err(SHAPE),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error("cannot reach the server: {0}; check the link, and that the server is running")]
    Connection(String),
    #[error("the server refused: {}", printable(&.0.message))]
    Refused(#[from] ErrorReply),
    #[error("the server's game cannot be followed: {0}")]
    Unfollowable(#[from] Refusal),
    #[error("the server refused the engine's move {0}: {cause}", cause = printable(&.1.message))]
    BadMove(Move, ErrorReply),
    #[error(
        "this link only watches; use a seat's link, from the game's page or from `seats` in the server's answer"
    )]
    NoSeat,
    #[error("the server speaks version {0} of the protocol; use the same version of tochki on both machines")]
    Version(u32),
    #[error("the server's message cannot be read: {0}; use the same version of tochki on both machines")]
    Unreadable(String),
    #[error(transparent)]
    Engine(#[from] ClientError),
}

fn lost(cause: impl ToString) -> JoinError {
    JoinError::Connection(printable(&cause.to_string()))
}

struct Connection {
    socket: WebSocket<TcpStream>,
    seats: Vec<Player>,
    state: Box<State>,
    /// The server's time less ours, in milliseconds.
    time_offset: i64,
}

impl Connection {
    fn open(SeatLink { host, port, path }: &SeatLink) -> Result<Self, JoinError> {
        let mut stream = Err(lost("the host has no address"));
        for address in format!("{host}:{port}").to_socket_addrs().map_err(lost)? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE).map_err(lost));
        }
        let stream = stream?;
        stream.set_read_timeout(Some(SILENCE)).and(stream.set_nodelay(true)).map_err(lost)?;
        let mut socket = match tungstenite::client(format!("ws://{host}:{port}{path}/socket"), stream) {
            Ok((socket, _)) => socket,
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                let refusal = serde_json::from_slice(response.body().as_deref().unwrap_or_default());
                return Err(refusal.map_or_else(|_| lost(response.status()), JoinError::Refused));
            }
            Err(cause) => return Err(lost(cause)),
        };
        let (mut seats, mut time_offset) = (Vec::new(), 0);
        loop {
            match read(&mut socket)? {
                Message::Welcome { version, .. } if version != wire::VERSION => {
                    return Err(JoinError::Version(version));
                }
                Message::Welcome { seats: own, .. } => {
                    seats = own.into_iter().map(|player| player.0).collect()
                }
                Message::Presence { time, .. } => time_offset = time - wire::server_time(Instant::now()),
                Message::State(_) if seats.is_empty() => return Err(JoinError::NoSeat),
                Message::State(state) => return Ok(Self { socket, seats, state, time_offset }),
                _ => {}
            }
        }
    }

    /// Takes in one message, and returns it if it answers a request.
    fn listen(&mut self) -> Result<Option<Result<(), ErrorReply>>, JoinError> {
        match read(&mut self.socket)? {
            Message::State(state) => self.state = state,
            Message::Ok => return Ok(Some(Ok(()))),
            Message::Error(refusal) => return Ok(Some(Err(refusal))),
            _ => {}
        }
        Ok(None)
    }

    /// Returns the server's refusal, unless that only says that the game has moved on.
    fn ask(&mut self, request: &Request) -> Result<Option<ErrorReply>, JoinError> {
        let began = Instant::now();
        loop {
            self.socket.send(Frame::text(wire::json(request))).map_err(lost)?;
            let answer = loop {
                if let Some(answer) = self.listen()? {
                    break answer;
                }
            };
            match answer {
                Err(ErrorReply { kind: Kind::TooFast | Kind::Storage | Kind::DataFull, .. })
                    if began.elapsed() < LONGEST_OUTAGE =>
                {
                    thread::sleep(RETRY)
                }
                Ok(()) | Err(ErrorReply { kind: Kind::Stale | Kind::GameOver | Kind::NoTakeBack, .. }) => {
                    return Ok(None);
                }
                Err(refusal) => return Ok(Some(refusal)),
            }
        }
    }

    fn game(&self) -> Result<Game, Refusal> {
        let mut game = self.state.setup.game()?;
        for (number, (player, action)) in (1..).zip(&self.state.moves).skip(game.moves().len()) {
            let closing = self.state.closings.iter().find(|closing| closing.0 == number);
            game.play_in_full(
                player.0,
                &closing.map_or(FullMove::from(action.0), |(_, full)| full.0.clone()),
            )?;
        }
        Ok(game)
    }

    fn clock(&self, player: Player) -> Result<Option<Clock>, Refusal> {
        let left = self.state.clocks.as_ref().and_then(|clocks| clocks.get(player.index()));
        let clock = self.state.setup.clock()?.zip(left);
        let now = wire::server_time(Instant::now()) + self.time_offset;
        let spent =
            self.state.turn_began.and_then(|began| now.saturating_sub(began).try_into().ok()).unwrap_or(0);
        Ok(clock.map(|(clock, &left)| {
            Clock::new(Duration::from_millis(left), clock.overtime)
                .after_waiting(Duration::from_millis(spent))
        }))
    }
}

fn read(socket: &mut WebSocket<TcpStream>) -> Result<Message<Position>, JoinError> {
    match socket.read() {
        Ok(Frame::Text(text)) => {
            serde_json::from_str(&text).map_err(|cause| JoinError::Unreadable(printable(&cause.to_string())))
        }
        Ok(_) => Ok(Message::Unknown),
        // Any signal ends a read that has a time-out, though the connection is sound.
        Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::Interrupted => Ok(Message::Unknown),
        Err(error) => Err(lost(error)),
    }
}

struct Seated<'a> {
    engine: Client,
    move_time: Option<Duration>,
    warned: HashSet<String>,
    tell: &'a mut dyn FnMut(&str),
}

impl Seated<'_> {
    /// Plays until the game ends, and returns its result.
    fn play(&mut self, server: &mut Connection) -> Result<String, JoinError> {
        loop {
            if let Some(result) = &server.state.position.result {
                return Ok(printable(&result.text));
            }
            let game = server.game()?;
            let (player, number) = (game.to_move(), game.moves().len() + 1);
            let mut asked = server.state.take_back.iter().flat_map(|request| &request.waiting);
            if asked.any(|player| server.seats.contains(&player.0)) {
                server.ask(&Request::Answer { accept: false })?;
            } else if server.seats.contains(&player) {
                let full = self.choose(server, &game)?.full;
                for setting in
                    self.engine.ignored().iter().filter(|&setting| self.warned.insert(setting.clone()))
                {
                    (self.tell)(&format!("warning: the engine could not be told `{setting}`"));
                }
                let request = Request::Move {
                    player: Some(Word(player)),
                    action: Word(full.clone().explicit(game.rules())),
                    number: Some(number),
                };
                if let Some(refusal) = server.ask(&request)? {
                    return Err(JoinError::BadMove(full.action, refusal));
                }
                (self.tell)(&format!("{number}. {player} {full}"));
            } else {
                server.listen()?;
            }
        }
    }

    /// Asks the engine, and meanwhile shows the server that the seat is still here.
    fn choose(&mut self, server: &mut Connection, game: &Game) -> Result<Choice, JoinError> {
        let clock = server.clock(game.to_move())?.map(TimeControl::Clock);
        let time_left = clock.or(self.move_time.map(TimeControl::PerMove)).unwrap_or_default();
        let limit = time_left.available().map_or(LONGEST_THOUGHT, |time| time.saturating_add(PATIENCE));
        let (thinking, done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(HEARTBEAT) == Err(mpsc::RecvTimeoutError::Timeout)
                    && server.socket.send(Frame::Pong(Default::default())).is_ok()
                {}
            });
            let _until_chosen = thinking;
            Ok(self.engine.choose(game, time_left, limit)?)
        })
    }
}

/// Plays the game at `link` to its end with the engine that `command` starts, and returns the result.
/// `move_time` counts where the game has no clock. `tell` hears what the user may like to know.
pub fn join(
    link: &SeatLink,
    command: &[String],
    move_time: Option<Duration>,
    tell: &mut dyn FnMut(&str),
) -> Result<String, JoinError> {
    let mut server = Connection::open(link)?;
    let mut engine = Client::start(command, SILENCE, Stop::default())?;
    engine.set_up(&server.state.setup.game()?)?;
    let name = tidy_name(&engine.name()?.unwrap_or_default());
    for player in server.seats.clone() {
        if server.state.setup.seats.get(player.index()).is_some_and(|seat| seat.name.is_empty()) {
            server.ask(&Request::Name { player: Some(Word(player)), name: name.clone() })?;
        }
        tell(&format!("playing as {player}"));
    }
    let mut seated = Seated { engine, move_time, warned: HashSet::new(), tell };
    loop {
        match seated.play(&mut server) {
            Err(JoinError::Connection(cause)) => {
                (seated.tell)(&format!("lost the server ({cause}); reconnecting"))
            }
            ended => return ended,
        }
        server = reconnect(link)?;
    }
}

fn reconnect(link: &SeatLink) -> Result<Connection, JoinError> {
    let lost_at = Instant::now();
    loop {
        thread::sleep(RETRY);
        match Connection::open(link) {
            Err(
                JoinError::Connection(_)
                | JoinError::Refused(ErrorReply { kind: Kind::TooFast | Kind::TooManyConnections, .. }),
            ) if lost_at.elapsed() < LONGEST_OUTAGE => {}
            opened => return opened,
        }
    }
}
