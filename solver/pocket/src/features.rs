//! What the model sees of a board: a few dozen facts, out of a fixed list.

use super::Stones;
use merels_game::Board;
use merels_game::Points;

const LINES: usize = 16;
const LINE_STATES: usize = 27;
/// For each side: this many counts, each up to `COUNT_STATES - 1`, and this many sets of points.
const COUNTS: usize = 4;
const COUNT_STATES: usize = 20;
const SETS: usize = 3;

pub(crate) const FEATURES: usize = LINES * LINE_STATES + 2 * (COUNTS * COUNT_STATES + SETS * 24);

/// Three bits as digits in base 3.
const TERNARY: [u16; 8] = [0, 1, 3, 4, 9, 10, 12, 13];

/// The numbers of the facts that hold.
pub(crate) struct Features {
    /// No point is in two of a side's sets.
    numbers: [u16; LINES + 2 * (COUNTS + 24)],
    len: usize,
}

/// The stones on a quarter's lines, in the three lowest bits of each byte: the sides of the three
/// rings, and the spoke across them.
#[inline(always)]
fn on_lines(stones: Points, quarter: usize) -> [u8; 4] {
    let stones = stones.bits();
    let side = |ring: u32| ((stones >> (8 * ring)) as u8).rotate_right(2 * quarter as u32);
    let spoke = (stones >> (2 * quarter + 1) & 0x01_0101).wrapping_mul(0x01_0204) >> 16;
    [side(0), side(1), side(2), spoke as u8]
}

impl Features {
    #[inline(always)]
    pub(crate) fn of(board: Stones) -> Features {
        let (mover, other) = board.stones();
        let mut features = Features { numbers: [0; _], len: 0 };
        for quarter in 0..4 {
            let (own, enemy) = (on_lines(mover, quarter), on_lines(other, quarter));
            for kind in 0..4 {
                let state =
                    TERNARY[usize::from(own[kind] & 7)] + 2 * TERNARY[usize::from(enemy[kind] & 7)];
                features.push((4 * quarter + kind) * LINE_STATES + usize::from(state));
            }
        }
        let (lines, empty) = (Board::PLAIN, !(mover | other));
        let mut first = LINES * LINE_STATES;
        for (own, enemy) in [(mover, other), (other, mover)] {
            let (near, threats) = (lines.neighbours(own) & empty, lines.closing_by_slide(own));
            let counts: [u8; COUNTS] = [
                lines.slides(own, empty),
                (own & lines.neighbours(empty)).len(),
                (near & !lines.neighbours(enemy)).len(),
                (lines.neighbours(near) & empty & !near).len(),
            ];
            for count in counts {
                features.push(first + usize::from(count).min(COUNT_STATES - 1));
                first += COUNT_STATES;
            }
            // Mills that one slide closes, that two may close, and that only an enemy stone stops.
            let later = lines.closing(own) & lines.neighbours(near) & !threats;
            let sets: [Points; SETS] = [threats & empty, later & empty, threats & enemy];
            for set in sets {
                set.iter().for_each(|point| features.push(first + usize::from(point.bit())));
                first += 24;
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
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.numbers[..self.len].iter().map(|&number| usize::from(number))
    }
}
