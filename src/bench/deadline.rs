//! How late the engine answers in the positions that are hardest to read.

use std::time::{Duration, Instant};

use super::crowded::{ladders_and_captures, periodic, winding};
use crate::board::{Player, Rules, Size};
use crate::engine::{Engine, Limits, Settings, Stop};
use crate::game::Game;

const MOVE_TIME: Duration = Duration::from_millis(100);
/// For each field, of each kind that is drawn at random.
const DRAWS: usize = 5;

/// The worst overrun of a move's time, and the longest wait for an answer after a stop.
pub(crate) fn deadline() -> Vec<String> {
    let mut engine = Engine::new(Settings::default());
    let line = |size| {
        let games = crowded_games(size);
        let (mut overrun, mut delay) = (Duration::ZERO, Duration::ZERO);
        for (game, number) in games.iter().zip(0..) {
            overrun = overrun.max(time_move(&mut engine, game).saturating_sub(MOVE_TIME));
            // From a stop before the first survey to one in the midst of the search.
            delay = delay.max(time_stop(&mut engine, game, number * Duration::from_millis(5)));
        }
        format!(
            "{size}, {} crowded positions: a move of {} s overruns by {:.1} ms at worst; a stop waits {:.1} ms",
            games.len(),
            MOVE_TIME.as_secs_f64(),
            overrun.as_secs_f64() * 1e3,
            delay.as_secs_f64() * 1e3
        )
    };
    [Size::default(), Size::new(Size::MAX_SIDE, Size::MAX_SIDE).expect("the largest size")].map(line).into()
}

fn crowded_games(size: Size) -> Vec<Game> {
    let mut random = fastrand::Rng::with_seed(0);
    let drawn = (0..DRAWS).flat_map(|_| [periodic(size, 2, &mut random), winding(size, &mut random)]);
    let game = |dots: Vec<_>| {
        let mut game = Game::new(size, Rules::default()).expect("the default rules");
        game.set_position_in_any_order(&dots).expect("one dot to a point");
        game
    };
    drawn.chain([ladders_and_captures(size)]).map(game).collect()
}

fn think(engine: &mut Engine, game: &Game, limits: &Limits, stop: &Stop) {
    engine.think(game, Player::P1, limits, stop, &mut |_| {}).expect("the edge is free to play on");
}

fn time_move(engine: &mut Engine, game: &Game) -> Duration {
    let start = Instant::now();
    think(engine, game, &Limits { move_time: Some(MOVE_TIME), ..Limits::default() }, &Stop::default());
    start.elapsed()
}

fn time_stop(engine: &mut Engine, game: &Game, after: Duration) -> Duration {
    let stop = Stop::default();
    std::thread::scope(|scope| {
        let stopper = scope.spawn(|| {
            std::thread::sleep(after);
            let now = Instant::now();
            stop.set();
            now
        });
        think(engine, game, &Limits { endless: true, ..Limits::default() }, &stop);
        Instant::now().duration_since(stopper.join().expect("setting a stop cannot panic"))
    })
}
