//! The HTTP routes.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{ALLOW, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};

use super::bot::Search;
use super::guard::{Hosts, guard};
use super::limits::{MESSAGE_BYTES, PATIENCE, RECORD_BYTES};
use super::listener::Pass;
use super::lobby::Lobby;
use super::room::Room;
use super::setup::Setup;
use super::study::{self, Shelf};
use super::words::Speaker;
use super::work::blocking;
use super::{advice, download, options, page, socket};
use crate::engine::Stop;
use crate::game::Game;
use crate::record::{Format, Record};
use crate::refusal::Refusal;
use crate::render;

type Shared = State<Arc<Lobby>>;
type Studies = Extension<Arc<Shelf>>;
type Answer = Result<Response, Refusal>;

pub fn router(lobby: Arc<Lobby>, shelf: Arc<Shelf>, hosts: Hosts) -> Router {
    Router::new()
        .route("/", get(page::INDEX))
        .route("/page/{name}", get(page::file))
        .route("/words/{language}", get(page::words))
        .route("/options", get(async |State(lobby): Shared| Json(options::describe(&lobby.analysers))))
        .route("/games", post(create))
        .route("/records", post(open_record))
        .route("/game/{link}", get(game_page))
        .route("/game/{link}/socket", get(connect))
        .route("/game/{link}/state", get(state))
        .route("/game/{link}/record", get(download))
        .route("/game/{link}/position/{moves}", get(position))
        .route("/game/{link}/hint/{moves}", post(hint))
        .route("/game/{link}/layer/{moves}/{name}", post(layer))
        .route("/studies", post(open_study))
        .route("/studies/new", post(new_study))
        .route("/study/{link}", get(study_page))
        .route("/study/{link}/socket", get(connect_to_study))
        .route("/study/{link}/state", get(study_state))
        .route("/study/{link}/record", get(download_study))
        .fallback(async || Refusal::NotFound)
        .layer(Extension(shelf))
        .layer(middleware::map_response(word_rejection))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard))
        .with_state(lobby)
}

/// Gives axum's own rejections, such as of a wrong method, the form of every other refusal.
async fn word_rejection(response: Response) -> Response {
    let is_plain =
        response.headers().get(CONTENT_TYPE).is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"));
    if !(response.status().is_client_error() && is_plain) {
        return response;
    }
    if let Some(method) = response.headers().get(ALLOW).and_then(|methods| methods.to_str().ok()) {
        let refusal = Refusal::WrongMethod { methods: method.into() };
        return (response.status(), [(ALLOW, method)], refusal).into_response();
    }
    let (status, text) =
        (response.status(), read_body(response.into_body(), MESSAGE_BYTES).await.unwrap_or_default());
    let cause = if text.is_empty() { status.to_string().into() } else { String::from_utf8_lossy(&text) };
    (status, Refusal::BadHttp { detail: cause.into() }).into_response()
}

/// Answers from a game's record, after that game's earlier requests of this kind.
async fn replay(lobby: &Lobby, room: &Room, work: impl FnOnce(&Record) -> Answer + Send + 'static) -> Answer {
    let (turn, record) = (room.replaying.clone().lock_owned().await, room.record().await?);
    let work = move || {
        let _turn = turn;
        work(&record)
    };
    lobby.large_work.run(room.upload.as_ref().is_some_and(|upload| upload.is_large), work).await
}

/// Reads to the end even what is too long, since a client that is still sending would miss the refusal.
async fn read_body(mut body: Body, most: usize) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let read = async {
        while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
            if let Some(data) =
                frame.map_err(|cause| Refusal::BadHttp { detail: cause.to_string() })?.data_ref()
            {
                bytes.extend(data.iter().take((most + 1).saturating_sub(bytes.len())));
            }
        }
        Ok(())
    };
    let ended = tokio::time::timeout(PATIENCE, read).await;
    if bytes.len() > most {
        return Err(Refusal::LargeBody { kibibytes: most >> 10 });
    }
    ended.unwrap_or(Err(Refusal::SlowRequest)).map(|()| bytes)
}

async fn create(State(lobby): Shared, Extension(pass): Extension<Arc<Pass>>, body: Body) -> Answer {
    let text = read_body(body, MESSAGE_BYTES).await?;
    let setup = Setup::of_request(&text)?;
    pass.count_new_game()?;
    Ok((StatusCode::CREATED, Json(blocking(move || lobby.create(setup)).await?)).into_response())
}

async fn open_record(State(lobby): Shared, Extension(pass): Extension<Arc<Pass>>, body: Body) -> Answer {
    let file = read_body(body, RECORD_BYTES).await?;
    pass.count_new_game()?;
    Ok((StatusCode::CREATED, Json(lobby.open_record(file).await?)).into_response())
}

/// A bad link gets the page too, which says in the user's language what is wrong.
fn page_for<T>(entered: Result<T, Refusal>) -> Response {
    (entered.map_or_else(|refusal| refusal.into_response().status(), |_| StatusCode::OK), page::INDEX)
        .into_response()
}

async fn game_page(State(lobby): Shared, Path(link): Path<String>) -> Response {
    page_for(lobby.enter(&link).await)
}

async fn state(State(lobby): Shared, Path(link): Path<String>) -> Answer {
    let message = lobby.enter(&link).await?.room.state.borrow().to_string();
    Ok(([(CONTENT_TYPE, "application/json")], message).into_response())
}

async fn connect(
    State(lobby): Shared,
    Extension(pass): Extension<Arc<Pass>>,
    Path(link): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Answer {
    Ok(socket::accept(upgrade, lobby.enter(&link).await?, lobby.analysers.clone(), pass))
}

async fn download(State(lobby): Shared, Path(link): Path<String>) -> Answer {
    let room = lobby.enter(&link).await?.room;
    if let Some(upload) = &room.upload
        && let Some(file) = upload.verbatim.clone()
    {
        return Ok(download::respond(&upload.record, Format::Sgf, false, file));
    }
    replay(&lobby, &room, |record| {
        let format = Format::for_game(&record.game());
        Ok(download::respond(record, format, true, record.write(format).map_err(Refusal::internal)?))
    })
    .await
}

async fn position(State(lobby): Shared, Path((link, moves)): Path<(String, usize)>) -> Answer {
    let room = lobby.enter(&link).await?.room;
    replay(&lobby, &room, move |record| Ok(Json(render::state(&record.game_after(moves)?)).into_response()))
        .await
}

async fn hint(State(lobby): Shared, Path((link, moves)): Path<(String, usize)>) -> Answer {
    advise(&lobby, link, moves, advice::hint).await
}

async fn layer(State(lobby): Shared, Path((link, moves, name)): Path<(String, usize, String)>) -> Answer {
    advise(&lobby, link, moves, move |game, _, stop| advice::layer(game, &name, stop)).await
}

async fn advise<T: serde::Serialize>(
    lobby: &Arc<Lobby>,
    link: String,
    moves: usize,
    work: impl FnOnce(&Game, &Speaker, &Stop) -> Result<T, Refusal> + Send + 'static,
) -> Answer {
    let access = lobby.enter(&link).await?;
    if !access.hints && !access.room.is_over().await? {
        return Err(Refusal::NoHints);
    }
    let (permit, search, record) = (lobby.hint_permit()?, Search::default(), access.room.record().await?);
    let stop = search.0.clone();
    blocking(move || {
        let _working = permit;
        Ok(Json(work(&record.game_after(moves)?, &Speaker::of(&record), &stop)?).into_response())
    })
    .await
}

async fn open_study(Extension(shelf): Studies, Extension(pass): Extension<Arc<Pass>>, body: Body) -> Answer {
    let file = read_body(body, RECORD_BYTES).await?;
    pass.count_new_game()?;
    Ok((StatusCode::CREATED, Json(shelf.create(file).await?)).into_response())
}

async fn new_study(Extension(shelf): Studies, Extension(pass): Extension<Arc<Pass>>, body: Body) -> Answer {
    let game = Setup::of_request(&read_body(body, MESSAGE_BYTES).await?)?.game()?;
    let file = Record::from_game(&game).write(Format::for_game(&game))?;
    open_study(Extension(shelf), Extension(pass), file.into()).await
}

async fn study_page(Extension(shelf): Studies, Path(link): Path<String>) -> Response {
    page_for(shelf.enter(&link).await)
}

async fn study_state(Extension(shelf): Studies, Path(link): Path<String>) -> Answer {
    let games = shelf.enter(&link).await?.study.read(|games| Ok(games.headings())).await?;
    Ok(Json(serde_json::json!({"games": games})).into_response())
}

async fn connect_to_study(
    State(lobby): Shared,
    Extension(shelf): Studies,
    Extension(pass): Extension<Arc<Pass>>,
    Path(link): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Answer {
    Ok(study::accept(upgrade, shelf.enter(&link).await?, shelf, lobby, pass))
}

async fn download_study(Extension(shelf): Studies, Path(link): Path<String>) -> Answer {
    shelf.download(&link).await
}
