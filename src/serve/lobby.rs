//! All games: making them, and finding the room and the seats that a link stands for.
//!
//! A link is `/game/ID` to watch and `/game/ID-KEY` to play. A game that nobody uses lives only on disk.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use serde::Serialize;
use subtle::ConstantTimeEq;
use tokio::sync::{Mutex as AsyncMutex, OwnedSemaphorePermit, Semaphore};

use super::advice;
use super::limits::{Capacity, LARGE_RECORD_BYTES};
use super::room::{EnginePlace, Room};
use super::setup::Setup;
use super::store::{Format, Header, Key, Store, damaged};
use super::table::{Play, Table};
use super::upload::Upload;
use super::wire::{self, Analyser, Word};
use super::work::{LargeWork, blocking};
use crate::board::Player;
use crate::engine::Seeds;
use crate::refusal::Refusal;
use crate::sync::lock;

/// An id or a key is this many random hexadecimal digits.
const SECRET_DIGITS: usize = 32;

type Rooms = Mutex<HashMap<String, Weak<Room>>>;

/// The links to a new game. The server tells them only once.
#[derive(Serialize)]
pub struct Links {
    watch: String,
    host: String,
    /// `None` for the engine's seats.
    seats: Vec<Option<String>>,
}

/// What a link gives.
pub struct Access {
    pub room: Arc<Room>,
    pub watch: String,
    pub seats: Vec<Player>,
    pub hints: bool,
}

pub struct Lobby {
    pub analysers: Vec<Analyser>,
    pub large_work: LargeWork,
    store: Store,
    rooms: Arc<Rooms>,
    /// Each is held while its game is read from disk, so that no game gets two rooms.
    waking: Mutex<HashMap<String, Weak<AsyncMutex<()>>>>,
    engine_games: Arc<Semaphore>,
    hints: Arc<Semaphore>,
    capacity: Capacity,
    seeds: Mutex<Seeds>,
}

impl Lobby {
    pub fn new(store: Store, capacity: &Capacity, seeds: Seeds) -> Self {
        Self {
            analysers: advice::analysers(),
            large_work: LargeWork::new(),
            store,
            rooms: Arc::default(),
            waking: Mutex::default(),
            engine_games: Arc::new(Semaphore::new(capacity.engine_games)),
            hints: Arc::new(Semaphore::new(capacity.hints)),
            capacity: *capacity,
            seeds: seeds.into(),
        }
    }

    pub fn create(&self, setup: Setup) -> Result<Links, Refusal> {
        let (shared, single): (Vec<_>, Vec<_>) =
            setup.people().partition(|player| setup.seats[player.index()].host);
        let holdings = std::iter::once(shared).chain(single.into_iter().map(|player| vec![player]));
        let keys = holdings.map(new_key).collect::<Result<_, _>>()?;
        let format = if setup.outgrows_version_1() { Format::NEWER_RULES } else { Format::PLAYED };
        self.add(Header { format, setup, keys, record: None }, None)
    }

    /// Makes a game, with no seat to play from, of the first one in a file.
    pub async fn open_record(self: &Arc<Self>, file: Vec<u8>) -> Result<Links, Refusal> {
        let (lobby, is_large) = (self.clone(), file.len() > LARGE_RECORD_BYTES);
        let add = move || {
            let record = Some(Upload::stored_form(&file));
            let upload = Upload::read(file)?;
            let (setup, keys) = (Setup::of_record(&upload.record), vec![new_key(Vec::new())?]);
            lobby.add(Header { format: Format::UPLOADED, setup, keys, record }, Some(upload))
        };
        self.large_work.run(is_large, add).await
    }

    fn add(&self, header: Header, upload: Option<Upload>) -> Result<Links, Refusal> {
        let (id, play) = (secret()?, Play::new(&header.setup, upload.as_ref(), Vec::new())?);
        let busy = |_| {
            let most = self.capacity.engine_games;
            Refusal::EngineGames { most }
        };
        let place =
            header.setup.has_engine().then(|| self.engine_games.clone().try_acquire_owned().map_err(busy));
        let (place, watch) = (place.transpose()?, watching_link(&id));
        let link = |key: &Key| format!("{watch}-{}", key.secret);
        let seat_link = |&player| header.keys.iter().find(|key| key.seats.contains(&Word(player))).map(link);
        let seats = Player::ALL.iter().take(header.setup.seats.len()).map(seat_link).collect();
        let host = link(&header.keys[0]);
        let table = Table::new(play, upload, self.store.create(&id, &header)?);
        self.open_room(&id, header, table, place)?;
        Ok(Links { watch, host, seats })
    }

    /// `token` is a link's last segment.
    pub async fn enter(self: &Arc<Self>, token: &str) -> Result<Access, Refusal> {
        let (id, secret) = token.split_once('-').map_or((token, None), |(id, secret)| (id, Some(secret)));
        if id.len() != SECRET_DIGITS || !id.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f')) {
            return Err(Refusal::NoSuchGame);
        }
        let room = match self.awake(id) {
            Some(room) => room,
            None => self.wake(id).await?,
        };
        let find_key = |secret: &str| {
            let key = room.keys.iter().find(|key| key.secret.as_bytes().ct_eq(secret.as_bytes()).into());
            key.ok_or(Refusal::WrongKey)
        };
        let key = secret.map(find_key).transpose()?;
        let seats = key.iter().flat_map(|key| &key.seats).map(|player| player.0).collect();
        Ok(Access { watch: watching_link(id), seats, hints: key.is_some() && room.allows_hints, room })
    }

    /// Leave to work out one hint or layer.
    pub fn hint_permit(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        self.hints.clone().try_acquire_owned().map_err(|_| {
            let most = self.capacity.hints;
            Refusal::EngineHints { most }
        })
    }

    fn awake(&self, id: &str) -> Option<Arc<Room>> {
        lock(&self.rooms).get(id)?.upgrade()
    }

    async fn wake(self: &Arc<Self>, id: &str) -> Result<Arc<Room>, Refusal> {
        let alone = self.waking_lock(id).lock_owned().await;
        if let Some(room) = self.awake(id) {
            return Ok(room);
        }
        let (lobby, own_id) = (self.clone(), id.to_owned());
        // The work takes the lock along, since it goes on even if its client has gone.
        let ((mut header, entries, log), alone) =
            blocking(move || Ok((lobby.store.load(&own_id)?, alone))).await?;
        let (lobby, id, stored) = (self.clone(), id.to_owned(), header.record.take());
        let is_large = stored.as_ref().is_some_and(|upload| upload.is_large());
        let open = move || {
            let _alone = alone;
            let upload = stored.map(Upload::restore).transpose().map_err(|cause| damaged(1, cause))?;
            let play = Play::new(&header.setup, upload.as_ref(), entries).map_err(|cause| match cause {
                Refusal::DamagedLine { .. } => cause,
                _ => Refusal::DamagedSetup { cause: cause.boxed() },
            })?;
            lobby.open_room(&id, header, Table::new(play, upload, log), None)
        };
        self.large_work.run(is_large, open).await
    }

    fn waking_lock(&self, id: &str) -> Arc<AsyncMutex<()>> {
        let mut waking = lock(&self.waking);
        waking.retain(|_, held| held.strong_count() > 0);
        let own = waking.get(id).and_then(Weak::upgrade).unwrap_or_default();
        waking.insert(id.into(), Arc::downgrade(&own));
        own
    }

    fn open_room(
        &self,
        id: &str,
        header: Header,
        table: Table,
        place: Option<OwnedSemaphorePermit>,
    ) -> Result<Arc<Room>, Refusal> {
        let (rooms, own_id) = (self.rooms.clone(), id.to_owned());
        let retire = move |room: &Arc<Room>| {
            let mut rooms = lock(&rooms);
            Arc::strong_count(room) == 1 && rooms.remove(&own_id).is_some()
        };
        let place = EnginePlace { all: self.engine_games.clone(), own: place };
        let seed = lock(&self.seeds).draw();
        let room = Room::open(table, header.keys, header.setup.allows_hints(), place, seed, retire)?;
        lock(&self.rooms).insert(id.into(), Arc::downgrade(&room));
        Ok(room)
    }
}

fn watching_link(id: &str) -> String {
    format!("/game/{id}")
}

fn new_key(seats: Vec<Player>) -> Result<Key, Refusal> {
    Ok(Key { secret: secret()?, seats: wire::words(seats) })
}

fn secret() -> Result<String, Refusal> {
    let mut bytes = [0; SECRET_DIGITS / 2];
    getrandom::fill(&mut bytes).map_err(Refusal::internal)?;
    Ok(format!("{:0SECRET_DIGITS$x}", u128::from_be_bytes(bytes)))
}
