//! Why a request is refused, be it a command, a query, a move under a referee or a request to the server.

use std::io;
use std::sync::Arc;

use crate::board::{BadRules, BadSize, IllegalMove, Player};
use crate::engine::EngineError;
use crate::error::coded_errors;
use crate::game::{BadHandicap, BadStart, Move};
use crate::record::{ReadError, SaveError, SeekError, WriteError};
use crate::render::BadPalette;

coded_errors! {
    /// A refused request changes nothing. GTP, JSON and HTTP each have their own way to send this.
    #[cfg_attr(not(feature = "serve"), allow(dead_code))]
    pub enum Refusal {
        // Commands and their arguments. A client's `word` comes `quoted`.
        UnknownCommand { word: String } = "unknown-command": "there is no command {word}; `help` lists them",
        LineTooLong = "line-too-long": "the line is longer than 1 MiB",
        Expected { expected: String } = "expected": "syntax error: expected {expected}",
        Unexpected { expected: &'static str, word: String }
            = "unexpected": "syntax error: expected {expected}, found {word}",
        Usage { cause: Box<Refusal>, usage: &'static str } = "usage": "{cause}; usage: {usage}",
        BeyondAnyField { word: String } = "beyond-any-field": "{word} is off the field",
        NoSuchRule { word: String, rules: String }
            = "no-such-rule": "there is no rule {word}; the rules are {rules}",
        RulesBroken { cause: IllegalMove } = "rules-broken": "the game so far breaks those rules: {cause}",
        NoOpenRings = "no-open-rings": "capture is automatic under these rules, so no ring stays open",
        CannotUndo { moves: usize } = "cannot-undo": "moves to take back: {moves}",
        TooFarBack { moves: usize } = "too-far-back": "cannot go back so far: this is move {moves}",
        Threads { most: usize } = "bad-threads": "a search has 1 to {most} threads",
        Level { most: u8 } = "bad-level": "the levels are 1 to {most}",
        Strength { most: u8 } = "bad-strength": "the strengths are 0 to {most}",
        NothingAllowed = "nothing-allowed": "allow and avoid leave no legal move",
        MangledPath = "mangled-path": "a path must be UTF-8, with no tab or control character",
        InFile { path: String, cause: Box<Refusal> } = "in-file": "{path}: {cause}",
        CannotLoad { cause: Box<Refusal> } = "cannot-load": "cannot load file: {cause}",
        CannotSave { path: String, cause: Box<Refusal> } = "cannot-save": "cannot save file: {path}: {cause}",

        // JSON. The `detail` is the parser's own.
        BadJson { detail: String } = "bad-json": "{detail}",
        NoObject { detail: String } = "no-object": "not a JSON object: {detail}",
        Required = "required": "this field is required",
        ExpectedObject = "expected-object": "expected an object",
        UnknownAction = "unknown-action": "expected terminate, terminate_all, query_version or clear_cache",
        UnknownField { path: String } = "unknown-field": "unknown field `{path}`",
        InField { path: String, cause: Box<Refusal> } = "in-field": "{path}: {cause}",
        InItem { number: usize, cause: Box<Refusal> } = "in-item": "item {number}: {cause}",
        InTurn { turn: usize, cause: Box<Refusal> } = "in-turn": "turn {turn}: {cause}",
        IllegalInList { number: usize, player: Player, action: Move, cause: IllegalMove }
            = "illegal-in-list": "illegal move {number}, {player} {action}: {cause}",
        NoSuchTurn { last: usize } = "no-such-turn": "expected one or more turns from 0 to {last}",
        NoMoveLeft { player: Player } = "no-move-left": "{player} is left no legal move",
        Side { least: usize, most: usize } = "bad-side": "a side is {least} to {most} points long",
        BesideRecord = "beside-record": "the record gives this already; leave one of the two out",
        NotDots = "not-dots": "this engine plays nothing but Dots",
        NoTime { keys: String } = "no-time": "expected one or more of {keys}",

        // A game between players.
        NotYourTurn { player: Player } = "not-your-turn": "it is the turn of {player}",
        Stale { number: usize } = "stale": "the position has changed: move {number} is next",
        OnlyWatching = "only-watching": "this link only watches; playing takes a seat's link",
        NotYourSeat { player: Player } = "not-your-seat": "this link does not hold the seat of {player}",
        NothingToTakeBack = "nothing-to-take-back": "there is no move to take back",
        NothingToAnswer = "nothing-to-answer": "no request to take back waits for this answer",
        NoHints = "no-hints": "until its end, hints are for players, and between people only if the game allows them",
        BadName { most: usize }
            = "bad-name": "a name has at most {most} characters, and no control characters",
        TooManyChanges { most: usize }
            = "too-many-changes": "a game has room for {most} take-backs and changes of name",
        Begun = "begun": "the game has begun, and can only be resigned",
        NotOver = "not-over": "a rematch is for a game that has been played to its end",

        // Studies.
        OnlyReading = "only-reading": "this link only reads; make a copy of your own to change it",
        NoSuchNode = "no-such-node": "this move is no longer in the tree",
        ReviewUnderWay = "review-under-way": "a review is already under way here",
        Unreadable { cause: Arc<ReadError> } = "unreadable": "{cause}",

        // Making a game on the server.
        MalformedSetup { cause: Box<Refusal> } = "malformed-setup":
            r#"{cause}; a setup looks like {{"size":"20x20","seats":[{{}},{{"level":3}}]}}"#,
        ImpossibleSetup { cause: Box<Refusal> } = "impossible-setup": "{cause}",
        PositionSeats { players: usize }
            = "position-seats": "this position has {players} players, and needs as many seats",
        SeatLevel { most: u8 } = "bad-seat-level": "the engine's levels are 1 to {most}",
        ClockRange { most: f64 } = "clock-range": "a clock's times are from 0 to {most} seconds",
        IncrementAndDelay = "increment-and-delay": "a clock has an increment or a delay, not both",
        ClockWithoutTime
            = "clock-without-time": "this clock gives no time for a move; give it main time or a delay",

        // Reaching the server.
        BadHttp { detail: String } = "bad-http": "{detail}",
        WrongMethod { methods: String } = "wrong-method": "this address takes {methods}",
        SlowRequest = "slow-request": "the request took too long to arrive",
        BinaryMessage = "binary-message": "messages are JSON text, not binary",
        ForeignHost = "foreign-host": "the server does not answer to this host name; add it with --host",
        ForeignSite = "foreign-site": "the server takes no requests from the pages of other sites",
        NotFound = "not-found": "there is nothing at this address",
        NoSuchGame = "no-such-game": "there is no such game; check that the link is whole",
        GameRemoved = "game-removed": "the game has been removed from the server",
        WrongKey = "wrong-key": "this link is for no seat of the game; check that it is whole",

        // The server's limits.
        LargeBody { kibibytes: usize } = "large-body": "the server takes at most {kibibytes} KiB here",
        LargeMessage { bytes: usize } = "large-message": "a message has at most {bytes} bytes",
        LargeTree { most: usize } = "large-tree": "a game on the analysis board has room for {most} moves, variations included",
        ManyGames { most: usize } = "many-games": "a study has room for {most} games; split the file",
        ManyEdits { most: usize } = "many-edits": "a study has room for {most} changes; download it and open it again",
        FastRequests { most: f64 } = "fast-requests": "more than {most} requests a second; slow down",
        FastMessages { most: f64 } = "fast-messages": "more than {most} messages a second; slow down",
        FastGames { seconds: f64 } = "fast-games": "too many new games; wait {seconds} seconds",
        Connections { most: usize }
            = "connections": "the server takes at most {most} connections; try again later",
        OwnConnections { most: usize }
            = "own-connections": "the server takes at most {most} connections from one address; try again later",
        EngineGames { most: usize }
            = "engine-games": "the engine plays at most {most} games at once; try again later",
        EngineHints { most: usize }
            = "engine-hints": "the engine works on at most {most} hints at once; try again in a second",
        EngineReviews { most: usize }
            = "engine-reviews": "the engine reviews at most {most} games at once; try again in a minute",
        TooManyGames { most: u64 } = "too-many-games":
            "the server keeps at most {most} games; its operator can remove old ones or raise --max-games",
        DataFull { mebibytes: u64, percent: u64 } = "data-full":
            "the server keeps at most {mebibytes} MiB of games, and takes new ones up to {percent}% of that; \
             its operator can remove old ones or raise --max-data",

        // The server's failures.
        DamagedLine { line: usize, cause: Box<Refusal> }
            = "damaged-line": "line {line} of this game's file is damaged: {cause}",
        DamagedSetup { cause: Box<Refusal> } = "damaged-setup": "{cause}",
        StoredVersion { version: u32 } = "stored-version":
            "this game is stored in format {version}, which needs another version of tochki",
        Storage { detail: io::ErrorKind }
            = "storage": "the server's disk failed ({detail}), so nothing has changed",
        Internal = "internal": "the server failed at this request; try again",
        ;
        Illegal(IllegalMove),
        Rules(BadRules),
        Size(BadSize),
        Start(BadStart),
        Handicap(BadHandicap),
        Palette(BadPalette),
        Seek(SeekError),
        Read(ReadError),
        Write(WriteError),
        Save(SaveError),
        Engine(EngineError),
        // GTP sends this one's own sentence, where for its cause it would send a fixed text.
        SpelledOut(Box<Refusal>),
    }
}

impl Refusal {
    /// For where no GTP controller waits for a fixed text such as `illegal move`.
    pub fn spelled_out(cause: impl Into<Self>) -> Self {
        Self::SpelledOut(cause.into().boxed())
    }

    pub fn expected(what: impl ToString) -> Self {
        Self::Expected { expected: what.to_string() }
    }

    pub fn bad_json(cause: impl ToString) -> Self {
        Self::BadJson { detail: cause.to_string() }
    }

    /// As the cause of another refusal.
    pub fn boxed(self) -> Box<Self> {
        Box::new(self)
    }
}

/// A client's word as it is quoted in an error: cut short, and safe on a terminal.
pub fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = word.chars().take(LONGEST).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < word.len() { "..." } else { "" })
}
