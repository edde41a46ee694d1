//! Starts taken from earlier games, shortly before the search changed its mind.
//!
//! What a search of a few visits cannot see, such as the end of a capture race, is rare among all positions. Playing
//! such positions again gives them more results to learn from.

use fastrand::Rng;

use super::games::TrainingGame;
use crate::game::Game;

/// The later moves, counted from a position, whose searches say what became of it.
const HINDSIGHT: std::ops::Range<usize> = 8..24;
/// So steep that one reversal outweighs the noise of a whole game.
const STEEPNESS: i32 = 4;

/// How far the search at `ply` was from what followed, from 0 to 2. It is 0 for a move that was not searched.
fn surprise(game: &TrainingGame, ply: usize) -> f32 {
    let win = |ply: usize| game.plies.get(ply).map_or(game.win, |ply| Some(ply.verdict?.0));
    let hindsight = HINDSIGHT.map(|later| win(ply + later)).sum::<Option<f32>>();
    win(ply).zip(hindsight).map_or(0.0, |(own, sum)| (own - sum / HINDSIGHT.len() as f32).abs())
}

/// A position of `games`, drawn by its surprise. `None` if they have none.
pub(super) fn surprising_start<'a>(
    games: impl Iterator<Item = &'a TrainingGame>,
    random: &mut Rng,
) -> Option<Game> {
    let (mut total, mut drawn) = (0.0, None);
    for (game, ply) in games.flat_map(|game| (0..game.plies.len()).map(move |ply| (game, ply))) {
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
        let (plies, size) = (size.points().take(60).enumerate().map(ply).collect(), (39, 32));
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
}
