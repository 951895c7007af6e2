//! The page's files.

use super::workers::Reply;
use axum::http::header;
use axum::response::IntoResponse;

pub async fn index() -> Reply {
    file("index.html")
}

pub fn file(name: &str) -> Reply {
    let (media_type, bytes) = merels_web::file(name).ok_or_else(super::no_such_route)?;
    Ok(([(header::CONTENT_TYPE, media_type)], bytes).into_response())
}
