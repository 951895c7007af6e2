//! Positions and statistics, as `query` and `stats` give them.

use super::Server;
use super::workers::Reply;
use crate::answer::{Answer, USUAL_LINE};
use crate::statistics::Statistics;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use merels::notation::{Record, read_moves, read_position};
use merels::{Error, Position, Rules};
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

/// The game that these moves make from a position, or from the empty board if that is blank.
pub fn read_game(rules: Rules, position: &str, moves: &str) -> Result<Record, Error> {
    let start = match position.trim() {
        "" => Position::start(rules)?,
        text => read_position(text, rules)?,
    };
    Ok(Record::new(start, read_moves(moves, &start)?))
}

pub async fn position(State(server): State<Server>, query: Asked<PositionQuery>) -> Reply {
    let Query(PositionQuery { position, moves, line }) = query?;
    let answer = server.positions.ticket()?.answer(move |tablebase| {
        let game = read_game(tablebase.rules(), &position, &moves)?;
        let position = game.moves.iter().try_fold(game.start, |before, &ply| before.play(ply))?;
        Ok(Answer::new(tablebase, &position, line.unwrap_or(USUAL_LINE))?)
    });
    answer.await
}

pub async fn stats(State(server): State<Server>) -> Reply {
    server.positions.ticket()?.answer(|tablebase| Ok(Statistics::from(tablebase.stats()))).await
}
