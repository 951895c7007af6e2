//! What each move of a game cost.
//!
//! ```no_run
//! use merels::notation::{Labels, Record, read_moves};
//! use merels::{Position, Tablebase, review::Review};
//!
//! let base = Tablebase::open("db")?;
//! let start = Position::start(base.rules())?;
//! let record = Record::new(start, read_moves("d2 d6 f4 b4 f2 b6", &start)?);
//! for mistake in Review::new(&base, &record, Labels::Coordinates)?.mistakes {
//!     println!("ply {}, {}: {}", mistake.ply, mistake.name, mistake.in_words());
//! }
//! # Ok::<(), merels::Error>(())
//! ```

mod annotate;
mod concessions;
mod draws;
mod mistake;
mod overview;
mod words;

pub use annotate::annotate;
pub use concessions::Concession;
pub use draws::{Notice, NoticeKind};
pub use mistake::{Mistake, Phase};
pub use overview::{Overview, Recurring, Report};

use crate::answer::full_verdict;
use crate::explain::Slip;
use crate::notation::{Labels, Record, write_move};
use crate::player::Trial;
use crate::{Ending, Error, Evaluation, Move, Side, Tablebase, Value};
use merels_tables::tablebase::gather;
use mistake::keeping_moves;
use serde::Serialize;
use std::collections::BTreeMap;

/// A game, judged move by move. Plies count from 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// Its length.
    pub plies: usize,
    /// The last position.
    #[serde(rename = "final")]
    pub end: String,
    /// The moves that lower their player's value.
    pub mistakes: Vec<Mistake>,
    /// The moves that lower the rank of a draw, if the database ranks its draws.
    pub concessions: Vec<Concession>,
    /// The record's tags. They are the user's own text.
    pub tags: BTreeMap<String, String>,
    /// The first position.
    pub start: String,
    /// The result that the record states, as in `1-0`.
    pub result: Option<&'static str>,
    /// How the game ended, or the value of its final position, in words.
    pub verdict: String,
    /// How each side played.
    pub summary: Summary,
    /// Where common rules draw the game, and whether its rules had to be assumed.
    pub notices: Vec<Notice>,
    /// Every move.
    pub moves: Vec<Ply>,
    /// `result`, for White.
    #[serde(skip)]
    recorded: Option<Value>,
}

/// A move, with the values on either side of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ply {
    /// Its number.
    pub ply: usize,
    /// The side that made it.
    pub side: Side,
    /// The move as it is written.
    #[serde(rename = "move")]
    pub name: String,
    /// The position after the move.
    pub position: String,
    /// What the position was worth to `side`.
    pub before: Evaluation,
    /// What the position after the move is worth to `side`. Its distances count from there.
    pub after: Evaluation,
}

/// How the two sides played.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// White's play.
    pub white: Tally,
    /// Black's play.
    pub black: Tally,
}

/// How one side played.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Its moves.
    pub moves: u32,
    /// Its mistakes, of the three kinds that follow.
    pub mistakes: u32,
    /// Wins turned into draws.
    pub win_to_draw: u32,
    /// Wins turned into losses.
    pub win_to_loss: u32,
    /// Draws turned into losses.
    pub draw_to_loss: u32,
    /// The ply of the side's last mistake, if that left it worse off for the rest of the game.
    pub decisive_ply: Option<usize>,
}

impl Review {
    /// Reviews a record of the database's rules, and names its moves with `labels`.
    ///
    /// If a third repetition ends the game, the last values allow for that: the mistake is
    /// then the move that let the win go.
    pub fn new(tablebase: &Tablebase, record: &Record, labels: Labels) -> Result<Review, Error> {
        Review::make(tablebase, record, labels, true)
    }

    /// The same with every [explanation](Mistake::explanation) left empty. It reads fewer blocks.
    pub fn at_a_glance(
        tablebase: &Tablebase,
        record: &Record,
        labels: Labels,
    ) -> Result<Review, Error> {
        Review::make(tablebase, record, labels, false)
    }

    fn make(
        tablebase: &Tablebase,
        record: &Record,
        labels: Labels,
        explains: bool,
    ) -> Result<Review, Error> {
        let (game, notices) = draws::replay(record)?;
        let positions = game.positions();
        let mut worths = Vec::new();
        gather(positions, |position| tablebase.probe(position).map(|found| worths.push(found)))?;
        let is_repeated = draws::ends_in_repetition(record, &game);
        let mut let_go =
            if is_repeated { trace_draw(Trial::new(tablebase, &game), &mut worths)? } else { None };
        let (mut moves, mut mistakes, mut concessions) = (Vec::new(), Vec::new(), Vec::new());
        gather(record.moves.iter().enumerate(), |(index, &played)| {
            let (ply, side, name) =
                (index + 1, positions[index].turn(), write_move(played, labels));
            let (before, after) = (worths[index], -worths[ply]);
            if after.value < before.value {
                let better = match let_go.take_if(|(at, _)| *at == index) {
                    Some((_, better)) => better,
                    None => keeping_moves(tablebase, &positions[index], before.value)?,
                };
                let (position, before, after) = (&positions[index], before.value, after.value);
                let slip = Slip { position, played, before, after, better: &better };
                let mut mistake = Mistake::new(ply, &slip, labels);
                if explains {
                    mistake.explanation = slip.explain(tablebase, labels)?;
                }
                mistakes.push(mistake);
            }
            let ply = Ply { ply, side, name, position: positions[ply].to_string(), before, after };
            concessions.extend(Concession::of(
                tablebase,
                (&positions[index], played),
                &ply,
                labels,
            )?);
            moves.push(ply);
            Ok(())
        })?;
        let end = &record.end()?;
        let verdict = match is_repeated {
            true => Ending::Repetition.to_string(),
            false => full_verdict(tablebase, end, &tablebase.probe(end)?),
        };
        Ok(Review {
            plies: moves.len(),
            end: end.to_string(),
            tags: record.tags.iter().cloned().collect(),
            start: record.start.to_string(),
            result: record.result.map(|_| record.score()),
            verdict,
            summary: Summary::new(&moves, &mistakes),
            notices,
            mistakes,
            concessions,
            moves,
            recorded: record.result,
        })
    }
}

/// Goes back from the end of a drawn game, and makes a draw of each win that was past saving.
///
/// Gives the index of the last move that had a way to win, if there was one, and those ways.
fn trace_draw(
    mut trial: Trial,
    worths: &mut [Evaluation],
) -> Result<Option<(usize, Vec<Move>)>, Error> {
    for index in (0..worths.len()).rev() {
        if worths[index].value == Value::Draw {
            break;
        }
        let played = if index < trial.game.moves().len() { trial.game.undo() } else { None };
        if played.is_some() && worths[index].value == Value::Win {
            let mut better = Vec::new();
            for ply in keeping_moves(trial.tablebase, trial.game.position(), Value::Win)? {
                if Some(ply) != played && trial.worth_of(ply)? == Value::Win {
                    better.push(ply);
                }
            }
            if !better.is_empty() {
                return Ok(Some((index, better)));
            }
        }
        worths[index] = worths[index].drawn();
    }
    Ok(None)
}

impl Summary {
    fn new(moves: &[Ply], mistakes: &[Mistake]) -> Summary {
        let mut summary = Summary::default();
        for ply in moves {
            summary.of(ply.side).moves += 1;
        }
        for mistake in mistakes {
            let tally = summary.of(mistake.side);
            tally.mistakes += 1;
            match (mistake.before, mistake.after) {
                (Value::Win, Value::Draw) => tally.win_to_draw += 1,
                (Value::Win, _) => tally.win_to_loss += 1,
                _ => tally.draw_to_loss += 1,
            }
        }
        // Only mistakes change the value, so the last one of the game settles it.
        if let Some(last) = mistakes.last() {
            summary.of(last.side).decisive_ply = Some(last.ply);
        }
        summary
    }

    fn of(&mut self, side: Side) -> &mut Tally {
        match side {
            Side::White => &mut self.white,
            Side::Black => &mut self.black,
        }
    }
}
