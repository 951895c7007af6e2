//! The 6,561 states of one ring, in 954 orbits and 45 classes.

use super::{Symmetries, Symmetry};
use std::ops::Range;
use std::sync::LazyLock;

pub(crate) const ORBITS: usize = 954;
pub(crate) const CLASSES: usize = 45;

/// The stones on one ring, a bit a point, clockwise from the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ring {
    pub(crate) mover: u8,
    pub(crate) other: u8,
}

/// The rings that are images of one another. Orbits are numbered class by class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Orbit(u16);

/// The rings with the same number of stones for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Class(u8);

#[derive(Clone, Copy, Default)]
struct OrbitFacts {
    ring: Ring,
    class: Class,
    rank: u8,
    stabiliser: Symmetries,
    distinct: Symmetries,
}

/// Arrays are padded to a power of two, so that a mask stands in for a bounds check.
struct Atlas {
    /// By ternary code: the orbit times 8, plus the least symmetry that gives the ring.
    places: [u16; 8192],
    orbits: [OrbitFacts; 1024],
    /// Each class's first orbit, and one past the last.
    firsts: [u16; 64],
}

/// A set of points, read as a number in base 3.
static TERNARY: [u16; 256] = {
    let mut codes = [0; 256];
    let mut points = 1;
    while points < 256 {
        codes[points] = 3 * codes[points / 2] + (points % 2) as u16;
        points += 1;
    }
    codes
};

static COUNTS: [(u8, u8); CLASSES] = {
    let mut counts = [(0, 0); CLASSES];
    let mut class = 1;
    while class < CLASSES {
        let (mover, other) = counts[class - 1];
        counts[class] = if mover + other < 8 { (mover, other + 1) } else { (mover + 1, 0) };
        class += 1;
    }
    counts
};

static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    const UNSEEN: u16 = u16::MAX;
    let mut atlas =
        Atlas { places: [UNSEEN; 8192], orbits: [OrbitFacts::default(); 1024], firsts: [0; 64] };
    let mut by_count: [Vec<u8>; 9] = Default::default();
    (0..=255u8).for_each(|points| by_count[points.count_ones() as usize].push(points));
    let mut next = 0;
    for class in Class::all() {
        // Ordering by the more numerous side first makes exchanging colours map representatives to
        // representatives of the same rank, except where the sides are equal.
        let (mover, other) = class.counts();
        let mut rank = 0;
        for &more in &by_count[usize::from(mover.max(other))] {
            for &fewer in by_count[usize::from(mover.min(other))].iter().filter(|&&f| f & more == 0)
            {
                let ring = Ring { mover: more, other: fewer };
                let ring = if mover >= other { ring } else { ring.swapped() };
                if atlas.places[ring.code()] != UNSEEN {
                    continue;
                }
                let mut distinct = Symmetries::default();
                for g in Symmetry::all() {
                    let place = &mut atlas.places[ring.turned(g).code()];
                    if *place == UNSEEN {
                        *place = next << 3 | g.index() as u16;
                        distinct.0 |= 1 << g.index();
                    }
                }
                let stabiliser = Symmetries::such_that(|g| ring.turned(g) == ring);
                atlas.orbits[usize::from(next)] =
                    OrbitFacts { ring, class, rank, stabiliser, distinct };
                (next, rank) = (next + 1, rank + 1);
            }
        }
        atlas.firsts[class.index() + 1] = next;
    }
    atlas
});

impl Ring {
    #[inline]
    fn code(self) -> usize {
        usize::from(TERNARY[usize::from(self.mover)] + 2 * TERNARY[usize::from(self.other)]) % 8192
    }

    pub(crate) fn turned(self, g: Symmetry) -> Ring {
        Ring { mover: g.of_points(self.mover), other: g.of_points(self.other) }
    }

    pub(crate) fn swapped(self) -> Ring {
        Ring { mover: self.other, other: self.mover }
    }

    /// Its orbit, and the least symmetry that turns the representative into it.
    #[inline]
    pub(crate) fn locate(self) -> (Orbit, Symmetry) {
        let place = ATLAS.places[self.code()];
        (Orbit(place >> 3), Symmetry::new(usize::from(place)))
    }
}

impl Orbit {
    pub(crate) fn all() -> impl Iterator<Item = Orbit> {
        (0..ORBITS as u16).map(Orbit)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    fn facts(self) -> &'static OrbitFacts {
        &ATLAS.orbits[self.index() % 1024]
    }

    /// Its representative.
    #[inline]
    pub(crate) fn ring(self) -> Ring {
        self.facts().ring
    }

    #[inline]
    pub(crate) fn class(self) -> Class {
        self.facts().class
    }

    /// Its place in its class.
    #[inline]
    pub(crate) fn rank(self) -> usize {
        usize::from(self.facts().rank)
    }

    /// The symmetries that leave the representative as it is.
    #[inline]
    pub(crate) fn stabiliser(self) -> Symmetries {
        self.facts().stabiliser
    }

    /// The least symmetry for each of its rings.
    #[inline]
    pub(crate) fn distinct(self) -> Symmetries {
        self.facts().distinct
    }
}

impl Class {
    pub(crate) fn all() -> impl Iterator<Item = Class> {
        (0..CLASSES as u8).map(Class)
    }

    /// The class with these counts, if they fit on a ring.
    pub(crate) fn of(mover: i32, other: i32) -> Option<Class> {
        let fits = mover >= 0 && other >= 0 && mover + other <= 8;
        fits.then(|| Class((mover * (19 - mover) / 2 + other) as u8))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn counts(self) -> (u8, u8) {
        COUNTS[self.index()]
    }

    /// The inner class that makes up a board's `stones` with these two rings, if there is one.
    pub(crate) fn inner(stones: (u8, u8), middle: Class, outer: Class) -> Option<Class> {
        let left = |all: u8, a: u8, b: u8| i32::from(all) - i32::from(a + b);
        let (middle, outer) = (middle.counts(), outer.counts());
        Class::of(left(stones.0, middle.0, outer.0), left(stones.1, middle.1, outer.1))
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        usize::from(ATLAS.firsts[self.index()])..usize::from(ATLAS.firsts[self.index() + 1])
    }

    /// How many orbits it has: at most 76.
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.range().len()
    }

    pub(crate) fn orbits(self) -> impl Iterator<Item = Orbit> {
        self.range().map(|orbit| Orbit(orbit as u16))
    }

    pub(crate) fn orbit(self, rank: usize) -> Orbit {
        Orbit((self.range().start + rank) as u16)
    }
}
