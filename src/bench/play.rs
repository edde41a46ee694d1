//! The speed of choosing a move, without and with the forecast.

use std::time::{Duration, Instant};

use super::{middle_games, plain_game, rate, sizes};
use crate::engine::{Engine, Limits, Settings, Stop};
use crate::fingerprint::fingerprint;
use crate::game::Game;

const VISITS: u64 = 2000;

/// Level 1 over whole games.
pub(crate) fn blackboard(time: Duration) -> Vec<String> {
    let line = |size| {
        format!("{size} level 1: {:.3} ms a move", 1e3 / rate(time, || plain_game(size, 0).moves().len()))
    };
    sizes().map(line).into()
}

/// Fixed positions at fixed visits. With one thread, a change to the search shows in the fingerprint.
pub(crate) fn search() -> Vec<String> {
    let (mut lines, mut outcomes) = (Vec::new(), Vec::new());
    for size in sizes() {
        let games = middle_games(size);
        let mut runs = [&mut outcomes, &mut Vec::new(), &mut Vec::new()].map(|outcomes| {
            let alone = visits_a_second(&games, 1, outcomes);
            (alone, visits_a_second(&games, 2, &mut Vec::new()), two_searches_at_once(&games))
        });
        runs.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
        let (alone, paired, apart) = runs[1];
        lines.push(format!(
            "{size} search: {alone:.0} visits/s; two threads {paired:.0}, {:.2} times that; two searches apart {:.2}",
            paired / alone,
            apart / alone
        ));
    }
    lines.push(format!("search fingerprint: {:016x}", fingerprint(outcomes)));
    lines
}

/// They share nothing, so this is the most that the machine gives two threads.
fn two_searches_at_once(games: &[Game]) -> f64 {
    let search = || visits_a_second(games, 1, &mut Vec::new());
    std::thread::scope(|scope| {
        let other = scope.spawn(search);
        search() + other.join().expect("a search does not panic")
    })
}

fn visits_a_second(games: &[Game], threads: usize, outcomes: &mut Vec<u64>) -> f64 {
    let limits = Limits { visits: Some(VISITS), ..Limits::default() };
    let (start, mut visits) = (Instant::now(), 0);
    for game in games {
        let mut engine = Engine::new(Settings { threads, ..Settings::default() });
        let Ok(analysis) = engine.think(game, game.to_move(), &limits, &Stop::default(), &mut |_| {}) else {
            continue;
        };
        visits += analysis.visits;
        let place = |action: crate::Move| action.point().map_or(0, |point| point.index() as u64);
        outcomes.extend(
            analysis.candidates.iter().flat_map(|candidate| [place(candidate.action), candidate.visits]),
        );
    }
    visits as f64 / start.elapsed().as_secs_f64()
}
