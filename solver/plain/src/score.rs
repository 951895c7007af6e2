//! A value and a distance in one number, so that the best move is a maximum.

use merels_game::{Distance, Value};

/// Greater is better for the side to move: a quick win, a slow win, a draw, a slow loss, a quick loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) i16);

impl Score {
    pub(crate) const DRAW: Score = Score(0);
    /// Lost already, which is also the score of having no move.
    pub(crate) const LOST: Score = Score(-i16::MAX);

    pub(crate) fn new(value: Value, plies: u16) -> Score {
        Score((value as i16 - Value::Draw as i16) * (i16::MAX - plies as i16))
    }

    /// The result with best play.
    #[inline]
    pub fn value(self) -> Value {
        [Value::Loss, Value::Draw, Value::Win][(self.0.signum() + 1) as usize]
    }

    /// The plies that it takes, unless it is a draw.
    #[inline]
    pub fn distance(self) -> Option<Distance> {
        (self != Score::DRAW).then(|| Distance((i16::MAX - self.0.abs()) as u16))
    }

    pub(crate) fn plies(self) -> u16 {
        self.distance().map_or(0, |plies| plies.0)
    }

    /// The score of the move that leads here: the other side's, and one ply longer.
    pub(crate) fn before(self) -> Score {
        Score(self.0.signum() - self.0)
    }
}

/// A position's two scores. They have the same value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scores {
    /// With the plies to the next placement or removal, or to the end of the game.
    pub conversion: Score,
    /// With the plies to the end of the game. Its distance means nothing unless `dtm` was asked for.
    pub mate: Score,
}

impl Scores {
    pub(crate) fn both(score: Score) -> Scores {
        Scores { conversion: score, mate: score }
    }

    /// The scores of a move that leads here.
    pub(crate) fn before(self, converts: bool) -> Scores {
        let conversion =
            if converts { Score::new(self.conversion.value(), 0) } else { self.conversion };
        Scores { conversion: conversion.before(), mate: self.mate.before() }
    }

    /// The better of each, for the quickest way to a removal need not be the quickest to the end.
    pub(crate) fn best(self, other: Scores) -> Scores {
        Scores {
            conversion: self.conversion.max(other.conversion),
            mate: self.mate.max(other.mate),
        }
    }
}
