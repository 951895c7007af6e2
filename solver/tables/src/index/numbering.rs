//! A plain way to number the positions of a subspace, on any board. Small boards' tables are in this order.
//!
//! The mover's stones are turned to the least of their images, their *leader*. The other side's
//! stones are turned with them, and ranked among all the ways to fill the points that are left.
//! Where several symmetries give the leader, the first is used; so a few boards that are images of
//! one another have an entry each.

use merels_game::{Board, Point, Points, Subspace};
use std::sync::OnceLock;

const MOST_POINTS: usize = 24;

/// `CHOOSE[n][k]` is the number of ways to choose `k` of `n`.
static CHOOSE: [[u32; 16]; 32] = {
    let (mut table, mut entry) = ([[0; 16]; 32], 0);
    while entry < 16 * (MOST_POINTS + 1) {
        let (n, k) = (entry / 16, entry % 16);
        table[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => table[n - 1][k - 1] + table[n - 1][k],
        };
        entry += 1;
    }
    table
};

#[inline]
fn ones(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

/// How many smaller numbers have as many bits set.
#[inline]
fn rank(set: u32) -> usize {
    ones(set).zip(1..).map(|(bit, k)| CHOOSE[bit % 32][k % 16] as usize).sum()
}

/// The number with `count` bits set that has this rank.
fn unrank(mut rank: usize, mut count: usize, bits: usize) -> u32 {
    (0..bits).rev().fold(0, |set, bit| {
        let Some(rest) = rank.checked_sub(CHOOSE[bit][count] as usize).filter(|_| count > 0) else {
            return set;
        };
        (rank, count) = (rest, count - 1);
        set | 1 << bit
    })
}

struct Leader {
    stones: Points,
    empty: Vec<Point>,
    /// How many sets it is the leader of.
    images: u8,
}

/// How one set of the mover's stones is turned to its leader.
struct Turning {
    leader: u32,
    /// By the bit of a point: the place of its image among the points that the leader leaves empty.
    places: [u8; MOST_POINTS],
}

/// All the sets of some number of stones.
struct Sets {
    leaders: Vec<Leader>,
    /// By the rank of a set.
    turnings: Vec<Turning>,
}

impl Sets {
    fn new(board: Board, stones: usize) -> Sets {
        let points = Vec::from_iter(board.all().iter());
        let images = board
            .symmetries()
            .map(|by| Vec::from_iter(points.iter().map(|&at| by.of_point(at).bit())));
        let (images, mut sets) =
            (Vec::from_iter(images), Sets { leaders: vec![], turnings: vec![] });
        for number in 0..CHOOSE[points.len()][stones] as usize {
            let set = unrank(number, stones, points.len());
            let image = |to: &&Vec<u8>| ones(set).map(|bit| 1 << to[bit]).sum::<u32>();
            let to = images.iter().min_by_key(image).expect("every board has the identity");
            let least = image(&to);
            let leader = sets
                .turnings
                .get(rank(least))
                .map_or(sets.leaders.len() as u32, |known| known.leader);
            if least == set {
                let stones = ones(set).map(|bit| points[bit]).collect();
                let empty = (board.all() - stones).iter().collect();
                sets.leaders.push(Leader { stones, empty, images: 0 });
            }
            sets.leaders[leader as usize].images += 1;
            let place = |bit: usize| {
                to.get(bit).map_or(0, |to| (!least & ((1 << to) - 1)).count_ones() as u8)
            };
            sets.turnings.push(Turning { leader, places: std::array::from_fn(place) });
        }
        sets
    }
}

/// The order of the positions with some numbers of stones on a board.
#[derive(Clone, Copy)]
pub struct Numbering {
    movers: &'static Sets,
    other: usize,
    /// The ways to add the other side's stones to a leader.
    fillings: usize,
}

/// The board that an entry is for.
pub struct Entry {
    /// The stones of the side to move.
    pub mover: Points,
    /// The other side's.
    pub other: Points,
    /// How many boards share the entry, all of them images of this one.
    pub boards: u8,
}

impl Numbering {
    /// That of a subspace whose stones fit on the board.
    #[inline]
    pub fn of(board: Board, Subspace { mover, other, .. }: Subspace) -> Numbering {
        static KNOWN: [[OnceLock<Sets>; 13]; 4] = [const { [const { OnceLock::new() }; 13] }; 4];
        let (kind, size) = match board {
            Board::Nine => (0, 9),
            Board::Sixteen => (1, 16),
            Board::Seventeen => (2, 17),
            _ => (3, MOST_POINTS),
        };
        let (mover, other) = (usize::from(mover), usize::from(other));
        let movers = KNOWN[kind][mover].get_or_init(|| Sets::new(board, mover));
        Numbering { movers, other, fillings: CHOOSE[size - mover][other] as usize }
    }

    /// How many entries there are.
    pub fn entries(&self) -> usize {
        self.movers.leaders.len() * self.fillings
    }

    /// The number of a board's entry.
    #[inline]
    pub fn number(&self, mover: Points, other: Points) -> usize {
        let Turning { leader, places } = &self.movers.turnings[rank(mover.bits())];
        *leader as usize * self.fillings
            + rank(ones(other.bits()).map(|bit| 1 << places[bit]).sum())
    }

    /// The entry with a number.
    pub fn entry(&self, number: usize) -> Entry {
        let Leader { stones, empty, images } = &self.movers.leaders[number / self.fillings];
        let filling = unrank(number % self.fillings, self.other, empty.len());
        Entry {
            mover: *stones,
            other: ones(filling).map(|place| empty[place]).collect(),
            boards: *images,
        }
    }

    /// How many boards share the entry with a number.
    #[inline]
    pub fn boards(&self, number: usize) -> u8 {
        self.movers.leaders[number / self.fillings].images
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_stands_for_its_own_images_and_all_boards_have_one() {
        for (board, mover, other) in [
            (Board::Nine, 4, 5),
            (Board::Sixteen, 2, 2),
            (Board::Seventeen, 3, 1),
            (Board::Plain, 0, 2),
        ] {
            let subspace = Subspace::new(mover, other, 0, 0);
            let (numbering, mut all) = (Numbering::of(board, subspace), 0);
            for number in 0..numbering.entries() {
                let Entry { mover, other, boards } = numbering.entry(number);
                let images =
                    board.symmetries().map(|by| (by.of_points(mover), by.of_points(other)));
                let own = images.filter(|&(mover, other)| numbering.number(mover, other) == number);
                assert_eq!(
                    own.collect::<std::collections::HashSet<_>>().len(),
                    usize::from(boards)
                );
                all += u64::from(boards);
            }
            assert_eq!(all, subspace.boards_on(board));
        }
    }
}
