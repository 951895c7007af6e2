//! The page's files, embedded in the binary.

use super::workers::Reply;
use axum::http::{Uri, header};
use axum::response::{Html, IntoResponse};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &embed![
    "base.css",
    "board.css",
    "charts.css",
    "panels.css",
    "api.js",
    "board.js",
    "charts.js",
    "dom.js",
    "explore.js",
    "gesture.js",
    "line.js",
    "lists.js",
    "main.js",
    "play.js",
    "records.js",
    "review.js",
    "route.js",
    "settings.js",
    "setup.js",
    "shapes.js",
    "stats.js",
    "table.js",
    "verdict.js",
    "words.js",
    "icon.svg",
];

pub async fn index() -> Html<&'static str> {
    Html(include_str!("../../web/index.html"))
}

pub async fn file(uri: Uri) -> Reply {
    let found = FILES.iter().find(|(name, _)| uri.path().strip_prefix("/page/") == Some(name));
    let &(name, text) = found.ok_or_else(super::no_such_route)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}
