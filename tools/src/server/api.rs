//! Positions and statistics, as `query` and `stats` give them.

use super::Server;
use super::workers::Reply;
use crate::answer::{Answer, USUAL_LINE, advised};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use merels::notation::{self, Labels};
use serde::Deserialize;

/// A query string, or why it cannot be read.
pub type Asked<T> = Result<Query<T>, QueryRejection>;

// A misspelt parameter would otherwise get the answer for another position.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PositionQuery {
    #[serde(default)]
    position: String,
    #[serde(default)]
    moves: String,
    line: Option<usize>,
}

pub async fn position(State(server): State<Server>, query: Asked<PositionQuery>) -> Reply {
    let Query(PositionQuery { position, moves, line }) = query?;
    let answer = server.positions.ticket()?.answer(move |tablebase| {
        let start = Some(position.trim()).filter(|text| !text.is_empty());
        let game = notation::read_game(start, &moves, tablebase.rules())?
            .game()
            .map_err(merels::Error::from)?;
        Ok(advised(Answer::explained(
            tablebase,
            &game,
            line.unwrap_or(USUAL_LINE),
            Labels::Coordinates,
        )?))
    });
    answer.await
}

pub async fn stats(State(server): State<Server>) -> Reply {
    server.positions.ticket()?.answer(|tablebase| Ok(tablebase.stats())).await
}
