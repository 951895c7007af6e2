//! The 6,561 states of one ring, in 954 orbits and 45 classes.

use super::{Symmetries, Symmetry};
use std::ops::Range;

/// The rings that differ by more than a symmetry.
pub const ORBITS: usize = 954;
/// The pairs of stone counts that a ring can have.
pub const CLASSES: usize = 45;

/// The stones on one ring, a bit a point, clockwise from the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ring {
    /// A bit for each of the mover's stones.
    pub mover: u8,
    /// A bit for each of the other side's.
    pub other: u8,
}

/// The rings that are images of one another. Orbits are numbered class by class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Orbit(u16);

/// The rings with the same number of stones for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class(u8);

#[derive(Clone, Copy)]
#[repr(align(8))]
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
pub static TERNARY: [u16; 256] = {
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

/// Built by the compiler, so that a lookup is one load and a program starts at once.
static ATLAS: Atlas = {
    let mut atlas =
        Atlas { places: [UNSEEN; 8192], orbits: [OrbitFacts::NONE; 1024], firsts: [0; 64] };
    let mut class = 0;
    while class < CLASSES {
        // Ordering by the more numerous side first makes exchanging colours map representatives to
        // representatives of the same rank, except where the sides are equal.
        let (mover, other) = COUNTS[class];
        let (most, fewest) = if mover >= other { (mover, other) } else { (other, mover) };
        atlas.firsts[class + 1] = atlas.firsts[class];
        let mut more = Some(0u8);
        while let Some(first) = more {
            let mut fewer = if first.count_ones() == most as u32 { Some(0u8) } else { None };
            while let Some(second) = fewer {
                if second.count_ones() == fewest as u32 {
                    let ring = Ring { mover: first, other: second };
                    atlas.add(
                        Class(class as u8),
                        if mover >= other { ring } else { ring.swapped() },
                    );
                }
                fewer = next_subset(second, !first);
            }
            more = first.checked_add(1);
        }
        class += 1;
    }
    atlas
};

const UNSEEN: u16 = u16::MAX;

/// The subsets of `of` follow one another in ascending order, from the empty one.
#[inline]
pub(super) const fn next_subset(set: u8, of: u8) -> Option<u8> {
    if set == of { None } else { Some(set.wrapping_sub(of) & of) }
}

impl OrbitFacts {
    const NONE: OrbitFacts = OrbitFacts {
        ring: Ring { mover: 0, other: 0 },
        class: Class(0),
        rank: 0,
        stabiliser: Symmetries(0),
        distinct: Symmetries(0),
    };
}

impl Atlas {
    /// Makes a ring the representative of the next orbit, unless it is the image of an earlier one.
    const fn add(&mut self, class: Class, ring: Ring) {
        if self.places[ring.code()] != UNSEEN {
            return;
        }
        let orbit = self.firsts[class.0 as usize + 1];
        let rank = (orbit - self.firsts[class.0 as usize]) as u8;
        let mut facts = OrbitFacts { ring, class, rank, ..OrbitFacts::NONE };
        let mut g = 0;
        while g < 8 {
            let image = ring.turned(Symmetry::new(g)).code();
            if self.places[image] == UNSEEN {
                self.places[image] = orbit << 3 | g as u16;
                facts.distinct.0 |= 1 << g;
            }
            facts.stabiliser.0 |= ((image == ring.code()) as u8) << g;
            g += 1;
        }
        self.orbits[orbit as usize] = facts;
        self.firsts[class.0 as usize + 1] += 1;
    }
}

impl Ring {
    #[inline]
    const fn code(self) -> usize {
        (TERNARY[self.mover as usize] + 2 * TERNARY[self.other as usize]) as usize % 8192
    }

    /// Its image under a symmetry.
    #[inline]
    pub const fn turned(self, g: Symmetry) -> Ring {
        Ring { mover: g.of_points(self.mover), other: g.of_points(self.other) }
    }

    /// With the sides exchanged.
    #[inline]
    pub const fn swapped(self) -> Ring {
        Ring { mover: self.other, other: self.mover }
    }

    /// Its orbit, and the least symmetry that turns the representative into it.
    #[inline]
    pub fn locate(self) -> (Orbit, Symmetry) {
        let place = ATLAS.places[self.code()];
        (Orbit(place >> 3), Symmetry::new(usize::from(place)))
    }
}

impl Orbit {
    /// The orbit with this number.
    #[inline]
    pub fn new(index: usize) -> Orbit {
        debug_assert!(index < ORBITS);
        Orbit(index as u16)
    }

    /// Every orbit, by number.
    pub fn all() -> impl Iterator<Item = Orbit> {
        (0..ORBITS as u16).map(Orbit)
    }

    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    fn facts(self) -> &'static OrbitFacts {
        &ATLAS.orbits[self.index() % 1024]
    }

    /// Its representative.
    #[inline]
    pub fn ring(self) -> Ring {
        self.facts().ring
    }

    /// Its stone counts.
    #[inline]
    pub fn class(self) -> Class {
        self.facts().class
    }

    /// Its place in its class.
    #[inline]
    pub fn rank(self) -> usize {
        usize::from(self.facts().rank)
    }

    /// The symmetries that leave the representative as it is.
    #[inline]
    pub fn stabiliser(self) -> Symmetries {
        self.facts().stabiliser
    }

    /// The orbit of the same rings with the sides exchanged.
    #[inline]
    pub fn swapped(self) -> Orbit {
        self.ring().swapped().locate().0
    }

    /// The least symmetry that gives the same ring as `g` does.
    #[inline]
    pub fn least(self, g: Symmetry) -> Symmetry {
        self.ring().turned(g).locate().1
    }

    /// The least symmetry for each of its rings.
    #[inline]
    pub fn distinct(self) -> Symmetries {
        self.facts().distinct
    }
}

impl Class {
    /// Every class, by number.
    pub fn all() -> impl Iterator<Item = Class> {
        (0..CLASSES as u8).map(Class)
    }

    /// The class with these counts, if they fit on a ring.
    #[inline]
    pub(crate) fn of(mover: i32, other: i32) -> Option<Class> {
        let fits = mover >= 0 && other >= 0 && mover + other <= 8;
        fits.then(|| Class((mover * (19 - mover) / 2 + other) as u8))
    }

    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub(crate) fn counts(self) -> (u8, u8) {
        COUNTS[self.index()]
    }

    /// With the sides exchanged.
    #[inline]
    pub fn swapped(self) -> Class {
        self.orbit(0).swapped().class()
    }

    /// The outer classes that tables keep for this middle class, each with its inner class.
    #[inline]
    pub fn splits(self, stones: (u8, u8)) -> impl Iterator<Item = (Class, Class)> {
        let split = move |outer| Some((outer, Class::inner(stones, self, outer)?));
        Class::all().filter_map(split).take_while(|(outer, inner)| outer <= inner)
    }

    /// The inner class that makes up a board's `stones` with these two rings, if there is one.
    #[inline]
    pub fn inner(stones: (u8, u8), middle: Class, outer: Class) -> Option<Class> {
        let left = |all: u8, a: u8, b: u8| i32::from(all) - i32::from(a + b);
        let (middle, outer) = (middle.counts(), outer.counts());
        Class::of(left(stones.0, middle.0, outer.0), left(stones.1, middle.1, outer.1))
    }

    /// The numbers of its orbits.
    #[inline]
    pub fn range(self) -> Range<usize> {
        usize::from(ATLAS.firsts[self.index()])..usize::from(ATLAS.firsts[self.index() + 1])
    }

    /// How many orbits it has: at most 76.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "every class has an orbit")]
    pub fn len(self) -> usize {
        self.range().len()
    }

    /// Its orbits, in order.
    #[inline]
    pub fn orbits(self) -> impl Iterator<Item = Orbit> {
        self.range().map(|orbit| Orbit(orbit as u16))
    }

    /// Its orbit of this rank.
    #[inline]
    pub fn orbit(self, rank: usize) -> Orbit {
        Orbit((self.range().start + rank) as u16)
    }
}
