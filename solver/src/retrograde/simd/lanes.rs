//! The operations on 64 bytes that the kernels are made of, each in its portable form.

use super::Turn;
use bytemuck::{Pod, Zeroable};
use std::array::from_fn;

/// A cache line: eight tiles of bits, or one tile of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line(pub(crate) [u64; 8]);

impl Line {
    pub(crate) const ZERO: Line = Line([0; 8]);

    #[inline(always)]
    pub(crate) fn from_bytes(bytes: [u8; 64]) -> Line {
        bytemuck::cast(bytes)
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> [u8; 64] {
        bytemuck::cast(self)
    }
}

/// By a mask of bytes: those bytes filled; the control that gathers them; the one that scatters.
static BY_MASK: [[u64; 256]; 3] = {
    let mut tables = [[0; 256], [0; 256], [0x8080_8080_8080_8080; 256]];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (mask, byte): (usize, u64) = (entry / 8, entry as u64 % 8);
        if mask >> byte & 1 == 1 {
            let before = (mask & ((1 << byte) - 1)).count_ones() as u64;
            tables[0][mask] |= 0xff << (8 * byte);
            tables[1][mask] |= byte << (8 * before);
            tables[2][mask] ^= (0x80 | before) << (8 * byte);
        }
        entry += 1;
    }
    tables
};

/// A word whose bytes are all ones where the mask has a bit.
#[inline(always)]
pub(crate) fn spread(mask: u8) -> u64 {
    BY_MASK[0][usize::from(mask)]
}

/// A vector path. It overrides the operations that its instructions do better.
///
/// A *control* has a byte for each of eight places: the place to take from, or one with its top
/// bit set for zero.
pub(crate) trait Lanes: Copy {
    fn name(self) -> &'static str;

    /// Runs `body`, which must be inlined, with the path's instructions enabled.
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// A hint that a line will soon be read.
    #[inline(always)]
    fn prefetch(self, _line: &Line) {}

    #[inline(always)]
    fn splat(self, word: u64) -> Line {
        Line([word; 8])
    }

    #[inline(always)]
    fn and(self, a: Line, b: Line) -> Line {
        Line(from_fn(|word| a.0[word] & b.0[word]))
    }

    #[inline(always)]
    fn or(self, a: Line, b: Line) -> Line {
        Line(from_fn(|word| a.0[word] | b.0[word]))
    }

    #[inline(always)]
    fn xor(self, a: Line, b: Line) -> Line {
        Line(from_fn(|word| a.0[word] ^ b.0[word]))
    }

    #[inline(always)]
    fn max_bytes(self, a: Line, b: Line) -> Line {
        let (a, b) = (a.bytes(), b.bytes());
        Line::from_bytes(from_fn(|byte| a[byte].max(b[byte])))
    }

    /// Zeroes the bytes whose bit in `mask` is clear.
    #[inline(always)]
    fn keep_bytes(self, line: Line, mask: u64) -> Line {
        Line(from_fn(|word| line.0[word] & spread((mask >> (8 * word)) as u8)))
    }

    /// A bit for each byte that is at least `least`.
    #[inline(always)]
    fn at_least(self, line: Line, least: u8) -> u64 {
        let flags = Line::from_bytes(line.bytes().map(|byte| u8::from(byte >= least)));
        u64::from_le_bytes(
            flags.0.map(|word| (word.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8),
        )
    }

    /// A bit for each byte that is `byte`.
    #[inline(always)]
    fn equal(self, line: Line, byte: u8) -> u64 {
        !self.at_least(self.xor(line, self.splat(u64::from_le_bytes([byte; 8]))), 1)
    }

    #[inline(always)]
    fn shuffle_word(self, word: u64, control: u64) -> u64 {
        let take = |from: u8| if from < 0x80 { (word >> (8 * (from & 7))) as u8 } else { 0 };
        u64::from_le_bytes(control.to_le_bytes().map(take))
    }

    /// Shuffles the bytes of each word.
    #[inline(always)]
    fn shuffle_bytes(self, line: Line, control: u64) -> Line {
        Line(line.0.map(|word| self.shuffle_word(word, control)))
    }

    #[inline(always)]
    fn shuffle_words(self, line: &Line, control: u64) -> Line {
        let take = |from: u8| if from < 0x80 { line.0[usize::from(from & 7)] } else { 0 };
        Line(control.to_le_bytes().map(take))
    }

    /// Permutes the bits of each byte.
    #[inline(always)]
    fn turn_bits(self, line: Line, turn: &Turn) -> Line {
        let [low, high] = &turn.halves;
        Line::from_bytes(
            line.bytes().map(|byte| low[usize::from(byte & 15)] | high[usize::from(byte >> 4)]),
        )
    }

    /// Transposes each word as 8 by 8 bits.
    #[inline(always)]
    fn transpose_bits(self, line: Line) -> Line {
        let swap = |word: u64, shift: u32, mask: u64| {
            let differ = (word ^ word >> shift) & mask;
            word ^ differ ^ differ << shift
        };
        Line(line.0.map(|word| {
            let word = swap(word, 7, 0x00aa_00aa_00aa_00aa);
            swap(swap(word, 14, 0x0000_cccc_0000_cccc), 28, 0x0000_0000_f0f0_f0f0)
        }))
    }

    /// Transposes the line as 8 by 8 bytes.
    #[inline(always)]
    fn transpose_bytes(self, Line(mut words): Line) -> Line {
        for (step, mask) in
            [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0xffff_ffff)]
        {
            for pair in 0..4 {
                let low = pair / step * 2 * step + pair % step;
                let differ = (words[low] >> (8 * step) ^ words[low + step]) & mask;
                words[low] ^= differ << (8 * step);
                words[low + step] ^= differ;
            }
        }
        Line(words)
    }

    /// Transposes eight lines as 8 by 8 words.
    #[inline(always)]
    fn transpose_words(self, lines: [Line; 8]) -> [Line; 8] {
        from_fn(|row| Line(from_fn(|column| lines[column].0[row])))
    }

    /// Moves the bytes that `mask` picks to the front of `out`, whose rest is left undefined.
    #[inline(always)]
    fn compress(self, line: Line, mask: u64, out: &mut [u8; 64]) {
        let mut at = 0;
        for (word, mask) in line.0.into_iter().zip(mask.to_le_bytes()) {
            let packed = self.shuffle_word(word, BY_MASK[1][usize::from(mask)]);
            out[at..at + 8].copy_from_slice(&packed.to_le_bytes());
            at += mask.count_ones() as usize;
        }
    }

    /// Deals the first bytes out to the places that `mask` picks, and zeroes the others.
    #[inline(always)]
    fn expand(self, bytes: &[u8; 64], mask: u64) -> Line {
        let (mut line, mut at) = (Line::ZERO, 0);
        for (word, mask) in line.0.iter_mut().zip(mask.to_le_bytes()) {
            let packed = bytemuck::pod_read_unaligned(&bytes[at..at + 8]);
            *word = self.shuffle_word(packed, BY_MASK[2][usize::from(mask)]);
            at += mask.count_ones() as usize;
        }
        line
    }
}

/// Plain integers, for any processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Lanes for Portable {
    fn name(self) -> &'static str {
        "portable"
    }
}
