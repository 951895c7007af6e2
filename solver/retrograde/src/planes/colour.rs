//! The two colours of a plane.

use merels_tables::index::Ring;
use std::ops::Not;

/// Tables name a board by the mover's stones and the other side's. A plane names it by a first and
/// a second colour, in those same places, and either may be the one to move. So a move changes one
/// colour's stones and leaves the board's name otherwise as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Colour {
    First,
    Second,
}

impl Colour {
    pub(crate) const BOTH: [Colour; 2] = [Colour::First, Colour::Second];

    /// Turns (this colour's, the other's) into (first, second), and back.
    #[inline(always)]
    pub(crate) fn order<T>(self, (a, b): (T, T)) -> (T, T) {
        if self == Colour::First { (a, b) } else { (b, a) }
    }

    /// This colour's stones on a ring.
    pub(crate) fn of(self, ring: Ring) -> u8 {
        self.order((ring.mover, ring.other)).0
    }

    /// The ring with this colour's stones put on, or taken off, these points.
    pub(crate) fn toggle(self, ring: Ring, points: u8) -> Ring {
        let (first, second) = self.order((points, 0));
        Ring { mover: ring.mover ^ first, other: ring.other ^ second }
    }
}

impl Not for Colour {
    type Output = Colour;
    fn not(self) -> Colour {
        self.order((Colour::Second, Colour::First)).0
    }
}
