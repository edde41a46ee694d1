//! Starts taken from earlier games, shortly before the search changed its mind.
//!
//! What a search of a few visits cannot see, such as the end of a capture race, is rare among all positions. Playing
//! such positions again gives them more results to learn from.

use std::collections::HashMap;

use fastrand::Rng;

use super::games::TrainingGame;
use crate::game::Game;

/// The later moves, counted from a position, whose searches say what became of it.
const HINDSIGHT: std::ops::Range<usize> = 8..24;
/// So steep that one reversal outweighs the noise of a whole game.
const STEEPNESS: i32 = 4;
/// Games that share so many first moves are taken to be a game and its replay.
const OPENING: usize = 16;

/// How far the search at `ply` was from what followed, from 0 to 2. It is 0 for a move that was not searched.
fn surprise(game: &TrainingGame, ply: usize) -> f32 {
    let win = |ply: usize| game.plies.get(ply).map_or(game.win, |ply| Some(ply.verdict?.0));
    let hindsight = HINDSIGHT.map(|later| win(ply + later)).sum::<Option<f32>>();
    win(ply).zip(hindsight).map_or(0.0, |(own, sum)| (own - sum / HINDSIGHT.len() as f32).abs())
}

/// Those of `games` that are no replay and have had none. A replay is apt to surprise as its source did, so otherwise
/// a few games and their offspring come to get nearly all replays.
fn unrepeated<'a>(
    games: impl Iterator<Item = &'a TrainingGame> + Clone,
) -> impl Iterator<Item = &'a TrainingGame> {
    let opening = |game: &TrainingGame| Vec::from_iter(game.plies.iter().take(OPENING).map(|ply| ply.place));
    let mut counts = HashMap::new();
    games.clone().for_each(|game| *counts.entry(opening(game)).or_insert(0) += 1);
    games.filter(move |game| counts[&opening(game)] == 1)
}

/// A position of `games`, drawn by its surprise. `None` if they have none.
pub(super) fn surprising_start<'a>(
    games: impl Iterator<Item = &'a TrainingGame> + Clone,
    random: &mut Rng,
) -> Option<Game> {
    let (mut total, mut drawn) = (0.0, None);
    for (game, ply) in unrepeated(games).flat_map(|game| (0..game.plies.len()).map(move |ply| (game, ply))) {
        let weight = f64::from(surprise(game, ply).powi(STEEPNESS));
        total += weight;
        if random.f64() * total < weight {
            drawn = Some((game, ply));
        }
    }
    let (game, ply) = drawn?;
    TrainingGame { plies: game.plies[..ply].to_vec(), ..*game }.replay().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Player, Size};
    use crate::train::games::Ply;

    /// The first player is thought to be winning until move `reversal` of 60, and loses.
    fn game(reversal: usize) -> TrainingGame {
        let size = Size::default();
        let ply = |(number, point)| Ply {
            verdict: Some((if number < reversal { 0.9 } else { -1.0 }, 0.0, 0.0)),
            ..Ply::unsearched(size, Player::ALL[number % 2], point)
        };
        let (plies, size) = (size.points().skip(reversal).take(60).enumerate().map(ply).collect(), (39, 32));
        TrainingGame { number: 0, size, variant: Default::default(), komi: 1.5, win: Some(-1.0), plies }
    }

    #[test]
    fn a_start_lies_shortly_before_a_reversal_and_a_foreseen_game_has_none() {
        let (games, random) = ([game(0), game(40)], &mut Rng::with_seed(0));
        for _ in 0..50 {
            let start = surprising_start(games.iter(), random).unwrap();
            assert!((17..40).contains(&start.moves().len()) && start.rules().komi == 1.5);
        }
        assert!(surprising_start(games[..1].iter(), random).is_none());
    }

    #[test]
    fn a_game_and_its_replay_are_not_replayed_again() {
        let mut replay = game(40);
        replay.plies.swap(50, 52);
        let (games, random) = ([game(40), replay, game(30)], &mut Rng::with_seed(0));
        let first_dot = |game: Game| game.moves()[0];
        for _ in 0..20 {
            assert_eq!(
                surprising_start(games.iter(), random).map(first_dot),
                games[2].replay().ok().map(first_dot)
            );
        }
    }
}
