//! One hosted game: who may ask what of the referee, and the stored entries that result.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::limits::IDLE_ENTRIES;
use super::play::Play;
use super::setup::Setup;
use super::store::{Entry, GameLog};
use super::turn_time::TurnTime;
use super::upload::Upload;
use super::wire::{self, Details, Rematch, Request, State, TakeBack, Word, milliseconds};
use crate::ai::closing;
use crate::board::{IllegalMove, Player};
use crate::engine::Settings;
use crate::game::{Forfeit, FullMove, Move, TimeControl};
use crate::record::Record;
use crate::referee::Referee;
use crate::refusal::Refusal;
use crate::render::{self, ResultState};

/// A turn's time goes to disk when it has grown by this much.
const UNSAVED_TIME: Duration = Duration::from_millis(900);

/// Makes the rematch of a game of this setup, and returns its id.
pub type Rematcher = Box<dyn Fn(&Setup) -> Result<String, Refusal> + Send>;

/// A game's ties to the rest of the server.
pub struct Fittings {
    pub log: GameLog,
    pub turn_time: TurnTime,
    pub date: Option<String>,
    pub rematcher: Rematcher,
}

pub struct Table {
    play: Play,
    /// The opened file, if the table shows one.
    upload: Option<Arc<Upload>>,
    fittings: Fittings,
    turn_began: Instant,
    /// How much of this turn's time is on disk.
    saved_time: Duration,
    take_back: Option<TakeBack>,
    wanting_rematch: Vec<Player>,
    /// Counts the changes of position.
    position_serial: u64,
    /// The engine is to move, but is at its limit of games.
    engine_waits: bool,
}

impl Table {
    pub fn new(play: Play, upload: Option<Upload>, fittings: Fittings) -> Self {
        let saved_time = fittings.turn_time.read(play.turn_serial);
        Self {
            play,
            upload: upload.map(Arc::new),
            fittings,
            turn_began: Instant::now().checked_sub(saved_time).unwrap_or_else(Instant::now),
            saved_time,
            take_back: None,
            wanting_rematch: Vec::new(),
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

    /// How the engine plays, if it is to move.
    pub fn engine_to_move(&self) -> Option<Settings> {
        self.play.setup.engine(self.referee().to_move()?)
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
        let is_running = self.play.has_begun() && !self.engine_waits;
        self.referee().time_allowed().filter(|_| is_running).map(|time| self.turn_began + time)
    }

    /// Notes on disk how long a running clock has run.
    pub fn keep_turn_time(&mut self) {
        let spent = self.turn_began.elapsed();
        if self.deadline().is_some() && spent >= self.saved_time + UNSAVED_TIME {
            self.fittings.turn_time.write(self.play.turn_serial, spent);
            self.saved_time = spent;
        }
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
        let next = self.referee().game().moves().len() + 1;
        match request {
            Request::Move { player, action, number } => {
                let player = seat(player)?;
                check_number(number, next)?;
                self.play(player, action.0)
            }
            Request::TakeBack { number } => {
                check_number(number, next).and_then(|()| self.ask_take_back(seats))
            }
            Request::Abort => self.commit(Entry::Abort).map(|()| self.position_changed(true)),
            Request::Rematch { accept } => self.answer_rematch(seats, accept),
            Request::Ping | Request::Rings { .. } => Ok(()),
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
        let request = self.take_back.take();
        self.position_changed(in_turn);
        // A request outlasts the moves of others, who are asked anew since it now takes their move too.
        let is_dot = self.referee().turns().last().is_some_and(|turn| turn.action != Move::Resign);
        let stands =
            |request: &TakeBack| request.by.0 != player && is_dot && !self.referee().game().is_over();
        self.take_back = request.filter(stands).map(|mut request| {
            let is_asked =
                self.play.setup.engine(player).is_none() && !request.waiting.contains(&Word(player));
            request.waiting.extend(is_asked.then_some(Word(player)));
            TakeBack { moves: request.moves + 1, ..request }
        });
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
        let others = game
            .players()
            .filter(|&other| !seats.contains(&other) && self.play.setup.engine(other).is_none());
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

    /// The engine always agrees.
    fn answer_rematch(&mut self, seats: &[Player], accept: bool) -> Result<(), Refusal> {
        if self.referee().to_move().is_some() {
            return Err(Refusal::NotOver);
        } else if !accept || self.play.rematch.is_some() {
            self.wanting_rematch.clear();
            return Ok(());
        }
        let wants = |player: &Player| seats.contains(player) || self.wanting_rematch.contains(player);
        if self.play.setup.people().all(|player| wants(&player)) {
            let game = (self.fittings.rematcher)(&self.play.setup)?;
            return self.commit(Entry::Rematch { game });
        }
        self.wanting_rematch = self.play.setup.people().filter(wants).collect();
        Ok(())
    }

    fn position_changed(&mut self, new_turn: bool) {
        self.position_serial += 1;
        self.take_back = None;
        if new_turn {
            (self.turn_began, self.saved_time) = (Instant::now(), Duration::ZERO);
        }
        if self.referee().to_move().is_none() {
            self.fittings.turn_time.remove();
        }
    }

    /// Makes a change that is legal and on disk, or none.
    fn commit(&mut self, entry: Entry) -> Result<(), Refusal> {
        let mut next = self.play.clone();
        next.apply(entry.clone())?;
        if next.idle_entries > IDLE_ENTRIES && entry.is_idle() {
            return Err(Refusal::TooManyChanges { most: IDLE_ENTRIES });
        }
        self.fittings.log.append(&entry)?;
        self.play = next;
        Ok(())
    }

    pub fn record(&self) -> Arc<Record> {
        if let Some(upload) = &self.upload {
            return upload.record.clone();
        }
        let mut record = self.play.record();
        if let Some(day) = self.fittings.date.as_deref().and_then(|date| date.split('T').next()) {
            record.set_property("DT", day);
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
        let details = self.details();
        State {
            setup: self.play.setup.clone(),
            record: self.upload.is_some(),
            notes: details.note_words.iter().filter_map(|note| note.get("en").cloned()).collect(),
            moves: wire::line(game.moves()),
            closings: wire::closings(&game),
            position: render::state(&game),
            clocks: game.rules().seats().map(main_time).collect(),
            turn_began: self.deadline().map(|_| wire::server_time(self.turn_began)),
            take_back: self.take_back.clone(),
            engine_waits: self.engine_waits,
            details,
        }
    }

    fn details(&self) -> Details {
        let (referee, record) = (self.referee(), self.upload.as_ref().map(|upload| &upload.record));
        Details {
            date: record
                .map_or(self.fittings.date.clone(), |record| record.property("DT").map(crate::text::excerpt)),
            note_words: self.upload.as_ref().map(|upload| upload.notes.clone()).unwrap_or_default(),
            opening: referee.game().moves().len() - referee.turns().len(),
            stated_result: record.and_then(|record| ResultState::of(record.stated_result()?)),
            forfeits: referee
                .turns()
                .iter()
                .filter_map(|turn| Some((Word(turn.player), turn.forfeit?)))
                .collect(),
            rematch: Rematch {
                by: wire::words(self.wanting_rematch.iter().copied()),
                game: self.play.rematch.as_deref().map(wire::watching_link),
            },
            can_abort: record.is_none() && referee.to_move().is_some() && !self.play.has_begun(),
            aborted: self.play.is_aborted,
        }
    }
}

fn check_number(number: Option<usize>, next: usize) -> Result<(), Refusal> {
    if number.is_none_or(|number| number == next) { Ok(()) } else { Err(Refusal::Stale { number: next }) }
}
