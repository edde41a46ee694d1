//! Accepting connections, within the limits on their number and their time.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::descriptors::Descriptors;
use super::limits::{Allowance, CONNECTIONS_PER_ADDRESS, NEW_GAMES, PATIENCE, REQUESTS};
use super::refusal::ErrorReply;
use crate::refusal::Refusal;
use crate::sync::lock;

const REFUSAL_TIME: Duration = Duration::from_secs(2);
/// After this long a connection that is no socket gets no further request.
const LIFETIME: Duration = Duration::from_secs(120);
/// Addresses that have gone quiet are forgotten whenever this many new ones have come.
const SWEEP_EVERY: usize = 1024;

/// What one address may still ask.
struct Visitor {
    requests: Mutex<Allowance>,
    new_games: Mutex<Allowance>,
}

/// One connection's place. A socket keeps it for as long as it lasts.
pub struct Pass {
    visitor: Arc<Visitor>,
    _place: OwnedSemaphorePermit,
}

/// Each request carries its connection's.
pub type Admission = Result<Arc<Pass>, ErrorReply>;

impl Pass {
    pub fn count_request(&self) -> Result<(), Refusal> {
        let too_many = || Refusal::FastRequests { most: REQUESTS.per_second };
        lock(&self.visitor.requests).take(Instant::now()).then_some(()).ok_or_else(too_many)
    }

    pub fn count_new_game(&self) -> Result<(), Refusal> {
        let pause = NEW_GAMES.per_second.recip();
        let too_many = || Refusal::FastGames { seconds: pause };
        lock(&self.visitor.new_games).take(Instant::now()).then_some(()).ok_or_else(too_many)
    }
}

struct Door {
    most: usize,
    places: Arc<Semaphore>,
    visitors: HashMap<IpAddr, Arc<Visitor>>,
    next_sweep: usize,
}

impl Door {
    fn new(most: usize) -> Self {
        Self {
            most,
            places: Arc::new(Semaphore::new(most)),
            visitors: HashMap::new(),
            next_sweep: SWEEP_EVERY,
        }
    }

    fn admit(&mut self, address: IpAddr) -> Admission {
        let place =
            self.places.clone().try_acquire_owned().map_err(|_| Refusal::Connections { most: self.most })?;
        if self.visitors.len() >= self.next_sweep {
            let now = Instant::now();
            self.visitors
                .retain(|_, known| Arc::strong_count(known) > 1 || !lock(&known.new_games).is_full(now));
            self.next_sweep = self.visitors.len() + SWEEP_EVERY;
        }
        let [requests, new_games] = [REQUESTS, NEW_GAMES].map(|rate| Mutex::new(Allowance::new(rate)));
        let visitor =
            self.visitors.entry(address).or_insert_with(|| Arc::new(Visitor { requests, new_games }));
        if !address.is_loopback() && Arc::strong_count(visitor) > CONNECTIONS_PER_ADDRESS {
            return Err(Refusal::OwnConnections { most: CONNECTIONS_PER_ADDRESS }.into());
        }
        Ok(Arc::new(Pass { visitor: visitor.clone(), _place: place }))
    }
}

pub async fn accept(listener: std::net::TcpListener, routes: Router, most: Descriptors) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut listener = TcpListener::from_std(listener)?;
    let (mut door, refusals) = (Door::new(most.connections), Arc::new(Semaphore::new(most.refusals)));
    loop {
        // This `accept` waits out errors such as a lack of descriptors.
        let (stream, peer) = Listener::accept(&mut listener).await;
        let admission = door.admit(peer.ip().to_canonical());
        if admission.is_ok() {
            tokio::spawn(serve(stream, routes.clone(), admission));
        } else if let Ok(place) = refusals.clone().try_acquire_owned() {
            let refusing = timeout(REFUSAL_TIME, serve(stream, routes.clone(), admission));
            tokio::spawn(async move { (refusing.await, drop(place)) });
        }
    }
}

async fn serve(stream: TcpStream, routes: Router, admission: Admission) {
    if let Err(cause) = stream.set_nodelay(true) {
        log::debug!("a connection keeps its delay: {cause}");
    }
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .keep_alive(admission.is_ok())
        .max_buf_size(64 << 10);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(admission.clone());
        routes.call(request)
    });
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        if timeout(PATIENCE, connection).await.is_err() {
            log::debug!("dropped a connection that took no answer");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_remote_address_cannot_take_every_place() {
        let mut door = Door::new(1000);
        let mut admit =
            |address: [u8; 4]| (0..200).filter_map(|_| door.admit(address.into()).ok()).collect::<Vec<_>>();
        let [first, second, proxy] = [[192, 0, 2, 1], [192, 0, 2, 2], [127, 0, 0, 1]].map(&mut admit);
        assert_eq!([first.len(), second.len(), proxy.len()], [100, 100, 200]);
        drop(first);
        assert_eq!(admit([192, 0, 2, 1]).len(), 100);
    }
}
