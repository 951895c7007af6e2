//! The eight symmetries of a square, acting on the eight points of a ring.

use std::ops::Mul;

/// Numbers 0 to 3 turn clockwise by that many quarters. Numbers 4 to 7 first reflect in the
/// diagonal through point 0, then turn likewise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry(u8);

/// `IMAGES[g][points]`, for a set of a ring's points.
static IMAGES: [[u8; 256]; 8] = {
    let mut images = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 * 8 {
        let (g, points, point) = (entry / 2048, entry / 8 % 256, entry % 8);
        let image = Symmetry(g as u8).of_point(point as u8);
        images[g][points] |= ((points >> point & 1) as u8) << image;
        entry += 1;
    }
    images
};

/// `QUOTIENTS[g][h]` is g⁻¹h, the step of every index lookup.
static QUOTIENTS: [[Symmetry; 8]; 8] = {
    let mut quotients = [[Symmetry(0); 8]; 8];
    let mut entry = 0;
    while entry < 64 {
        let (g, h) = (Symmetry(entry / 8), Symmetry(entry % 8));
        quotients[g.index()][h.index()] = g.inverse().after(h);
        entry += 1;
    }
    quotients
};

impl Symmetry {
    /// It changes nothing.
    pub const IDENTITY: Symmetry = Symmetry(0);

    /// The symmetry with this number, modulo 8.
    #[inline]
    pub const fn new(number: usize) -> Symmetry {
        Symmetry(number as u8 & 7)
    }

    /// All eight, by number.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(Symmetry)
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    /// Where it takes a step of a ring.
    #[inline]
    pub const fn of_point(self, point: u8) -> u8 {
        let reflected = if self.0 < 4 { point } else { 8 - point };
        (reflected + 2 * self.0) & 7
    }

    /// Where it takes a set of steps.
    #[inline]
    pub const fn of_points(self, points: u8) -> u8 {
        IMAGES[self.index()][points as usize]
    }

    /// The symmetry that undoes it.
    #[inline]
    pub const fn inverse(self) -> Symmetry {
        if self.0 < 4 { Symmetry((4 - self.0) & 3) } else { self }
    }

    /// The symmetry that does `first`, then `self`.
    #[inline]
    pub const fn after(self, first: Symmetry) -> Symmetry {
        let turns = if self.0 < 4 { self.0 + first.0 } else { self.0 + 8 - first.0 };
        Symmetry(((self.0 ^ first.0) & 4) | (turns & 3))
    }

    /// `self⁻¹ · other`.
    #[inline]
    pub fn undo(self, other: Symmetry) -> Symmetry {
        QUOTIENTS[self.index()][other.index()]
    }
}

impl Mul for Symmetry {
    type Output = Symmetry;
    #[inline]
    fn mul(self, first: Symmetry) -> Symmetry {
        self.after(first)
    }
}

/// A set of symmetries, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetries(pub u8);

impl Symmetries {
    /// Those that pass a test.
    #[inline]
    pub fn such_that(test: impl Fn(Symmetry) -> bool) -> Symmetries {
        Symmetry::all().filter(|&g| test(g)).collect()
    }

    /// How many there are.
    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its members, by number.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Symmetry> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let next = (left != 0).then(|| Symmetry(left.trailing_zeros() as u8));
            left &= left.wrapping_sub(1);
            next
        })
    }
}

impl FromIterator<Symmetry> for Symmetries {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Symmetry>>(symmetries: I) -> Symmetries {
        Symmetries(symmetries.into_iter().fold(0, |set, g| set | 1 << g.0))
    }
}
