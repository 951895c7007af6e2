//! The routes that tell the page what to draw.

use super::api::{Asked, read_game};
use super::problem::Problem;
use super::workers::Reply;
use super::{Server, limits};
use crate::answer::advised;
use axum::extract::{Query, State};
use merels::Side;
use merels::answer::page::{Board, View};
use merels::play::{Level, Player};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct ViewQuery {
    #[serde(default)]
    pub position: String,
    #[serde(default)]
    pub moves: String,
    /// How many of the moves are on the board; all, if there are not that many.
    ply: Option<usize>,
    /// The side that the database plays, and the seed of its ties.
    opponent: Option<Side>,
    #[serde(default)]
    seed: u64,
}

#[derive(Serialize)]
struct Served {
    #[serde(flatten)]
    board: Board,
    record_bytes: usize,
}

pub async fn game(State(server): State<Server>) -> Reply {
    let answer = server.positions.ticket()?.answer(|tablebase| {
        Ok(Served { board: Board::new(tablebase.rules())?, record_bytes: limits::RECORD_BYTES })
    });
    answer.await
}

pub async fn view(State(server): State<Server>, query: Asked<ViewQuery>) -> Reply {
    let Query(query) = query?;
    let answer = server.positions.ticket()?.answer(move |tablebase| {
        let game = read_game(tablebase.rules(), &query.position, &query.moves)?;
        let opponent = query.opponent.map(|side| (side, Player::new(Level::Perfect, query.seed)));
        let mut view = View::<Problem>::new(tablebase, &game, query.ply, opponent)?;
        view.answer = view.answer.map(advised);
        Ok(view)
    });
    answer.await
}
