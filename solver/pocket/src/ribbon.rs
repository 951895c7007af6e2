//! A bit for each of a set of keys, in little more than a bit each: a ribbon, after Dillinger and
//! Walzer. The keys themselves are not stored, so any other key gets a bit at random.

/// An equation takes in this many bytes of a ribbon, which has none or at least as many.
pub(crate) const WINDOW_BYTES: usize = 16;

/// Windows that would start up to this far beyond an end start at that end, which few would
/// otherwise reach.
const OVERHANG: usize = 4;

/// A key's bit is the parity of the ribbon's bits under `mask`, from the byte `start` on.
pub(crate) struct Equation {
    pub(crate) start: usize,
    pub(crate) mask: u128,
}

/// SplitMix64's step. The two halves of a mask must share no bit, nor any sum of bits.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's finaliser.
#[inline]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl Equation {
    /// The length seeds the hash, so equations that have no solution change with one byte more.
    #[inline(always)]
    pub(crate) fn of(key: u64, ribbon_bytes: usize) -> Equation {
        let hash = mix(key ^ mix(ribbon_bytes as u64));
        let last = ribbon_bytes - WINDOW_BYTES;
        let place = ((hash >> 32) * (last + 1 + 2 * OVERHANG) as u64) >> 32;
        Equation {
            start: (place as usize).saturating_sub(OVERHANG).min(last),
            mask: u128::from(mix(hash)) | u128::from(mix(hash.wrapping_add(STRIDE))) << 64,
        }
    }
}

/// An empty ribbon has 0 for every key.
#[inline(always)]
pub(super) fn bit(ribbon: &[u8], key: u64) -> bool {
    ribbon.len() >= WINDOW_BYTES && {
        let Equation { start, mask } = Equation::of(key, ribbon.len());
        let window = ribbon[start..].first_chunk().map_or(0, |bytes| u128::from_le_bytes(*bytes));
        let under = window & mask;
        (under as u64 ^ (under >> 64) as u64).count_ones() % 2 == 1
    }
}
