//! A file of games, each of which is answered or refused on its own.

use super::setup::write_with_clock;
use super::{Fault, Problem};
use merels::notation::{GameInFile, Games, Record};
use merels::{Error, Move, Rules};
use serde::Serialize;
use std::collections::BTreeMap;

/// The bytes of the records in one request.
pub const RECORD_BYTES: usize = 4 << 20;

/// The games that the page lists from one file.
const LISTED_GAMES: usize = 10_000;

/// The games that one request may have reviewed, and their plies together.
const REVIEWED_GAMES: usize = 500;
const REVIEWED_PLIES: usize = 50_000;

#[derive(Serialize)]
pub struct Entries<T> {
    games: Vec<ListedGame<T>>,
}

/// A game's place among the records, and what was made of it.
#[derive(Serialize)]
struct ListedGame<T> {
    game: u64,
    line_number: u64,
    #[serde(flatten)]
    outcome: Outcome<T>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<T> {
    Done(T),
    Refused {
        error: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        command: Option<String>,
    },
}

/// A game as the page lists it: enough to make its address.
#[derive(Serialize)]
pub(super) struct Listed {
    result: &'static str,
    /// The record's name for a game that may have other rules.
    variant: Option<String>,
    start: String,
    /// The last may be a mill whose removal is still owed.
    moves: Vec<String>,
    tags: BTreeMap<String, String>,
}

pub(super) fn list(text: &[u8], rules: Rules) -> Result<Entries<Listed>, Problem> {
    let (entries, _) = each(read_games(text, rules, LISTED_GAMES)?, |record| {
        Ok(Listed {
            result: record.score(),
            start: write_with_clock(&record.start),
            moves: record.moves.iter().chain(&record.open_move()).map(Move::to_string).collect(),
            variant: record.assumed_variant,
            tags: record.tags.into_iter().collect(),
        })
    });
    Ok(entries)
}

/// The refusal of records that are past a limit.
pub fn too_much(limit: String) -> Problem {
    let message = format!(
        "the records hold more than {limit}; send them in parts, or use merels review, \
         which takes files of any length"
    );
    Problem::new(Fault::TooLarge, message)
}

/// The games of a text, of which there must be at least one and at most `most`.
fn read_games(text: &[u8], rules: Rules, most: usize) -> Result<Vec<GameInFile>, Problem> {
    let games: Result<Vec<GameInFile>, _> = Games::new(text, rules).take(most + 1).collect();
    match games.map_err(Problem::input)? {
        games if games.len() > most => Err(too_much(format!("{most} games"))),
        games if games.is_empty() => Err(Problem::input(
            "the text holds no game; give a game record, or a list of moves such as: d6 f4 b4 g4",
        )),
        games => Ok(games),
    }
}

/// The same, within the limits of a review.
pub fn read_reviewed_games(text: &[u8], rules: Rules) -> Result<Vec<GameInFile>, Problem> {
    let games = read_games(text, rules, REVIEWED_GAMES)?;
    let records = games.iter().filter_map(|game| game.record.as_ref().ok());
    if records.map(|record| record.moves.len()).sum::<usize>() > REVIEWED_PLIES {
        return Err(too_much(format!("{REVIEWED_PLIES} plies")));
    }
    Ok(games)
}

/// A bad game is reported and the rest go on. If all are bad, the first fails the request.
pub fn entries<T>(
    games: Vec<GameInFile>,
    make: impl Fn(Record) -> Result<T, Error>,
) -> Result<Entries<T>, Problem> {
    let (entries, first_problem) = each(games, make);
    let has_good = entries.games.iter().any(|entry| matches!(entry.outcome, Outcome::Done(_)));
    first_problem.filter(|_| !has_good).map_or(Ok(entries), Err)
}

/// What is made of each game, and the first problem.
fn each<T>(
    games: Vec<GameInFile>,
    make: impl Fn(Record) -> Result<T, Error>,
) -> (Entries<T>, Option<Problem>) {
    let (mut entries, mut first_problem) = (Vec::new(), None);
    for game in games {
        let outcome =
            game.record.map_err(Problem::from).and_then(|record| Ok(make(record)?)).map_or_else(
                |problem| {
                    first_problem.get_or_insert_with(|| problem.clone());
                    Outcome::Refused { error: problem.error, command: problem.command }
                },
                Outcome::Done,
            );
        entries.push(ListedGame { game: game.number, line_number: game.line, outcome });
    }
    (Entries { games: entries }, first_problem)
}
