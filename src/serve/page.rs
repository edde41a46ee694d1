//! The page's files, built into the binary.

use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};

use super::refusal::{Code, Refusal};

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed! {
    "icon.svg" "common.css" "field.css" "game.css" "home.css"
    "advice.js" "controls.js" "dom.js" "english.js" "field.js" "game.js" "history.js" "home.js" "language.js"
    "links.js" "main.js" "memory.js" "players.js" "reasons.js" "russian.js" "server.js" "settings.js"
    "viewport.js" "words.js"
};

pub const INDEX: Html<&str> = Html(include_str!("page/index.html"));

pub fn not_found() -> Refusal {
    Code::NotFound.because("there is nothing at this address")
}

pub async fn file(Path(name): Path<String>) -> Result<Response, Refusal> {
    let (_, content) = FILES.iter().find(|file| file.0 == name).ok_or_else(not_found)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(([(CONTENT_TYPE, kind)], *content).into_response())
}
