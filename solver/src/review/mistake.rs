//! A move that lowers its player's value.

use crate::answer::alternatives;
use crate::explain::{Explanation, Slip};
use crate::notation::{Labels, Mark, write_move};
use crate::play::{Game, Player};
use crate::{Error, Move, Position, Side, Tablebase, Value};
use serde::Serialize;
use std::fmt;

/// A move that lowers its player's value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Its number.
    pub ply: usize,
    /// The move as it is written.
    #[serde(rename = "move")]
    pub name: String,
    /// The value for `side` before it.
    pub before: Value,
    /// The value for `side` after it.
    pub after: Value,
    /// The side that made it.
    pub side: Side,
    /// The position in which it was made.
    pub position: Position,
    /// The phase that its side was in.
    pub phase: Phase,
    /// The moves that would have kept the value, best first.
    pub better: Vec<String>,
    /// Those moves in a sentence, summed up if they are many.
    pub advice: String,
    /// Why it is a mistake.
    #[serde(flatten)]
    pub explanation: Explanation,
}

/// How a side moves its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// It has stones in hand.
    Placing,
    /// Its stones go along the lines.
    Sliding,
    /// Its stones go anywhere.
    Flying,
}

impl Phase {
    /// That of the side to move.
    pub fn of(position: &Position) -> Phase {
        match (position.subspace().places(), position.flies()) {
            (true, _) => Phase::Placing,
            (false, false) => Phase::Sliding,
            (false, true) => Phase::Flying,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Phase::Placing => "placing",
            Phase::Sliding => "sliding",
            Phase::Flying => "flying",
        })
    }
}

impl Mistake {
    /// With no explanation yet.
    pub(super) fn new(ply: usize, slip: &Slip, labels: Labels) -> Mistake {
        let &Slip { position, played, before, after, better } = slip;
        Mistake {
            ply,
            name: write_move(played, labels),
            before,
            after,
            side: position.turn(),
            position: *position,
            phase: Phase::of(position),
            better: better.iter().map(|&ply| write_move(ply, labels)).collect(),
            advice: format!("The {before} is kept by {}.", alternatives(position, better, labels)),
            explanation: Explanation::default(),
        }
    }

    /// The last move of a game, if it is a mistake. It is `None` too if the database lacks the
    /// position before that move, or if the game's draw rules change what the move is worth.
    pub fn last_of(
        base: &Tablebase,
        game: &Game,
        labels: Labels,
    ) -> Result<Option<Mistake>, Error> {
        let (ply, last) = (game.moves().len(), game.moves().last());
        let Some(&played) = last.filter(|_| game.half_made().is_none()) else { return Ok(None) };
        let position = &game.positions()[ply - 1];
        if !base.covers(position) {
            return Ok(None);
        }
        let (before, after) = (base.value(position)?, -base.value(game.position())?);
        if after >= before || after != -Player::value(base, game)? {
            return Ok(None);
        }
        let slip = Slip {
            position,
            played,
            before,
            after,
            better: &keeping_moves(base, position, before)?,
        };
        Ok(Some(Mistake {
            explanation: slip.explain(base, labels)?,
            ..Mistake::new(ply, &slip, labels)
        }))
    }

    /// `??` for a move that loses, and `?` for one that only gives up the win.
    pub fn mark(&self) -> Mark {
        if self.after == Value::Loss { Mark::Blunder } else { Mark::Mistake }
    }

    /// What it cost, why, the line that shows it, and the better moves. Each ends in a full stop.
    pub fn sentences(&self) -> Vec<String> {
        let Explanation { refutation, missed, why, .. } = &self.explanation;
        let line = |title: &str, line: &[String]| {
            if line.is_empty() { String::new() } else { format!("{title}: {}.", line.join(" ")) }
        };
        let cost = format!("Turns a {} into a {}.", self.before, self.after);
        let (punished, won) = (line("Refutation", refutation), line("Winning line", missed));
        let sentences = [cost, why.clone(), punished, won, self.advice.clone()];
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect()
    }

    /// All those [sentences](Mistake::sentences), without the last full stop.
    pub fn in_words(&self) -> String {
        self.sentences().join(" ").trim_end_matches('.').to_owned()
    }
}

pub(super) fn keeping_moves(
    tablebase: &Tablebase,
    position: &Position,
    value: Value,
) -> Result<Vec<Move>, Error> {
    let ranked = tablebase.moves_by_worth(position)?.into_iter();
    Ok(ranked.filter(|ranked| ranked.evaluation.value == value).map(|ranked| ranked.ply).collect())
}
