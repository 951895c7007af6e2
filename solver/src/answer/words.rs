//! Values in words.

use crate::notation::{Labels, write_move};
use crate::{Distance, Evaluation, Move, Position, Side, Tablebase, Value};
use merels_game::Game;
use merels_tables::tablebase::{Pressure, sort_by_appeal};
use std::fmt::Display;

/// The plies before the no-capture limit from which a player is told of it.
const NOTICE_OF_LIMIT: u16 = 20;

/// The most moves that a sentence lists. More are summed up.
pub(super) const LISTED_MOVES: usize = 4;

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

/// A distance as players count it, in the moves of the side that moves last, such as `12 moves`.
pub fn moves(distance: Distance) -> String {
    counted(distance.0.div_ceil(2), "move", "moves")
}

/// A number up to twelve as a word, and a greater one in digits.
pub(crate) fn number_in_words(number: u8) -> String {
    const WORDS: &str = "no one two three four five six seven eight nine ten eleven twelve";
    WORDS.split(' ').nth(number.into()).map_or_else(|| number.to_string(), str::to_owned)
}

/// Such as `a1, a4 or a7`, where `word` is `or`.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, word: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {word} {last}", others.join(", ")),
    }
}

/// A choice of moves: `b2 or f6`, or for many `any of 16 moves, such as b2, f6 or d3`.
pub fn alternatives(position: &Position, moves: &[Move], labels: Labels) -> String {
    let mut examples = moves.to_vec();
    sort_by_appeal(position, &mut examples, |&ply| ply);
    let names =
        |count| listed(examples.iter().take(count).map(|&ply| write_move(ply, labels)), "or");
    match moves.len() {
        few @ ..=LISTED_MOVES => names(few),
        many => format!("any of {many} moves, such as {}", names(LISTED_MOVES - 1)),
    }
}

/// A position's value in words, such as `White wins in 12 moves`. The moves are those of one side.
pub fn verdict(position: &Position, evaluation: &Evaluation) -> String {
    if let Some(ending) = position.ending() {
        return ending.to_string();
    }
    let Some(winner) = winner(position, evaluation.value) else {
        return "A draw with best play".to_owned();
    };
    // While stones are in hand, a placement ends the count of `dtc` and tells a player nothing.
    let dtc = evaluation.dtc.filter(|_| position.subspace().is_movement());
    match (evaluation.dtm.or(dtc.filter(|_| position.rules().first_line_wins())), dtc) {
        (Some(dtm), _) => format!("{winner} wins in {}", moves(dtm)),
        (None, Some(dtc)) if (dtc.0 % 2 == 1) == (winner == position.turn()) => {
            format!("{winner} wins, and {} in {}", gain(position, winner), moves(dtc))
        }
        (None, Some(dtc)) => {
            format!("{winner} wins, though {} takes a {winner} stone in {}", !winner, moves(dtc))
        }
        (None, None) => format!("{winner} wins with best play"),
    }
}

/// What the winner's next conversion is, such as `takes a Black stone or blocks Black`.
pub fn gain(position: &Position, winner: Side) -> String {
    let (loser, rules) = (!winner, position.rules());
    let losers_turn = if position.turn() == loser { *position } else { position.passed() };
    if rules.first_line_wins() {
        "ends the game".to_owned()
    } else if losers_turn.flies() || position.owed() > 0 {
        format!("takes a {loser} stone")
    } else {
        format!("takes a {loser} stone or blocks {loser}")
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
        let turns = counted(left, "more turn", "more turns");
        cautions.push(format!("Unless a stone is taken, the game is drawn after {turns}."));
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
    match pressure.ending {
        Some((own, theirs)) => {
            format!(
                "an ending of {} stones against {}",
                number_in_words(own),
                number_in_words(theirs)
            )
        }
        None => "an ending with equal stones".to_owned(),
    }
}
