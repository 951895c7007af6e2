//! A board, named by the orbits of its rings.

use super::pairs::Pairs;
use super::{Orbit, Ring, Symmetry};
use merels_game::Points;
use std::hint::select_unpredictable;

/// The board `(middle, h·outer, k·inner)`, which is bit `8h + k` of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, align(8))]
pub struct Spot {
    /// The orbit of the middle ring.
    pub middle: Orbit,
    /// That of the outer ring.
    pub outer: Orbit,
    /// That of the inner ring.
    pub inner: Orbit,
    /// The symmetry of the outer ring.
    pub h: Symmetry,
    /// That of the inner ring.
    pub k: Symmetry,
}

impl Spot {
    /// A spot that holds this board, turned so that its middle ring is a representative.
    #[inline(always)]
    pub fn of(mover: Points, other: Points) -> Spot {
        let ring = |shift: u32| Ring {
            mover: (mover.ring_bits() >> shift) as u8,
            other: (other.ring_bits() >> shift) as u8,
        };
        let ((outer, h), (middle, g), (inner, k)) =
            (ring(0).locate(), ring(8).locate(), ring(16).locate());
        Spot { middle, outer, inner, h: g.undo(h), k: g.undo(k) }
    }

    /// Its place in its tile.
    #[inline(always)]
    pub fn place(self) -> usize {
        8 * self.h.index() + self.k.index()
    }

    /// The spot at another place of the same tile.
    #[inline(always)]
    pub fn at(self, place: usize) -> Spot {
        Spot { h: Symmetry::new(place / 8), k: Symmetry::new(place), ..self }
    }

    /// The mover's stones and the other side's.
    #[inline]
    pub fn stones(self) -> (Points, Points) {
        let (outer, inner) = (self.outer.ring().turned(self.h), self.inner.ring().turned(self.k));
        let middle = self.middle.ring();
        let join =
            |outer, middle, inner| Points::masked(u32::from_le_bytes([outer, middle, inner, 0]));
        (join(outer.mover, middle.mover, inner.mover), join(outer.other, middle.other, inner.other))
    }

    /// The same board with its outer and inner rings exchanged.
    #[inline]
    pub fn mirrored(self) -> Spot {
        Spot { outer: self.inner, inner: self.outer, h: self.k, k: self.h, ..self }
    }

    /// Of this and its mirror image, the one that tables keep.
    #[inline]
    pub fn upper(self) -> Spot {
        let is_upper = self.outer <= self.inner;
        let (h, k) = (self.h, self.k);
        Spot {
            outer: self.outer.min(self.inner),
            inner: self.outer.max(self.inner),
            h: select_unpredictable(is_upper, h, k),
            k: select_unpredictable(is_upper, k, h),
            ..self
        }
    }

    /// The image of this board that tables keep.
    #[inline]
    pub(crate) fn as_kept(self) -> Spot {
        let upper = self.upper();
        let (h, turn) = Pairs::of(upper.middle).outers[upper.outer.index()].folds[upper.h.index()];
        Spot { h, k: turn * upper.k, ..upper }
    }
}
