//! The 24 points, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

/// Names by bit: the outer, middle and inner ring, each clockwise from its top left corner.
const NAMES: [&str; 24] = [
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4", "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",
    "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4",
];

/// Bits in reading order, which is the order of the numbers 1 to 24.
const READING_ORDER: [u8; 24] =
    [0, 1, 2, 8, 9, 10, 16, 17, 18, 7, 15, 23, 19, 11, 3, 22, 21, 20, 14, 13, 12, 6, 5, 4];

/// By bit, each point's place when the names are sorted.
const NAME_ORDER: [u8; 24] =
    [2, 14, 23, 22, 21, 9, 0, 1, 5, 13, 20, 19, 18, 10, 3, 4, 8, 12, 17, 16, 15, 11, 6, 7];

/// A point of the board. It prints as its coordinates, such as `d6`.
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
        Point::all().find(|point| point.name().eq_ignore_ascii_case(name))
    }

    /// The point with this number: 1 is a7, and 24 is g1.
    #[inline]
    pub fn from_number(number: u8) -> Option<Point> {
        READING_ORDER.get(usize::from(number).checked_sub(1)?).copied().map(Point)
    }

    /// Its coordinates, such as `d6`.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// Its number, from 1 to 24.
    pub fn number(self) -> u8 {
        1 + Point::all().take_while(|&point| point != self).count() as u8
    }

    /// The point with this bit of a [bitboard](Points::bits), from 0 to 23.
    #[inline]
    pub fn from_bit(bit: u8) -> Option<Point> {
        (bit < 24).then_some(Point(bit))
    }

    /// Its bit of a [bitboard](Points::bits), from 0 to 23.
    #[inline]
    pub fn bit(self) -> u8 {
        self.0
    }

    #[inline]
    pub(super) fn name_order(self) -> u8 {
        NAME_ORDER[usize::from(self.0)]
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

/// A set of points: a bitboard with one byte a ring.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Points(pub(crate) u32);

impl Points {
    /// The empty set.
    pub const NONE: Points = Points(0);
    /// The whole board.
    pub const ALL: Points = Points(0xff_ffff);

    /// The set with these [bits](Points::bits), unless one lies above the 24th.
    #[inline]
    pub fn from_bits(bits: u32) -> Option<Points> {
        (bits <= Points::ALL.0).then_some(Points(bits))
    }

    /// The set with the lowest 24 of these [bits](Points::bits).
    #[inline(always)]
    pub const fn masked(bits: u32) -> Points {
        Points(bits & Points::ALL.0)
    }

    /// The bitboard. Bits 0 to 7 are the outer ring, 8 to 15 the middle one and 16 to 23 the inner
    /// one, each clockwise from its top left corner: a7 is bit 0, b6 bit 8 and c5 bit 16.
    #[inline]
    pub fn bits(self) -> u32 {
        self.0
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

    /// The points, ring by ring from the outside.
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

impl Not for Points {
    type Output = Points;
    #[inline]
    fn not(self) -> Points {
        Points(self.0 ^ Points::ALL.0)
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
