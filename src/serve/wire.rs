//! The messages on a game's socket, as `protocol.md` specifies them.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::refusal::ErrorReply;
use super::setup::Setup;
use super::translations::Translations;
use crate::board::{Player, Point};
use crate::game::{Closing, Forfeit, FullMove, Game, Move};
use crate::refusal::Refusal;
pub use crate::render::Word;
use crate::render::{self, BaseState, ResultState};

pub const VERSION: u32 = 1;

pub type Line = Vec<(Word<Player>, Word<Move>)>;

pub fn line(moves: &[(Player, Move)]) -> Line {
    moves.iter().map(|&(player, action)| (Word(player), Word(action))).collect()
}

pub fn closings(game: &Game) -> Vec<(usize, Word<FullMove>)> {
    let numbered = (1..).zip(game.full_moves()).map(|(number, (_, full))| (number, Word(full)));
    numbered.filter(|(_, full)| full.0.closing != Closing::Unsaid).collect()
}

pub fn words<T>(values: impl IntoIterator<Item = T>) -> Vec<Word<T>> {
    values.into_iter().map(Word).collect()
}

pub fn milliseconds(time: Duration) -> u64 {
    time.as_millis() as u64
}

/// `instant` by the server's own clock, which only runs forwards.
pub fn server_time(instant: Instant) -> i64 {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    milliseconds(instant.saturating_duration_since(*EPOCH)) as i64
        - milliseconds(EPOCH.saturating_duration_since(instant)) as i64
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages have only strings for keys")
}

/// What a client asks.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Move {
        /// If absent, the link's seat that is to move, or else its first.
        player: Option<Word<Player>>,
        #[serde(rename = "move")]
        action: Word<FullMove>,
        /// The number that the move is to have, so that it never lands in a position that its sender has not seen.
        number: Option<usize>,
    },
    TakeBack {
        /// The number of the next move, so that a request that is sent twice takes back once.
        number: Option<usize>,
    },
    Answer {
        accept: bool,
    },
    Name {
        player: Option<Word<Player>>,
        name: String,
    },
    Abort,
    /// Offers or accepts one; or with `false`, withdraws or declines.
    Rematch {
        accept: bool,
    },
    /// Asks which rings the mover could close with a dot on `point`.
    Rings {
        point: Word<Point>,
    },
    Ping,
}

/// The links to a new game.
#[derive(Serialize)]
pub struct Links {
    pub watch: String,
    pub host: String,
    /// `None` for the engine's seats.
    pub seats: Vec<Option<String>>,
}

/// The one answer to a request, on the socket of a game or of a study.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    Ok,
    Error(ErrorReply),
    Rings { rings: Vec<BaseState> },
    Position { position: Box<render::State> },
    Place { game: usize, node: usize },
    Game(Links),
}

impl Reply {
    pub fn rings(game: &Game, player: Player, point: Point) -> Result<Self, Refusal> {
        let rings = game.clone().with_dot(player, point, |board| board.open_rings(player))?;
        Ok(Self::Rings { rings: rings.into_iter().map(BaseState::from).collect() })
    }
}

/// What the server says. A client may choose a lighter type for the position.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<Position = render::State> {
    Welcome {
        version: u32,
        seats: Vec<Word<Player>>,
        watch: String,
        hints: bool,
        analysers: Vec<Analyser>,
        /// For the host: the link of each seat that is held by another.
        #[serde(default)]
        invitations: Vec<Option<String>>,
    },
    State(Box<State<Position>>),
    Presence {
        online: Vec<Word<Player>>,
        observers: usize,
        time: i64,
    },
    Ok,
    Error(ErrorReply),
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analyser {
    pub name: String,
    pub about: String,
    #[serde(default)]
    pub title: Translations,
    /// `about` in each language.
    #[serde(default)]
    pub words: Translations,
}

/// The whole game so far.
#[derive(Debug, Serialize, Deserialize)]
pub struct State<Position> {
    pub setup: Setup,
    /// Whether this is an opened file, in which nobody plays.
    pub record: bool,
    pub notes: Vec<String>,
    pub moves: Line,
    /// The moves that closed rings by choice, each in full after its number.
    #[serde(default)]
    pub closings: Vec<(usize, Word<FullMove>)>,
    pub position: Position,
    /// Each player's main time when the turn began, in milliseconds.
    pub clocks: Option<Vec<u64>>,
    /// The server's time at which the mover's clock began to run.
    pub turn_began: Option<i64>,
    pub take_back: Option<TakeBack>,
    pub engine_waits: bool,
    #[serde(flatten, skip_deserializing)]
    pub details: Details,
}

/// The part of a state that an engine has no use for.
#[derive(Debug, Default, Serialize)]
pub struct Details {
    pub date: Option<String>,
    pub note_words: Vec<Translations>,
    /// The number of moves that came with the setup's position.
    pub opening: usize,
    pub stated_result: Option<ResultState>,
    pub forfeits: Vec<(Word<Player>, Forfeit)>,
    pub rematch: Rematch,
    pub can_abort: bool,
    pub aborted: bool,
}

#[derive(Debug, Default, Serialize)]
pub struct Rematch {
    /// The seats that want one.
    pub by: Vec<Word<Player>>,
    /// Its watching link, once all do.
    pub game: Option<String>,
}

pub fn watching_link(id: &str) -> String {
    format!("/game/{id}")
}

/// A request to take back, while it lacks someone's consent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TakeBack {
    pub by: Word<Player>,
    pub moves: usize,
    pub waiting: Vec<Word<Player>>,
}
