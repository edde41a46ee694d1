//! One hosted game: who may ask what of the referee, and the stored entries that result.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::limits::IDLE_ENTRIES;
use super::setup::{Setup, check_name};
use super::store::{Entry, GameLog, damaged};
use super::upload::Upload;
use super::wire::{self, Request, State, TakeBack, Word, milliseconds};
use crate::ai::closing;
use crate::board::{IllegalMove, Player};
use crate::game::{Clock, Forfeit, FullMove, Move, TimeControl};
use crate::record::Record;
use crate::referee::{Referee, Turn};
use crate::refusal::Refusal;
use crate::render;

/// All that entries change.
#[derive(Clone)]
pub struct Play {
    setup: Setup,
    clock: Option<Clock>,
    referee: Referee,
    /// The take-backs and changes of name so far.
    idle_entries: usize,
}

impl Play {
    /// Checks a game's setup, and replays its entries.
    pub fn new(setup: &Setup, upload: Option<&Upload>, entries: Vec<Entry>) -> Result<Self, Refusal> {
        let game = upload.map_or_else(|| setup.game(), |upload| Ok(upload.record.game()))?;
        let clock = setup.clock()?;
        let referee =
            Referee::new(game, |_| clock.map_or(TimeControl::Unlimited, TimeControl::Clock), Duration::ZERO);
        let mut play = Self { setup: setup.clone(), clock, referee, idle_entries: 0 };
        for (index, entry) in entries.into_iter().enumerate() {
            play.apply(entry).map_err(|cause| damaged(index + 2, cause))?;
        }
        Ok(play)
    }

    fn apply(&mut self, entry: Entry) -> Result<(), Refusal> {
        self.idle_entries += usize::from(!matches!(entry, Entry::Move { .. }));
        match entry {
            Entry::Move {
                player: Word(player),
                action: Word(FullMove { action, closing }),
                spent,
                forfeit,
            } => {
                self.referee.replay(Turn {
                    player,
                    action,
                    closing,
                    spent: Duration::from_millis(spent),
                    forfeit,
                })?;
            }
            Entry::TakeBack { moves } => {
                (0..moves)
                    .try_for_each(|_| self.referee.undo().map(drop))
                    .ok_or(Refusal::NothingToTakeBack)?;
            }
            Entry::Name { player: Word(player), name } => {
                check_name(&name)?;
                self.setup.seats.get_mut(player.index()).ok_or(IllegalMove::NoSuchPlayer(player))?.name =
                    name;
            }
        }
        Ok(())
    }
}

pub struct Table {
    play: Play,
    /// The opened file, if the table shows one.
    upload: Option<Arc<Upload>>,
    log: GameLog,
    turn_began: Instant,
    take_back: Option<TakeBack>,
    /// Counts the changes of position.
    position_serial: u64,
    /// The engine is to move, but is at its limit of games.
    engine_waits: bool,
}

impl Table {
    pub fn new(play: Play, upload: Option<Upload>, log: GameLog) -> Self {
        Self {
            play,
            upload: upload.map(Arc::new),
            log,
            turn_began: Instant::now(),
            take_back: None,
            position_serial: 0,
            engine_waits: false,
        }
    }

    pub fn upload(&self) -> Option<Arc<Upload>> {
        self.upload.clone()
    }

    pub fn referee(&self) -> &Referee {
        &self.play.referee
    }

    pub fn position_serial(&self) -> u64 {
        self.position_serial
    }

    pub fn turn_began(&self) -> Instant {
        self.turn_began
    }

    /// The engine's level, if it is to move.
    pub fn engine_to_move(&self) -> Option<u8> {
        self.play.setup.level(self.referee().to_move()?)
    }

    pub fn engine_waits(&self) -> bool {
        self.engine_waits
    }

    /// The engine's clock stands while it waits.
    pub fn set_engine_waits(&mut self, waits: bool) {
        (self.engine_waits, self.turn_began) = (waits, Instant::now());
    }

    /// When the mover's time runs out. The clocks wait for the first round of moves, so that all have arrived.
    pub fn deadline(&self) -> Option<Instant> {
        let all_arrived = self.referee().turns().len() >= self.play.setup.seats.len();
        self.referee()
            .time_allowed()
            .filter(|_| all_arrived && !self.engine_waits)
            .map(|time| self.turn_began + time)
    }

    /// Does what the holder of `seats` asks.
    pub fn act(&mut self, seats: &[Player], request: Request) -> Result<(), Refusal> {
        let default_seat =
            self.referee().to_move().filter(|mover| seats.contains(mover)).or(seats.first().copied());
        let default_seat = default_seat.ok_or(Refusal::OnlyWatching)?;
        let seat = |asked: Option<Word<Player>>| match asked {
            Some(Word(player)) if !seats.contains(&player) => Err(Refusal::NotYourSeat { player }),
            _ => Ok(asked.map_or(default_seat, |player| player.0)),
        };
        match request {
            Request::Move { player, action, number } => {
                let (player, next) = (seat(player)?, self.referee().game().moves().len() + 1);
                if number.is_some_and(|number| number != next) {
                    return Err(Refusal::Stale { number: next });
                }
                self.play(player, action.0)
            }
            Request::TakeBack => self.ask_take_back(seats),
            Request::Answer { accept } => self.answer(seats, accept),
            Request::Name { player, name } => self.commit(Entry::Name { player: Word(seat(player)?), name }),
        }
    }

    /// A bare vertex leaves the rings to the engine. What it closes is stored, since a later engine may differ.
    pub fn play(&mut self, player: Player, full: impl Into<FullMove>) -> Result<(), Refusal> {
        self.enter(player, closing::completed(self.referee().game(), player, full.into()), None)
    }

    /// Puts the mover out of the game.
    pub fn forfeit(&mut self, cause: Forfeit) -> Result<(), Refusal> {
        let mover = self.referee().to_move().ok_or(IllegalMove::GameOver)?;
        self.enter(mover, Move::Resign.into(), Some(cause))
    }

    fn enter(&mut self, player: Player, action: FullMove, forfeit: Option<Forfeit>) -> Result<(), Refusal> {
        let in_turn = self.referee().to_move() == Some(player);
        let is_timed = in_turn && self.deadline().is_some();
        let spent = if is_timed { milliseconds(self.turn_began.elapsed()) } else { 0 };
        self.commit(Entry::Move { player: Word(player), action: Word(action), spent, forfeit })?;
        self.position_changed(in_turn);
        Ok(())
    }

    /// Asks to go back to before the last move of one of `seats`. The engine always agrees.
    fn ask_take_back(&mut self, seats: &[Player]) -> Result<(), Refusal> {
        let (game, turns) = (self.referee().game(), self.referee().turns());
        self.referee().to_move().ok_or(IllegalMove::GameOver)?;
        let own = turns.iter().rposition(|turn| seats.contains(&turn.player));
        // Nobody is brought back into a game that they have left.
        let own = own.filter(|&own| turns[own..].iter().all(|turn| turn.action != Move::Resign));
        let own = own.ok_or(Refusal::NothingToTakeBack)?;
        let others =
            game.players().filter(|&other| !seats.contains(&other) && self.play.setup.level(other).is_none());
        self.settle(TakeBack {
            by: Word(turns[own].player),
            moves: turns.len() - own,
            waiting: wire::words(others),
        })
    }

    fn answer(&mut self, seats: &[Player], accept: bool) -> Result<(), Refusal> {
        let holds = |player: &Word<Player>| seats.contains(&player.0);
        let request = self.take_back.clone();
        let mut request = request
            .filter(|request| request.waiting.iter().any(holds) || (holds(&request.by) && !accept))
            .ok_or(Refusal::NothingToAnswer)?;
        if !accept {
            self.take_back = None;
            return Ok(());
        }
        request.waiting.retain(|player| !holds(player));
        self.settle(request)
    }

    fn settle(&mut self, request: TakeBack) -> Result<(), Refusal> {
        if request.waiting.is_empty() {
            self.commit(Entry::TakeBack { moves: request.moves })?;
            self.position_changed(true);
        } else {
            self.take_back = Some(request);
        }
        Ok(())
    }

    fn position_changed(&mut self, new_turn: bool) {
        self.position_serial += 1;
        self.take_back = None;
        if new_turn {
            self.turn_began = Instant::now();
        }
    }

    /// Makes a change that is legal and on disk, or none.
    fn commit(&mut self, entry: Entry) -> Result<(), Refusal> {
        let mut next = self.play.clone();
        next.apply(entry.clone())?;
        if next.idle_entries > IDLE_ENTRIES && !matches!(entry, Entry::Move { .. }) {
            return Err(Refusal::TooManyChanges { most: IDLE_ENTRIES });
        }
        self.log.append(&entry)?;
        self.play = next;
        Ok(())
    }

    /// The game as a file would hold it, with names, clocks and result.
    pub fn record(&self) -> Arc<Record> {
        if let Some(upload) = &self.upload {
            return upload.record.clone();
        }
        let mut record = self.referee().record();
        for (player, seat) in Player::ALL.into_iter().zip(&self.play.setup.seats) {
            match seat.level.filter(|_| seat.name.is_empty()) {
                Some(level) => record.set_name(player, &format!("tochki, level {level}")),
                None => record.set_name(player, &seat.name),
            }
        }
        if let Some(clock) = &self.play.clock {
            record.set_clock(clock);
        }
        Arc::new(record)
    }

    pub fn state(&self) -> State<render::State> {
        let referee = self.referee();
        // Only the record tells a forfeit from a resignation.
        let forfeited = referee.outcome() != referee.game().outcome();
        let game = if forfeited { Cow::Owned(self.record().game()) } else { Cow::Borrowed(referee.game()) };
        let main_time = |player| match referee.time_left(player) {
            TimeControl::Clock(clock) => Some(milliseconds(clock.main)),
            _ => None,
        };
        State {
            setup: self.play.setup.clone(),
            record: self.upload.is_some(),
            notes: self.upload.as_ref().map(|upload| upload.notes.clone()).unwrap_or_default(),
            moves: wire::line(game.moves()),
            closings: wire::closings(&game),
            position: render::state(&game),
            clocks: game.rules().seats().map(main_time).collect(),
            turn_began: self.deadline().map(|_| wire::server_time(self.turn_began)),
            take_back: self.take_back.clone(),
            engine_waits: self.engine_waits,
        }
    }
}
