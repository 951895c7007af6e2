//! Values in words.

use crate::{Distance, Evaluation, Position, Side, Tablebase, Value};
use merels_game::Game;
use merels_tables::tablebase::Pressure;
use std::fmt::Display;

/// The plies before the no-capture limit from which a player is told of it.
const NOTICE_OF_LIMIT: u16 = 20;

/// A count with its noun, such as `1 move` or `2 moves`.
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, one: &str, many: &str) -> String {
    format!("{count} {}", if count == N::from(1) { one } else { many })
}

/// The side that wins a position of this value.
pub fn winner(position: &Position, value: Value) -> Option<Side> {
    match value {
        Value::Win => Some(position.turn()),
        Value::Draw => None,
        Value::Loss => Some(!position.turn()),
    }
}

/// A distance in words, such as `23 plies`.
pub fn plies(distance: Distance) -> String {
    counted(distance.0, "ply", "plies")
}

/// A position's value in words, such as `White wins in 23 plies`.
pub fn verdict(position: &Position, evaluation: &Evaluation) -> String {
    if let Some(ending) = position.ending() {
        return ending.to_string();
    }
    let Some(winner) = winner(position, evaluation.value) else {
        return "A draw with best play".to_owned();
    };
    match (evaluation.dtm, evaluation.dtc) {
        (Some(dtm), _) => format!("{winner} wins in {}", plies(dtm)),
        (None, Some(dtc)) => {
            format!("{winner} wins, with {} in {}", conversion(position), plies(dtc))
        }
        (None, None) => format!("{winner} wins with best play"),
    }
}

/// A sentence for each draw rule that is close to ending a game.
pub fn cautions(game: &Game) -> Vec<String> {
    let (position, mut cautions) = (game.position(), Vec::new());
    if game.ending().is_some() {
        return cautions;
    }
    if game.draw_rules().repetition && game.occurrences(position) == 2 {
        cautions.push("This position has come up twice; a third time draws.".to_owned());
    }
    if let Some(left) =
        game.plies_left().filter(|&left| position.clock() > 0 && left <= NOTICE_OF_LIMIT)
    {
        let (clock, limit) = (position.clock(), position.clock() + left);
        cautions.push(format!("Plies without a removal: {clock} of the {limit} that draw."));
    }
    cautions
}

/// As [`verdict`], and for a ranked draw the ending that one side can force.
pub fn full_verdict(tablebase: &Tablebase, position: &Position, found: &Evaluation) -> String {
    let words = verdict(position, found);
    let Some(rank) = found.draw_rank.filter(|_| position.ending().is_none()) else { return words };
    match tablebase.pressure(position, rank) {
        Some(pressure) => format!("{words}; {} can force {}", pressure.side, ending(&pressure)),
        None => format!("{words}; neither side can force a better ending"),
    }
}

/// Such as `an ending of six stones against four`.
pub fn ending(pressure: &Pressure) -> String {
    const FROM_THREE: [&str; 10] =
        ["three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let word = |stones: u8| FROM_THREE[usize::from(stones) - 3];
    match pressure.ending {
        Some((own, theirs)) => {
            format!("an ending of {} stones against {}", word(own), word(theirs))
        }
        None => "an ending with equal stones".to_owned(),
    }
}

/// What ends the count of `dtc`.
pub fn conversion(position: &Position) -> &'static str {
    if position.rules().first_line_wins() {
        "a line or a block"
    } else if position.subspace().is_movement() {
        "a removal or a block"
    } else {
        "a placement, a removal or a block"
    }
}
