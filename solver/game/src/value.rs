//! What a position is worth.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::ops::Neg;

/// The result with best play, for the side to move. Better values are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// The other side can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// This side can force a win.
    Win,
}

impl Neg for Value {
    type Output = Value;
    /// The same result, seen by the other side.
    #[inline]
    fn neg(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Value::Loss => "loss",
            Value::Draw => "draw",
            Value::Win => "win",
        })
    }
}

/// A [`Value`] that is no draw, and so has a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move wins.
    Won,
    /// It loses.
    Lost,
}

impl Outcome {
    /// The win, then the loss.
    pub const BOTH: [Outcome; 2] = [Outcome::Won, Outcome::Lost];

    /// The same result, seen by the other side.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Outcome {
        if self == Outcome::Won { Outcome::Lost } else { Outcome::Won }
    }
}

/// A number of plies. A move with its removal is one ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Distance(pub u16);

impl Distance {
    /// How many moves of its own the winner makes or begins in these plies, from a position of this value.
    #[inline]
    pub fn winners_moves(self, value: Value) -> u16 {
        if value == Value::Win { self.0 / 2 + 1 } else { self.0.div_ceil(2) }
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How good a draw is: the rank of the ending that best play settles in, if each side also plays
/// for that. Greater is better, and an ending with equal stones has 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DrawRank(pub i8);

impl Neg for DrawRank {
    type Output = DrawRank;
    /// The same draw, seen by the other side.
    #[inline]
    fn neg(self) -> DrawRank {
        DrawRank(self.0.saturating_neg())
    }
}

impl fmt::Display for DrawRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a database stores. Each metric includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// Win, draw or loss.
    Wdl,
    /// Distance to conversion: plies to the next removal.
    Dtc,
    /// Distance to mate: plies to the end of the game.
    Dtm,
}

impl Metric {
    /// Every metric, the poorest first.
    pub const ALL: [Metric; 3] = [Metric::Wdl, Metric::Dtc, Metric::Dtm];
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Metric::Wdl => "wdl",
            Metric::Dtc => "dtc",
            Metric::Dtm => "dtm",
        })
    }
}

/// A value with its distances. A distance is `None` for a draw, and where the database lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// For the side to move; on a move, for the side that makes it.
    pub value: Value,
    /// Plies up to and including the next removal, or until a side is blocked. `None` while stones
    /// are in hand, except in Lasker Morris, where a placement also ends the count.
    pub dtc: Option<Distance>,
    /// Plies to the end of the game.
    pub dtm: Option<Distance>,
    /// For a draw, if the database ranks its draws.
    pub draw_rank: Option<DrawRank>,
    /// Whether it does. Only then is `draw_rank` serialised.
    pub has_ranks: bool,
}

impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct("Evaluation", 3 + usize::from(self.has_ranks))?;
        fields.serialize_field("value", &self.value)?;
        fields.serialize_field("dtc", &self.dtc)?;
        fields.serialize_field("dtm", &self.dtm)?;
        if self.has_ranks {
            fields.serialize_field("draw_rank", &self.draw_rank)?;
        }
        fields.end()
    }
}

impl Neg for Evaluation {
    type Output = Evaluation;
    /// The same worth, seen by the other side.
    #[inline]
    fn neg(self) -> Evaluation {
        Evaluation { value: -self.value, draw_rank: self.draw_rank.map(Neg::neg), ..self }
    }
}

impl Evaluation {
    /// A value with no distance or rank.
    #[inline]
    pub fn of(value: Value) -> Evaluation {
        Evaluation { value, dtc: None, dtm: None, draw_rank: None, has_ranks: false }
    }

    /// The same value with these distances.
    #[inline]
    #[must_use]
    pub fn with_distances(self, dtc: Option<Distance>, dtm: Option<Distance>) -> Evaluation {
        Evaluation { dtc, dtm, ..self }
    }

    /// What is left of it when a game's draw rules take the win away.
    #[must_use]
    #[inline]
    pub fn drawn(self) -> Evaluation {
        Evaluation { has_ranks: self.has_ranks, ..Evaluation::of(Value::Draw) }
    }

    /// The distance that best play goes by: `dtm` if it is there, else `dtc`.
    #[inline]
    pub fn leading_distance(&self) -> Option<Distance> {
        self.dtm.or(self.dtc)
    }
}
