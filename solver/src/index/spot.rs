//! A board, named by the orbits of its rings.

use super::pairs::Pairs;
use super::{Orbit, Ring, Symmetry};
use crate::Points;
use std::hint::select_unpredictable;

/// The board `(middle, h·outer, k·inner)`, which is bit `8h + k` of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, align(8))]
pub(crate) struct Spot {
    pub(crate) middle: Orbit,
    pub(crate) outer: Orbit,
    pub(crate) inner: Orbit,
    pub(crate) h: Symmetry,
    pub(crate) k: Symmetry,
}

impl Spot {
    /// A spot that holds this board, turned so that its middle ring is a representative.
    #[inline(always)]
    pub(crate) fn of(mover: Points, other: Points) -> Spot {
        let ring =
            |shift: u32| Ring { mover: (mover.0 >> shift) as u8, other: (other.0 >> shift) as u8 };
        let ((outer, h), (middle, g), (inner, k)) =
            (ring(0).locate(), ring(8).locate(), ring(16).locate());
        Spot { middle, outer, inner, h: g.undo(h), k: g.undo(k) }
    }

    /// Its place in its tile.
    #[inline(always)]
    pub(crate) fn place(self) -> usize {
        8 * self.h.index() + self.k.index()
    }

    /// The spot at another place of the same tile.
    #[inline(always)]
    pub(crate) fn at(self, place: usize) -> Spot {
        Spot { h: Symmetry::new(place / 8), k: Symmetry::new(place), ..self }
    }

    /// The mover's stones and the other side's.
    #[inline]
    pub(crate) fn stones(self) -> (Points, Points) {
        let (outer, inner) = (self.outer.ring().turned(self.h), self.inner.ring().turned(self.k));
        let middle = self.middle.ring();
        let join = |outer, middle, inner| Points(u32::from_le_bytes([outer, middle, inner, 0]));
        (join(outer.mover, middle.mover, inner.mover), join(outer.other, middle.other, inner.other))
    }

    /// The same board with its outer and inner rings exchanged.
    #[inline]
    pub(crate) fn mirrored(self) -> Spot {
        Spot { outer: self.inner, inner: self.outer, h: self.k, k: self.h, ..self }
    }

    /// Of this and its mirror image, the one that tables keep.
    #[inline]
    pub(crate) fn upper(self) -> Spot {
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
