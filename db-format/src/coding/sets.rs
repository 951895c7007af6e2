//! A block of two sets of bits, which can be decoded whole or asked for one byte.
//!
//! [`super::runs`] turns the sets into tokens and misses, and [`super::sparse`] leaves out the
//! misses that are 0. That makes four lists:
//!
//! ```text
//! three numbers | tokens    | tops      | mask      | misses
//!                 in groups   in groups   as it is    in groups
//! ```

use super::groups::{Draft, Groups};
use super::huffman::{Decoder, Encoder, Lengths};
use super::runs::{self, MOST_BYTES, Misses, Run, Sets, Tokens, padded};
use super::sparse::{self, Sieve, Sparse, ZEROS};
use super::split_numbers;
use crate::Blocks;
use std::sync::LazyLock;

/// One miss takes half a group to find, and a group costs a byte and a half.
const GROUP: usize = 40;

/// For the tokens, the tops and the misses: the bits of each byte's code, as a hexadecimal digit.
///
/// They suit the standard game. Codes for each table would save 1%, but would seldom be in the
/// processor's cache when a probe needs them.
const CODES: [&[u8; 256]; 3] = [
    b"4233444a8a8a999a9aaa9a9a8aaaaaaaabaaab7bbbbbbbbbabbbabbbbbbb8bbb\
      bbbbbbbbbbbb8bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb\
      6566889bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb\
      bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb",
    b"177889988aaa9a988aaaabba9abaaaa88abaabbaabbbbbba9ababbbaaabaaaa8\
      8aaabbbaabbbbbbaabbbbbbbbbbbbba99bbabbbabbbbbbb99bbabbb9abb9a996\
      79aaabbaabbbabb9abbbbbbaabbbaba89bbbbbbabbbbbbb9abbbbbbaabbaa997\
      8aaaaba9abbaaba9abbbbbb9abb9aa9789a9aaa8abb9aa9789a9a99788977763",
    b"b558598b588b8bbb57596b9b598b9bbb5579589b69bb9bbb89989b8b98bb7bab\
      56597b9b598b9bbb9b8bb9bb8b6abbab89989b8b97ba8abbbbbbbbbabaa8b98a\
      5569589b79bb9bbb89989b7b98bb8bab98bb86babb9bbabbbbbbbaa8bbbab89a\
      89979b8b98ba8bbbbbbabba9bba8ba8abbbabab8bab9b8a9bbbbbbbabbbabaa5",
];

fn lengths(digits: &[u8; 256]) -> Lengths {
    let length = |digit: u8| char::from(digit).to_digit(16).unwrap_or(0) as u8;
    Lengths::new(digits.map(length)).expect("a whole code")
}

static DECODERS: LazyLock<[Decoder; 3]> =
    LazyLock::new(|| CODES.map(|digits| lengths(digits).decoder()));

/// Codes blocks of sets. Reuse it from block to block.
pub struct SetCoder {
    encoders: [Encoder; 3],
    room: Box<(Sets, Tokens, Misses)>,
    sparse: Sparse,
    draft: Draft,
}

impl Default for SetCoder {
    fn default() -> SetCoder {
        SetCoder {
            encoders: CODES.map(|digits| lengths(digits).encoder()),
            room: Box::new((Sets::new(), [0; _], [0; _])),
            sparse: Sparse::default(),
            draft: Draft::default(),
        }
    }
}

impl SetCoder {
    /// Appends a block, which decodes to its first set and then its second. The sets have the same
    /// size, at most 2,048 bytes, and no bit in common.
    ///
    /// It is always inlined, so that it gets the instructions that its caller has enabled.
    ///
    /// # Panics
    /// If the runs do not cover the sets, or one is not as [`Run`] describes.
    #[inline(always)]
    pub fn push(&mut self, sieve: impl Sieve, blocks: &mut Blocks, sets: [&[u8]; 2], runs: &[Run]) {
        let ((room, tokens, misses), bytes) = (&mut *self.room, sets[0].len());
        let count = room.subtract((sets, runs), tokens, misses);
        let misses = misses[..2 * padded(bytes)].as_chunks().0;
        self.sparse.fill(sieve, misses.iter().map(|misses| (misses, ZEROS)));
        let [tops, mask, misses] = self.sparse.lists();
        self.draft.begin(&[bytes, count, misses.len()]);
        self.draft.push_groups::<GROUP>(&self.encoders[0], &tokens[..count]);
        self.draft.push_groups::<GROUP>(&self.encoders[1], tops);
        self.draft.push(mask);
        self.draft.push_groups::<GROUP>(&self.encoders[2], misses);
        blocks.push(self.draft.bytes());
    }
}

/// A block whose tokens and tops are decoded.
pub(super) struct Opened<'a> {
    /// The size of each set.
    pub(super) bytes: usize,
    pub(super) tokens: &'a [u8],
    pub(super) tops: [u8; MOST_BYTES / 32],
    /// Its bytes that are not 0.
    pub(super) mask: &'a [u8],
    misses: Groups<'a, GROUP>,
    miss_count: usize,
}

impl<'a> Opened<'a> {
    #[inline]
    pub(super) fn new(mut block: &'a [u8], room: &'a mut Tokens) -> Option<Opened<'a>> {
        let [bytes, count, miss_count] = split_numbers(&mut block)?;
        let (tokens, mut tops) = (room.get_mut(..count)?, [0; _]);
        let lists = [&mut *tokens, tops.get_mut(..padded(bytes) / 32)?];
        for (list, decoder) in lists.into_iter().zip(&*DECODERS) {
            Groups::<GROUP>::split_off(&mut block, list.len())?.read(decoder, list)?;
        }
        let mask = block.split_off(..sparse::count(&tops))?;
        let misses = Groups::split_off(&mut block, miss_count)?;
        block.is_empty().then_some(Opened { bytes, tokens, tops, mask, misses, miss_count })
    }

    /// One of the misses that are not 0.
    #[inline]
    pub(super) fn miss(&self, place: usize) -> Option<u8> {
        self.misses.get(&DECODERS[2], place).filter(|_| place < self.miss_count)
    }
}

/// Writes a block's sets to the start of `buffer`, and gives their length together.
/// `None` if it is malformed, or does not fit.
pub(crate) fn decode(block: &[u8], buffer: &mut [u8]) -> Option<usize> {
    let (mut tokens, mut list, mut misses): (Tokens, Tokens, Misses) = ([0; _], [0; _], [0; _]);
    let (block, mut mask) = (Opened::new(block, &mut tokens)?, [0; MOST_BYTES / 4]);
    let list = list.get_mut(..block.miss_count)?;
    block.misses.read(&DECODERS[2], list).filter(|_| sparse::count(block.mask) == list.len())?;
    sparse::scatter(&block.tops, block.mask, &mut mask);
    sparse::scatter(&mask, list, &mut misses);
    runs::restore(block.tokens, &misses, buffer.get_mut(..2 * block.bytes)?)?;
    Some(2 * block.bytes)
}

#[cfg(test)]
mod tests {
    use super::super::{one_byte, runs::Guess, sparse::Plain};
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
        fn a_block_comes_back_whole_and_byte_by_byte(before in blocks(), own in blocks(), flips in any::<[(u16, u8); 8]>()) {
            let (mut coder, mut blocks) = (SetCoder::default(), Blocks::default());
            for (first, second, runs) in [&before, &own] {
                coder.push(Plain, &mut blocks, [first, second], runs);
            }
            let (stored, mut buffer) = (blocks.iter().last().unwrap(), [0; 2 * MOST_BYTES]);
            let length = decode(stored, &mut buffer).unwrap();
            prop_assert_eq!(&buffer[..length], [&own.0[..], &own.1].concat());
            for at in 0..=own.0.len() {
                let both = own.0.get(at).map(|&first| [first, own.1[at]]);
                prop_assert_eq!(one_byte::read(stored, at), both);
            }

            prop_assert_eq!(decode(&[stored, &[0]].concat(), &mut buffer), None);
            for (at, flip) in flips {
                let mut forged = stored.to_vec();
                forged[usize::from(at) % stored.len()] ^= flip;
                let length = decode(&forged, &mut buffer).unwrap_or(0);
                let (first, second) = buffer[..length].split_at(length / 2);
                prop_assert!(first.iter().zip(second).all(|(a, b)| a & b == 0));
                for at in (0..MOST_BYTES).step_by(17) {
                    let found = one_byte::read(&forged, at);
                    prop_assert!(at >= first.len() || found == Some([first[at], second[at]]));
                }
            }
        }
    }
}
