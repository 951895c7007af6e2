//! What is asked for.

use crate::{Distance, Error, Position, Subspace, Value};
use std::fmt;
use std::str::FromStr;

/// Which positions are wanted. Start from [`Order::new`], which takes any, and narrow it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// How they are chosen among those that fit.
    pub selection: Selection,
    /// Only these subspaces. If there are none, all that are solved.
    pub subspaces: Vec<Subspace>,
    /// Only this value, for the side to move.
    pub value: Option<Value>,
    /// Only wins and losses with such a distance to conversion.
    pub dtc: Option<Distances>,
    /// Only wins and losses with such a distance to mate.
    pub dtm: Option<Distances>,
    /// Only where exactly one move holds the value. Each choice of a removal is a move.
    pub only_move: bool,
    /// Only where some move lowers the value.
    pub critical: bool,
    /// Only where the side to move would do better if it could pass.
    pub zugzwang: bool,
    /// Whether positions that owe a removal are among them.
    pub owing: Owing,
    /// Only this part of all positions.
    pub split: Option<Split>,
}

/// What becomes of positions in which a mill has been closed, and its removal is still to come.
/// Such a position counts under the subspace in which its move began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owing {
    /// They are left out.
    #[default]
    Never,
    /// Games give them as often as they come up. Other selections leave them out.
    InGames,
    /// There are no others.
    Only,
}

/// One of two parts that no symmetry, exchange of colours or seed leads from one to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// Nine classes in ten.
    Train,
    /// The rest.
    Test,
}

impl Split {
    /// The part that a position is in. It is the same in every release, and under any rules.
    pub fn of(position: &Position) -> Split {
        let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let lot = mix(mix(position.without_bans().class_key())) >> 32;
        if lot % 10 == 0 { Split::Test } else { Split::Train }
    }
}

impl Order {
    /// An order that every position fits.
    pub fn new(selection: Selection) -> Order {
        Order {
            selection,
            subspaces: vec![],
            value: None,
            dtc: None,
            dtm: None,
            only_move: false,
            critical: false,
            zugzwang: false,
            owing: Owing::Never,
            split: None,
        }
    }
}

/// How positions are chosen among those that fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// Every board is as likely as any other at each draw, so one may come twice.
    Uniform {
        /// How many.
        count: u64,
        /// Decides which.
        seed: u64,
    },
    /// Those met in games between good players who sometimes err.
    FromGames {
        /// How many.
        count: u64,
        /// Decides which.
        seed: u64,
    },
    /// The [canonical](crate::Position::canonical) board of every class of the board's symmetries.
    All,
}

/// A range of distances, with both its ends.
///
/// It prints, and is read, as `5..9`, `5..`, `..9` or `7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Distances {
    /// The shortest.
    pub least: Distance,
    /// The longest.
    pub most: Distance,
}

impl Distances {
    /// From `least` to `most` plies. Use `u16::MAX` for no upper end.
    pub fn new(least: u16, most: u16) -> Distances {
        Distances { least: Distance(least), most: Distance(most) }
    }

    /// Whether a distance is in the range.
    pub fn contains(self, distance: Distance) -> bool {
        (self.least..=self.most).contains(&distance)
    }

    pub(super) fn check(self) -> Result<Distances, Error> {
        if self.least <= self.most {
            return Ok(self);
        }
        Err(Error::Input(format!("the range {self} is empty; put the lesser distance first")))
    }
}

impl fmt::Display for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least.0, self.most.0) {
            (least, most) if least == most => write!(f, "{least}"),
            (least, u16::MAX) => write!(f, "{least}.."),
            (least, most) => write!(f, "{least}..{most}"),
        }
    }
}

impl FromStr for Distances {
    type Err = Error;

    fn from_str(text: &str) -> Result<Distances, Error> {
        let plies = |end: &str| end.trim().parse::<u16>().ok();
        let end = |end: &str, open| if end.trim().is_empty() { Some(open) } else { plies(end) };
        let ends = match text.split_once("..") {
            Some((least, most)) => end(least, 0).zip(end(most, u16::MAX)),
            None => plies(text).zip(plies(text)),
        };
        let (least, most) = ends.ok_or_else(|| {
            Error::Input(format!(
                "{text:?} is not a range of distances; write plies up to 65535, such as 7, 5..9 \
                 (with both ends), 5.. or ..9"
            ))
        })?;
        Distances::new(least, most).check()
    }
}
