//! Game records: receiving and reviewing them.

use super::refusal::Refusal;
use super::workers::{Reply, Ticket};
use super::{Server, limits};
use crate::review::Review;
use axum::body::{self, Body, Bytes, HttpBody};
use axum::extract::State;
use axum::http::StatusCode;
use merels::notation::Labels;
use merels_web::{RECORD_BYTES, entries, read_reviewed_games, too_much};

/// `POST /api/review`.
pub async fn review(State(server): State<Server>, body: Body) -> Reply {
    let (ticket, text) = queue(&server, body).await?;
    let answer = ticket.answer(move |tablebase| {
        let games = read_reviewed_games(&text, tablebase.rules())?;
        Ok(entries(games, |record| Review::new(tablebase, &record, Labels::Coordinates))?)
    });
    answer.await
}

/// The ticket comes before the body, so that the queues bound the bodies in memory.
pub async fn queue(server: &Server, body: Body) -> Result<(Ticket, Bytes), Refusal> {
    let stated = body.size_hint().upper();
    let ticket = server.for_records(stated.unwrap_or(u64::MAX)).ticket()?;
    let text = receive(body).await?;
    if stated.is_some() {
        return Ok((ticket, text));
    }
    // A body in chunks shows its size only at its end.
    drop(ticket);
    Ok((server.for_records(text.len() as u64).ticket()?, text))
}

async fn receive(body: Body) -> Result<Bytes, Refusal> {
    let too_long = || too_much(format!("{} MiB", RECORD_BYTES >> 20)).into();
    if body.size_hint().lower() > RECORD_BYTES as u64 {
        return Err(too_long());
    }
    match tokio::time::timeout(limits::PATIENCE, body::to_bytes(body, RECORD_BYTES)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(error)) => match error.into_inner().downcast::<axum::Error>() {
            Ok(broken) => Err(Refusal::input(format!("{broken}; send the request again"))),
            Err(_) => Err(too_long()),
        },
        Err(_) => {
            let message = format!("the body did not arrive within {:?}", limits::PATIENCE);
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, message))
        }
    }
}
