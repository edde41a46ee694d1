//! One client's WebSocket: its limits and its heartbeat. It alone waits for that client.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message as Frame, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Interval, MissedTickBehavior, interval, sleep, timeout};

use super::limits::{
    Allowance, HEARTBEAT, MESSAGE_BYTES, PATIENCE, READABLE_MESSAGE_BYTES, SILENCE, SOCKET_MESSAGES,
};
use super::listener::Pass;
use super::wire::{self, Reply};
use crate::refusal::Refusal;

/// What [`Channel::wait`] ends with.
pub enum Event {
    Frame(Option<Result<Frame, axum::Error>>),
    Heartbeat,
}

pub enum Heard<R> {
    /// It needs one answer.
    Request(Result<R, Refusal>),
    Heartbeat,
    Nothing,
}

/// Its methods return `None` when the connection is over.
pub struct Channel {
    pub pass: Arc<Pass>,
    socket: WebSocket,
    longest_message: usize,
    allowance: Allowance,
    heartbeat: Interval,
    last_heard: Instant,
}

impl Channel {
    /// Upgrades the connection, and gives it to `session`.
    pub fn accept<F: Future<Output = Option<()>> + Send>(
        upgrade: WebSocketUpgrade,
        pass: Arc<Pass>,
        longest_message: usize,
        session: impl FnOnce(Self) -> F + Send + 'static,
    ) -> Response {
        upgrade
            .read_buffer_size(MESSAGE_BYTES)
            .max_frame_size(READABLE_MESSAGE_BYTES)
            .max_message_size(READABLE_MESSAGE_BYTES)
            .on_upgrade(move |socket| async move {
                let mut heartbeat = interval(HEARTBEAT);
                heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
                heartbeat.reset();
                let (allowance, last_heard) = (Allowance::new(SOCKET_MESSAGES), Instant::now());
                session(Self { pass, socket, longest_message, allowance, heartbeat, last_heard }).await;
            })
    }

    /// Loses nothing if it is dropped, which is why it is apart from [`Channel::hear`].
    pub async fn wait(&mut self) -> Event {
        tokio::select! {
            frame = self.socket.recv() => Event::Frame(frame),
            _ = self.heartbeat.tick() => Event::Heartbeat,
        }
    }

    pub async fn hear<R: DeserializeOwned>(&mut self, event: Event) -> Option<Heard<R>> {
        let Event::Frame(frame) = event else {
            (self.last_heard.elapsed() < SILENCE).then_some(())?;
            self.send(Frame::Ping(Default::default())).await?;
            return Some(Heard::Heartbeat);
        };
        let frame = match frame? {
            Ok(frame) => frame,
            Err(cause) => {
                self.close_for(cause).await;
                return None;
            }
        };
        self.last_heard = Instant::now();
        let is_allowed = self.allowance.take(self.last_heard);
        if !is_allowed {
            // Half the time that earns the next message: a flood is both slowed and told.
            sleep(Duration::from_secs_f64(0.5 / SOCKET_MESSAGES.per_second)).await;
        }
        Some(Heard::Request(match frame {
            Frame::Ping(_) | Frame::Pong(_) | Frame::Close(_) => return Some(Heard::Nothing),
            _ if !is_allowed => Err(Refusal::FastMessages { most: SOCKET_MESSAGES.per_second }),
            Frame::Binary(_) => Err(Refusal::BinaryMessage),
            Frame::Text(text) if text.len() > self.longest_message => Err(self.too_large()),
            Frame::Text(text) => serde_json::from_str(&text).map_err(Refusal::bad_json),
        }))
    }

    async fn close_for(&mut self, cause: axum::Error) -> Option<()> {
        let tungstenite::Error::Capacity(_) = cause.into_inner().downcast_ref()? else { return None };
        self.answer(Err(self.too_large())).await?;
        let reason = self.too_large().to_string().into();
        self.send(Frame::Close(Some(CloseFrame { code: close_code::SIZE, reason }))).await?;
        // Closing with data unread resets the connection, which could overtake the refusal.
        sleep(Duration::from_secs(1)).await;
        None
    }

    pub async fn answer(&mut self, answer: Result<Reply, Refusal>) -> Option<()> {
        self.say(answer.unwrap_or_else(|refusal| Reply::Error(refusal.into()))).await
    }

    pub async fn say(&mut self, message: impl Serialize) -> Option<()> {
        self.pass_on(wire::json(&message).into()).await
    }

    pub async fn pass_on(&mut self, message: Utf8Bytes) -> Option<()> {
        self.send(Frame::Text(message)).await
    }

    async fn send(&mut self, frame: Frame) -> Option<()> {
        timeout(PATIENCE, self.socket.send(frame)).await.ok()?.ok()
    }

    fn too_large(&self) -> Refusal {
        Refusal::LargeMessage { bytes: self.longest_message }
    }
}
