//! A game that is awake: the thread that owns its table, and the handle by which others reach it.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore, oneshot, watch};

use super::bot::{self, Search};
use super::store::Key;
use super::table::Table;
use super::upload::Upload;
use super::wire::{Message, Reply, Request, json};
use crate::board::Player;
use crate::engine::Settings;
use crate::game::{Forfeit, Move};
use crate::record::Record;
use crate::refusal::Refusal;

/// How often an idle room sees whether it can go to sleep.
const LINGER: Duration = Duration::from_secs(10);
/// How soon a room tries again what the disk has refused.
const RETRY: Duration = Duration::from_secs(1);
/// How often a room looks at a running clock, and at the limit on engines.
const TICK: Duration = Duration::from_secs(1);
/// A game gives up its place with the engine when its person has not moved for this long.
const ENGINE_KEPT: Duration = Duration::from_secs(600);

type Job = Box<dyn FnOnce(&mut Keeper) + Send>;

/// The number of sockets on each seat, and on none.
#[derive(Clone, Copy, Default)]
pub struct Presence {
    pub seats: [usize; 4],
    pub observers: usize,
}

pub struct Room {
    pub keys: Vec<Key>,
    pub seats: usize,
    pub allows_hints: bool,
    pub upload: Option<Arc<Upload>>,
    /// Held while the record is written out or replayed, so that one game keeps at most one thread at that.
    pub replaying: Arc<Mutex<()>>,
    /// The latest `state` message. Each holds the whole game, so a slow reader may skip some.
    pub state: watch::Receiver<Utf8Bytes>,
    pub presence: watch::Sender<Presence>,
    jobs: mpsc::Sender<Job>,
}

/// The places of the games in which the engine plays, and this game's, if it has one.
pub struct EnginePlace {
    pub all: Arc<Semaphore>,
    pub own: Option<OwnedSemaphorePermit>,
}

impl Room {
    /// Starts the room's thread. When idle it calls `retire` with its own handle, and ends if that says so.
    pub fn open(
        table: Table,
        keys: Vec<Key>,
        allows_hints: bool,
        place: EnginePlace,
        seed: u64,
        retire: impl Fn(&Arc<Self>) -> bool + Send + 'static,
    ) -> Result<Arc<Self>, Refusal> {
        let (jobs, inbox) = mpsc::channel();
        let (publisher, state) = watch::channel(state_message(&table));
        let room = Arc::new(Self {
            keys,
            seats: table.referee().game().rules().players,
            allows_hints,
            upload: table.upload(),
            replaying: Arc::default(),
            state,
            presence: watch::Sender::default(),
            jobs,
        });
        let keeper = Keeper { table, room: room.clone(), publisher, place, seed, search: None };
        let spawned = thread::Builder::new().name("room".into()).spawn(move || keeper.run(&inbox, retire));
        spawned.map(|_| room).map_err(Refusal::internal)
    }

    /// Returns once the change is on disk and in [`Room::state`].
    pub async fn act(&self, seats: Vec<Player>, request: Request) -> Result<Reply, Refusal> {
        self.ask(move |keeper| match request {
            Request::Rings { point } => {
                let game = keeper.table.referee().game();
                Reply::rings(game, game.to_move(), point.0)
            }
            _ => keeper.change(|table| table.act(&seats, request)).map(|()| Reply::Ok),
        })
        .await?
    }

    /// Whether nobody plays here any more.
    pub async fn is_over(&self) -> Result<bool, Refusal> {
        Ok(self.upload.is_some() || self.ask(|keeper| keeper.table.referee().to_move().is_none()).await?)
    }

    pub async fn record(&self) -> Result<Arc<Record>, Refusal> {
        self.ask(|keeper| keeper.table.record()).await
    }

    async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Keeper) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(Box::new(|keeper| drop(reply.send(job(keeper))))).map_err(Refusal::internal)?;
        answer.await.map_err(Refusal::internal)
    }
}

fn state_message(table: &Table) -> Utf8Bytes {
    json(&Message::State(Box::new(table.state()))).into()
}

struct Keeper {
    table: Table,
    room: Arc<Room>,
    publisher: watch::Sender<Utf8Bytes>,
    place: EnginePlace,
    /// Of the engine's varied play.
    seed: u64,
    /// The engine's search, and the serial of the position that it is for.
    search: Option<(Search, u64)>,
}

impl Keeper {
    fn run(mut self, inbox: &mpsc::Receiver<Job>, retire: impl Fn(&Arc<Room>) -> bool) {
        loop {
            self.tend_engine();
            let until_deadline =
                self.table.deadline().map(|end| end.saturating_duration_since(Instant::now()));
            self.table.keep_turn_time();
            let pause = if self.table.engine_waits() || until_deadline.is_some() { TICK } else { LINGER };
            let job = inbox.recv_timeout(until_deadline.map_or(pause, |time| time.min(pause)));
            let is_late = self.table.deadline().is_some_and(|end| end <= Instant::now());
            if is_late && let Err(refusal) = self.change(|table| table.forfeit(Forfeit::Time)) {
                if matches!(refusal, Refusal::GameRemoved) && retire(&self.room) {
                    return;
                }
                thread::sleep(RETRY);
            }
            match job {
                Ok(job) => job(&mut self),
                Err(_) if self.search.is_none() && self.table.deadline().is_none() && retire(&self.room) => {
                    return;
                }
                Err(_) => {}
            }
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Table) -> Result<(), Refusal>) -> Result<(), Refusal> {
        change(&mut self.table)?;
        if self.table.referee().to_move().is_none() {
            self.place.own = None;
        }
        self.publish();
        Ok(())
    }

    fn publish(&self) {
        self.publisher.send_replace(state_message(&self.table));
    }

    /// Stops a search that is out of date, and starts one that is due.
    fn tend_engine(&mut self) {
        let (serial, engine) = (self.table.position_serial(), self.table.engine_to_move());
        let is_due = engine.is_some();
        self.search.take_if(|search| search.1 != serial);
        match engine {
            Some(settings) if self.search.is_none() => self.search = self.start_search(settings, serial),
            None if self.table.turn_began().elapsed() > ENGINE_KEPT => self.place.own = None,
            _ => {}
        }
        let waits = is_due && self.search.is_none();
        if self.table.engine_waits() != waits {
            self.table.set_engine_waits(waits);
            self.publish();
        }
    }

    fn start_search(&mut self, settings: Settings, serial: u64) -> Option<(Search, u64)> {
        if self.place.own.is_none() {
            self.place.own = Some(self.place.all.clone().try_acquire_owned().ok()?);
        }
        let jobs = self.room.jobs.clone();
        let done =
            move |chosen| drop(jobs.send(Box::new(move |keeper| keeper.take_engine_move(chosen, serial))));
        Some((bot::think(self.table.referee(), settings, self.seed, done).ok()?, serial))
    }

    fn take_engine_move(&mut self, chosen: Option<Move>, serial: u64) {
        if serial != self.table.position_serial() {
            return;
        }
        self.search = None;
        let mover = self.table.referee().game().to_move();
        let entered = self.change(|table| match chosen.map(|action| table.play(mover, action)) {
            Some(Err(refusal)) if !matches!(refusal, Refusal::Storage { .. } | Refusal::DataFull { .. }) => {
                table.forfeit(Forfeit::IllegalMove)
            }
            Some(played) => played,
            None => table.forfeit(Forfeit::Crash),
        });
        if entered.is_err() {
            thread::sleep(RETRY);
        }
    }
}
