//! What the model sees of a board: a few dozen facts, out of a fixed list.

use super::Stones;
use merels_game::Points;
use merels_game::Rings;

const LINES: usize = 16;
const LINE_STATES: usize = 27;
/// For each side: this many counts, each up to `COUNT_STATES - 1`, and this many sets of points.
const COUNTS: usize = 4;
const COUNT_STATES: usize = 20;
const SETS: usize = 3;
const OF_A_SIDE: usize = COUNTS * COUNT_STATES + SETS * 24;

pub(crate) const FEATURES: usize = LINES * LINE_STATES + 2 * OF_A_SIDE;

/// Three bits as digits in base 3.
const TERNARY: [u16; 8] = [0, 1, 3, 4, 9, 10, 12, 13];

/// The numbers of some facts that hold.
pub(crate) struct Features {
    /// No point is in two of a side's sets.
    numbers: [u16; LINES + 2 * (COUNTS + 24)],
    len: usize,
}

/// The stones on a quarter's lines, in the three lowest bits of each byte: the sides of the three
/// rings, and the spoke across them.
#[inline(always)]
fn on_lines(stones: Points, quarter: usize) -> [u8; 4] {
    let stones = stones.ring_bits();
    let side = |ring: u32| ((stones >> (8 * ring)) as u8).rotate_right(2 * quarter as u32);
    let spoke = (stones >> (2 * quarter + 1) & 0x01_0101).wrapping_mul(0x01_0204) >> 16;
    [side(0), side(1), side(2), spoke as u8]
}

impl Features {
    /// The sides of the outer and the middle ring, which hundreds of a table's boards in turn share.
    #[inline(always)]
    pub(crate) fn of_two_rings(board: Stones) -> Features {
        Features::of_lines(board, [0, 1])
    }

    /// All the others.
    #[inline(always)]
    pub(crate) fn of_the_rest(board: Stones) -> Features {
        let ((mover, other), mut features) = (board.stones(), Features::of_lines(board, [2, 3]));
        let (lines, empty) = (Rings::PLAIN, Points::ALL - (mover | other));
        // The mover's points are in the low half of each, and the other side's in the high half.
        let mut sets = [0u64; SETS];
        for (side, (own, enemy)) in [(mover, other), (other, mover)].into_iter().enumerate() {
            let (near, threats) = (lines.neighbours(own) & empty, lines.closing_by_slide(own));
            let counts: [u8; COUNTS] = [
                lines.slides(own, empty),
                (own & lines.neighbours(empty)).len(),
                (near - lines.neighbours(enemy)).len(),
                (lines.neighbours(near) & (empty - near)).len(),
            ];
            for (number, count) in counts.into_iter().enumerate() {
                let state = usize::from(count).min(COUNT_STATES - 1);
                features.push(first_of(side) + number * COUNT_STATES + state);
            }
            // Mills that one slide closes, that two may close, and that only an enemy stone stops.
            let later = lines.closing(own) & (lines.neighbours(near) - threats);
            for (set, own) in sets.iter_mut().zip([threats & empty, later & empty, threats & enemy])
            {
                *set |= u64::from(own.ring_bits()) << (32 * side);
            }
        }
        // One loop for all, as the processor cannot foresee where each would end.
        let mut left = sets[0] | sets[1] | sets[2];
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let set = ((sets[1] >> bit & 1) + 2 * (sets[2] >> bit & 1)) as usize;
            features.push(first_of(bit / 32) + COUNTS * COUNT_STATES + 24 * set + bit % 32);
            left &= left - 1;
        }
        features
    }

    #[inline(always)]
    fn of_lines(board: Stones, kinds: [usize; 2]) -> Features {
        let ((mover, other), mut features) = (board.stones(), Features { numbers: [0; _], len: 0 });
        for quarter in 0..4 {
            let (own, enemy) = (on_lines(mover, quarter), on_lines(other, quarter));
            for kind in kinds {
                let state =
                    TERNARY[usize::from(own[kind] & 7)] + 2 * TERNARY[usize::from(enemy[kind] & 7)];
                features.push((4 * quarter + kind) * LINE_STATES + usize::from(state));
            }
        }
        features
    }

    #[inline(always)]
    fn push(&mut self, number: usize) {
        self.numbers[self.len] = number as u16;
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.numbers[..self.len].iter().map(|&number| usize::from(number))
    }
}

/// The number of a side's first fact.
#[inline(always)]
fn first_of(side: usize) -> usize {
    LINES * LINE_STATES + side * OF_A_SIDE
}
