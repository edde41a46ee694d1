//! Why a record cannot be read or written.

use std::io;

use crate::board::{BadRules, BadSize, IllegalMove, Player, Size};
use crate::error::{coded_errors, error_codes};
use crate::game::{BadStart, Game, Move, Step};

coded_errors! {
    /// Why a file cannot be read, and where.
    #[non_exhaustive]
    pub enum ReadError {
        Empty = "empty-file": "the file is empty",
        UnknownFormat = "unknown-format":
            "this is no SGF, PointsXT .sav or tochki text history, which starts with `tochki history 1`",
        Go = "go-record": "this is a Go record, not a game of Dots, which has GM[40]",
        NoSuchGame { wanted: usize, count: usize }
            = "no-such-game-in-file": "there is no game {wanted}: the file holds {count}",
        InGame { number: usize, cause: Box<ReadError> } = "in-game": "game {number}: {cause}",
        Line { line: usize, cause: Flaw } = "in-line": "line {line}: {cause}",
        Terms { cause: Flaw } = "bad-terms": "{cause}",
        Sav { cause: Flaw } = "damaged-sav": "damaged PointsXT file: {cause}",
        ;
        Illegal(IllegalStep),
        Io(io::Error),
    }
}

coded_errors! {
    /// What is wrong at one place of a file. Quotations from it come as excerpts.
    #[non_exhaustive]
    pub enum Flaw {
        // SGF's syntax.
        StrayNode = "stray-node":
            "this node is outside any game: a ( is missing before it, or a ) comes too early",
        CutShort = "cut-short": "the file ends inside the game: it is cut short, or a ) is missing",
        OpenValue = "open-value": "this [ has no ]: the file may be cut short",
        Unexpected { expected: String, found: String }
            = "unexpected-text": "expected {expected}, but found \"{found}\"",
        TooManyNodes { most: usize } = "too-many-nodes": "the game is past the limit of {most} nodes and values",
        TooManyPoints { most: usize }
            = "too-many-points": "the game is past the limit of {most} points in setups and chains",
        TooDeep { most: usize } = "too-deep": "variations are nested deeper than the limit of {most}",

        // SGF's properties.
        InProperty { name: String, value: String, cause: Box<Flaw> } = "in-property": "{name}[{value}]: {cause}",
        InMove { number: usize, cause: Box<Flaw> } = "in-move": "move {number}: {cause}",
        OtherGame = "other-game": "this is another game; Dots has GM[40]",
        Komi = "komi-no-number": "komi is a number",
        LateSize = "late-size": "the size belongs in the first node of a game; is a ) missing before this one?",
        SecondSize = "second-size": "the game already has another size",
        EdgeCaptures = "edge-captures": "captures along the field's edge are not supported",
        FilledCaptures = "filled-captures": "captures of filled regions only are not supported",
        NoPoint = "no-point": "a point is two letters, column and row",
        OffField { size: Size } = "point-off-field": "the point is off the field of {size}",
        NoChain = "no-chain": "a chain is a row of points, two letters each",
        NoPlayer = "no-player": "a player is B or W",
        NoDot = "no-dot": "a dot is written like B:aa",
        NoResult = "no-result": "this is no result",
        SecondMove = "second-move": "a node has one move; put ; before this one",
        SeveralValues = "several-values": "only the last move of a game may have several values",
        Erasing = "erasing": "taking dots off the field is not supported",

        // The text history.
        TooManyWords { most: usize } = "too-many-words": "the game is past the limit of {most} words",
        LongLine { most: usize } = "long-line": "the line is past the limit of {most} words",
        Version { found: String, known: &'static str } = "history-version":
            "this is version {found} of the text history; this tochki reads versions up to {known}",
        LateHeader { keyword: String } = "late-header": "{keyword} must come before the setup and the moves",
        TerritoryForMany = "territory-for-many": "territory is counted only for two players",
        UnwantedChains = "unwanted-chains": "chains need capture=optional in the rules",
        MoveNumber { due: usize, number: usize } = "move-number":
            "this is move {due}, not {number}; look for a missing line, or leave the number out",

        // PointsXT.
        SavLength { moves: usize, expected: usize, length: usize }
            = "sav-length": "its {moves} moves take {expected} bytes, but it has {length}",
        SavPoint { number: usize, column: usize, row: usize }
            = "sav-point": "move {number} is off the field, in column {column} and row {row}",
        SavColour { number: usize } = "sav-colour": "move {number} is neither red nor blue",
        ;
        Illegal(IllegalStep),
        Rules(BadRules),
        Size(BadSize),
        Start(BadStart),
    }
}

impl Flaw {
    pub(super) fn unexpected(expected: impl ToString, found: &str) -> Self {
        Self::Unexpected { expected: expected.to_string(), found: crate::text::excerpt(found) }
    }
}

coded_errors! {
    /// A step of a record that the rules refuse.
    #[non_exhaustive]
    pub enum IllegalStep {
        Move { number: usize, player: Player, action: Move, cause: IllegalMove }
            = "illegal-move": "move {number} ({player} {action}) is illegal: {cause}",
        Setup { cause: IllegalMove } = "illegal-setup": "the setup is illegal: {cause}",
        LateSetup { moves: usize, cause: IllegalMove }
            = "illegal-late-setup": "the setup after move {moves} is illegal: {cause}",
        Entry { cause: IllegalMove } = "illegal-entry": "the entry is illegal: {cause}",
        LateEntry { moves: usize, cause: IllegalMove }
            = "illegal-late-entry": "the entry after move {moves} is illegal: {cause}",
    }
}

impl IllegalStep {
    /// Takes a step, or says where in the record it failed.
    pub(super) fn apply(game: &mut Game, step: &Step) -> Result<(), Self> {
        game.apply(step.clone()).map_err(|cause| match (step.turn(), step.setup(), game.moves().len()) {
            (Some((player, action)), _, moves) => Self::Move { number: moves + 1, player, action, cause },
            (None, [], 0) => Self::Entry { cause },
            (None, [], moves) => Self::LateEntry { moves, cause },
            (None, _, 0) => Self::Setup { cause },
            (None, _, moves) => Self::LateSetup { moves, cause },
        })
    }
}

/// A record that the format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
#[non_exhaustive]
pub struct WriteError(pub(super) Unwritable);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Unwritable {
    #[error("SGF holds only games of two players; save this one as a text history")]
    Players,
    #[error("dots-game and KataGoDots would misread the rule {0} of this game; save it as plain SGF")]
    Rule(&'static str),
    #[error("dots-game and KataGoDots would misread the setup dots of this game; save it as plain SGF")]
    Setup,
}

error_codes!(WriteError {
    Self(Unwritable::Players) => "sgf-for-many" [],
    Self(Unwritable::Rule(rule)) => "katago-rule" [rule],
    Self(Unwritable::Setup) => "katago-setup" [],
});
