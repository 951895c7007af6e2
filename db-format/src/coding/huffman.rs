//! Canonical Huffman codes for bytes, lowest bit first.
//!
//! Codes are fixed, or made once for a table. zstd makes new ones for every block, which for blocks
//! this small takes longer than the coding does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The bits of the longest code. Five codes fit what one unaligned load gives.
pub(super) const LONGEST: u32 = 11;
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

    fn read(bytes: &[u8; Lengths::BYTES]) -> Option<Lengths> {
        Lengths::new(std::array::from_fn(|at| bytes[at / 2] >> (at % 2 * 4) & 15))
    }

    pub(super) fn new(lengths: [u8; 256]) -> Option<Lengths> {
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

impl Encoder {
    /// Gives the bytes that it filled. It may write to the eight after them.
    #[inline(always)]
    pub(super) fn write(&self, symbols: &[u8], bytes: &mut [u8]) -> usize {
        let (mut at, mut word, mut filled) = (0, 0u64, 0);
        let (loads, rest) = symbols.as_chunks::<PER_LOAD>();
        // A macro, so that whole loads get a copy of their own, which is unrolled.
        macro_rules! write {
            ($symbols:expr) => {
                for &symbol in $symbols {
                    let (code, length) = self.0[usize::from(symbol)];
                    word |= u64::from(code) << filled;
                    filled += usize::from(length);
                }
                bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
            };
        }
        for load in loads {
            write!(load);
            (at, word, filled) = (at + filled / 8, word >> (filled & !7), filled % 8);
        }
        write!(rest);
        at + filled.div_ceil(8)
    }
}

/// A stream of bits that is being read. Past its end it gives zeros.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl Reader<'_> {
    pub(super) fn new(bytes: &[u8]) -> Reader<'_> {
        Reader { bytes, bits: 0 }
    }

    pub(super) fn bytes_read(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// At most [`PER_LOAD`] symbols.
    #[inline(always)]
    fn load(&mut self, decoder: &Decoder, symbols: &mut [u8]) {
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

impl Decoder {
    /// From a block of the [`Lengths`] of so many codes.
    pub(super) fn read_all<const N: usize>(block: &[u8]) -> Option<Box<[Decoder; N]>> {
        let (codes, []) = block.as_chunks() else { return None };
        let codes = <&[_; N]>::try_from(codes).ok()?.iter();
        let decoders = codes.map(|bytes| Some(Lengths::read(bytes)?.decoder()));
        decoders.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// Brings the table into the cache all at once. Decoding would wait for each part in turn.
    pub(super) fn warm(&self) {
        std::hint::black_box(self.0.iter().step_by(32).fold(0, |any, entry| any | entry.0));
    }

    #[inline(always)]
    pub(super) fn read(&self, symbols: &mut [u8], stream: &mut Reader) {
        let (loads, rest) = symbols.as_chunks_mut::<PER_LOAD>();
        loads.iter_mut().for_each(|load| stream.load(self, load));
        stream.load(self, rest);
    }

    /// Each symbol waits for the one before it, so several streams take little longer than one.
    pub(super) fn read_together<const K: usize>(
        &self,
        mut lists: [&mut [u8]; K],
        streams: &mut [Reader; K],
    ) {
        let shared = lists.iter().map(|list| list.len()).min().unwrap_or(0) / PER_LOAD;
        let mut loads =
            lists.each_mut().map(|list| &mut list.as_chunks_mut::<PER_LOAD>().0[..shared]);
        let mut own = *streams;
        for load in 0..shared {
            for (stream, loads) in own.iter_mut().zip(&mut loads) {
                stream.load(self, &mut loads[load]);
            }
        }
        for (list, stream) in lists.into_iter().zip(&mut own) {
            self.read(&mut list[shared * PER_LOAD..], stream);
        }
        *streams = own;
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
