//! The benchmarks. Each returns lines for people to read.

mod board;
pub(crate) mod crowded;
mod deadline;
mod play;
#[cfg(feature = "serve")]
mod study;
mod vision;
mod visit;

use std::time::{Duration, Instant};

pub(crate) use board::board;
pub(crate) use deadline::deadline;
pub(crate) use play::{blackboard, search};
#[cfg(feature = "serve")]
pub(crate) use study::study;
pub(crate) use vision::vision;
pub(crate) use visit::visit;

use crate::board::{Rules, Size};
use crate::engine::{Engine, Limits, Settings, Stop};
use crate::game::{Game, Start};

fn sizes() -> [Size; 2] {
    [Size::default(), Size::new(20, 20).expect("a usual size")]
}

/// The median of three runs of `time` each, in units a second. `work` returns the units that it did.
fn rate(time: Duration, mut work: impl FnMut() -> usize) -> f64 {
    let mut rates = [(); 3].map(|()| {
        let (start, mut units) = (Instant::now(), 0);
        while units == 0 || start.elapsed() < time {
            units += work();
        }
        units as f64 / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[1]
}

/// A game of level 1 against itself from four crosses, which gives a crowded field.
fn plain_game(size: Size, seed: u64) -> Game {
    let mut game = Game::new(size, Rules::default()).expect("the default rules");
    game.set_position(&Start::FourCrosses.dots(size, 2).expect("a usual size")).expect("a start pattern");
    let mut engine = Engine::new(Settings { level: 1, seed, ..Settings::default() });
    while let Ok(analysis) =
        engine.think(&game, game.to_move(), &Limits::default(), &Stop::default(), &mut |_| {})
    {
        game.play(game.to_move(), analysis.chosen).expect("the engine's moves are legal");
    }
    game
}

/// Positions from the first half of a few games.
fn middle_games(size: Size) -> Vec<Game> {
    let cut = |quarters: usize| {
        let mut game = plain_game(size, quarters as u64);
        for _ in game.moves().len() * quarters / 8..game.moves().len() {
            game.undo();
        }
        game
    };
    (1..=4).map(cut).collect()
}
