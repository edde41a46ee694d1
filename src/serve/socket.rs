//! One client of a game.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::{Utf8Bytes, WebSocketUpgrade};
use axum::response::Response;
use tokio::sync::watch;

use super::channel::{Channel, Event, Heard};
use super::limits::MESSAGE_BYTES;
use super::listener::Pass;
use super::lobby::Access;
use super::room::Presence;
use super::wire::{self, Analyser, Message, Reply, Request};
use crate::board::Player;
use crate::refusal::Refusal;
use crate::render;

pub fn accept(
    upgrade: WebSocketUpgrade,
    access: Access,
    analysers: Vec<Analyser>,
    pass: Arc<Pass>,
) -> Response {
    Channel::accept(upgrade, pass, MESSAGE_BYTES, |channel| Session::new(channel, access).run(analysers))
}

/// Its methods return `None` when the connection is over.
struct Session {
    channel: Channel,
    access: Access,
    state: watch::Receiver<Utf8Bytes>,
    presence: watch::Receiver<Presence>,
}

impl Session {
    fn new(channel: Channel, access: Access) -> Self {
        let (state, presence) = (access.room.state.clone(), access.room.presence.subscribe());
        let session = Self { channel, access, state, presence };
        session.count(|sockets| *sockets += 1);
        session
    }

    fn count(&self, change: fn(&mut usize)) {
        self.access.room.presence.send_modify(|presence| match &self.access.seats[..] {
            [] => change(&mut presence.observers),
            seats => seats.iter().for_each(|player| change(&mut presence.seats[player.index()])),
        });
    }

    async fn run(mut self, analysers: Vec<Analyser>) -> Option<()> {
        let Access { watch, seats, hints, invitations, .. } = &self.access;
        let welcome: Message = Message::Welcome {
            version: wire::VERSION,
            seats: wire::words(seats.clone()),
            watch: watch.clone(),
            hints: *hints,
            analysers,
            invitations: invitations.clone(),
        };
        self.channel.say(welcome).await?;
        self.say_presence().await?;
        self.say_state().await?;
        loop {
            tokio::select! {
                event = self.channel.wait() => self.hear(event).await?,
                changed = self.state.changed() => {
                    changed.ok()?;
                    self.say_state().await?;
                }
                _ = self.presence.changed() => self.say_presence().await?,
            }
        }
    }

    async fn hear(&mut self, event: Event) -> Option<()> {
        let answer = match self.channel.hear(event).await? {
            Heard::Nothing => return Some(()),
            // A page cannot see pings.
            Heard::Heartbeat => return self.say_presence().await,
            Heard::Request(Ok(request)) => self.carry_out(request).await,
            Heard::Request(Err(refusal)) => Err(refusal),
        };
        if self.state.has_changed().ok()? {
            self.say_state().await?;
        }
        self.channel.answer(answer).await
    }

    async fn carry_out(&mut self, request: Request) -> Result<Reply, Refusal> {
        match request {
            Request::Ping => return Ok(Reply::Ok),
            Request::Rematch { accept: true } => self.channel.pass.count_new_game()?,
            _ => {}
        }
        self.access.room.act(self.access.seats.clone(), request).await
    }

    async fn say_state(&mut self) -> Option<()> {
        let state = self.state.borrow_and_update().clone();
        self.channel.pass_on(state).await
    }

    async fn say_presence(&mut self) -> Option<()> {
        let Presence { seats, observers } = *self.presence.borrow_and_update();
        let online = wire::words(Player::ALL.into_iter().filter(|player| seats[player.index()] > 0));
        let time = wire::server_time(Instant::now());
        self.channel.say(Message::<render::State>::Presence { online, observers, time }).await
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.count(|sockets| *sockets -= 1);
    }
}
