//! The recent games that the loop learns from, within a count and a budget of memory.

use std::path::PathBuf;

use crate::train::TrainError;
use crate::train::games::{TrainingGame, read_games};
use crate::train::sources::{files_in, is_game_file};

#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// What is kept even while it is more than half of all games.
    pub min_games: usize,
    pub max_games: usize,
    pub max_bytes: usize,
}

impl Window {
    /// Early games are soon outgrown, so the window is the later half of all until it is full.
    fn games_of(self, total: usize) -> usize {
        (total / 2).max(self.min_games).min(self.max_games)
    }
}

/// The memory that a game holds.
pub(super) fn bytes_of(game: &TrainingGame) -> usize {
    const ALLOCATOR_OVERHEAD: usize = 16;
    fn heap<T>(list: &Vec<T>) -> usize {
        if list.capacity() == 0 { 0 } else { list.capacity() * size_of::<T>() + ALLOCATOR_OVERHEAD }
    }
    size_of::<TrainingGame>()
        + heap(&game.plies)
        + game.plies.iter().map(|ply| heap(&ply.policy)).sum::<usize>()
}

pub(super) struct ReplayBuffer {
    window: Window,
    /// The oldest first.
    games: Vec<TrainingGame>,
}

impl ReplayBuffer {
    /// Reads generations' folders until the window of a run of `total` games is full.
    pub fn load(
        window: Window,
        total: usize,
        newest_first: impl Iterator<Item = PathBuf>,
    ) -> Result<Self, TrainError> {
        let mut buffer = Self { window, games: Vec::new() };
        for folder in newest_first.take_while(|folder| folder.is_dir()) {
            let mut games = Vec::new();
            for file in files_in(&folder)?.iter().filter(|file| is_game_file(file)) {
                games.extend(read_games(file)?);
            }
            buffer.games.splice(..0, compacted(games));
            if buffer.trim(window.games_of(total)) > 0 {
                break;
            }
        }
        Ok(buffer)
    }

    pub fn games(&self) -> &[TrainingGame] {
        &self.games
    }

    /// Adds a generation's games, with which the run has `total`.
    pub fn extend(&mut self, fresh: Vec<TrainingGame>, total: usize) {
        let count = self.window.games_of(total).max(fresh.len().min(self.window.max_games));
        self.games.extend(compacted(fresh));
        self.trim(count);
    }

    /// Keeps at most the newest `count`, and returns how many were dropped.
    fn trim(&mut self, count: usize) -> usize {
        let mut bytes = 0;
        let fits = |game: &&TrainingGame| {
            bytes += bytes_of(game);
            bytes <= self.window.max_bytes
        };
        let excess = self.games.len() - self.games.iter().rev().take(count).take_while(fits).count();
        self.games.drain(..excess);
        excess
    }
}

/// Clones hold no spare capacity. The order is one that threads and restarts do not change.
fn compacted(mut games: Vec<TrainingGame>) -> impl Iterator<Item = TrainingGame> {
    games.sort_by_cached_key(crate::train::sources::identity);
    games.into_iter().map(|game| TrainingGame::clone(&game))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Player, Point, Rules, Size};
    use crate::game::{Game, Move};

    fn games(numbers: std::ops::Range<u64>) -> Vec<TrainingGame> {
        let mut game = Game::new(Size::default(), Rules::default()).unwrap();
        game.play(Player::P1, Move::Dot(Point::at(5, 5))).unwrap();
        numbers.map(|number| TrainingGame::from_game(&game, number).unwrap()).collect()
    }

    /// The generations, of ten games each, that each game in the window is from after ten of them.
    fn kept(max_games: usize, max_bytes: usize) -> Vec<u64> {
        let mut buffer =
            ReplayBuffer { window: Window { min_games: 20, max_games, max_bytes }, games: Vec::new() };
        (1..=10).for_each(|generation| {
            buffer.extend(games(10 * generation..10 * generation + 10), 10 * generation as usize)
        });
        buffer.games().iter().map(|game| game.number / 10).collect()
    }

    #[test]
    fn the_newest_games_are_kept_within_every_limit() {
        let half = kept(1000, usize::MAX);
        assert_eq!((half.len(), half[0]), (50, 6));
        assert_eq!(kept(12, usize::MAX), [[9; 2].as_slice(), &[10; 10]].concat());
        assert_eq!(kept(1000, 3 * bytes_of(&games(0..1)[0].clone())), [10; 3]);
    }
}
