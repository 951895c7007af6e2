//! The order of a tile's 64 positions in a vector, and symmetries as shuffles of it.
//!
//! Tables and digests have the *plain* order: word `h`, byte `k`. Planes have word `d = h⁻¹k`, the
//! turn from the outer ring to the inner one, and byte `k`. Then each thing that a move does is one
//! cheap instruction:
//!
//! | | `(h, k)` becomes | Shuffles |
//! |---|---|---|
//! | Turning the outer ring by `j` | `(hj, k)` | the words |
//! | Turning the board back by `g` | `(g⁻¹h, g⁻¹k)` | the bytes of each word |
//! | Exchanging outer and inner ring | `(k, h)` | the bytes of each word, and words 1 and 3 |

use super::vector::Vector;
use merels_tables::index::{Symmetries, Symmetry};

/// The byte of a plane's vector that has the position `8h + k`.
#[inline(always)]
pub(crate) const fn byte_of(place: usize) -> usize {
    TO_PLAIN[place % 64] as usize
}

/// The position `8h + k` that a byte of a plane's vector has.
#[inline(always)]
pub(crate) const fn place_of(byte: usize) -> usize {
    FROM_PLAIN[byte % 64] as usize
}

/// A table with an entry for each word and byte, which are given as symmetries.
macro_rules! by_byte {
    (|$word:ident, $byte:ident| $entry:expr) => {{
        let (mut table, mut at) = ([0u8; 64], 0);
        while at < 64 {
            let ($word, $byte) = (Symmetry::new(at / 8), Symmetry::new(at));
            table[at] = $entry as u8;
            at += 1;
        }
        table
    }};
}

// Permutations, as the byte that each byte takes.
pub(super) const TO_PLAIN: [u8; 64] = by_byte!(|h, k| 8 * h.inverse().after(k).index() + k.index());
pub(super) const FROM_PLAIN: [u8; 64] =
    by_byte!(|d, k| 8 * k.after(d.inverse()).index() + k.index());
pub(super) const MIRROR: [u8; 64] =
    by_byte!(|d, k| 8 * d.inverse().index() + k.after(d.inverse()).index());

/// [`TO_PLAIN`] and [`FROM_PLAIN`] on a vector whose bytes are transposed, where they stay within
/// words. They are given within 16 bytes, as x86 wants them.
#[cfg(target_arch = "x86_64")]
pub(super) const TRANSPOSED: [[u8; 64]; 2] = [
    by_byte!(|k, h| 8 * (k.index() % 2) + h.inverse().after(k).index()),
    by_byte!(|k, d| 8 * (k.index() % 2) + k.after(d.inverse()).index()),
];

/// The permutation that gives word `d` the content of word `j⁻¹d`.
///
/// Rotations are words 0 to 3 and reflections 4 to 7, so each half of the result comes from one
/// half of the source. That is what lets AVX2 do it in two instructions.
#[derive(Clone, Copy)]
pub(crate) struct Shuffle {
    /// For each half word of the result, the one that it takes.
    pub(super) half_words: Vector,
    /// 1 if the halves change places.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub(super) crosses: usize,
}

static HALF_WORDS: [Vector; 8] = {
    let (mut shuffles, mut entry) = ([Vector::ZERO; 8], 0);
    while entry < 64 {
        let from = Symmetry::new(entry / 8).inverse().after(Symmetry::new(entry)).index() as u64;
        shuffles[entry / 8].0[entry % 8] = (2 * from) | (2 * from + 1) << 32;
        entry += 1;
    }
    shuffles
};

impl Shuffle {
    #[inline(always)]
    pub(crate) fn of(j: Symmetry) -> Shuffle {
        Shuffle { half_words: HALF_WORDS[j.index()], crosses: j.index() / 4 }
    }
}

/// Gives byte `k` of a word the content of byte `g⁻¹k`.
#[inline(always)]
pub(super) fn turn_word(word: u64, g: Symmetry) -> u64 {
    // Reversing the bytes is symmetry 7, the reflection with three quarter turns.
    let (word, quarters) =
        if g.index() < 4 { (word, g.index()) } else { (word.swap_bytes(), g.index() + 1) };
    let turned = |half: u64| u64::from((half as u32).rotate_left(8 * quarters as u32));
    turned(word) | turned(word >> 32) << 32
}

/// The same as a control for [`Lanes::shuffle_bytes`](super::Lanes::shuffle_bytes).
#[inline(always)]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) fn turn_control(g: Symmetry) -> u64 {
    turn_word(0x0706_0504_0302_0100, g)
}

/// The bytes of a plane's vector whose `h` is in a set, as all ones.
#[inline(always)]
pub(crate) fn with_h(set: Symmetries) -> Vector {
    static BY_SET: [Vector; 256] = {
        let (mut flags, mut entry) = ([Vector::ZERO; 256], 0);
        while entry < 256 * 64 {
            let (set, byte) = (entry / 64, entry % 64);
            flags[set].0[byte / 8] |=
                ((set >> (place_of(byte) / 8) & 1) as u64 * 0xff) << (8 * (byte % 8));
            entry += 1;
        }
        flags
    };
    BY_SET[usize::from(set.0)]
}
