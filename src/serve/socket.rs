//! One client's socket. It alone waits for that client.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message as Frame, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use tokio::sync::watch;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::limits::{
    Allowance, HEARTBEAT, MESSAGE_BYTES, PATIENCE, READABLE_MESSAGE_BYTES, SILENCE, SOCKET_MESSAGES,
};
use super::listener::Pass;
use super::lobby::Access;
use super::room::Presence;
use super::wire::{self, Analyser, Message};
use crate::board::Player;
use crate::refusal::Refusal;

pub fn accept(
    upgrade: WebSocketUpgrade,
    access: Access,
    analysers: Vec<Analyser>,
    pass: Arc<Pass>,
) -> Response {
    upgrade
        .read_buffer_size(MESSAGE_BYTES)
        .max_frame_size(READABLE_MESSAGE_BYTES)
        .max_message_size(READABLE_MESSAGE_BYTES)
        .on_upgrade(async move |socket| {
            let _place = pass;
            Session::new(socket, access).run(analysers).await;
        })
}

/// Its methods return `None` when the connection is over.
struct Session {
    socket: WebSocket,
    access: Access,
    state: watch::Receiver<Utf8Bytes>,
    presence: watch::Receiver<Presence>,
    allowance: Allowance,
    last_heard: Instant,
}

impl Session {
    fn new(socket: WebSocket, access: Access) -> Self {
        let (state, presence) = (access.room.state.clone(), access.room.presence.subscribe());
        let allowance = Allowance::new(SOCKET_MESSAGES);
        let session = Self { socket, access, state, presence, allowance, last_heard: Instant::now() };
        session.count(|sockets| *sockets += 1);
        session
    }

    fn count(&self, change: fn(&mut usize)) {
        self.access.room.presence.send_modify(|presence| match &self.access.seats[..] {
            [] => change(&mut presence.observers),
            seats => seats.iter().for_each(|player| change(&mut presence.seats[player.index()])),
        });
    }

    async fn run(&mut self, analysers: Vec<Analyser>) -> Option<()> {
        let Access { watch, seats, hints, .. } = &self.access;
        let (seats, watch, hints) = (wire::words(seats.clone()), watch.clone(), *hints);
        self.say(Message::Welcome { version: wire::VERSION, seats, watch, hints, analysers }).await?;
        self.say_presence().await?;
        self.say_state().await?;
        let mut heartbeat = interval(HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        heartbeat.reset();
        loop {
            tokio::select! {
                frame = self.socket.recv() => match frame? {
                    Ok(frame) => self.hear(frame).await?,
                    Err(cause) => return self.close_for(cause).await,
                },
                changed = self.state.changed() => {
                    changed.ok()?;
                    self.say_state().await?;
                }
                _ = self.presence.changed() => self.say_presence().await?,
                _ = heartbeat.tick() => {
                    (self.last_heard.elapsed() < SILENCE).then_some(())?;
                    self.send(Frame::Ping(Default::default())).await?;
                    // A page cannot see pings.
                    self.say_presence().await?;
                }
            }
        }
    }

    async fn hear(&mut self, frame: Frame) -> Option<()> {
        self.last_heard = Instant::now();
        let is_allowed = self.allowance.take(self.last_heard);
        if !is_allowed {
            // Half the time that earns the next message: a flood is both slowed and told.
            sleep(Duration::from_secs_f64(0.5 / SOCKET_MESSAGES.per_second)).await;
        }
        let done = match frame {
            Frame::Ping(_) | Frame::Pong(_) | Frame::Close(_) => return Some(()),
            _ if !is_allowed => Err(Refusal::FastMessages { most: SOCKET_MESSAGES.per_second }),
            Frame::Binary(_) => Err(Refusal::BinaryMessage),
            Frame::Text(text) if text.len() > MESSAGE_BYTES => Err(too_large()),
            Frame::Text(text) => match serde_json::from_str(&text) {
                Ok(request) => self.access.room.act(self.access.seats.clone(), request).await,
                Err(cause) => Err(Refusal::bad_json(cause)),
            },
        };
        if self.state.has_changed().ok()? {
            self.say_state().await?;
        }
        self.say(done.map_or_else(|refusal| Message::Error(refusal.into()), |()| Message::Ok)).await
    }

    async fn close_for(&mut self, cause: axum::Error) -> Option<()> {
        let tungstenite::Error::Capacity(_) = cause.into_inner().downcast_ref()? else { return None };
        self.say(Message::Error(too_large().into())).await?;
        self.send(Frame::Close(Some(CloseFrame {
            code: close_code::SIZE,
            reason: too_large().to_string().into(),
        })))
        .await?;
        // Closing with data unread resets the connection, which could overtake the refusal.
        sleep(Duration::from_secs(1)).await;
        None
    }

    async fn say_state(&mut self) -> Option<()> {
        let state = self.state.borrow_and_update().clone();
        self.send(Frame::Text(state)).await
    }

    async fn say_presence(&mut self) -> Option<()> {
        let Presence { seats, observers } = *self.presence.borrow_and_update();
        let online = wire::words(Player::ALL.into_iter().filter(|player| seats[player.index()] > 0));
        self.say(Message::Presence { online, observers, time: wire::server_time(Instant::now()) }).await
    }

    async fn say(&mut self, message: Message) -> Option<()> {
        self.send(Frame::text(wire::json(&message))).await
    }

    async fn send(&mut self, frame: Frame) -> Option<()> {
        timeout(PATIENCE, self.socket.send(frame)).await.ok()?.ok()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.count(|sockets| *sockets -= 1);
    }
}

fn too_large() -> Refusal {
    Refusal::LargeMessage { bytes: MESSAGE_BYTES }
}
