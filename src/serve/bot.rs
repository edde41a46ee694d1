//! The server's own engine. Each search has a thread to itself, so none waits for another.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::{Duration, Instant};

use super::limits::{SEARCH_MEMORY, SEARCH_TIME};
use crate::engine::{Engine, Limits, Settings, Stop};
use crate::game::Move;
use crate::referee::Referee;

/// The engine takes at least this long over a move, so that people can follow it.
const PACE: Duration = Duration::from_millis(400);

/// Ends a search when nobody waits for it any longer.
#[derive(Default)]
pub struct Search(pub Stop);

impl Drop for Search {
    fn drop(&mut self) {
        self.0.set();
    }
}

pub fn engine(settings: Settings) -> Engine {
    Engine::new(Settings { memory: SEARCH_MEMORY, ..settings })
}

/// Thinks for the mover, and gives `done` the move, or `None` if the engine failed.
pub fn think(
    referee: &Referee,
    settings: Settings,
    seed: u64,
    done: impl FnOnce(Option<Move>) + Send + 'static,
) -> io::Result<Search> {
    let (game, search) = (referee.game().clone(), Search::default());
    let clock = referee.time_left(game.to_move()).clock();
    let earliest = Instant::now() + clock.map_or(PACE, |clock| PACE.min(clock.available() / 100));
    let limits = Limits { move_time: Some(SEARCH_TIME), clock, variety: Some(seed), ..Limits::default() };
    let mut engine = engine(settings);
    let stop = search.0.clone();
    thread::Builder::new().name("search".into()).spawn(move || {
        let think = AssertUnwindSafe(|| engine.think(&game, game.to_move(), &limits, &stop, &mut |_| {}));
        let chosen = catch_unwind(think).ok().and_then(Result::ok).map(|analysis| analysis.chosen);
        if !stop.is_set() {
            thread::sleep(earliest.saturating_duration_since(Instant::now()));
            done(chosen);
        }
    })?;
    Ok(search)
}
