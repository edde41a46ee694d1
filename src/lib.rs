//! An engine for the game of Dots (Точки, Kropki) that explains its moves.
//!
//! A [`Game`] holds the rules and the moves, and an [`Engine`] judges it; an [`Analyser`] of your own can join the
//! built-in ones. A [`GameFile`] gives a [`Record`], the tree of a game's variations, which a [`Cursor`] walks and
//! edits. A [`Picture`] draws a position.
//!
//! ```
//! use tochki::{Engine, GameFile, Limits, Picture, Settings, Stop};
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! # std::fs::write("game.sgf", "(;GM[40]SZ[9];B[de];W[ee];B[ed];W[dd];B[fe];W[ef];B[ff])")?;
//! let record = GameFile::open("game.sgf")?.record;
//! let game = record.game_after(5)?;
//!
//! let mut engine = Engine::new(Settings::default().with_seed(1));
//! let limits = Limits::default().with_visits(100);
//! let analysis = engine.think(&game, game.to_move(), &limits, &Stop::default(), &mut |_| {})?;
//! println!("{} wins {:.0}% of games", analysis.chosen, 100.0 * analysis.win_rate);
//!
//! Picture::of(&game).with_names(&record).with_marks(analysis.chosen.point()).save("move-6.svg")?;
//! # assert!(std::fs::read_to_string("move-6.svg")?.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The architecture
//!
//! Each module uses only those above it.
//!
//! | Module | Its job |
//! |---|---|
//! | `error`, `setters`, `sync` | Errors as data, with a lasting code; builder methods; locking |
//! | `text`, `file` | Users' text made safe to show; reading within a limit, and replacing atomically |
//! | `journal` | The append-only file under matches, hosted games and self-play |
//! | `board` | Points, rules, placing and undoing a dot, bases, houses, grounding |
//! | `game` | Start patterns, moves, clocks, endings and results |
//! | `catalogue` | Messages as data, and their words in English, Russian and Polish |
//! | `record`, `render` | Games to and from files; positions as text, SVG and JSON |
//! | `ai` | The blackboard and all that writes on it |
//! | `engine` | The AI's typed API: limits, stopping, progress, explanations |
//! | `coach` | Why a move is good or bad, how each group stands, when to ground |
//! | `review` | Where a game was lost, as text, SGF, a page or a table; problems from it |
//! | `refusal` | Why a command, a query or a request is refused |
//! | `protocol` | GTP in three dialects from one command table, and the JSON mode |
//! | `referee` | One game between players: turns, clocks and named endings |
//! | `client` | Another engine as a child process |
//! | `arena`, `serve` | Matches and their statistics; network play and the page |
//! | `train`, `bench` | Self-play and fitting; speed |
//! | `cli` | Arguments, logging and exit codes |
//!
//! # How a move is chosen
//!
//! Dots has about 1,200 legal moves, and few of them matter. The engine finds those as a player does.
//!
//! 1. The **survey** lays the groundwork once for all: each group's distance to ground, the narrowest ring
//!    that could close round it, captures and ladders. It also marks the zone where the play is.
//! 2. Independent **analysers** each look at the zone for one thing, and write facts on the **blackboard**:
//!    "this point saves that group of four".
//! 3. The **arbiter** owns every weight, as data, and sums the facts into one score a point. An explanation
//!    is that sum, term by term.
//! 4. **Vision**, a small net over the analysers' planes, adds what they miss, and judges the position. An
//!    **evaluator** joins it to the blackboard, and is all that the forecast knows of either.
//! 5. The **forecast** follows the best points by best-first search, and looks for forced combinations in the
//!    positions that it visits most. What it learns about a fight in one line corrects its view of the others.
//!    Play, analysis, review and self-play all run this one search.
//! 6. The **decision** takes a proven win first, and otherwise weighs the chance to win, the margin and how
//!    sure the forecast is of them.

mod ai;
mod arena;
mod bench;
mod board;
mod catalogue;
mod client;
mod coach;
mod engine;
mod error;
mod file;
mod fingerprint;
mod game;
mod journal;
mod protocol;
mod record;
mod referee;
mod refusal;
mod render;
mod review;
#[cfg(feature = "serve")]
mod serve;
mod setters;
mod sync;
mod text;
mod train;

#[doc(hidden)]
pub mod cli;

pub use ai::{Analyser, Facts, Feature, LooseGroup, OpenRing, Position};
pub use board::{
    BadRules, BadSize, BadSpelling, Base, Board, Capturing, IllegalMove, Player, Point, Rules, Scoring, Size,
};
pub use catalogue::{Language, Message};
pub use coach::{Fate, GroundingAdvice, GroupStatus, Plan, Reason, ReasonKind, Role, Standing, Why};
pub use engine::{
    AnalyserInfo, Analysis, Candidate, Engine, EngineError, Explanation, Limits, Settings, Share, Stop,
};
pub use error::{Argument, Coded};
pub use game::{BadGame, BadHandicap, BadStart, Clock, Ending, Game, Move, Outcome, Overtime, Start};
pub use record::{
    Collection, Cursor, Flaw, Format, GameFile, IllegalStep, Loaded, Node, NodeId, Note, ReadError, Record,
    SaveError, SeekError, Settling, Terms, WriteError,
};
pub use render::{BadPalette, Palette, Picture};
pub use review::{Attempt, Habits, Mistake, Puzzle, Review, ReviewedMove, TurningPoint};
