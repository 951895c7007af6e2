//! The boards of a subspace to look at: a sample, or all of them up to symmetry.
//!
//! The latter come in the order of the digests, which is written here from `docs/format.md` and
//! not taken from the index. It keeps the boards of a table's block together.

use super::Stones;
use crate::{Point, Points, Subspace};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use std::sync::LazyLock;

/// Random boards, all equally likely. Each `batch` of each subspace has a stream of its own, so
/// the sample depends neither on threads nor on what else is checked.
pub(super) fn sample(subspace: Subspace, seed: u64, batch: u32) -> impl Iterator<Item = Stones> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream((subspace.slot() as u64) << 32 | u64::from(batch));
    let mut points: Vec<Point> = Point::all().collect();
    std::iter::repeat_with(move || {
        points.shuffle(&mut rng);
        let mut dealt = points.iter().copied();
        let mut deal = |count: u8| dealt.by_ref().take(count.into()).collect::<Points>();
        Stones::new(deal(subspace.mover), deal(subspace.other))
    })
}

/// A ring's images, on the outer ring: four quarter turns, then the same after a reflection.
pub(super) struct Orbit {
    images: [Stones; 8],
    /// For each image, the place of the first that equals it.
    pub(super) firsts: [usize; 8],
    counts: (u8, u8),
}

impl Orbit {
    /// The places of the images that differ.
    fn distinct(&self) -> impl Iterator<Item = usize> {
        (0..8).filter(|&place| self.firsts[place] == place)
    }
}

/// Rings go by their counts, then by the points of the side with more stones, then of the other.
fn order(ring: Stones) -> ((u8, u8), u32, u32) {
    let (mover, other) = ring.sides();
    let (more, fewer) = if mover.len() >= other.len() { (mover, other) } else { (other, mover) };
    ((mover.len(), other.len()), more.0, fewer.0)
}

pub(super) static ORBITS: LazyLock<Vec<Orbit>> = LazyLock::new(|| {
    let pairs = (0..256).flat_map(|mover| (0..256).map(move |other| (mover, other)));
    let apart = pairs.filter(|(mover, other)| mover & other == 0);
    let mut rings: Vec<_> =
        apart.map(|(mover, other)| Stones::new(Points(mover), Points(other))).collect();
    rings.sort_by_key(|&ring| order(ring));
    let orbit = |ring: Stones| {
        let images = [0, 2, 4, 6, 1, 3, 5, 7].map(|place| ring.images()[place]);
        let firsts = images.map(|image| images.iter().take_while(|&&one| one != image).count());
        let first = images.iter().all(|&image| order(image) >= order(ring));
        first.then_some(Orbit { images, firsts, counts: order(ring).0 })
    };
    rings.into_iter().filter_map(orbit).collect()
});

/// One middle ring, with each image of an outer ring and each image of an inner one.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    middle: &'static Orbit,
    pub(super) outer: &'static Orbit,
    pub(super) inner: &'static Orbit,
}

impl Tile {
    pub(super) fn board(self, h: usize, k: usize) -> Stones {
        Stones(self.middle.images[0].0 << 8 | self.outer.images[h].0 | self.inner.images[k].0 << 16)
    }

    /// Its boards, each once. Some may be images of one another, and a table may store both.
    pub(super) fn distinct(self) -> impl Iterator<Item = Stones> {
        self.outer
            .distinct()
            .flat_map(move |h| self.inner.distinct().map(move |k| self.board(h, k)))
    }

    /// The length of [`Tile::distinct`].
    pub(super) fn size(self) -> u64 {
        (self.outer.distinct().count() * self.inner.distinct().count()) as u64
    }

    /// How many of the subspace's boards it stands for.
    pub(super) fn boards(self) -> u64 {
        let exchanges = if std::ptr::eq(self.outer, self.inner) { 1 } else { 2 };
        self.size() * exchanges * self.middle.distinct().count() as u64
    }
}

/// The tiles of a middle ring. The inner orbit is never before the outer, since those boards are
/// the same with the two rings exchanged.
pub(super) fn tiles(subspace: Subspace, middle: &'static Orbit) -> impl Iterator<Item = Tile> {
    ORBITS.iter().enumerate().flat_map(move |(place, outer)| {
        let left = |all: u8, a: u8, b: u8| all.checked_sub(a + b);
        let counts = left(subspace.mover, middle.counts.0, outer.counts.0).zip(left(
            subspace.other,
            middle.counts.1,
            outer.counts.1,
        ));
        let later = &ORBITS[place..];
        let from = later.partition_point(|inner| Some(inner.counts) < counts);
        let inners = later[from..].iter().take_while(move |inner| Some(inner.counts) == counts);
        inners.map(move |inner| Tile { middle, outer, inner })
    })
}

#[cfg(test)]
mod tests {
    use super::super::distinct_positions;
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn the_tiles_hold_every_position() {
        for (mover, other) in [(0, 0), (0, 1), (3, 3), (2, 4), (12, 0)] {
            let subspace = Subspace::new(mover, other, 0, 0);
            let all = || ORBITS.iter().flat_map(|middle| tiles(subspace, middle));
            let found: BTreeSet<_> =
                all().flat_map(Tile::distinct).map(Stones::least_image).collect();
            assert_eq!(found.len() as u64, distinct_positions(subspace));
            assert_eq!(all().map(Tile::boards).sum::<u64>(), subspace.boards());
        }
    }

    #[test]
    fn a_sample_follows_its_seed() {
        let draw = |seed| sample(Subspace::new(9, 4, 0, 0), seed, 0).take(50).collect::<Vec<_>>();
        assert_eq!(draw(1), draw(1));
        assert_ne!(draw(1), draw(2));
        for (mover, other) in draw(1).into_iter().map(Stones::sides) {
            assert_eq!([mover, other, mover | other].map(Points::len), [9, 4, 13]);
        }
    }
}
