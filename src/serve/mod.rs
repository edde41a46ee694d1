//! Network play: the server, its page, and a client that seats a GTP engine.
//!
//! A request passes the `listener` and the `guard` to the `routes`. The `lobby` turns its link into a
//! `room`: a thread that owns one `table` and writes each change to the `store` before anyone hears of it.
//! Slow `work` on a large `upload` waits in a queue of its own.
//! Sockets only copy the room's latest state, so neither they nor other games can hold a game up.
//! A `study` is an analysis board; it shares the store and the sockets' `channel` with games, and nothing else.

mod advice;
mod bot;
mod channel;
mod descriptors;
mod download;
mod guard;
mod join;
mod limits;
mod listener;
mod lobby;
mod options;
mod page;
mod play;
mod quota;
mod refusal;
mod room;
mod routes;
mod rules;
mod secret;
mod setup;
mod socket;
mod store;
mod study;
mod table;
mod translations;
mod turn_time;
mod upload;
mod wire;
mod words;
mod work;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

pub use join::{SeatLink, join};
pub use limits::Capacity;

use crate::engine::Seeds;
use descriptors::Descriptors;
use guard::Hosts;
use lobby::Lobby;
use store::Store;
use study::Shelf;

/// Why the server cannot start.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("cannot listen on {0}: {1}; choose another address or port with --listen")]
    Listen(SocketAddr, io::Error),
    #[error("cannot keep games in {}: {cause}; choose another folder with --data", folder.display())]
    Data { folder: PathBuf, cause: io::Error },
}

/// A server that has its port and its data folder.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    hosts: Hosts,
    lobby: Lobby,
    shelf: Shelf,
    descriptors: Descriptors,
}

impl Server {
    /// `names` are the host names that it answers to besides `localhost`.
    pub fn bind(
        address: SocketAddr,
        names: Vec<String>,
        folder: PathBuf,
        capacity: Capacity,
        seeds: Seeds,
    ) -> Result<Self, ServeError> {
        let descriptors = Descriptors::claim(capacity.connections);
        let cannot_listen = |cause| ServeError::Listen(address, cause);
        let listener = TcpListener::bind(address).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let store = Store::open(&folder, &capacity).map_err(|cause| ServeError::Data { folder, cause })?;
        let (store, hosts) = (Arc::new(store), Hosts::new(address.ip(), names));
        let lobby = Lobby::new(store.clone(), &capacity, seeds);
        let shelf = Shelf::new(store, lobby.large_work.clone(), capacity.analyses);
        Ok(Self { listener, address, hosts, lobby, shelf, descriptors })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The most connections that it takes, and the limit on open files that they are part of.
    pub fn connections_and_open_files(&self) -> (usize, usize) {
        (self.descriptors.connections, self.descriptors.limit)
    }

    /// Serves until the process ends. It needs no orderly shutdown, since every change is on disk at once.
    pub fn run(self) -> io::Result<()> {
        let routes = routes::router(Arc::new(self.lobby), Arc::new(self.shelf), self.hosts);
        tokio::runtime::Runtime::new()?.block_on(listener::accept(self.listener, routes, self.descriptors))
    }
}
