//! All games: making them, and finding the room and the seats that a link stands for.
//!
//! A link is `/game/ID` to watch and `/game/ID-KEY` to play. A game that nobody uses lives only on disk.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::SystemTime;

use tokio::sync::{Mutex as AsyncMutex, OwnedSemaphorePermit, Semaphore};

use super::limits::{Capacity, LARGE_RECORD_BYTES};
use super::play::Play;
use super::room::{EnginePlace, Room};
use super::setup::Setup;
use super::store::{Format, GameLog, Header, Key, Store, damaged};
use super::table::{Fittings, Table};
use super::upload::Upload;
use super::wire::{self, Analyser, Links, Word, watching_link};
use super::work::{LargeWork, blocking};
use super::{advice, secret};
use crate::board::Player;
use crate::engine::Seeds;
use crate::refusal::Refusal;
use crate::sync::lock;

type Rooms = Mutex<HashMap<String, Weak<Room>>>;

/// What a link gives.
pub struct Access {
    pub room: Arc<Room>,
    pub watch: String,
    pub seats: Vec<Player>,
    pub hints: bool,
    /// Empty but for the host.
    pub invitations: Vec<Option<String>>,
}

pub struct Lobby {
    pub analysers: Vec<Analyser>,
    pub large_work: LargeWork,
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    /// Each is held while its game is read from disk, so that no game gets two rooms.
    waking: Mutex<HashMap<String, Weak<AsyncMutex<()>>>>,
    engine_games: Arc<Semaphore>,
    hints: Arc<Semaphore>,
    capacity: Capacity,
    seeds: Mutex<Seeds>,
}

impl Lobby {
    pub fn new(store: Arc<Store>, capacity: &Capacity, seeds: Seeds) -> Self {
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

    pub fn create(self: &Arc<Self>, setup: Setup) -> Result<Links, Refusal> {
        let (shared, single): (Vec<_>, Vec<_>) =
            setup.people().partition(|player| setup.seats[player.index()].host);
        let holdings = std::iter::once(shared).chain(single.into_iter().map(|player| vec![player]));
        let keys = holdings.map(new_key).collect::<Result<_, _>>()?;
        self.add_played(&secret::draw()?, setup, keys)
    }

    /// Each key holds its person's new seats, so that only the id is new in their link.
    fn create_rematch(self: &Arc<Self>, setup: &Setup, keys: &[Key]) -> Result<String, Refusal> {
        let ((setup, shift), id) = (setup.for_rematch(), secret::draw()?);
        let seats = setup.seats.len();
        let moved = |key: &Key| {
            let holds =
                |player: &Player| key.seats.contains(&Word(Player::ALL[(player.index() + shift) % seats]));
            Key { secret: key.secret.clone(), seats: wire::words(setup.people().filter(holds)) }
        };
        let keys = keys.iter().map(moved).collect();
        self.add_played(&id, setup, keys).map(|_| id)
    }

    fn add_played(self: &Arc<Self>, id: &str, setup: Setup, keys: Vec<Key>) -> Result<Links, Refusal> {
        let date = Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string());
        self.add(id, Header { format: Format::PLAYED, date, setup, keys, record: None }, None)
    }

    /// Makes a game, with no seat to play from, of the first one in a file.
    pub async fn open_record(self: &Arc<Self>, file: Vec<u8>) -> Result<Links, Refusal> {
        let (lobby, is_large) = (self.clone(), file.len() > LARGE_RECORD_BYTES);
        let add = move || {
            let record = Some(Upload::stored_form(&file));
            let upload = Upload::read(file)?;
            let (setup, keys) = (Setup::of_record(&upload.record), vec![new_key(Vec::new())?]);
            lobby.add(
                &secret::draw()?,
                Header { format: Format::UPLOADED, date: None, setup, keys, record },
                Some(upload),
            )
        };
        self.large_work.run(is_large, add).await
    }

    fn add(self: &Arc<Self>, id: &str, header: Header, upload: Option<Upload>) -> Result<Links, Refusal> {
        let play = Play::new(&header.setup, upload.as_ref(), Vec::new())?;
        let busy = |_| {
            let most = self.capacity.engine_games;
            Refusal::EngineGames { most }
        };
        let place =
            header.setup.has_engine().then(|| self.engine_games.clone().try_acquire_owned().map_err(busy));
        let (place, watch) = (place.transpose()?, watching_link(id));
        let seats = seat_links(&watch, &header.keys, header.setup.seats.len());
        let host = format!("{watch}-{}", header.keys[0].secret);
        let table = Table::new(play, upload, self.fittings(id, &header, self.store.create(id, &header)?));
        self.open_room(id, header, table, place)?;
        Ok(Links { watch, host, seats })
    }

    fn fittings(self: &Arc<Self>, id: &str, header: &Header, log: GameLog) -> Fittings {
        let (lobby, keys) = (self.clone(), header.keys.clone());
        let rematcher = Box::new(move |setup: &Setup| lobby.create_rematch(setup, &keys));
        Fittings { log, turn_time: self.store.turn_time(id), date: header.date.clone(), rematcher }
    }

    /// `token` is a link's last segment.
    pub async fn enter(self: &Arc<Self>, token: &str) -> Result<Access, Refusal> {
        let (id, given) = secret::split(token)?;
        let room = match self.awake(id) {
            Some(room) => room,
            None => self.wake(id).await?,
        };
        let find_key = |given| room.keys.iter().position(|key| secret::matches(&key.secret, given));
        let key = given.map(|given| find_key(given).ok_or(Refusal::WrongKey)).transpose()?;
        let seats = key.iter().flat_map(|&key| &room.keys[key].seats).map(|player| player.0).collect();
        let watch = watching_link(id);
        let invitations =
            if key == Some(0) { seat_links(&watch, &room.keys[1..], room.seats) } else { Vec::new() };
        Ok(Access { watch, seats, hints: key.is_some() && room.allows_hints, invitations, room })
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
            blocking(move || Ok((lobby.store.load::<Header, _>(&own_id, Format::PLAYED)?, alone))).await?;
        let (lobby, id, stored) = (self.clone(), id.to_owned(), header.record.take());
        let is_large = stored.as_ref().is_some_and(|upload| upload.is_large());
        let open = move || {
            let _alone = alone;
            let upload = stored.map(Upload::restore).transpose().map_err(|cause| damaged(1, cause))?;
            let play = Play::new(&header.setup, upload.as_ref(), entries).map_err(|cause| match cause {
                Refusal::DamagedLine { .. } => cause,
                _ => Refusal::DamagedSetup { cause: cause.boxed() },
            })?;
            let table = Table::new(play, upload, lobby.fittings(&id, &header, log));
            lobby.open_room(&id, header, table, None)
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

/// For each seat, the link of the one among `keys` that holds it.
fn seat_links(watch: &str, keys: &[Key], seats: usize) -> Vec<Option<String>> {
    let holder = |&player| keys.iter().find(|key| key.seats.contains(&Word(player)));
    Player::ALL[..seats].iter().map(holder).map(|key| Some(format!("{watch}-{}", key?.secret))).collect()
}

fn new_key(seats: Vec<Player>) -> Result<Key, Refusal> {
    Ok(Key { secret: secret::draw()?, seats: wire::words(seats) })
}
