//! The slides or flights of one position, as the bits that each changes.

use merels_game::Points;
use merels_game::Rings;

/// Moves that have yet to be tried. Stones and points are bitboards.
pub(super) trait Motion: Copy + Send {
    /// The most that a position has.
    const MOST: usize;

    fn of(board: Rings, stones: u32, empty: u32) -> Self;

    fn is_empty(self) -> bool;

    /// The two points of the next move, or 0 if there is none.
    fn next(&mut self) -> u32;

    /// The same without the move that undoes the next of `moves`, if that is cheap to find.
    fn without_undoing(self, moves: Self) -> Self;
}

/// A bit for each pair of neighbours with a stone on one and nothing on the other. Bit `p` is the
/// pair clockwise from point `p`, and bit `24 + p` the pair inward from it.
#[derive(Clone, Copy)]
pub(super) struct Slides(u64);

/// The points of each pair. The last entry is for no pair at all.
static PAIRS: [u32; 65] = {
    let (mut pairs, mut point) = ([0; 65], 0);
    while point < 24 {
        pairs[point] = 1 << point | 1 << (point / 8 * 8 + (point + 1) % 8);
        pairs[24 + point] = if point < 16 { 0x101 << point } else { 0 };
        point += 1;
    }
    pairs
};

impl Motion for Slides {
    const MOST: usize = 40;

    #[inline(always)]
    fn of(board: Rings, stones: u32, empty: u32) -> Slides {
        let behind = |set: u32| (set >> 1 & 0x7f_7f7f) | (set << 7 & 0x80_8080);
        let along_rings = stones & behind(empty) | empty & behind(stones);
        let along_spokes =
            (stones & empty >> 8 | empty & stones >> 8) & (u32::from(board.spokes) * 0x101);
        Slides(u64::from(along_rings) | u64::from(along_spokes) << 24)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn next(&mut self) -> u32 {
        let pair = PAIRS[self.0.trailing_zeros() as usize];
        self.0 &= self.0.wrapping_sub(1);
        pair
    }

    #[inline(always)]
    fn without_undoing(self, moves: Slides) -> Slides {
        Slides(self.0 & !(moves.0 & moves.0.wrapping_neg()))
    }
}

/// The stones that are left, and the points that are left for the lowest of them.
#[derive(Clone, Copy)]
pub(super) struct Flights {
    stones: u32,
    targets: u32,
    empty: u32,
}

impl Motion for Flights {
    // However many stones fly, and as many points are empty as can be.
    const MOST: usize = 12 * 12;

    #[inline(always)]
    fn of(_: Rings, stones: u32, empty: u32) -> Flights {
        debug_assert!(empty <= Points::ALL.ring_bits());
        Flights { stones: if empty == 0 { 0 } else { stones }, targets: empty, empty }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.stones == 0
    }

    #[inline(always)]
    fn next(&mut self) -> u32 {
        if self.is_empty() {
            return 0;
        }
        let lowest = |set: u32| set & set.wrapping_neg();
        let (stone, target) = (lowest(self.stones), lowest(self.targets));
        self.targets ^= target;
        if self.targets == 0 {
            (self.stones, self.targets) = (self.stones ^ stone, self.empty);
        }
        stone | target
    }

    #[inline(always)]
    fn without_undoing(self, _: Flights) -> Flights {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(mut moves: impl Motion) -> Vec<u32> {
        let mut all =
            Vec::from_iter(std::iter::from_fn(|| Some(moves.next()).filter(|&pair| pair != 0)));
        all.sort_unstable();
        all
    }

    #[test]
    fn the_moves_are_those_of_the_board() {
        let mut random = fastrand::Rng::with_seed(3);
        for board in [Rings::PLAIN, Rings::DIAGONALS].repeat(200) {
            let stones = Points::masked(random.u32(..1 << 24) & random.u32(..));
            let empty = Points::masked(random.u32(..)) - stones;
            let pairs = |reach: &dyn Fn(Points) -> Points| {
                let from = |stone: Points| {
                    (reach(stone) & empty).iter().map(move |to| (stone | to.into()).ring_bits())
                };
                let mut pairs = Vec::from_iter(stones.iter().map(Points::from).flat_map(from));
                pairs.sort_unstable();
                pairs
            };
            assert_eq!(
                all(Slides::of(board, stones.ring_bits(), empty.ring_bits())),
                pairs(&|stone| board.neighbours(stone))
            );
            assert_eq!(
                all(Flights::of(board, stones.ring_bits(), empty.ring_bits())),
                pairs(&|_| empty)
            );
        }
    }
}
