//! What the engine tells its caller.

use crate::ai::forecast::Secured;
use crate::board::{Player, Point};
use crate::catalogue::Message;
use crate::game::Move;

/// The engine's judgement of a position. All values are from the side of the player to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play. Varied play or a weak strength can make it another than the first candidate.
    pub chosen: Move,
    /// Where capture is optional, the rings to close with it: see [`Game::play_closing`](crate::Game::play_closing).
    pub chains: Vec<Vec<Point>>,
    /// The chance to win, from 0 to 1, with a draw as half.
    pub win_rate: f32,
    /// The margin expected at the end, with komi. If the move is to ground, it is the exact result.
    pub lead: f32,
    /// The number of positions judged.
    pub visits: u64,
    /// The moves considered, best first. Never empty.
    pub candidates: Vec<Candidate>,
    /// Who will hold each point, from 1 (the mover) to -1, in the order of [`Size::points`](crate::Size::points).
    pub ownership: Vec<f32>,
}

/// One move that the engine considered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub action: Move,
    /// The number of positions judged after it.
    pub visits: u64,
    /// The chance to win after it.
    pub win_rate: f32,
    /// A lower confidence bound on that chance.
    pub win_rate_floor: f32,
    /// The expected final margin after it.
    pub lead: f32,
    /// The share that the blackboard gave it before any look-ahead, from 0 to 1.
    pub prior: f32,
    /// The line foreseen, starting with the move itself.
    pub line: Vec<(Player, Move)>,
    pub(super) secured: Option<Secured>,
}

/// Why a point is as good as the engine holds it to be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The point.
    pub point: Point,
    /// Its value in logits: the sum of the shares.
    pub score: f32,
    /// What each analyser added, the largest first.
    pub shares: Vec<Share>,
    /// The line foreseen, starting with the move itself; empty without look-ahead.
    pub line: Vec<(Player, Move)>,
}

/// One analyser's part in the value of a point.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Share {
    /// The analyser's name.
    pub analyser: String,
    /// What it added, in logits.
    pub score: f32,
    /// What it saw, in a player's words, such as "saves 4 dots from a ladder". Names no vertex.
    pub reasons: Vec<String>,
    /// The same reasons, to be said in any language.
    pub messages: Vec<Message>,
    /// The dots at stake.
    pub dots: Vec<Point>,
}

/// An analyser as it is set now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalyserInfo {
    /// Its name: lower-case words joined by hyphens.
    pub name: String,
    /// What it looks for, in one line.
    pub about: String,
    /// Whether it is switched on.
    pub enabled: bool,
    /// The factor on all its weights; 1 by default.
    pub weight: f32,
}
