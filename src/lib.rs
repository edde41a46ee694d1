//! An engine for the game of Dots (Точки, Kropki).

mod ai;
mod arena;
mod bench;
mod board;
mod client;
mod engine;
mod game;
mod protocol;
mod record;
mod referee;
mod render;
#[cfg(feature = "serve")]
mod serve;
mod train;

#[doc(hidden)]
pub mod cli;

pub use ai::{Analyser, Facts, Feature, Position};
pub use board::{BadRules, BadSize, Base, Board, IllegalMove, Player, Point, Rules, Scoring, Size};
pub use engine::{
    AnalyserInfo, Analysis, Candidate, Engine, EngineError, Explanation, Limits, Settings, Share, Stop,
};
pub use game::{BadStart, Clock, Ending, Game, Move, Outcome, Overtime, Start};
