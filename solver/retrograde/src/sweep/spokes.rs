//! Where a spoke is a mill.
//!
//! A mill along a ring is a fact of the edit. One along a spoke needs a stone on both other rings,
//! so it holds for some positions of a row and not for the rest. One of those rings picks some `h`,
//! the other picks columns and `k`, and the spoke is full where both agree.

use super::gather::Link;
use crate::planes::{BitRow, Colour, MOST_WIDTH, row_of};
use crate::simd::{Lanes, Portable, ones, with_h};
use merels_tables::index::{CLASSES, Class, Orbit, Symmetries, Symmetry};
use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

/// The gates for one colour's stones and one class of columns.
pub(super) struct Spokes {
    /// By point: where `k·i` has a stone there.
    pub(super) columns_with_stone: [BitRow; 8],
    /// By the middle ring's [`Four`], and then by the point of an edit of the rows.
    for_rows: Vec<[BitRow; 8]>,
    /// By the point of an edit of the middle ring, and then by the row's [`Four`].
    for_middle: Vec<[BitRow; 16]>,
}

/// A colour's stones on the corners of a ring, or on the middles of its sides, a bit each. No
/// symmetry takes a point of one kind to the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Four(u8);

impl Four {
    pub(super) const NONE: Four = Four(0);

    /// Those of the same kind as a point.
    pub(super) fn of(colour: Colour, orbit: Orbit, point: u8) -> Four {
        let stones = colour.of(orbit.ring()) >> (point % 2);
        Four(stones & 1 | stones >> 1 & 2 | stones >> 2 & 4 | stones >> 3 & 8)
    }

    fn stones(self, point: u8) -> u8 {
        ones(self.0.into()).map(|bit| 1 << (2 * bit as u8 + point % 2)).sum()
    }
}

/// The symmetries whose image of these stones has one at the point.
pub(super) fn covering(stones: u8, point: u8) -> Symmetries {
    Symmetries::such_that(|g| g.of_points(stones) >> point & 1 == 1)
}

fn by_point<T>(make: impl Fn(u8) -> T) -> [T; 8] {
    from_fn(|point| make(point as u8))
}

impl Spokes {
    pub(super) fn of(colour: Colour, columns: Class) -> &'static Spokes {
        static KNOWN: [[OnceLock<Box<Spokes>>; CLASSES]; 2] =
            [const { [const { OnceLock::new() }; CLASSES] }; 2];
        KNOWN[colour as usize][columns.index()]
            .get_or_init(|| Box::new(Spokes::new(colour, columns)))
    }

    fn new(colour: Colour, columns: Class) -> Spokes {
        let with_stone = |seen_at: fn(Symmetry, u8) -> u8| {
            by_point(|point| {
                row_of(columns, |orbit, h| covering(colour.of(orbit.ring()), seen_at(h, point)))
            })
        };
        let (at_point, at_image) = (with_stone(|_, point| point), with_stone(Symmetry::of_point));
        let only =
            |row: &BitRow, hs: Symmetries| row.map(|vector| Portable.and(vector, with_h(hs)));
        let for_rows = |middle: Four, point: u8| {
            let beside = |h: Symmetry| middle.stones(point) >> h.of_point(point) & 1 == 1;
            only(&at_image[usize::from(point)], Symmetries::such_that(beside))
        };
        let for_middle = |point: u8, row: Four| {
            only(&at_point[usize::from(point)], covering(row.stones(point), point))
        };
        Spokes {
            for_rows: (0..16)
                .map(|middle| by_point(|point| for_rows(Four(middle), point)))
                .collect(),
            for_middle: (0..8)
                .map(|point| from_fn(|row| for_middle(point, Four(row as u8))))
                .collect(),
            columns_with_stone: at_point,
        }
    }

    /// By the point of an edit of the rows: where its spoke is full.
    pub(super) fn for_rows(&self, middle: Four) -> &[BitRow] {
        &self.for_rows[usize::from(middle.0)]
    }

    /// By the gates of [`same_rows`]: where the spoke of this point of the middle ring is full.
    pub(super) fn for_middle(&self, point: u8) -> &[BitRow] {
        &self.for_middle[usize::from(point)]
    }
}

/// The links of an edit of the middle ring at a point: each row to itself.
pub(super) fn same_rows(colour: Colour, rows: Class, point: u8) -> &'static [Link] {
    static LINKS: LazyLock<[[Vec<Link>; 2]; 2]> = LazyLock::new(|| {
        let link = |colour, point, orbit: Orbit| Link {
            gate: Four::of(colour, orbit, point).0,
            ..Link::new(orbit.rank(), orbit.rank(), Symmetry::IDENTITY)
        };
        Colour::BOTH.map(|colour| {
            [0, 1].map(|point| Orbit::all().map(|orbit| link(colour, point, orbit)).collect())
        })
    });
    &LINKS[colour as usize][usize::from(point % 2)][rows.range()]
}

/// The gates for a slide between this point of the middle ring and each point of the rows: the two
/// `h` that put them on one spoke.
pub(super) fn facing(middle_point: u8) -> &'static [BitRow] {
    static GATES: LazyLock<Vec<[BitRow; 8]>> = LazyLock::new(|| {
        (0..8)
            .map(|middle| by_point(|point| [with_h(covering(1 << point, middle)); MOST_WIDTH]))
            .collect()
    });
    &GATES[usize::from(middle_point)]
}
