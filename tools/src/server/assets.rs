//! The page's files, embedded in the binary.

use super::workers::Reply;
use axum::http::header;
use axum::response::{Html, IntoResponse};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

pub async fn index() -> Reply {
    Ok(Html(Web::get("index.html").ok_or_else(super::no_such_route)?.data).into_response())
}

pub fn file(name: &str) -> Reply {
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("js") => "text/javascript; charset=utf-8",
        _ => return Err(super::no_such_route()),
    };
    let file = Web::get(name).ok_or_else(super::no_such_route)?;
    Ok(([(header::CONTENT_TYPE, kind)], file.data).into_response())
}
