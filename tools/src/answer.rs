//! Everything that is said about one position, as the JSON of `query` and of the server.

use crate::terminal::counted;
use merels::notation::{Labels, write_move, write_sanmill_fen};
use merels::{Distance, Error, Evaluation, Position, RankedMove, Side, Tablebase, Value};
use serde::Serialize;

/// The plies of a best line, unless more are asked for.
pub const USUAL_LINE: usize = 8;

/// The most plies of a best line. A drawn line never ends, and every win ends well before this.
pub const LONGEST_LINE: usize = 2000;

/// The plies without a removal after which many apps draw a game.
pub const CUSTOMARY_LIMIT: u16 = 100;

#[derive(Serialize)]
pub struct Answer {
    pub position: String,
    /// The position as Sanmill writes it.
    pub fen: String,
    #[serde(flatten)]
    pub evaluation: Evaluation,
    pub turn: Side,
    /// Whether the game is over.
    pub finished: bool,
    /// The value in words.
    pub verdict: String,
    pub warning: Option<String>,
    /// Best first.
    pub moves: Vec<MoveAnswer>,
    pub line: Vec<String>,
}

#[derive(Serialize)]
pub struct MoveAnswer {
    #[serde(rename = "move")]
    pub name: String,
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The share of the opponent's replies that lose, from 0 to 1.
    pub losing_replies: Option<f64>,
}

impl MoveAnswer {
    pub fn new(ranked: RankedMove, labels: Labels) -> MoveAnswer {
        MoveAnswer {
            name: write_move(ranked.ply, labels),
            evaluation: ranked.evaluation,
            losing_replies: ranked.losing_replies,
        }
    }
}

impl Answer {
    /// Answers with a best line of at most `plies` plies.
    pub fn new(tablebase: &Tablebase, position: &Position, plies: usize) -> Result<Answer, Error> {
        Answer::labelled(tablebase, position, plies, Labels::Coordinates)
    }

    /// As [`Answer::new`], with a choice of how moves are written.
    pub fn labelled(
        tablebase: &Tablebase,
        position: &Position,
        plies: usize,
        labels: Labels,
    ) -> Result<Answer, Error> {
        if plies > LONGEST_LINE {
            return Err(Error::Input(format!(
                "a line of {plies} plies is too long; ask for at most {LONGEST_LINE}"
            )));
        }
        let evaluation = tablebase.probe(position)?;
        let answer = |ranked| MoveAnswer::new(ranked, labels);
        let line = tablebase.line(position, plies)?;
        Ok(Answer {
            position: position.to_string(),
            fen: write_sanmill_fen(position),
            evaluation,
            turn: position.turn(),
            finished: position.outcome().is_some(),
            verdict: verdict(position, &evaluation),
            warning: warning(position, &evaluation),
            moves: tablebase.rank_moves(position)?.into_iter().map(answer).collect(),
            line: line.into_iter().map(|ply| write_move(ply, labels)).collect(),
        })
    }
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
    if let Some(ending) = ending(position) {
        return ending;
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

/// What ends the count of `dtc`.
fn conversion(position: &Position) -> &'static str {
    if position.subspace().is_movement() {
        "a removal or a block"
    } else {
        "a placement, a removal or a block"
    }
}

/// How a finished game ended, in words.
pub fn ending(position: &Position) -> Option<String> {
    let (loser, winner) = (position.turn(), !position.turn());
    let placed = position.stones(loser).len();
    Some(match position.outcome()? {
        Value::Draw if placed + position.stones(winner).len() == 24 => {
            "The game is drawn: the board is full".to_owned()
        }
        Value::Draw => {
            let limit = Distance(position.rules().no_capture_limit?);
            format!("The game is drawn: {} without a removal", plies(limit))
        }
        _ if placed + position.hand(loser) < 3 => {
            format!("{winner} has won: {loser} has fewer than three stones")
        }
        _ => format!("{winner} has won: {loser} cannot move"),
    })
}

fn warning(position: &Position, evaluation: &Evaluation) -> Option<String> {
    let unlimited = position.rules().no_capture_limit.is_none();
    let dtc = evaluation.dtc.filter(|dtc| unlimited && dtc.0 > CUSTOMARY_LIMIT)?;
    Some(format!(
        "This win needs {dtc} plies without a removal, so it is a draw where play stops after \
         {CUSTOMARY_LIMIT}; a database solved with --no-capture-limit {CUSTOMARY_LIMIT} allows for that"
    ))
}
