//! Everything that is said about one position.

use super::words::full_verdict;
use crate::game::{DrawRules, Game};
use crate::notation::{Labels, write_move, write_sanmill_fen};
use crate::player::Player;
use crate::{Error, Evaluation, Move, Position, RankedMove, Side, Tablebase};
use serde::Serialize;

/// The plies of a best line, unless more are asked for.
pub const USUAL_LINE: usize = 8;

/// The most plies of a best line. A drawn line never ends, and every win ends well before this.
pub const LONGEST_LINE: usize = 2000;

/// A position with its value, its moves and a line of best play.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The position as it prints.
    pub position: String,
    /// The position as Sanmill writes it.
    pub fen: String,
    /// Its worth for the side to move.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The side to move.
    pub turn: Side,
    /// Whether the game is over.
    pub finished: bool,
    /// The value in words.
    pub verdict: String,
    /// Says so if the win outlasts the customary no-capture limit.
    pub warning: Option<String>,
    /// Best first.
    pub moves: Vec<MoveAnswer>,
    /// Best play from here.
    pub line: Vec<String>,
}

/// A move with its worth.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MoveAnswer {
    /// The move as it is written.
    #[serde(rename = "move")]
    pub name: String,
    /// For the side that makes it.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The share of the opponent's replies that lose, from 0 to 1.
    pub losing_replies: Option<f64>,
}

impl MoveAnswer {
    /// Writes a ranked move with these labels.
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
        let ranked = tablebase.rank_moves(position)?;
        let line = tablebase.line_of(position, &ranked, plies)?;
        Answer::of(tablebase, position, (ranked, line), labels)
    }

    /// With no look at replies, and no line. It reads a twentieth of the blocks.
    #[cfg(feature = "unstable-page")]
    pub(super) fn at_a_glance(tablebase: &Tablebase, position: &Position) -> Result<Answer, Error> {
        // Both are asked before either fails, so that their ranges are fetched together.
        let (own, moves) = (tablebase.probe(position), tablebase.moves_by_worth(position));
        Answer::of(tablebase, position, (own.and(moves)?, Vec::new()), Labels::Coordinates)
    }

    fn of(
        tablebase: &Tablebase,
        position: &Position,
        (ranked, line): (Vec<RankedMove>, Vec<Move>),
        labels: Labels,
    ) -> Result<Answer, Error> {
        let evaluation = tablebase.probe(position)?;
        let answer = |ranked| MoveAnswer::new(ranked, labels);
        Ok(Answer {
            position: position.to_string(),
            fen: write_sanmill_fen(position),
            evaluation,
            turn: position.turn(),
            finished: position.outcome().is_some(),
            verdict: full_verdict(tablebase, position, &evaluation),
            warning: warning(position, &evaluation),
            moves: ranked.into_iter().map(answer).collect(),
            line: line.into_iter().map(|ply| write_move(ply, labels)).collect(),
        })
    }
}

fn warning(position: &Position, evaluation: &Evaluation) -> Option<String> {
    let (unlimited, limit) =
        (position.rules().no_capture_limit.is_none(), DrawRules::CUSTOMARY_LIMIT);
    let dtc = evaluation.dtc.filter(|dtc| unlimited && dtc.0 > limit)?;
    Some(format!(
        "This win needs {dtc} plies without a removal, so it is a draw where play stops after {limit}"
    ))
}

/// Advice to the side to move in a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The position's worth, whatever the draw rules.
    pub evaluation: Evaluation,
    /// Whether the no-capture limit draws the game before the next removal.
    pub is_too_slow: bool,
    /// Both in words.
    pub verdict: String,
    /// The moves that perfect play chooses among.
    pub best: Vec<Move>,
}

impl Hint {
    /// A half-made move is worth what its best removal is.
    pub fn new(tablebase: &Tablebase, game: &Game) -> Result<Hint, Error> {
        Hint::of(tablebase, game, true)
    }

    pub(super) fn of(
        tablebase: &Tablebase,
        game: &Game,
        has_foresight: bool,
    ) -> Result<Hint, Error> {
        let evaluation = tablebase.probe(game.position())?;
        let is_too_slow = game.outlasts_limit(&evaluation);
        let caveat =
            if is_too_slow { ", but the no-capture limit draws the game first" } else { "" };
        let verdict = full_verdict(tablebase, game.position(), &evaluation) + caveat;
        let best = Player::all_best(tablebase, game, has_foresight)?;
        Ok(Hint { evaluation, is_too_slow, verdict, best })
    }
}
