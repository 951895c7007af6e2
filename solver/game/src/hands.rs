//! The stones that each side has to place.

use super::Side;
use serde::Serialize;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Both sides' stones in hand. Those of [`Rules::hands`](super::Rules::hands) begin a game.
///
/// It prints, and is read, as `8-9` with White's first, or as `9` if they are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Hands {
    /// White's.
    pub white: u8,
    /// Black's.
    pub black: u8,
}

/// A text that does not give [`Hands`] or a [`Subspace`](crate::Subspace). It says what to write.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadCounts(pub(crate) String);

impl Hands {
    /// What a side may begin a game with.
    pub const STARTS: RangeInclusive<u8> = 3..=12;

    /// One side's.
    pub fn of(self, side: Side) -> u8 {
        match side {
            Side::White => self.white,
            Side::Black => self.black,
        }
    }

    /// Both sides' together.
    pub fn total(self) -> u8 {
        self.white.saturating_add(self.black)
    }

    /// The larger of the two.
    pub fn larger(self) -> u8 {
        self.white.max(self.black)
    }
}

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Hands { white, black } = self;
        f.pad(&if white == black { white.to_string() } else { format!("{white}-{black}") })
    }
}

/// Reads the hands that begin a game, so each is from 3 to 12.
impl FromStr for Hands {
    type Err = BadCounts;

    fn from_str(text: &str) -> Result<Hands, BadCounts> {
        let hand = |text: &str| text.trim().parse().ok().filter(|n| Hands::STARTS.contains(n));
        let (white, black) = text.split_once('-').unwrap_or((text, text));
        let hands = hand(white).zip(hand(black)).map(|(white, black)| Hands { white, black });
        hands.ok_or_else(|| {
            let mend = "write a number of stones from 3 to 12, or White's and Black's as in 8-9";
            BadCounts(format!("{text:?} does not begin a game; {mend}"))
        })
    }
}
