//! The boards of a subspace to look at: a sample, or all of them up to symmetry.
//!
//! The latter come in the order of the digests, which keeps the boards of a block together.

use super::Stones;
use super::rings::{Counts, Orbit, RINGS, Turn};
use merels_game::{Board, Point, Points, Subspace};
use twox_hash::XxHash3_64;

/// Random boards, all equally likely. Each `batch` of each subspace has a stream of its own, so
/// the sample depends neither on threads nor on what else is checked.
pub(super) fn sample(
    board: Board,
    subspace: Subspace,
    seed: u64,
    batch: u32,
) -> impl Iterator<Item = (Points, Points)> {
    let stream = (subspace.slot() as u64) << 32 | u64::from(batch);
    let mut rng =
        fastrand::Rng::with_seed(XxHash3_64::oneshot_with_seed(seed, &stream.to_le_bytes()));
    let mut points: Vec<Point> = board.points().collect();
    std::iter::repeat_with(move || {
        rng.shuffle(&mut points);
        let mut dealt = points.iter().copied();
        let mut deal = |count: u8| dealt.by_ref().take(count.into()).collect::<Points>();
        (deal(subspace.mover), deal(subspace.other))
    })
}

/// One middle ring, with each image of an outer ring and each image of an inner one.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    middle: &'static Orbit,
    pub(super) outer: &'static Orbit,
    pub(super) inner: &'static Orbit,
}

impl Tile {
    pub(super) fn board(self, h: Turn, k: Turn) -> Stones {
        Stones(self.middle.images[0].0 << 8 | self.outer.images[h].0 | self.inner.images[k].0 << 16)
    }

    /// The turns that give each of its boards once. Some of those may be images of one another.
    pub(super) fn distinct(self) -> impl Iterator<Item = (Turn, Turn)> {
        self.outer.distinct().flat_map(move |h| self.inner.distinct().map(move |k| (h, k)))
    }

    /// How many of the subspace's boards it stands for.
    pub(super) fn boards(self) -> u64 {
        let exchanges = if self.outer.number == self.inner.number { 1 } else { 2 };
        exchanges * self.middle.size * self.outer.size * self.inner.size
    }
}

pub(super) fn on_board(subspace: Subspace) -> Counts {
    (subspace.mover, subspace.other)
}

/// Each outer orbit round a middle ring, with its inner orbits. None of those is before the outer,
/// since such boards are the same with the two rings exchanged.
fn pairs(
    counts: Counts,
    middle: &'static Orbit,
) -> impl Iterator<Item = (&'static Orbit, &'static [Orbit])> {
    let splits = RINGS.splits(counts, middle).filter(|(outer, inner)| outer.number <= inner.number);
    splits.flat_map(|(class, inner)| {
        let before = move |outer: &Orbit| if class.number == inner.number { outer.rank } else { 0 };
        class.orbits().iter().map(move |outer| (outer, &inner.orbits()[before(outer)..]))
    })
}

pub(super) fn tiles(counts: Counts, middle: &'static Orbit) -> impl Iterator<Item = Tile> {
    // Not a `flat_map`, whose `next` is too large to be inlined in the loops over every tile.
    let (mut pairs, mut outer, mut inners) = (pairs(counts, middle), middle, [].iter());
    std::iter::from_fn(move || {
        if inners.len() == 0 {
            (outer, inners) = pairs.next().map(|(outer, inners)| (outer, inners.iter()))?;
        }
        inners.next().map(|inner| Tile { middle, outer, inner })
    })
}

/// How many distinct boards a middle ring's tiles have together.
pub(super) fn positions_around(counts: Counts, middle: &'static Orbit) -> u64 {
    let sum = |orbits: &[Orbit], of: fn(u64) -> u64| {
        orbits.iter().map(|orbit| of(orbit.size)).sum::<u64>()
    };
    let positions = RINGS.splits(counts, middle).map(|(outer, inner)| {
        let both = sum(outer.orbits(), |size| size) * sum(inner.orbits(), |size| size);
        // Each pair of orbits comes up in both orders, but an orbit with itself only once.
        both + if outer.number == inner.number {
            sum(outer.orbits(), |size| size * size)
        } else {
            0
        }
    });
    positions.sum::<u64>() / 2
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
            let middles = || RINGS.orbits.iter();
            let all = || middles().flat_map(|middle| tiles((mover, other), middle));
            let boards =
                || all().flat_map(|tile| tile.distinct().map(move |(h, k)| tile.board(h, k)));
            let around = middles().map(|middle| positions_around((mover, other), middle));
            assert_eq!(around.sum::<u64>(), boards().count() as u64);
            let found: BTreeSet<_> = boards().map(Stones::least_image).collect();
            assert_eq!(found.len() as u64, distinct_positions(subspace));
            assert_eq!(all().map(Tile::boards).sum::<u64>(), subspace.boards());
        }
    }

    #[test]
    fn a_sample_follows_its_seed() {
        let draw = |seed| {
            sample(Board::Plain, Subspace::new(9, 4, 0, 0), seed, 0).take(50).collect::<Vec<_>>()
        };
        assert_eq!(draw(1), draw(1));
        assert_ne!(draw(1), draw(2));
        for (mover, other) in draw(1) {
            assert_eq!([mover, other, mover | other].map(Points::len), [9, 4, 13]);
        }
    }
}
