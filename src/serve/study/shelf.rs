//! All studies: making them, and finding the one that a link stands for. One that nobody uses lives only on disk.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use axum::response::Response;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Serialize;
use tokio::sync::{Mutex as AsyncMutex, watch};

use super::analysts::Analysts;
use super::notebook::{Entry, Games, Header, Notebook};
use crate::engine::Stop;
use crate::refusal::Refusal;
use crate::serve::limits::LARGE_RECORD_BYTES;
use crate::serve::store::{Format, Store, damaged};
use crate::serve::work::{LargeWork, blocking};
use crate::serve::{download, secret};
use crate::sync::lock;

#[derive(Serialize)]
pub struct Links {
    watch: String,
    host: String,
}

/// A review under way.
#[derive(Clone, Serialize)]
pub struct Progress {
    pub game: usize,
    /// From 0 to 1.
    pub done: f32,
    #[serde(skip)]
    pub stop: Stop,
}

pub struct Study {
    pub watch: String,
    /// Changes with every entry.
    pub changes: watch::Sender<()>,
    pub reviewing: watch::Sender<Option<Progress>>,
    key: String,
    notebook: Arc<AsyncMutex<Notebook>>,
}

impl Study {
    /// Looks at the notebook, after the work that was asked of it before.
    pub async fn read<T: Send + 'static>(
        &self,
        look: impl FnOnce(&Games) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let notebook = self.notebook.clone().lock_owned().await;
        blocking(move || look(&notebook.games)).await
    }

    /// Returns once the change is on disk.
    pub async fn commit(self: &Arc<Self>, entry: Entry) -> Result<(usize, usize), Refusal> {
        let (study, mut notebook) = (self.clone(), self.notebook.clone().lock_owned().await);
        blocking(move || notebook.commit(entry).inspect(|_| study.changes.send_replace(()))).await
    }
}

/// Locked while its study is read from disk, so that no file gets two notebooks.
type Place = AsyncMutex<Option<Arc<Study>>>;

/// What a link gives.
#[derive(Clone)]
pub struct Access {
    pub study: Arc<Study>,
    pub can_edit: bool,
    _place: Arc<Place>,
}

pub struct Shelf {
    pub(super) analysts: Analysts,
    store: Arc<Store>,
    large_work: LargeWork,
    places: Mutex<HashMap<String, Weak<Place>>>,
}

impl Shelf {
    pub fn new(store: Arc<Store>, large_work: LargeWork, analyses: usize) -> Self {
        Self { analysts: Analysts::new(analyses), store, large_work, places: Mutex::default() }
    }

    pub async fn create(&self, file: Vec<u8>) -> Result<Links, Refusal> {
        let (store, is_large) = (self.store.clone(), file.len() > LARGE_RECORD_BYTES);
        let create = move || {
            Games::read(&file)?;
            let (id, key) = (secret::draw()?, secret::draw()?);
            let links = Links { host: format!("{}-{key}", watching_link(&id)), watch: watching_link(&id) };
            store
                .create(&id, &Header { format: Format::STUDY, key, base64: BASE64_STANDARD.encode(file) })?;
            Ok(links)
        };
        self.large_work.run(is_large, create).await
    }

    /// `token` is a link's last segment.
    pub async fn enter(&self, token: &str) -> Result<Access, Refusal> {
        let (id, key) = secret::split(token)?;
        let place = self.place(id);
        let mut awake = place.lock().await;
        let study = match &*awake {
            Some(study) => study.clone(),
            None => awake.insert(Arc::new(self.wake(id).await?)).clone(),
        };
        drop(awake);
        if key.is_some_and(|key| !secret::matches(&study.key, key)) {
            return Err(Refusal::WrongKey);
        }
        Ok(Access { study, can_edit: key.is_some(), _place: place })
    }

    pub async fn download(&self, token: &str) -> Result<Response, Refusal> {
        let access = self.enter(token).await?;
        let notebook = access.study.notebook.clone().lock_owned().await;
        let is_large = notebook.log.length() > LARGE_RECORD_BYTES as u64;
        let write = move || {
            let (_awake, (record, format, text)) = (access, notebook.games.write()?);
            Ok(download::respond(record, format, true, text))
        };
        self.large_work.run(is_large, write).await
    }

    fn place(&self, id: &str) -> Arc<Place> {
        let mut places = lock(&self.places);
        places.retain(|_, place| place.strong_count() > 0);
        let own = places.get(id).and_then(Weak::upgrade).unwrap_or_default();
        places.insert(id.into(), Arc::downgrade(&own));
        own
    }

    async fn wake(&self, id: &str) -> Result<Study, Refusal> {
        let (store, own_id, watch) = (self.store.clone(), id.to_owned(), watching_link(id));
        let (header, entries, log) =
            blocking(move || store.load::<Header, _>(&own_id, Format::STUDY)).await?;
        let is_large = log.length() > LARGE_RECORD_BYTES as u64;
        let open = move || {
            let file = BASE64_STANDARD.decode(header.base64).map_err(Refusal::bad_json);
            let mut games = file.and_then(|file| Games::read(&file)).map_err(|cause| damaged(1, cause))?;
            games.replay(entries)?;
            let notebook = Arc::new(AsyncMutex::new(Notebook { games, log }));
            Ok(Study {
                watch,
                changes: Default::default(),
                reviewing: Default::default(),
                key: header.key,
                notebook,
            })
        };
        self.large_work.run(is_large, open).await
    }
}

fn watching_link(id: &str) -> String {
    format!("/study/{id}")
}
