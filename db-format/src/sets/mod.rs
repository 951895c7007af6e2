//! The blocks of format 2: two sets of bits with no member in common, whose bytes come in *runs*
//! that resemble one another.
//!
//! Each run names a guess, and only the bytes in which it differs from that are kept:
//!
//! ```text
//! run 1    ff 0f 00 33
//! run 2    ff 0f 01 33     guess: run 1
//! misses   00 00 01 00     kept: one bit a byte, and the 01
//! ```
//!
//! The bits that say where the misses are get the same treatment again. What is left is four lists
//! of bytes, each under a Huffman code of its own. `docs/format.md` has the layout.

mod huffman;
mod sparse;

use crate::Blocks;
use huffman::{Decoder, Encoder, Lengths, Reader, Writer};

/// The most bytes in each set of a block.
const MOST_BYTES: usize = 2048;
/// The most bytes in a run. Every run is handled as if it had this many, which takes no loop.
const RUN: usize = 80;
/// In a token: the run's length follows, as it is not that of the run before.
const NEW_LENGTH: u8 = 0x80;
/// Tokens, the mask of the mask, the mask, and the misses.
const LISTS: usize = 4;

/// What a run is expected to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guess {
    /// No bit of either set.
    Neither,
    /// Every bit of the first set.
    First,
    /// Every bit of the second set.
    Second,
    /// The bytes that end where the run this many before it ends: from 1 to 125, within the block.
    Earlier(u8),
}

/// Some bytes of both sets, with their guess.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// From 1 to 80. The last run may reach past the end of its block.
    pub length: u8,
    /// What it is expected to hold. A poor guess costs only room.
    pub guess: Guess,
}

impl Guess {
    fn token(self) -> u8 {
        match self {
            Guess::Neither => 0,
            Guess::First => 1,
            Guess::Second => 2,
            Guess::Earlier(back) => 2 + back,
        }
    }
}

/// Both sets, with a run of zeros in front and one to spare behind; then the constant guesses.
struct Sets {
    bytes: [[u8; Sets::CONSTANTS + 3 * RUN]; 2],
    /// Where each run so far ends.
    ends: [u16; MOST_BYTES],
}

impl Sets {
    const CONSTANTS: usize = RUN + MOST_BYTES + RUN;

    fn new() -> Sets {
        let mut sets = Sets { bytes: [[0; _]; 2], ends: [0; _] };
        sets.bytes[0][Sets::CONSTANTS + RUN..][..RUN].fill(!0);
        sets.bytes[1][Sets::CONSTANTS + 2 * RUN..].fill(!0);
        sets
    }

    #[inline(always)]
    fn run(&self, at: usize) -> Option<[[u8; RUN]; 2]> {
        Some([*self.bytes[0].get(at..)?.first_chunk()?, *self.bytes[1].get(at..)?.first_chunk()?])
    }

    /// What the token of the run with this number and these bytes expects there.
    #[inline(always)]
    fn guess(
        &mut self,
        number: usize,
        start: usize,
        length: u8,
        token: u8,
    ) -> Option<[[u8; RUN]; 2]> {
        let (length, token) = (usize::from(length), usize::from(token));
        *self.ends.get_mut(number).filter(|_| (1..=RUN).contains(&length))? =
            (start + length) as u16;
        self.run(match token {
            0..=2 => Sets::CONSTANTS + token * RUN,
            _ => RUN + usize::from(self.ends[number.checked_sub(token - 2)?]) - length,
        })
    }
}

/// The misses of the two sets lie one after the other, each padded to this many bytes.
fn padded(bytes: usize) -> usize {
    bytes.next_multiple_of(256)
}

/// One block as lists of bytes, to be counted or coded. Reuse it from block to block.
pub struct SetBlock {
    bytes: usize,
    lists: [Vec<u8>; LISTS],
    lengths: [usize; LISTS],
    sets: Box<Sets>,
    streams: [Writer; 2],
}

impl Default for SetBlock {
    fn default() -> SetBlock {
        SetBlock {
            bytes: 0,
            lists: std::array::from_fn(|_| vec![0; 2 * MOST_BYTES]),
            lengths: [0; LISTS],
            sets: Box::new(Sets::new()),
            streams: Default::default(),
        }
    }
}

impl SetBlock {
    /// Takes two sets of the same size, at most 2,048 bytes, that have no bit in common.
    ///
    /// # Panics
    /// If the runs do not cover them, or one is not as [`Run`] describes.
    pub fn fill(&mut self, first: &[u8], second: &[u8], runs: &[Run]) {
        let (bytes, half) = (first.len(), padded(first.len()));
        assert!(bytes <= MOST_BYTES && second.len() == bytes);
        self.sets.bytes[0][RUN..][..bytes].copy_from_slice(first);
        self.sets.bytes[1][RUN..][..bytes].copy_from_slice(second);
        let [tokens, tops, masks, misses] = &mut self.lists;
        let mut missed = [[0; MOST_BYTES + RUN]; 2];
        let (mut start, mut length, mut count) = (0, 0, 0);
        for (number, run) in runs.iter().enumerate() {
            let (token, is_new) = (run.guess.token(), run.length != length);
            assert!(token < NEW_LENGTH && start < bytes);
            tokens[count..count + 2]
                .copy_from_slice(&[token | (u8::from(is_new) * NEW_LENGTH), run.length]);
            (count, length) = (count + 1 + usize::from(is_new), run.length);
            let guess = self.sets.guess(number, start, length, token);
            let (guess, own) = guess.zip(self.sets.run(RUN + start)).expect("a run of the block");
            let misses: [[u8; RUN]; 2] = [
                std::array::from_fn(|at| own[0][at] ^ guess[0][at]),
                // A member of the first set is known not to be in the second.
                std::array::from_fn(|at| (own[1][at] ^ guess[1][at]) & !own[0][at]),
            ];
            missed[0][start..start + RUN].copy_from_slice(&misses[0]);
            missed[1][start..start + RUN].copy_from_slice(&misses[1]);
            start += usize::from(length);
        }
        assert!(start >= bytes);
        let (mut mask, mut listed) = ([0; MOST_BYTES / 4], 0);
        for (set, missed) in missed.iter_mut().enumerate() {
            missed[bytes..half].fill(0);
            listed +=
                sparse::gather(&missed[..half], &mut mask[set * half / 8..], &mut misses[listed..]);
        }
        self.bytes = bytes;
        self.lengths = [count, half / 32, sparse::gather(&mask[..half / 4], tops, masks), listed];
    }

    fn list(&self, list: usize) -> &[u8] {
        &self.lists[list][..self.lengths[list]]
    }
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
    pub fn add(&mut self, block: &SetBlock) {
        for (list, counts) in self.0.iter_mut().enumerate() {
            block.list(list).iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        }
    }
}

/// The codes that all blocks of a table share. They can code any block.
pub struct Codebook {
    lengths: [Lengths; LISTS],
    encoders: [Encoder; LISTS],
}

impl Codebook {
    /// The codes that suit the blocks that were counted.
    pub fn suited_to(censuses: &[Census]) -> Codebook {
        let lengths: [Lengths; LISTS] = std::array::from_fn(|list| {
            let count = |byte: usize| censuses.iter().map(|census| census.0[list][byte]).sum();
            Lengths::suited_to(&std::array::from_fn(count))
        });
        Codebook { encoders: lengths.each_ref().map(Lengths::encoder), lengths }
    }

    /// Appends a block, which decodes to its first set and then its second.
    pub fn push(&self, blocks: &mut Blocks, block: &mut SetBlock) {
        let mut streams = std::mem::take(&mut block.streams);
        streams.iter_mut().for_each(Writer::clear);
        for (list, encoder) in self.encoders.iter().enumerate() {
            encoder.write(block.list(list), &mut streams);
        }
        let [front, back] = streams.each_ref().map(Writer::bytes);
        let header = [block.bytes, block.lengths[0], front.len()].map(|n| (n as u16).to_le_bytes());
        blocks.push(&[header.as_flattened(), front, back]);
        block.streams = streams;
    }

    /// The codes as the last block of their table.
    pub(crate) fn block(&self) -> Blocks {
        let mut blocks = Blocks::default();
        blocks.push(&[self.lengths.each_ref().map(Lengths::bytes).as_flattened()]);
        blocks
    }
}

/// A table's codes, ready to decode with.
pub(crate) struct Decoders([Decoder; LISTS]);

impl Decoders {
    pub(crate) fn read(block: &[u8]) -> Option<Box<Decoders>> {
        let ([a, b, c, d], []) = block.as_chunks() else { return None };
        let decoder = |bytes| Some(Lengths::read(bytes)?.decoder());
        Some(Box::new(Decoders([decoder(a)?, decoder(b)?, decoder(c)?, decoder(d)?])))
    }

    /// Writes a block's sets to the start of `buffer`, and gives their length together.
    /// `None` if it is malformed, or does not fit.
    pub(crate) fn decode(&self, block: &[u8], buffer: &mut [u8]) -> Option<usize> {
        let (header, streams) = block.split_first_chunk::<6>()?;
        let [bytes, count, front] =
            [0, 2, 4].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let buffer = buffer.get_mut(..2 * bytes).filter(|_| bytes <= MOST_BYTES)?;
        let mut streams = <[_; 2]>::from(streams.split_at_checked(front)?).map(Reader::new);
        let (half, [for_tokens, for_tops, for_masks, for_misses]) = (padded(bytes), &self.0);

        self.0.iter().for_each(Decoder::warm);
        let (mut tokens, mut list) = ([0; 2 * MOST_BYTES], [0; 2 * MOST_BYTES]);
        let (mut tops, mut mask) = ([0; MOST_BYTES / 32], [0; MOST_BYTES / 4]);
        let mut missed = [0; 2 * MOST_BYTES + RUN];
        for_tokens.read(tokens.get_mut(..count)?, &mut streams);
        for_tops.read(&mut tops[..half / 32], &mut streams);
        for_masks.read(&mut list[..sparse::count(&tops)], &mut streams);
        sparse::scatter(&tops, &list, &mut mask);
        for_misses.read(&mut list[..sparse::count(&mask)], &mut streams);
        sparse::scatter(&mask, &list, &mut missed);

        let (mut sets, mut tokens) = (Sets::new(), tokens[..count].iter());
        let (mut number, mut start, mut length) = (0, 0, 0);
        while start < bytes {
            let token = *tokens.next()?;
            if token & NEW_LENGTH != 0 {
                length = *tokens.next()?;
            }
            let guess = sets.guess(number, start, length, token & !NEW_LENGTH)?;
            let misses = [&missed[start..][..RUN], &missed[half + start..][..RUN]];
            let first: [u8; RUN] = std::array::from_fn(|at| guess[0][at] ^ misses[0][at]);
            let second: [u8; RUN] =
                std::array::from_fn(|at| (guess[1][at] ^ misses[1][at]) & !first[at]);
            sets.bytes[0][RUN + start..][..RUN].copy_from_slice(&first);
            sets.bytes[1][RUN + start..][..RUN].copy_from_slice(&second);
            (number, start) = (number + 1, start + usize::from(length));
        }
        buffer[..bytes].copy_from_slice(&sets.bytes[0][RUN..][..bytes]);
        buffer[bytes..].copy_from_slice(&sets.bytes[1][RUN..][..bytes]);
        (tokens.len() == 0 && streams.iter().all(Reader::is_spent)).then_some(2 * bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// Mostly equal bytes, so that guesses both hit and miss.
    fn blocks() -> impl Strategy<Value = (Vec<u8>, Vec<u8>, Vec<Run>)> {
        let byte = || prop_oneof![3 => Just(0u8), 1 => Just(!0), 1 => any::<u8>()];
        let bytes = prop::collection::vec((byte(), byte()), 0..=MOST_BYTES);
        let runs = prop::collection::vec((prop_oneof![Just(76u8), 1..=80u8], 0..9u8), 1..40);
        (bytes, runs).prop_map(|(bytes, choices)| {
            let (mut runs, mut covered) = (Vec::new(), 0);
            for &(length, choice) in choices.iter().cycle() {
                if covered >= bytes.len() {
                    break;
                }
                let guess = match choice {
                    3.. if usize::from(choice - 2) <= runs.len() => Guess::Earlier(choice - 2),
                    _ => [Guess::Neither, Guess::First, Guess::Second][usize::from(choice % 3)],
                };
                runs.push(Run { length, guess });
                covered += usize::from(length);
            }
            let (first, second) = bytes.into_iter().map(|(a, b)| (a, b & !a)).unzip();
            (first, second, runs)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::with_cases(60) })]

        #[test]
        fn a_block_comes_back_under_another_blocks_codes(sample in blocks(), own in blocks(), flips in any::<[(u16, u8); 8]>()) {
            let (mut block, mut census) = (SetBlock::default(), Census::default());
            block.fill(&sample.0, &sample.1, &sample.2);
            census.add(&block);
            let (codebook, mut blocks) = (Codebook::suited_to(&[census]), Blocks::default());
            block.fill(&own.0, &own.1, &own.2);
            codebook.push(&mut blocks, &mut block);

            let decoders = Decoders::read(codebook.block().iter().next().unwrap()).unwrap();
            let (stored, mut buffer) = (blocks.iter().next().unwrap(), [0; 2 * MOST_BYTES]);
            let length = decoders.decode(stored, &mut buffer).unwrap();
            prop_assert_eq!(&buffer[..length], [own.0, own.1].concat());

            prop_assert_eq!(decoders.decode(&[stored, &[0]].concat(), &mut buffer), None);
            for (at, flip) in flips {
                let mut forged = stored.to_vec();
                forged[usize::from(at) % stored.len()] ^= flip;
                let length = decoders.decode(&forged, &mut buffer).unwrap_or(0);
                let (first, second) = buffer[..length].split_at(length / 2);
                prop_assert!(first.iter().zip(second).all(|(a, b)| a & b == 0));
            }
        }
    }
}
