//! Making a ribbon: solving for the bits that give each key its own.

use crate::ribbon::{Equation, WINDOW_BYTES};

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
struct Pivot {
    mask: u128,
    bit: bool,
}

/// Gaussian elimination, which stays within a window. `None` if the equations contradict.
fn eliminate(bits: &[(u64, bool)], bytes: usize) -> Option<Vec<Pivot>> {
    let mut rows = vec![Pivot::default(); 8 * bytes];
    for &(key, mut bit) in bits {
        let Equation { start, mut mask } = Equation::of(key, bytes);
        let mut place = 8 * start;
        while mask != 0 {
            place += mask.trailing_zeros() as usize;
            mask >>= mask.trailing_zeros();
            let row = &mut rows[place];
            if row.mask == 0 {
                *row = Pivot { mask, bit };
            }
            (mask, bit) = (mask ^ row.mask, bit ^ row.bit);
        }
        if bit {
            return None;
        }
    }
    Some(rows)
}

fn substitute(rows: &[Pivot]) -> Vec<u8> {
    let (mut ribbon, mut ahead) = (vec![0; rows.len() / 8], 0u128);
    for (place, row) in rows.iter().enumerate().rev() {
        ahead <<= 1;
        let bit = row.bit != ((ahead & row.mask).count_ones() % 2 == 1);
        ahead |= u128::from(bit);
        ribbon[place / 8] |= u8::from(bit) << (place % 8);
    }
    ribbon
}

#[cfg(test)]
mod tests {
    use super::ribbon;
    use crate::{Corrections, Prediction};
    use fastrand::Rng;

    /// A hash whose bits had a fixed sum would let a short filter pass every key.
    #[test]
    fn a_filter_passes_other_keys_by_even_chance() {
        let sure = Prediction { yes: false, sureness: 1 };
        for count in 100..135 {
            let tests = (0..count).flat_map(|key| Corrections::tests(key, sure));
            let filter = ribbon(&Vec::from_iter(tests.map(|test| (test, true))));
            let corrections = Corrections { filter, flips: Vec::new() };
            let passed = (1000..2000).filter(|&key| corrections.doubts(key, sure)).count();
            assert!((400..600).contains(&passed), "{count}");
        }
    }

    #[test]
    fn a_ribbon_gives_each_key_its_bit_in_little_more_than_a_bit() {
        let mut chance = Rng::with_seed(3);
        for count in [0, 1, 127, 128, 129, 1000, 30_000] {
            let bits = Vec::from_iter((0..count).map(|key| (key as u64, chance.bool())));
            let corrections = Corrections { filter: Vec::new(), flips: ribbon(&bits) };
            let unsure = Prediction { yes: false, sureness: 0 };
            assert!(bits.iter().all(|&(key, bit)| corrections.answer(key, unsure) == bit));
            assert!(corrections.flips.len() <= 20 + count * 105 / 800, "{count}");
        }
    }
}
