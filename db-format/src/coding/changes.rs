//! A block of bytes that often repeat the one before, so that only the *changes* are kept.
//!
//! ```text
//! bytes     07 07 07 09 09 07
//! mask       1  0  0  1  0  1
//! changes   07       09    07
//! ```
//!
//! A block has two parts. Each is the three lists of [`super::sparse`], and each list has a code of
//! its own for the whole table.

use super::groups::{Draft, Groups};
use super::huffman::{Decoder, Encoder, Lengths};
use super::sparse::{self, Sieve, Sparse};
use super::split_numbers;
use crate::Blocks;

const PARTS: usize = 2;
const LISTS: usize = 3 * PARTS;

/// A block is always decoded whole, so a group is as long as a byte can tell.
const GROUP: usize = 180;

/// One block as lists of bytes, to be counted or coded. Reuse it from block to block.
#[derive(Default)]
pub struct Changes {
    lengths: [usize; PARTS],
    parts: [Sparse; PARTS],
    padded: Vec<u8>,
    draft: Draft,
}

impl Changes {
    /// Takes two parts of under 64 KiB each. The block decodes to them joined.
    ///
    /// It is always inlined, so that it gets the instructions that its caller has enabled.
    #[inline(always)]
    pub fn fill(&mut self, sieve: impl Sieve, parts: [&[u8]; PARTS]) {
        self.lengths = parts.map(<[u8]>::len);
        for (part, sparse) in parts.into_iter().zip(&mut self.parts) {
            // A zero comes before the first byte, and the last is repeated to fill its chunk.
            self.padded.clear();
            self.padded.push(0);
            self.padded.extend_from_slice(part);
            self.padded.resize(1 + part.len().next_multiple_of(64), self.padded[part.len()]);
            let (own, before) = (self.padded[1..].as_chunks().0, self.padded.as_chunks().0);
            sparse.fill(sieve, own.iter().zip(before));
        }
    }
}

fn lists(parts: &[Sparse; PARTS]) -> impl Iterator<Item = &[u8]> {
    parts.iter().flat_map(Sparse::lists)
}

/// How often each byte occurs in the lists of some blocks.
#[derive(Clone)]
pub struct Census(Box<[[u64; 256]; LISTS]>);

impl Default for Census {
    fn default() -> Census {
        Census(Box::new([[0; 256]; LISTS]))
    }
}

impl Census {
    /// Counts a block.
    pub fn add(&mut self, block: &Changes) {
        for (list, counts) in lists(&block.parts).zip(self.0.iter_mut()) {
            list.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        }
    }
}

/// The codes that all blocks of a table share. They can code any block.
pub struct Codebook(Box<[(Lengths, Encoder); LISTS]>);

impl Codebook {
    /// The codes that suit the blocks that were counted.
    pub fn suited_to(censuses: &[Census]) -> Codebook {
        Codebook(Box::new(std::array::from_fn(|list| {
            let count = |byte: usize| censuses.iter().map(|census| census.0[list][byte]).sum();
            let lengths = Lengths::suited_to(&std::array::from_fn(count));
            (lengths.clone(), lengths.encoder())
        })))
    }

    /// Appends a block. It is always inlined, as [`Changes::fill`] is.
    #[inline(always)]
    pub fn push(&self, blocks: &mut Blocks, block: &mut Changes) {
        block.draft.begin(&block.lengths);
        for (list, (_, encoder)) in lists(&block.parts).zip(self.0.iter()) {
            block.draft.push_groups::<GROUP>(encoder, list);
        }
        blocks.push(block.draft.bytes());
    }

    /// As the last block of their table has them.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|(lengths, _)| lengths.bytes()).collect()
    }
}

/// A table's codes, ready to decode with.
pub(crate) struct Decoders(Box<[Decoder; LISTS]>);

impl Decoders {
    pub(crate) fn read(block: &[u8]) -> Option<Decoders> {
        Decoder::read_all(block).map(Decoders)
    }

    /// Writes a block's parts to the start of `buffer`, and gives their length together.
    /// `None` if it is malformed, or does not fit.
    pub(crate) fn decode(&self, mut block: &[u8], mut buffer: &mut [u8]) -> Option<usize> {
        let lengths: [usize; PARTS] = split_numbers(&mut block)?;
        self.0.iter().for_each(Decoder::warm);
        for (length, [for_tops, for_mask, for_changes]) in
            lengths.into_iter().zip(self.0.as_chunks().0)
        {
            let part = buffer.split_off_mut(..length)?;
            let mut read = |decoder, symbols: &mut [u8]| {
                Groups::<GROUP>::split_off(&mut block, symbols.len())?.read(decoder, symbols)
            };
            let words = length.div_ceil(512);
            let mut room = vec![0; 8 * words + 64 * words + 512 * words + 16];
            let (tops, rest) = room.split_at_mut(8 * words);
            let (mask, list) = rest.split_at_mut(64 * words);
            read(for_tops, &mut tops[..length.div_ceil(64)])?;
            read(for_mask, &mut list[1..][..sparse::count(tops)])?;
            sparse::scatter(tops, &list[1..], mask);
            read(for_changes, &mut list[1..][..sparse::count(mask)])?;
            repeat(mask, list, part);
        }
        block.is_empty().then_some(lengths.iter().sum())
    }
}

/// By a byte of a mask: how many of its bits are set up to each one.
static STEPS: [[u8; 8]; 256] = {
    let (mut steps, mut entry) = ([[0; 8]; 256], 0usize);
    while entry < 256 * 8 {
        steps[entry / 8][entry % 8] = ((entry / 8) & ((2 << (entry % 8)) - 1)).count_ones() as u8;
        entry += 1;
    }
    steps
};

/// Fills `part` with the first of `list`, and goes on to the next at each bit of `mask`.
fn repeat(mask: &[u8], mut list: &[u8], part: &mut [u8]) {
    let (eights, rest) = part.as_chunks_mut::<8>();
    let mut fill = |bytes: &mut [u8; 8], mask: u8| {
        let (steps, ahead) = (&STEPS[usize::from(mask)], &list[..16]);
        for (byte, &step) in bytes.iter_mut().zip(steps) {
            *byte = ahead[usize::from(step % 16)];
        }
        list = &list[steps[7].into()..];
    };
    eights.iter_mut().zip(mask).for_each(|(eight, &mask)| fill(eight, mask));
    let mut last = [0; 8];
    fill(&mut last, mask.get(eights.len()).copied().unwrap_or(0));
    rest.copy_from_slice(&last[..rest.len()]);
}

#[cfg(test)]
mod tests {
    use super::super::sparse::Plain;
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// Stretches of equal bytes, short and long.
    fn parts() -> impl Strategy<Value = [Vec<u8>; PARTS]> {
        let stretch = (any::<u8>(), prop_oneof![4 => 1..3usize, 1 => 1..600usize]);
        let part = prop::collection::vec(stretch, 0..200).prop_map(|stretches| {
            Vec::from_iter(stretches.into_iter().flat_map(|(byte, times)| vec![byte; times]))
        });
        prop::array::uniform2(prop_oneof![5 => part, 1 => Just(Vec::new())])
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::with_cases(60) })]

        #[test]
        fn a_block_comes_back_under_another_blocks_codes(sample in parts(), own in parts(), flips in any::<[(u16, u8); 8]>()) {
            let (mut block, mut census) = (Changes::default(), Census::default());
            block.fill(Plain, [&sample[0], &sample[1]]);
            census.add(&block);
            let (codebook, mut blocks) = (Codebook::suited_to(&[census]), Blocks::default());
            block.fill(Plain, [&own[0], &own[1]]);
            codebook.push(&mut blocks, &mut block);

            let decoders = Decoders::read(&codebook.bytes()).unwrap();
            let (stored, mut buffer) = (blocks.iter().next().unwrap(), vec![0; 1 << 17]);
            let length = decoders.decode(stored, &mut buffer).unwrap();
            prop_assert_eq!(&buffer[..length], own.concat());

            prop_assert_eq!(decoders.decode(&[stored, &[0]].concat(), &mut buffer), None);
            for (at, flip) in flips {
                let mut forged = stored.to_vec();
                forged[usize::from(at) % stored.len()] ^= flip;
                let found = decoders.decode(&forged, &mut buffer[..length]);
                prop_assert!(found.is_none_or(|found| found <= length));
            }
        }
    }
}
