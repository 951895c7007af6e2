//! Making a ribbon: solving for the bits that give each key its own.

use crate::format::pocket::{Equation, WINDOW_BYTES};

/// Each failure adds one part in this many to the ribbon's length.
const GROWTH: usize = 256;

/// The shortest ribbon that was found to give each key its bit. Keys must differ.
pub(super) fn ribbon(bits: &[(u64, bool)]) -> Vec<u8> {
    if bits.iter().all(|&(_, bit)| !bit) {
        return Vec::new();
    }
    // A longer ribbon needs more slack, as its keys drift further from an even spread.
    let slack = bits.len() * bits.len().ilog2().saturating_sub(10) as usize / GROWTH;
    let mut bytes = (bits.len() + slack).div_ceil(8).max(WINDOW_BYTES);
    loop {
        if let Some(rows) = eliminate(bits, bytes) {
            return substitute(&rows);
        }
        bytes += bytes / GROWTH + 1;
    }
}

/// An equation whose mask begins at the row's own bit, or none if the mask is 0.
#[derive(Clone, Copy, Default)]
struct Row {
    mask: u128,
    bit: bool,
}

/// Gaussian elimination, which stays within a window. `None` if the equations contradict.
fn eliminate(bits: &[(u64, bool)], bytes: usize) -> Option<Vec<Row>> {
    let mut rows = vec![Row::default(); 8 * bytes];
    for &(key, mut bit) in bits {
        let Equation { start, mut mask } = Equation::of(key, bytes);
        let mut place = 8 * start;
        while mask != 0 {
            place += mask.trailing_zeros() as usize;
            mask >>= mask.trailing_zeros();
            let row = &mut rows[place];
            if row.mask == 0 {
                *row = Row { mask, bit };
            }
            (mask, bit) = (mask ^ row.mask, bit ^ row.bit);
        }
        if bit {
            return None;
        }
    }
    Some(rows)
}

fn substitute(rows: &[Row]) -> Vec<u8> {
    let (mut ribbon, mut ahead) = (vec![0; rows.len() / 8], 0u128);
    for (place, row) in rows.iter().enumerate().rev() {
        ahead <<= 1;
        let bit = row.bit != ((ahead & row.mask).count_ones() % 2 == 1);
        ahead |= u128::from(bit);
        ribbon[place / 8] |= u8::from(bit) << (place % 8);
    }
    ribbon
}
