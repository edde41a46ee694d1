//! A hosted game as its stored entries make it.

use std::time::Duration;

use super::setup::{Setup, check_name};
use super::store::{Entry, damaged};
use super::upload::Upload;
use super::wire::Word;
use crate::board::{IllegalMove, Player};
use crate::game::{Clock, FullMove, TimeControl};
use crate::record::Record;
use crate::referee::{Referee, Turn};
use crate::refusal::Refusal;

#[derive(Clone)]
pub struct Play {
    pub setup: Setup,
    pub clock: Option<Clock>,
    pub referee: Referee,
    /// The take-backs and changes of name so far.
    pub idle_entries: usize,
    /// Counts the times that a mover's clock has begun afresh.
    pub turn_serial: usize,
    pub is_aborted: bool,
    /// The id of the game that follows this one.
    pub rematch: Option<String>,
}

impl Play {
    /// Checks a game's setup, and replays its entries.
    pub fn new(setup: &Setup, upload: Option<&Upload>, entries: Vec<Entry>) -> Result<Self, Refusal> {
        let game = upload.map_or_else(|| setup.game(), |upload| Ok(upload.record.game()))?;
        let clock = setup.clock()?;
        let referee =
            Referee::new(game, |_| clock.map_or(TimeControl::Unlimited, TimeControl::Clock), Duration::ZERO);
        let mut play = Self {
            setup: setup.clone(),
            clock,
            referee,
            idle_entries: 0,
            turn_serial: 0,
            is_aborted: false,
            rematch: None,
        };
        for (index, entry) in entries.into_iter().enumerate() {
            play.apply(entry).map_err(|cause| damaged(index + 2, cause))?;
        }
        Ok(play)
    }

    pub fn apply(&mut self, entry: Entry) -> Result<(), Refusal> {
        self.idle_entries += usize::from(entry.is_idle());
        match entry {
            Entry::Move {
                player: Word(player),
                action: Word(FullMove { action, closing }),
                spent,
                forfeit,
            } => {
                self.turn_serial += usize::from(self.referee.to_move() == Some(player));
                let spent = Duration::from_millis(spent);
                self.referee.replay(Turn { player, action, closing, spent, forfeit })?;
            }
            Entry::TakeBack { moves } => {
                (0..moves)
                    .try_for_each(|_| self.referee.undo().map(drop))
                    .ok_or(Refusal::NothingToTakeBack)?;
                self.turn_serial += 1;
            }
            Entry::Name { player: Word(player), name } => {
                check_name(&name)?;
                self.setup.seats.get_mut(player.index()).ok_or(IllegalMove::NoSuchPlayer(player))?.name =
                    name;
            }
            Entry::Abort if self.has_begun() => return Err(Refusal::Begun),
            Entry::Abort => {
                self.referee.call_off()?;
                self.is_aborted = true;
            }
            Entry::Rematch { game } => self.rematch = Some(game),
        }
        Ok(())
    }

    /// Whether there have been as many moves as there are seats. Until then the clocks stand.
    pub fn has_begun(&self) -> bool {
        self.referee.turns().len() >= self.setup.seats.len()
    }

    /// The game as a file would hold it, with names, clocks and result.
    pub fn record(&self) -> Record {
        let mut record = self.referee.record();
        if self.is_aborted {
            record.set_void();
        }
        let names = Vec::from_iter(self.setup.seats.iter().map(|seat| seat.name_in_records()));
        for (player, name) in Player::ALL.into_iter().zip(&names) {
            if !name.is_empty() && names.iter().filter(|&other| other == name).count() > 1 {
                record.set_name(player, &format!("{name} ({})", player.index() + 1));
            } else {
                record.set_name(player, name);
            }
        }
        if let Some(clock) = &self.clock {
            record.set_clock(clock);
        }
        record.set_handicap(self.setup.handicap);
        record
    }
}
