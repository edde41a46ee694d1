//! The page's files, built into the binary.

use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use rust_embed::Embed;

use crate::refusal::Refusal;

#[derive(Embed)]
#[folder = "src/serve/page"]
struct Files;

pub const INDEX: Html<&str> = Html(include_str!("page/index.html"));

pub async fn file(Path(name): Path<String>) -> Result<Response, Refusal> {
    let file = Files::get(&name).ok_or(Refusal::NotFound)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return Err(Refusal::NotFound),
    };
    Ok(([(CONTENT_TYPE, kind)], file.data).into_response())
}
