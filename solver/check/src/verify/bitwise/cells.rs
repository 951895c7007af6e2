//! Values as bits: eight in a cell, and a tile's 64 in a word.

use crate::verify::rings::Turn;
use merels_game::Value;
use std::array;
use std::ops::BitOr;

/// The values of eight boards that differ by a turn `k` of the inner ring. Bit `k` is set if the
/// mover wins, and bit `8 + k` if it does not lose, so the better of two values is their OR.
pub(super) type Cell = u16;

pub(super) const WON: Cell = 0xffff;
pub(super) const DRAWN: Cell = 0xff00;

pub(super) fn cell(won: u8, lost: u8) -> Cell {
    Cell::from_le_bytes([won, !lost])
}

/// The cell of the same boards, each turned by `g`: bit `k` moves to `g·k`.
#[inline(always)]
pub(super) fn turned(cell: Cell, g: Turn) -> Cell {
    // A quarter turn steps through the four turns, and through the four reflections. A reflection
    // exchanges the two fours, and runs through each backwards.
    let (cell, steps) =
        if g < 4 { (cell, g) } else { (cell.reverse_bits().swap_bytes(), (g + 1) % 4) };
    let wrapped: Cell = 0x1111 * ((1 << steps) - 1);
    cell << steps & !wrapped | cell >> (4 - steps) & wrapped
}

/// The values of a tile: a cell for each turn `h` of the outer ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Values(u128);

const LOW_BYTES: u128 = 0x00ff_00ff_00ff_00ff_00ff_00ff_00ff_00ff;

impl Values {
    #[inline(always)]
    pub(super) fn from_fn(cell: impl Fn(Turn) -> Cell) -> Values {
        Values((0..8).fold(0, |word, h| word | u128::from(cell(h)) << (16 * h)))
    }

    #[inline(always)]
    pub(super) fn cell(self, h: Turn) -> Cell {
        (self.0 >> (16 * h)) as Cell
    }

    pub(super) fn value(self, h: Turn, k: Turn) -> Value {
        [Value::Loss, Value::Draw, Value::Win][(self.cell(h) >> k & 0x0101).count_ones() as usize]
    }

    /// With another value at one board.
    pub(super) fn with(self, h: Turn, k: Turn, value: Value) -> Values {
        let cell: u128 = [0, 0x0100, 0x0101][value as usize];
        Values(self.0 & !(0x0101 << (16 * h + k)) | cell << (16 * h + k))
    }

    /// Bit `8h + k` for each win.
    pub(super) fn won(self) -> u64 {
        u64::from_le_bytes(array::from_fn(|h| self.cell(h) as u8))
    }

    pub(super) fn lost(self) -> u64 {
        self.negated().won()
    }

    /// For the other side.
    #[inline]
    pub(super) fn negated(self) -> Values {
        Values(!(self.0 >> 8 & LOW_BYTES | (self.0 & LOW_BYTES) << 8))
    }

    /// With the outer and inner rings exchanged, and so `h` and `k`.
    #[inline]
    pub(super) fn inside_out(self) -> Values {
        // For each bit of a turn, the boards that have it in `k` alone trade with those that have
        // it in `h` alone.
        let trade = |word: u128, distance: u32, in_k_alone: u128| {
            let differ = (word ^ word >> distance) & in_k_alone;
            word ^ differ ^ differ << distance
        };
        let word = trade(self.0, 15, 0x0000_aaaa_0000_aaaa_0000_aaaa_0000_aaaa);
        let word = trade(word, 30, 0x0000_0000_cccc_cccc_0000_0000_cccc_cccc);
        Values(trade(word, 60, 0xf0f0_f0f0_f0f0_f0f0))
    }

    /// With cell `from[h]` at each `h`.
    #[inline]
    pub(super) fn reordered(self, from: &[Turn; 8]) -> Values {
        let cells: [Cell; 8] = array::from_fn(|h| self.cell(h));
        Values::from_fn(|h| cells[from[h] % 8])
    }
}

/// The better value at each board.
impl BitOr for Values {
    type Output = Values;

    fn bitor(self, other: Values) -> Values {
        Values(self.0 | other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::rings::RINGS;

    #[test]
    fn bits_move_as_boards_do() {
        for (h, k) in (0..64).map(|place| (place / 8, place % 8)) {
            assert_eq!(turned(0x0101 << RINGS.undo(h, k), h), 0x0101 << k);
            let one = Values::from_fn(|at| if at == h { cell(1 << k, 0) } else { DRAWN });
            assert_eq!((one.won(), one.lost()), (1 << (8 * h + k), 0));
            assert_eq!(one.inside_out().negated().lost(), 1 << (8 * k + h));
            assert_eq!(
                [one, one.with(h, k, Value::Draw)].map(|at| at.value(h, k)),
                [Value::Win, Value::Draw]
            );
        }
    }
}
