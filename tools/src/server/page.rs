//! The routes that tell the page what to draw. The library answers them all.

use super::workers::Reply;
use super::{Server, assets, no_such_route, records};
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::Uri;

pub async fn get(State(server): State<Server>, Path(name): Path<String>, uri: Uri) -> Reply {
    let query = uri.query().unwrap_or_default().to_owned();
    let workers = match name.as_str() {
        file if file.contains('.') && !file.ends_with(".html") => return assets::file(file),
        "review" | "puzzles" => server.for_records(query.len() as u64),
        _ => server.positions,
    };
    let answer = workers.ticket()?.answer_in_json(move |tablebase| {
        merels_web::answer(tablebase, &name, &query, &[])?.ok_or_else(no_such_route)
    });
    answer.await
}

/// The routes that are sent game records.
pub async fn post(
    State(server): State<Server>,
    Path(name): Path<String>,
    uri: Uri,
    body: Body,
) -> Reply {
    let query = uri.query().unwrap_or_default().to_owned();
    if !["records", "summary"].contains(&name.as_str()) {
        return Err(no_such_route());
    }
    let (ticket, text) = records::queue(&server, body).await?;
    let answer = ticket.answer_in_json(move |tablebase| {
        merels_web::answer(tablebase, &name, &query, &text)?.ok_or_else(no_such_route)
    });
    answer.await
}
