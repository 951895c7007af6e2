//! Canonical Huffman codes for bytes, lowest bit first.
//!
//! A table's codes are made once, from a sample. zstd makes new ones for every block, which for
//! blocks this small takes longer than the coding does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The bits of the longest code. Five codes fit what one unaligned load gives.
const LONGEST: u32 = 11;
const PER_LOAD: usize = 5;

/// The bits of each byte's code. Every byte has one, and together they leave no code unused.
#[derive(Clone)]
pub(super) struct Lengths([u8; 256]);

impl Lengths {
    /// Half a byte for each length.
    pub(super) const BYTES: usize = 128;

    pub(super) fn suited_to(counts: &[u64; 256]) -> Lengths {
        // Taking rare bytes for commoner than they are flattens the tree.
        let mut floor = (counts.iter().sum::<u64>() >> (LONGEST + 1)).max(1);
        loop {
            let lengths = depths(counts.map(|count| count.max(floor)));
            if lengths.iter().all(|&length| u32::from(length) <= LONGEST) {
                return Lengths(lengths);
            }
            floor += floor.div_ceil(4);
        }
    }

    pub(super) fn read(bytes: &[u8; Lengths::BYTES]) -> Option<Lengths> {
        let lengths: [u8; 256] = std::array::from_fn(|at| bytes[at / 2] >> (at % 2 * 4) & 15);
        let share = |&length: &u8| LONGEST.checked_sub(length.into()).map(|spare| 1u32 << spare);
        let shares: u32 = lengths.iter().map(share).sum::<Option<u32>>()?;
        (shares == 1 << LONGEST).then_some(Lengths(lengths))
    }

    pub(super) fn bytes(&self) -> [u8; Lengths::BYTES] {
        std::array::from_fn(|at| self.0[2 * at] | self.0[2 * at + 1] << 4)
    }

    /// Codes count up through the bytes, shorter ones first, and are sent from their top bit down.
    pub(super) fn encoder(&self) -> Encoder {
        let mut next = [0u16; LONGEST as usize + 2];
        self.0.iter().for_each(|&length| next[usize::from(length) + 1] += 2);
        (1..=LONGEST as usize).for_each(|length| next[length] += 2 * next[length - 1]);
        Encoder(self.0.map(|length| {
            let code = &mut next[usize::from(length)];
            *code += 1;
            ((*code - 1).reverse_bits() >> (16 - length), length)
        }))
    }

    pub(super) fn decoder(&self) -> Decoder {
        let mut entries = [(0, 0); 1 << LONGEST];
        for (byte, (code, length)) in (0..=u8::MAX).zip(self.encoder().0) {
            entries[code.into()..]
                .iter_mut()
                .step_by(1 << length)
                .for_each(|e| *e = (byte, length));
        }
        Decoder(entries)
    }
}

fn depths(counts: [u64; 256]) -> [u8; 256] {
    let mut trees: BinaryHeap<_> = counts.into_iter().zip(0usize..).map(Reverse).collect();
    let mut parents = [0; 511];
    for joined in 256..511 {
        let pair = [trees.pop(), trees.pop()].into_iter().flatten();
        let count = pair.map(|Reverse((count, tree))| {
            parents[tree] = joined;
            count
        });
        trees.push(Reverse((count.sum(), joined)));
    }
    let mut depths = [0u8; 511];
    (0..510).rev().for_each(|tree| depths[tree] = depths[parents[tree]] + 1);
    std::array::from_fn(|byte| depths[byte])
}

/// By byte: its code and the code's length.
pub(super) struct Encoder([(u16, u8); 256]);

/// By the next [`LONGEST`] bits: the byte and the length of its code.
pub(super) struct Decoder([(u8, u8); 1 << LONGEST]);

/// A stream of bits that is being written.
#[derive(Default)]
pub(super) struct Writer {
    bytes: Vec<u8>,
    bits: usize,
}

impl Writer {
    pub(super) fn clear(&mut self) {
        self.bits = 0;
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.bits.div_ceil(8)]
    }

    fn write(&mut self, encoder: &Encoder, symbols: &[u8]) {
        let room = self.bits / 8 + 2 * symbols.len() + 16;
        self.bytes.resize(self.bytes.len().max(room), 0);
        let (bytes, mut at, mut filled) = (&mut self.bytes[..], self.bits / 8, self.bits % 8);
        let mut word = u64::from(bytes[at]) & ((1 << filled) - 1);
        let mut write = |symbols: &[u8]| {
            for &symbol in symbols {
                let (code, length) = encoder.0[usize::from(symbol)];
                word |= u64::from(code) << filled;
                filled += usize::from(length);
            }
            bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
            (at, word, filled) = (at + filled / 8, word >> (filled & !7), filled % 8);
        };
        let (groups, rest) = symbols.as_chunks::<PER_LOAD>();
        groups.iter().for_each(|group| write(group));
        write(rest);
        self.bits = 8 * at + filled;
    }
}

/// A stream of bits that is being read. Past its end it gives zeros.
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl Reader<'_> {
    pub(super) fn new(bytes: &[u8]) -> Reader<'_> {
        Reader { bytes, bits: 0 }
    }

    /// Whether it has been read to its last byte, and no further.
    pub(super) fn is_spent(&self) -> bool {
        self.bits.div_ceil(8) == self.bytes.len()
    }

    #[inline(always)]
    fn read(&mut self, decoder: &Decoder, symbols: &mut [u8]) {
        let rest = self.bytes.get(self.bits / 8..).unwrap_or_default();
        let short = || rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let mut word = rest.first_chunk().map_or_else(short, |&word| u64::from_le_bytes(word));
        word >>= self.bits % 8;
        for symbol in symbols {
            let (byte, length) = decoder.0[word as usize % (1 << LONGEST)];
            *symbol = byte;
            word >>= length;
            self.bits += usize::from(length);
        }
    }
}

impl Encoder {
    /// Half of the symbols go to each stream, so that a decoder can work on both at once.
    pub(super) fn write(&self, symbols: &[u8], [front, back]: &mut [Writer; 2]) {
        let halves = symbols.split_at(symbols.len() / 2);
        front.write(self, halves.0);
        back.write(self, halves.1);
    }
}

impl Decoder {
    /// Brings the table into the cache all at once. Decoding would wait for each part in turn.
    pub(super) fn warm(&self) {
        std::hint::black_box(self.0.iter().step_by(32).fold(0, |any, entry| any | entry.0));
    }

    pub(super) fn read(&self, symbols: &mut [u8], [front, back]: &mut [Reader; 2]) {
        let halves = symbols.split_at_mut(symbols.len() / 2);
        let (groups, rest) = halves.0.as_chunks_mut::<PER_LOAD>();
        let (later_groups, later_rest) = halves.1.split_at_mut(PER_LOAD * groups.len());
        for (one, other) in groups.iter_mut().zip(later_groups.as_chunks_mut::<PER_LOAD>().0) {
            front.read(self, one);
            back.read(self, other);
        }
        front.read(self, rest);
        back.read(self, later_rest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_the_steepest_counts_give_a_whole_code_of_bounded_length() {
        let steep = std::array::from_fn(|byte| (1u64 << 50).checked_shr(byte as u32).unwrap_or(0));
        let lengths = Lengths::suited_to(&steep);
        assert_eq!((lengths.0[0], lengths.0[255]), (1, 11));
        assert!(Lengths::read(&lengths.bytes()).is_some());
        assert_eq!(Lengths::suited_to(&[0; 256]).0, [8; 256]);
    }

    #[test]
    fn lengths_that_leave_or_share_a_code_are_refused() {
        for first in [0x80, 0x87, 0x89, 0x8c] {
            let mut bytes = [0x88; Lengths::BYTES];
            bytes[0] = first;
            assert!(Lengths::read(&bytes).is_none(), "{first:x}");
        }
    }
}
