//! Game records: listing and reviewing them.

use super::api::{Asked, read_game};
use super::problem::Problem;
use super::view::ViewQuery;
use super::workers::{Reply, Ticket};
use super::{Server, limits};
use crate::review::Review;
use axum::body::{self, Body, Bytes, HttpBody};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use merels::notation::{Game, Games, Labels, Record};
use merels::{Error, Move, Rules};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct Entries<T> {
    games: Vec<Entry<T>>,
}

/// A game's place among the records, and what was made of it.
#[derive(Serialize)]
struct Entry<T> {
    game: u64,
    line_number: u64,
    #[serde(flatten)]
    outcome: Outcome<T>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<T> {
    Done(T),
    Refused(Problem),
}

/// A game as the page lists it: enough to make its address.
#[derive(Serialize)]
struct Listed {
    result: &'static str,
    start: String,
    moves: Vec<String>,
    tags: BTreeMap<String, String>,
}

/// `POST /api/review`.
pub async fn review(State(server): State<Server>, body: Body) -> Reply {
    let (ticket, text) = queue(&server, body).await?;
    let answer = ticket.answer(move |tablebase| {
        let games = read(&text, tablebase.rules(), limits::REVIEWED_GAMES)?;
        let records = games.iter().filter_map(|game| game.record.as_ref().ok());
        if records.map(|record| record.moves.len()).sum::<usize>() > limits::REVIEWED_PLIES {
            return Err(too_much(format!("{} plies", limits::REVIEWED_PLIES)));
        }
        entries(games, |record| Review::new(tablebase, &record, Labels::Coordinates))
    });
    answer.await
}

/// The games of a file, which the page then has reviewed one at a time.
pub async fn list(State(server): State<Server>, body: Body) -> Reply {
    let (ticket, text) = queue(&server, body).await?;
    let answer = ticket.answer(move |tablebase| {
        entries(read(&text, tablebase.rules(), limits::LISTED_GAMES)?, |record| {
            Ok(Listed {
                result: record.score(),
                start: record.start.to_string(),
                moves: record.moves.iter().map(Move::to_string).collect(),
                tags: record.tags.into_iter().collect(),
            })
        })
    });
    answer.await
}

/// The review of the game in the page's address.
pub async fn review_moves(State(server): State<Server>, query: Asked<ViewQuery>) -> Reply {
    let Query(query) = query?;
    let answer = server.for_records(query.moves.len() as u64).ticket()?.answer(move |tablebase| {
        let game = read_game(tablebase.rules(), &query.position, &query.moves)?;
        Ok(Review::new(tablebase, &game, Labels::Coordinates)?)
    });
    answer.await
}

fn too_much(limit: String) -> Problem {
    let message = format!(
        "the records hold more than {limit}; send them in parts, or use merels review, \
         which takes files of any length"
    );
    Problem::new(StatusCode::PAYLOAD_TOO_LARGE, message)
}

/// The ticket comes before the body, so that the queues bound the bodies in memory.
async fn queue(server: &Server, body: Body) -> Result<(Ticket, Bytes), Problem> {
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

async fn receive(body: Body) -> Result<Bytes, Problem> {
    let too_long = || too_much(format!("{} MiB", limits::RECORD_BYTES >> 20));
    if body.size_hint().lower() > limits::RECORD_BYTES as u64 {
        return Err(too_long());
    }
    match tokio::time::timeout(limits::PATIENCE, body::to_bytes(body, limits::RECORD_BYTES)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(error)) => match error.into_inner().downcast::<axum::Error>() {
            Ok(broken) => Err(Problem::input(format!("{broken}; send the request again"))),
            Err(_) => Err(too_long()),
        },
        Err(_) => {
            let message = format!("the body did not arrive within {:?}", limits::PATIENCE);
            Err(Problem::new(StatusCode::REQUEST_TIMEOUT, message))
        }
    }
}

fn read(text: &[u8], rules: Rules, most: usize) -> Result<Vec<Game>, Problem> {
    let games: Result<Vec<Game>, _> = Games::new(text, rules).take(most + 1).collect();
    match games.map_err(Problem::input)? {
        games if games.len() > most => Err(too_much(format!("{most} games"))),
        games if games.is_empty() => Err(Problem::input(
            "the text holds no game; give a game record, or a list of moves such as: d6 f4 b4 g4",
        )),
        games => Ok(games),
    }
}

/// A bad game is reported and the rest go on. If all are bad, the first fails the request.
fn entries<T>(
    games: Vec<Game>,
    make: impl Fn(Record) -> Result<T, Error>,
) -> Result<Entries<T>, Problem> {
    let entry = |game: Game| Entry {
        game: game.number,
        line_number: game.line,
        outcome: match game.record.and_then(&make) {
            Ok(made) => Outcome::Done(made),
            Err(error) => {
                Outcome::Refused(game.refusal.map_or_else(|| error.into(), Problem::from))
            }
        },
    };
    let games: Vec<Entry<T>> = games.into_iter().map(entry).collect();
    let all_refused = games.iter().all(|entry| matches!(entry.outcome, Outcome::Refused(_)));
    match games.first().map(|first| &first.outcome) {
        Some(Outcome::Refused(problem)) if all_refused => Err(problem.clone()),
        _ => Ok(Entries { games }),
    }
}
