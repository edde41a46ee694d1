//! One client of a study. It looks at one position, and hears what the engine finds about that one alone.

use std::sync::Arc;

use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;

use super::analysis::{Commentator, Finding};
use super::chapter::{Edit, Tree};
use super::notebook::{Entry, Games};
use super::review;
use super::shelf::{Access, Progress, Shelf};
use crate::board::{Player, Point};
use crate::game::{Game, Move};
use crate::refusal::Refusal;
use crate::render;
use crate::serve::channel::{Channel, Event, Heard};
use crate::serve::limits::{READABLE_MESSAGE_BYTES, SIDE_QUESTIONS};
use crate::serve::listener::Pass;
use crate::serve::lobby::Lobby;
use crate::serve::setup::{Seat, Setup};
use crate::serve::wire::{self, Reply, Word};
use crate::serve::words::Speaker;
use crate::serve::work::blocking;

#[derive(Clone, Copy, Deserialize)]
struct Place {
    game: usize,
    node: usize,
    /// Who is to move, if not whom the record has.
    player: Option<Word<Player>>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Request {
    Ping,
    /// Sends a game's tree, now and whenever it changes.
    Open {
        game: usize,
    },
    View {
        #[serde(flatten)]
        place: Place,
        /// Comes back with all that is found about this view.
        #[serde(default)]
        serial: u64,
        #[serde(default)]
        analyse: bool,
    },
    Why {
        #[serde(rename = "move")]
        action: Word<Move>,
    },
    Layer {
        name: String,
    },
    Rings {
        #[serde(flatten)]
        place: Place,
        point: Word<Point>,
    },
    PlayOn {
        #[serde(flatten)]
        place: Place,
        seats: Vec<Seat>,
    },
    Edit {
        game: usize,
        node: usize,
        #[serde(flatten)]
        edit: Edit,
    },
    SetUp {
        game: usize,
        dots: Vec<(Word<Player>, Word<Point>)>,
        player: Word<Player>,
    },
    Review {
        game: usize,
    },
    StopReview,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Message<'a> {
    Welcome {
        version: u32,
        watch: String,
        can_edit: bool,
    },
    Games {
        games: Vec<Value>,
    },
    Tree {
        game: usize,
        #[serde(flatten)]
        tree: Tree<'a>,
    },
    Reviewing {
        progress: Option<Progress>,
    },
    Analysis {
        serial: u64,
        #[serde(flatten)]
        finding: Finding,
    },
}

/// The engine's work on the position in view. Dropping it ends that work.
struct Following {
    serial: u64,
    commentator: Arc<Commentator>,
    findings: mpsc::Receiver<Finding>,
    tasks: JoinSet<()>,
}

impl Following {
    fn spawn<F: Future<Output = Result<(), Refusal>> + Send + 'static>(
        &mut self,
        work: impl FnOnce(Arc<Commentator>) -> F,
    ) -> Result<Reply, Refusal> {
        while self.tasks.try_join_next().is_some() {}
        if self.tasks.len() > SIDE_QUESTIONS {
            return Err(Refusal::EngineHints { most: SIDE_QUESTIONS });
        }
        let (commentator, work) = (self.commentator.clone(), work(self.commentator.clone()));
        self.tasks.spawn(async move {
            if let Err(refusal) = work.await {
                commentator.tell(Finding::Failure(refusal.into())).await;
            }
        });
        Ok(Reply::Ok)
    }
}

pub fn accept(
    upgrade: WebSocketUpgrade,
    access: Access,
    shelf: Arc<Shelf>,
    lobby: Arc<Lobby>,
    pass: Arc<Pass>,
) -> Response {
    let (changes, reviewing) = (access.study.changes.subscribe(), access.study.reviewing.subscribe());
    Channel::accept(upgrade, pass, READABLE_MESSAGE_BYTES, |channel| {
        Session { channel, access, shelf, lobby, changes, reviewing, open: None, following: None }.run()
    })
}

/// Its methods that speak return `None` when the connection is over.
struct Session {
    channel: Channel,
    access: Access,
    shelf: Arc<Shelf>,
    lobby: Arc<Lobby>,
    changes: watch::Receiver<()>,
    reviewing: watch::Receiver<Option<Progress>>,
    /// The game whose tree the client keeps.
    open: Option<usize>,
    following: Option<Following>,
}

async fn next_finding(following: &mut Option<Following>) -> Option<Message<'static>> {
    let following = following.as_mut()?;
    Some(Message::Analysis { finding: following.findings.recv().await?, serial: following.serial })
}

impl Session {
    async fn run(mut self) -> Option<()> {
        let (watch, can_edit) = (self.access.study.watch.clone(), self.access.can_edit);
        self.channel.say(Message::Welcome { version: wire::VERSION, watch, can_edit }).await?;
        self.say_progress().await?;
        self.say_games().await?;
        loop {
            tokio::select! {
                // A review is sent before the word that it has ended.
                biased;
                _ = self.changes.changed() => self.say_games().await?,
                _ = self.reviewing.changed() => self.say_progress().await?,
                Some(message) = next_finding(&mut self.following) => self.channel.say(message).await?,
                event = self.channel.wait() => self.hear(event).await?,
            }
        }
    }

    async fn hear(&mut self, event: Event) -> Option<()> {
        let answer = match self.channel.hear(event).await? {
            Heard::Nothing | Heard::Heartbeat => return Some(()),
            Heard::Request(Ok(request)) => self.carry_out(request).await,
            Heard::Request(Err(refusal)) => Err(refusal),
        };
        if self.changes.has_changed().ok()? {
            self.say_games().await?;
        }
        self.channel.answer(answer).await
    }

    async fn carry_out(&mut self, request: Request) -> Result<Reply, Refusal> {
        match request {
            Request::Ping => Ok(Reply::Ok),
            Request::Open { game } => {
                self.access.study.read(move |games| games.chapter(game).map(drop)).await?;
                self.open = Some(game);
                self.changes.mark_changed();
                Ok(Reply::Ok)
            }
            Request::View { place, serial, analyse } => self.view(place, serial, analyse).await,
            Request::Why { action } => {
                self.following()?.spawn(|engine| async move { engine.explain(action.0).await })
            }
            Request::Layer { name } => {
                self.following()?.spawn(|engine| async move { engine.draw_layer(name).await })
            }
            Request::Rings { place, point } => {
                let (game, _) = self.position(place).await?;
                Reply::rings(&game, game.to_move(), point.0)
            }
            Request::PlayOn { place, seats } => {
                let (setup, lobby) =
                    (Setup::of_position(&self.position(place).await?.0, seats)?, self.lobby.clone());
                self.channel.pass.count_new_game()?;
                Ok(Reply::Game(blocking(move || lobby.create(setup)).await?))
            }
            _ if !self.access.can_edit => Err(Refusal::OnlyReading),
            Request::Edit { game, node, edit } => self.commit(Entry::Edit { game, node, edit }).await,
            Request::SetUp { game, dots, player } => self.commit(Entry::SetUp { game, dots, player }).await,
            Request::Review { game } => {
                review::start(self.access.clone(), &self.shelf.analysts, game).await.map(|()| Reply::Ok)
            }
            Request::StopReview => {
                self.reviewing.borrow().iter().for_each(|progress| progress.stop.set());
                Ok(Reply::Ok)
            }
        }
    }

    async fn view(&mut self, place: Place, serial: u64, analyse: bool) -> Result<Reply, Refusal> {
        self.following = None;
        let (game, speaker) = self.position(place).await?;
        let position = Box::new(render::state(&game));
        let (sender, findings) = mpsc::channel(1);
        let commentator =
            Commentator { game, speaker, analysts: self.shelf.analysts.clone(), findings: sender };
        let following =
            Following { serial, commentator: Arc::new(commentator), findings, tasks: JoinSet::new() };
        let following = self.following.insert(following);
        if analyse {
            following.spawn(|engine| async move { engine.follow().await })?;
        }
        Ok(Reply::Position { position })
    }

    fn following(&mut self) -> Result<&mut Following, Refusal> {
        self.following.as_mut().ok_or(Refusal::NoSuchNode)
    }

    async fn position(&mut self, place: Place) -> Result<(Game, Speaker), Refusal> {
        let look = move |games: &Games| {
            let chapter = games.chapter(place.game)?;
            let game = chapter.game_at(chapter.node(place.node)?, place.player.map(|player| player.0));
            Ok((game, Speaker::of(chapter.record())))
        };
        self.access.study.read(look).await
    }

    async fn commit(&mut self, entry: Entry) -> Result<Reply, Refusal> {
        let (game, node) = self.access.study.commit(entry).await?;
        Ok(Reply::Place { game, node })
    }

    async fn say_games(&mut self) -> Option<()> {
        self.changes.mark_unchanged();
        let open = self.open;
        let describe = move |games: &Games| {
            let mut messages = vec![wire::json(&Message::Games { games: games.headings() })];
            if let Some(game) = open {
                messages.push(wire::json(&Message::Tree { game, tree: games.chapter(game)?.tree() }));
            }
            Ok(messages)
        };
        for message in self.access.study.read(describe).await.ok()? {
            self.channel.pass_on(message.into()).await?;
        }
        Some(())
    }

    async fn say_progress(&mut self) -> Option<()> {
        let progress = self.reviewing.borrow_and_update().clone();
        self.channel.say(Message::Reviewing { progress }).await
    }
}
