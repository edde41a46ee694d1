//! One game between players: turn order, legality, clocks and named endings.
//!
//! The referee is passive. It reads no clock and does no I/O: its caller says how long each move took.

#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::board::Player;
use crate::game::{Closing, Forfeit, FullMove, Game, Move, Outcome, TimeControl};
use crate::record::{Cursor, Record};
use crate::refusal::Refusal;

/// One entry of a game's history. [`Referee::replay`] rebuilds a game from these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub player: Player,
    pub action: Move,
    pub closing: Closing,
    /// How long the player thought.
    pub spent: Duration,
    /// If set, `action` is a resignation that the referee imposed, for this cause.
    pub forfeit: Option<Forfeit>,
}

/// A game of two to four players under a referee.
#[derive(Clone)]
pub struct Referee {
    cursor: Cursor,
    time_left: [TimeControl; 4],
    margin: Duration,
    turns: Vec<Turn>,
    /// The mover's time before each turn.
    past: Vec<TimeControl>,
}

impl Referee {
    /// Takes charge of `game`, whose moves so far cannot be taken back.
    /// A move may overstep its time by `margin`.
    pub fn new(game: Game, control_of: impl Fn(Player) -> TimeControl, margin: Duration) -> Self {
        Self {
            cursor: Cursor::from(&game),
            time_left: Player::ALL.map(control_of),
            margin,
            turns: Vec::new(),
            past: Vec::new(),
        }
    }

    /// The game, in which a forfeit stands as a resignation.
    pub fn game(&self) -> &Game {
        self.cursor.game()
    }

    /// What has happened under this referee.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whose turn it is, or `None` after the end.
    pub fn to_move(&self) -> Option<Player> {
        (!self.game().is_over()).then(|| self.game().to_move())
    }

    /// The time that `player` had when the current turn began.
    pub fn time_left(&self, player: Player) -> TimeControl {
        self.time_left[player.index()]
    }

    /// The longest that the current turn may take, margin included; `None` if nothing limits it.
    pub fn time_allowed(&self) -> Option<Duration> {
        Some(self.time_left(self.to_move()?).available()?.saturating_add(self.margin))
    }

    /// Makes a move that took `spent`, and returns what was entered: a late move is a forfeit on time.
    /// Only a resignation may come out of turn.
    pub fn play(
        &mut self,
        player: Player,
        full: impl Into<FullMove>,
        spent: Duration,
    ) -> Result<Turn, Refusal> {
        let is_late = self.to_move() == Some(player) && self.time_allowed().is_some_and(|time| spent > time);
        if is_late {
            return self.forfeit(player, Forfeit::Time, spent);
        }
        let FullMove { action, closing } = full.into();
        self.replay(Turn { player, action, closing, spent, forfeit: None })
    }

    /// Puts `player` out of the game. Among three or four, the others play on.
    pub fn forfeit(&mut self, player: Player, cause: Forfeit, spent: Duration) -> Result<Turn, Refusal> {
        self.replay(Turn {
            player,
            action: Move::Resign,
            closing: Closing::Unsaid,
            spent,
            forfeit: Some(cause),
        })
    }

    /// Enters a stored turn. Order and legality are checked again; its time is charged but not judged.
    pub fn replay(&mut self, turn: Turn) -> Result<Turn, Refusal> {
        self.game().check_can_move(turn.player)?;
        let mover = self.game().to_move();
        if turn.player != mover && turn.action != Move::Resign {
            return Err(Refusal::NotYourTurn { player: mover });
        }
        self.cursor
            .play_in_full(turn.player, &FullMove { action: turn.action, closing: turn.closing.clone() })?;
        let time = &mut self.time_left[turn.player.index()];
        self.past.push(*time);
        if turn.player == mover {
            time.charge(turn.spent, turn.action != Move::Resign);
        }
        if let TimeControl::Clock(clock) = time {
            self.cursor.note_time_left(turn.player, clock.main);
        }
        if let Some(cause) = turn.forfeit {
            self.cursor.note_forfeit(cause.ending());
        }
        self.turns.push(turn.clone());
        Ok(turn)
    }

    /// Ends the game with no winner.
    #[cfg(feature = "serve")]
    pub fn call_off(&mut self) -> Result<(), Refusal> {
        use crate::game::{Ending, Step};
        self.game().check_can_move(self.game().to_move())?;
        self.cursor.apply(Step::Verdict(Outcome::declared(None, Ending::Agreement)))?;
        Ok(())
    }

    /// Takes back the last turn, and gives its time back.
    #[cfg(any(test, feature = "serve"))]
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        self.time_left[turn.player.index()] = self.past.pop()?;
        self.cursor.undo();
        Some(turn)
    }

    /// The forfeit that ended the game, if one did.
    pub fn final_forfeit(&self) -> Option<Forfeit> {
        self.turns.last()?.forfeit.filter(|_| self.game().is_over())
    }

    /// The result, or before the end the score as it stands.
    pub fn outcome(&self) -> Outcome {
        let outcome = self.game().outcome();
        Outcome { ending: self.final_forfeit().map(Forfeit::ending).or(outcome.ending), ..outcome }
    }

    /// The moves, their clocks and the result. A forfeit that ends the game is its result, and no move.
    pub fn record(&self) -> Record {
        let mut cursor = self.cursor.clone();
        if self.final_forfeit().is_some() {
            cursor.undo();
        }
        let mut record = cursor.into_record();
        record.set_result(self.outcome());
        record
    }
}
