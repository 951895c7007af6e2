//! Reading and writing positions, moves and records.

mod facts;
mod lines;
mod moves;
mod other_programs;
mod positions;
mod properties;
mod records;

use merels_game::notation::{Games, Record};
use merels_game::{Move, Position, Rules};
use std::fmt::Debug;

/// A game with removals by both sides, in both phases.
const GAME: &str = "d2 d6 f4 b4 f2 b6 b2xb6 f6 a7 b6xa7 a1 g1 c3 e3 c5 e5 g7 a4 \
                    c5-d5 d6-d7 d2-d1 d7-d6xg7 d1-d2xa4";

fn start() -> Position {
    Position::start(Rules::default()).unwrap()
}

fn names(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

fn records(
    file: impl AsRef<[u8]>,
    rules: Rules,
) -> Vec<Result<Record, merels_game::notation::ReadError>> {
    Games::new(file.as_ref(), rules).map(|game| game.unwrap().record).collect()
}

/// Asserts an input error that has each of the phrases.
#[track_caller]
fn refused<T: Debug>(result: Result<T, merels_game::notation::ReadError>, phrases: &[&str]) {
    let Err(error) = &result else { panic!("{phrases:?}: got {result:?}") };
    let message = error.to_string();
    for phrase in phrases {
        assert!(message.contains(phrase), "{phrase:?} is not in {message:?}");
    }
}
