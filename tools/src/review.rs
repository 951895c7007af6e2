//! The review of a game, for the command and the server.

mod annotate;
mod text;
mod words;

pub use annotate::annotate;
pub use text::write_text;

use crate::answer::{CUSTOMARY_LIMIT, verdict};
use merels::notation::{Labels, Record, write_move};
use merels::{Error, Evaluation, Move, Position, Side, Tablebase, Value};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// A game, judged move by move. Plies count from 1.
#[derive(Serialize)]
pub struct Review {
    pub plies: usize,
    #[serde(rename = "final")]
    pub end: String,
    /// The moves that lower their player's value.
    pub mistakes: Vec<Mistake>,
    /// The record's tags. They are the user's own text.
    pub tags: BTreeMap<String, String>,
    pub start: String,
    /// The result that the record states, as in `1-0`.
    pub result: Option<&'static str>,
    /// The value of the final position in words.
    pub verdict: String,
    pub summary: Summary,
    pub notices: Vec<Notice>,
    pub moves: Vec<Ply>,
}

#[derive(Serialize)]
pub struct Ply {
    pub ply: usize,
    pub side: Side,
    #[serde(rename = "move")]
    pub name: String,
    /// The position after the move.
    pub position: String,
    /// What the position was worth to `side`.
    pub before: Evaluation,
    /// What the position after the move is worth to `side`. Its distances count from there.
    pub after: Evaluation,
}

#[derive(Serialize)]
pub struct Mistake {
    pub ply: usize,
    #[serde(rename = "move")]
    pub name: String,
    pub before: Value,
    pub after: Value,
    pub side: Side,
    /// The moves that would have kept the value, best first.
    pub better: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct Summary {
    pub white: Tally,
    pub black: Tally,
}

/// How one side played.
#[derive(Default, Serialize)]
pub struct Tally {
    pub moves: u32,
    pub mistakes: u32,
    pub win_to_draw: u32,
    pub win_to_loss: u32,
    pub draw_to_loss: u32,
    /// The ply of the side's last mistake, if that left it worse off for the rest of the game.
    pub decisive_ply: Option<usize>,
}

/// A point at which the game is drawn under common rules.
#[derive(Serialize)]
pub struct Notice {
    pub ply: usize,
    pub kind: NoticeKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    Repetition,
    NoCaptureLimit,
}

impl Review {
    /// Reviews a record of the database's rules, and names its moves with `labels`.
    pub fn new(tablebase: &Tablebase, record: &Record, labels: Labels) -> Result<Review, Error> {
        let mut position = record.start;
        let mut worth = tablebase.probe(&position)?;
        let mut draws = Draws::new(&position);
        let (mut moves, mut mistakes) = (Vec::new(), Vec::new());
        for (&played, ply) in record.moves.iter().zip(1..) {
            let (side, name) = (position.turn(), write_move(played, labels));
            let next = position.play(played)?;
            let next_worth = tablebase.probe(&next)?;
            let mut after = next_worth;
            after.value = -after.value;
            if after.value < worth.value {
                let better = keeping_moves(tablebase, &position, worth.value)?;
                mistakes.push(Mistake {
                    ply,
                    name: name.clone(),
                    before: worth.value,
                    after: after.value,
                    side,
                    better: better.map(|better| write_move(better, labels)).collect(),
                });
            }
            draws.watch(ply, &next);
            moves.push(Ply { ply, side, name, position: next.to_string(), before: worth, after });
            (position, worth) = (next, next_worth);
        }
        Ok(Review {
            plies: moves.len(),
            end: position.to_string(),
            tags: record.tags.iter().cloned().collect(),
            start: record.start.to_string(),
            result: record.result.map(|_| record.score()),
            verdict: verdict(&position, &worth),
            summary: Summary::new(&moves, &mistakes),
            notices: draws.notices,
            mistakes,
            moves,
        })
    }
}

fn keeping_moves(
    tablebase: &Tablebase,
    position: &Position,
    value: Value,
) -> Result<impl Iterator<Item = Move> + use<>, Error> {
    let ranked = tablebase.moves(position)?.into_iter();
    Ok(ranked.filter(move |ranked| ranked.evaluation.value == value).map(|ranked| ranked.ply))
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

/// Watches for the first third repetition, and the first time that the no-capture limit is reached.
struct Draws {
    /// How often each position has stood, whatever its clock.
    seen: HashMap<merels::Setup, u32>,
    notices: Vec<Notice>,
}

impl Draws {
    fn new(start: &Position) -> Draws {
        let mut draws = Draws { seen: HashMap::new(), notices: Vec::new() };
        draws.count(start);
        draws
    }

    fn count(&mut self, position: &Position) -> u32 {
        let mut setup = position.setup();
        setup.clock = 0;
        *self.seen.entry(setup).and_modify(|times| *times += 1).or_insert(1)
    }

    fn watch(&mut self, ply: usize, position: &Position) {
        if self.count(position) == 3 {
            let text = "The position stands for the third time, which is a draw by repetition";
            self.notice(ply, NoticeKind::Repetition, text.to_owned());
        }
        let own_limit = position.rules().no_capture_limit;
        let limit = own_limit.unwrap_or(CUSTOMARY_LIMIT);
        // A block on the last ply still counts.
        if position.setup().clock >= limit && position.outcome() != Some(Value::Loss) {
            let reach = if own_limit.is_some() { "" } else { " where that limit is played" };
            let text =
                format!("{limit} plies have passed without a removal, which is a draw{reach}");
            self.notice(ply, NoticeKind::NoCaptureLimit, text);
        }
    }

    fn notice(&mut self, ply: usize, kind: NoticeKind, text: String) {
        if self.notices.iter().all(|notice| notice.kind != kind) {
            self.notices.push(Notice { ply, kind, text });
        }
    }
}
