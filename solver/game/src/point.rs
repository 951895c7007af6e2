//! Points, and sets of them.
//!
//! Each size of board has points of its own, so a point or a move can be written without its board.

use crate::Board;
use std::fmt;
use std::ops::{BitAnd, BitOr, Range, Sub};

/// Every point's name, by its place in a set.
const NAMES: [&str; PLACES] = [
    // The large board: the outer, middle and inner ring, each clockwise from its top left corner.
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4", "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",
    "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4", // The others are in reading order.
    "a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1", // 9 points
    "a5", "c5", "e5", "b4", "c4", "d4", "a3", "b3", // 16 or 17 points, up to the centre
    "c3", "d3", "e3", "b2", "c2", "d2", "a1", "c1", "e1", // 17 points, from the centre on
    "d3", "e3", "b2", "c2", "d2", "a1", "c1", "e1", // 16 points, whose numbers are one less
];

const PLACES: usize = 58;
pub(crate) const NINE: Range<u8> = 24..33;
pub(crate) const SEVENTEEN: Range<u8> = 33..50;
pub(crate) const SIXTEEN: [Range<u8>; 2] = [33..41, 50..58];

/// The large board's points in reading order, which is the order of the numbers 1 to 24.
const READING_ORDER: [u8; 24] =
    [0, 1, 2, 8, 9, 10, 16, 17, 18, 7, 15, 23, 19, 11, 3, 22, 21, 20, 14, 13, 12, 6, 5, 4];

/// A point of a board. It prints as its coordinates, such as `d6`.
///
/// The functions here that make one give those of the large board. [`Board`] has them for any.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(pub(crate) u8);

impl Point {
    /// Every point, in the order of the numbers 1 to 24.
    #[inline]
    pub fn all() -> impl Iterator<Item = Point> {
        READING_ORDER.into_iter().map(Point)
    }

    /// The point with these coordinates, in either case.
    #[inline]
    pub fn from_name(name: &str) -> Option<Point> {
        Board::Plain.point_named(name)
    }

    /// The point with this number: 1 is a7, and 24 is g1.
    #[inline]
    pub fn from_number(number: u8) -> Option<Point> {
        Board::Plain.point_numbered(number)
    }

    /// The point with this bit of a [bitboard](Points::bits), from 0 to 23.
    #[inline]
    pub fn from_bit(bit: u8) -> Option<Point> {
        (bit < 24).then_some(Point(bit))
    }

    /// Its coordinates, such as `d6`.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// Its file and its rank, each counted from 0: a1 is `(0, 0)`.
    #[inline]
    pub fn coordinates(self) -> (u8, u8) {
        let name = self.name().as_bytes();
        (name[0] - b'a', name[1] - b'1')
    }

    /// Its number, counted from 1 in its board's reading order.
    pub fn number(self) -> u8 {
        1 + Point::all().position(|point| point == self).map_or(self.bit(), |place| place as u8)
    }

    /// Its bit of a [bitboard](Points::bits).
    #[inline]
    pub fn bit(self) -> u8 {
        Points::from(self).bits().trailing_zeros() as u8
    }

    /// A number below 64 that no other point of its board has, to index a table with.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0 % 64)
    }

    /// A number below 49 that sorts points as their names do.
    #[inline]
    pub(super) fn name_order(self) -> u8 {
        let (file, rank) = self.coordinates();
        7 * file + rank
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of one board's points. `a - b` has those of `a` that are not in `b`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Points(pub(crate) u64);

impl Points {
    /// The empty set.
    pub const NONE: Points = Points(0);
    /// The whole large board.
    pub const ALL: Points = Points(0xff_ffff);

    pub(crate) const fn of_places(places: Range<u8>) -> Points {
        Points((1 << places.end) - (1 << places.start))
    }

    /// The large board's set with these [bits](Points::bits), unless one lies above the 24th.
    #[inline]
    pub fn from_bits(bits: u32) -> Option<Points> {
        Board::Plain.points_of(bits)
    }

    /// The large board's set with the lowest 24 of these [bits](Points::bits).
    #[inline(always)]
    pub const fn masked(bits: u32) -> Points {
        Points(bits as u64 & Points::ALL.0)
    }

    /// The bitboard. On the large board, bits 0 to 7 are the outer ring, 8 to 15 the middle one and
    /// 16 to 23 the inner one, each clockwise from its top left corner: a7 is bit 0, b6 bit 8 and c5
    /// bit 16. On a small board the bits are in reading order.
    #[inline]
    pub fn bits(self) -> u32 {
        if self.0 <= Points::ALL.0 {
            return self.ring_bits();
        }
        let part = |places: Range<u8>| (self & Points::of_places(places.clone())).0 >> places.start;
        let [_, tail] = SIXTEEN;
        (part(NINE) | part(SEVENTEEN) | part(tail) << 8) as u32
    }

    /// The same, for a set that is known to be of the large board.
    #[inline(always)]
    pub fn ring_bits(self) -> u32 {
        self.0 as u32
    }

    /// Whether the point is in the set.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.0 >> point.0 & 1 == 1
    }

    /// How many points the set holds.
    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether the set holds no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The points, in the order of their [bits](Points::bits).
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || self.pop())
    }

    /// Takes out the first point.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Point> {
        let point = (self.0 != 0).then(|| Point(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        point
    }
}

impl From<Point> for Points {
    #[inline]
    fn from(point: Point) -> Points {
        Points(1 << point.0)
    }
}

impl FromIterator<Point> for Points {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Points {
        Points(points.into_iter().fold(0, |set, point| set | 1 << point.0))
    }
}

impl BitAnd for Points {
    type Output = Points;
    #[inline]
    fn bitand(self, other: Points) -> Points {
        Points(self.0 & other.0)
    }
}

impl BitOr for Points {
    type Output = Points;
    #[inline]
    fn bitor(self, other: Points) -> Points {
        Points(self.0 | other.0)
    }
}

impl Sub for Points {
    type Output = Points;
    #[inline]
    fn sub(self, other: Points) -> Points {
        Points(self.0 & !other.0)
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
