//! The operations on a vector that the kernels are made of, each in its portable form.

use super::shuffle::{FROM_PLAIN, MIRROR, Shuffle, TO_PLAIN, turn_word};
use super::vector::Vector;
use bytemuck::cast;
use merels_tables::index::Symmetry;
use std::array::from_fn;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// By a mask of bytes: those bytes filled; the control that gathers them; the one that scatters.
static BY_MASK: [[u64; 256]; 3] = {
    let mut tables = [[0; 256], [0; 256], [0x80 * EACH_BYTE; 256]];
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
/// bit set for zero. A *flag* is a byte of all ones or all zeros.
pub(crate) trait Lanes: Copy {
    fn name(self) -> &'static str;

    /// Runs `body`, which must be inlined, with the path's instructions enabled.
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// Whether its loops are short enough to be worth unrolling.
    #[inline(always)]
    fn has_vectors(self) -> bool {
        true
    }

    /// A hint that something will soon be read. The address is not read, and may be any.
    #[inline(always)]
    fn prefetch<T>(self, _address: *const T) {}

    #[inline(always)]
    fn splat(self, byte: u8) -> Vector {
        Vector([u64::from(byte) * EACH_BYTE; 8])
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        Vector(from_fn(|word| a.0[word] & b.0[word]))
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        Vector(from_fn(|word| a.0[word] | b.0[word]))
    }

    #[inline(always)]
    fn xor(self, a: Vector, b: Vector) -> Vector {
        Vector(from_fn(|word| a.0[word] ^ b.0[word]))
    }

    #[inline(always)]
    fn not(self, a: Vector) -> Vector {
        self.xor(a, self.splat(!0))
    }

    /// The bits of `a` that `b` lacks.
    #[inline(always)]
    fn without(self, a: Vector, b: Vector) -> Vector {
        self.and(a, self.not(b))
    }

    /// The bits of `a` where `mask` is set, and of `b` elsewhere.
    #[inline(always)]
    fn select(self, mask: Vector, a: Vector, b: Vector) -> Vector {
        self.xor(self.and(self.xor(a, b), mask), b)
    }

    #[inline(always)]
    fn max_bytes(self, a: Vector, b: Vector) -> Vector {
        let (a, b) = (a.bytes(), b.bytes());
        Vector::from_bytes(from_fn(|byte| a[byte].max(b[byte])))
    }

    /// Flags the bytes that are the same in both.
    #[inline(always)]
    fn flag_equal(self, a: Vector, b: Vector) -> Vector {
        let (a, b) = (a.bytes(), b.bytes());
        Vector::from_bytes(from_fn(|byte| if a[byte] == b[byte] { !0 } else { 0 }))
    }

    #[inline(always)]
    fn flag_at_least(self, vector: Vector, least: u8) -> Vector {
        self.flag_equal(self.max_bytes(vector, self.splat(least)), vector)
    }

    /// Flags the bytes that have this bit set.
    #[inline(always)]
    fn flag_bit(self, vector: Vector, bit: usize) -> Vector {
        let bit = self.splat(1 << (bit % 8));
        self.flag_equal(self.and(vector, bit), bit)
    }

    /// Flags the bytes that have a bit in `mask`.
    #[inline(always)]
    fn flag_bytes(self, mask: u64) -> Vector {
        Vector(mask.to_le_bytes().map(spread))
    }

    /// A bit for each byte that is `byte`.
    #[inline(always)]
    fn equal(self, vector: Vector, byte: u8) -> u64 {
        let bits =
            |flags: u64| ((flags & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        u64::from_le_bytes(self.flag_equal(vector, self.splat(byte)).0.map(bits))
    }

    #[inline(always)]
    fn shuffle_word(self, word: u64, control: u64) -> u64 {
        let take = |from: u8| if from < 0x80 { (word >> (8 * (from & 7))) as u8 } else { 0 };
        u64::from_le_bytes(control.to_le_bytes().map(take))
    }

    /// Shuffles the bytes of each word.
    #[inline(always)]
    fn shuffle_bytes(self, vector: Vector, control: u64) -> Vector {
        Vector(vector.0.map(|word| self.shuffle_word(word, control)))
    }

    /// Replaces each byte by its entry in a table, or by zero if its top bit is set. Its other bits
    /// must be below 16.
    #[inline(always)]
    fn look_up(self, table: [u8; 16], vector: Vector) -> Vector {
        let mut bytes = vector.bytes();
        for byte in &mut bytes {
            *byte = table[usize::from(*byte % 16)] & !((*byte as i8 >> 7) as u8);
        }
        Vector::from_bytes(bytes)
    }

    /// Reads a vector for [`Lanes::shuffle_words`]. A path may do part of the shuffle here, so only
    /// what treats all bytes alike may come between the two.
    #[inline(always)]
    fn load(self, vector: &Vector, _shuffle: Shuffle) -> Vector {
        *vector
    }

    #[inline(always)]
    fn shuffle_words(self, loaded: Vector, shuffle: Shuffle) -> Vector {
        Vector(from_fn(|d| loaded.0[shuffle.half_words.0[d] as usize / 2 % 8]))
    }

    /// Gives each byte the content of the one that `from` names.
    #[inline(always)]
    fn permute(self, vector: &Vector, from: &[u8; 64]) -> Vector {
        let (bytes, mut permuted) = (vector.bytes(), [0; 64]);
        for (byte, &from) in permuted.iter_mut().zip(from) {
            *byte = bytes[usize::from(from % 64)];
        }
        Vector::from_bytes(permuted)
    }

    /// From the order of planes to that of tables.
    #[inline(always)]
    fn for_table(self, vector: &Vector) -> Vector {
        self.permute(vector, &TO_PLAIN)
    }

    /// From the order of tables to that of planes.
    #[inline(always)]
    fn for_plane(self, vector: &Vector) -> Vector {
        self.permute(vector, &FROM_PLAIN)
    }

    /// Exchanges `h` and `k`.
    #[inline(always)]
    fn mirror(self, vector: &Vector) -> Vector {
        self.permute(vector, &MIRROR)
    }

    /// Mirrors eight vectors of bits, one from each of eight rows, into eight rows for their columns.
    #[inline(always)]
    fn mirror_square(self, rows: [&Vector; 8], columns: [&mut Vector; 8]) {
        let mut square = [Vector::ZERO; 8];
        for (vector, row) in square.iter_mut().zip(rows) {
            *vector = self.mirror(row);
        }
        self.transpose_across(&mut square);
        for (column, vector) in columns.into_iter().zip(square) {
            *column = vector;
        }
    }

    /// Gives byte `k` of each word the content of byte `g⁻¹k`.
    #[inline(always)]
    fn turn_bytes(self, vector: Vector, g: Symmetry) -> Vector {
        Vector(from_fn(|word| turn_word(vector.0[word], g)))
    }

    /// Transposes each word as 8 by 8 bits.
    #[inline(always)]
    fn transpose_bits(self, vector: Vector) -> Vector {
        let swap = |word: u64, shift: u32, mask: u64| {
            let differ = (word ^ word >> shift) & mask;
            word ^ differ ^ differ << shift
        };
        Vector(vector.0.map(|word| {
            let word = swap(word, 7, 0x00aa_00aa_00aa_00aa);
            swap(swap(word, 14, 0x0000_cccc_0000_cccc), 28, 0x0000_0000_f0f0_f0f0)
        }))
    }

    /// Transposes the vector as 8 by 8 bytes.
    #[inline(always)]
    fn transpose_bytes(self, vector: &Vector) -> Vector {
        Vector(transpose(vector.0, 8, [0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, 0xffff_ffff]))
    }

    /// In every byte, bit `b` of vector `v` changes places with bit `v` of vector `b`.
    #[inline(always)]
    fn transpose_across(self, vectors: &mut [Vector; 8]) {
        for word in 0..8 {
            let masks = [0x55, 0x33, 0x0f].map(|mask| mask * EACH_BYTE);
            let words = transpose(from_fn(|vector| vectors[vector].0[word]), 1, masks);
            (0..8).for_each(|vector| vectors[vector].0[word] = words[vector]);
        }
    }

    /// Adds the products of 32 pairs of 16-bit numbers to 16 sums of 32 bits, two to each.
    #[inline(always)]
    fn add_products(self, sums: Vector, a: Vector, b: Vector) -> Vector {
        let (sums, [a, b]): ([i32; 16], [[i16; 32]; 2]) = (cast(sums), cast([a, b]));
        let product = |at: usize| i32::from(a[at]) * i32::from(b[at]);
        let add = |sum: usize| {
            sums[sum].wrapping_add(product(2 * sum)).wrapping_add(product(2 * sum + 1))
        };
        cast(from_fn::<_, 16, _>(add))
    }

    /// The total of each vector's 16 sums.
    #[inline(always)]
    fn totals(self, sums: [Vector; 4]) -> [i32; 4] {
        cast::<_, [[i32; 16]; 4]>(sums).map(|sums| sums.into_iter().fold(0, i32::wrapping_add))
    }

    /// Moves the bytes that `mask` picks to the front of `out`, whose rest is left undefined.
    #[inline(always)]
    fn compress(self, vector: Vector, mask: u64, out: &mut [u8; 64]) {
        let mut at = 0;
        for (word, mask) in vector.0.into_iter().zip(mask.to_le_bytes()) {
            let packed = self.shuffle_word(word, BY_MASK[1][usize::from(mask)]);
            out[at..at + 8].copy_from_slice(&packed.to_le_bytes());
            at += mask.count_ones() as usize;
        }
    }

    /// Deals the first bytes out to the places that `mask` picks, and zeroes the others.
    #[inline(always)]
    fn expand(self, bytes: &[u8; 64], mask: u64) -> Vector {
        let (mut vector, mut at) = (Vector::ZERO, 0);
        for (word, mask) in vector.0.iter_mut().zip(mask.to_le_bytes()) {
            let packed = bytemuck::pod_read_unaligned(&bytes[at..at + 8]);
            *word = self.shuffle_word(packed, BY_MASK[2][usize::from(mask)]);
            at += mask.count_ones() as usize;
        }
        vector
    }
}

/// Transposes 8 by 8 items of `bits` each, by exchanging ever larger squares of them.
#[inline(always)]
fn transpose(mut words: [u64; 8], bits: usize, masks: [u64; 3]) -> [u64; 8] {
    for (stage, mask) in masks.into_iter().enumerate() {
        let apart = 1 << stage;
        for pair in 0..4 {
            let low = pair / apart * 2 * apart + pair % apart;
            let differ = (words[low] >> (bits * apart) ^ words[low + apart]) & mask;
            words[low] ^= differ << (bits * apart);
            words[low + apart] ^= differ;
        }
    }
    words
}

/// Plain integers, for any processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Lanes for Portable {
    fn name(self) -> &'static str {
        "portable"
    }

    #[inline(always)]
    fn has_vectors(self) -> bool {
        false
    }
}
