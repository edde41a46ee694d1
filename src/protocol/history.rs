//! The game of a session, and the record that it moves about in.

use std::collections::BTreeMap;
use std::time::Duration;

use super::refusal::Refusal;
use crate::board::{Player, Rules};
use crate::game::Game;
use crate::record::{Origin, Record, Replay};

/// A game, with the moves ahead of it and beside it.
pub struct History {
    game: Game,
    /// There is none until a file is loaded or `go_to` is used. It catches up with `game` only when it is
    /// needed, so a move that is played and taken back leaves no variation behind.
    replay: Option<Replay>,
    /// What the mover's clock showed after a move, by the move's index.
    times_left: BTreeMap<usize, Duration>,
    /// The file that the game was loaded from.
    pub origin: Option<Origin>,
}

impl History {
    pub fn new(game: Game) -> Self {
        Self { game, replay: None, times_left: BTreeMap::new(), origin: None }
    }

    /// Stands at the end of the main line of `record`.
    pub fn of_record(record: Record) -> Self {
        let replay = Replay::new(record);
        let history = Self::new(replay.game().clone());
        Self { replay: Some(replay), ..history }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Takes `game`, which has gone on or back from the present one, in its place.
    pub fn advance(&mut self, game: Game) {
        let shared = self.game.moves().iter().zip(game.moves()).take_while(|(old, new)| old == new).count();
        if shared < game.moves().len() {
            self.times_left.split_off(&shared);
        }
        self.game = game;
    }

    /// Notes what the clock of `player` shows after their last move.
    pub fn note_time_left(&mut self, player: Player, time: Duration) {
        self.times_left.extend(self.game.moves().iter().rposition(|turn| turn.0 == player).zip(Some(time)));
    }

    /// Plays the game so far again under `rules`, or changes nothing.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Refusal> {
        let mut game = Game::new(self.game.size(), rules)?;
        let unfit = |cause| Refusal::because(format!("the game so far breaks those rules: {cause}"));
        self.game.steps().iter().try_for_each(|step| game.apply(step.clone())).map_err(unfit)?;
        let old = std::mem::replace(&mut self.game, game);
        if (Rules { komi: rules.komi, ..*old.rules() }) != rules
            && let Some(replay) = &mut self.replay
        {
            replay.follow(&old);
            replay.follow(&self.game);
        }
        Ok(())
    }

    /// The record with its current line through the present position.
    fn caught_up(&self) -> Replay {
        let Some(mut replay) = self.replay.clone() else { return Replay::new(Record::from_game(&self.game)) };
        replay.follow(&self.game);
        replay
    }

    /// The number of moves in the current line, those ahead included.
    pub fn length(&self) -> usize {
        self.caught_up().length()
    }

    /// Goes to the position after so many moves of the current line, or changes nothing.
    pub fn go_to(&mut self, moves: usize) -> Result<(), Refusal> {
        let mut replay = Replay::new(self.record());
        replay.go_to(moves).map_err(Refusal::because)?;
        self.times_left.clear();
        self.game = replay.game().clone();
        self.replay = Some(replay);
        Ok(())
    }

    /// Everything that there is to save.
    pub fn record(&self) -> Record {
        let mut record = self.caught_up().record();
        for (index, node) in record.move_nodes().into_iter().enumerate() {
            record[node].time_left = self.times_left.get(&index).copied().or(record[node].time_left);
        }
        record
    }
}
