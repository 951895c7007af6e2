//! A pocket table: a model that guesses the answers about a position, and blocks that correct it.
//!
//! A block is not decoded as a whole. It is asked about one position, which takes one run of the
//! model, so a search can afford many thousands of probes.

mod features;
mod network;
mod question;
mod ribbon;

pub(crate) use features::{FEATURES, Features};
pub(crate) use network::{FIRST_SCALE, HEAD_SCALE, HIDDEN, MOST_FIRST, MOST_HIDDEN};
pub(crate) use network::{Guess, Weights, with_width};
pub(crate) use question::{Board, Contents, HEADS, Question, Verdict};
pub(crate) use ribbon::{Equation, WINDOW_BYTES};

use super::TableFile;
use crate::Error;
use crate::index::Shape;
use std::ops::Range;

/// A block covers this many of a full table's.
const GROUP: usize = 8;

/// Far above what a block needs with no model at all.
const MOST_BLOCK_BYTES: usize = 1 << 20;

impl Shape {
    /// How many blocks of corrections a pocket table has. The model comes after them.
    pub(crate) fn pocket_blocks(&self) -> usize {
        self.blocks().div_ceil(GROUP)
    }

    /// The blocks of a full table that a pocket block covers.
    pub(crate) fn covered_by(&self, pocket_block: usize) -> Range<usize> {
        pocket_block * GROUP..self.blocks().min((pocket_block + 1) * GROUP)
    }

    /// The pocket block that covers a full table's.
    pub(crate) fn covering(block: usize) -> usize {
        block / GROUP
    }
}

/// A table's last block.
#[derive(PartialEq)]
pub(crate) struct Model {
    /// The size of the largest block of corrections.
    pub(crate) block_bytes: usize,
    pub(crate) weights: Weights,
}

impl Model {
    pub(crate) fn read(file: &TableFile) -> Result<Model, Error> {
        let block = file.shape.pocket_blocks();
        let mut bytes = vec![0; size_of::<u32>() + Weights::MOST_BYTES];
        let length = file.read(block, &mut bytes)?;
        let model = split_length(&bytes[..length]).and_then(|(block_bytes, weights)| {
            let weights = Weights::parse(weights)?;
            (block_bytes <= MOST_BLOCK_BYTES).then_some(Model { block_bytes, weights })
        });
        model.ok_or_else(|| file.malformed(block))
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        [&(self.block_bytes as u32).to_le_bytes()[..], &self.weights.bytes()].concat()
    }
}

/// Tells which of the model's guesses are wrong, without listing them.
///
/// A wrong guess must pass one test of the `filter` for each bit of its sureness, and any other
/// passes each by even chance. The few that pass all have their answer in `flips`. So a miss costs
/// about the bits that an arithmetic coder would spend on it.
#[derive(Default, PartialEq)]
pub(crate) struct Corrections {
    pub(crate) filter: Vec<u8>,
    pub(crate) flips: Vec<u8>,
}

impl Corrections {
    pub(crate) fn read(file: &TableFile, block: usize, most: usize) -> Result<Corrections, Error> {
        let mut bytes = vec![0; most];
        let length = file.read(block, &mut bytes)?;
        let parts = split_length(&bytes[..length]).and_then(|(at, rest)| rest.split_at_checked(at));
        let (filter, flips) = parts.ok_or_else(|| file.malformed(block))?;
        Ok(Corrections { filter: filter.to_vec(), flips: flips.to_vec() })
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        [&(self.filter.len() as u32).to_le_bytes()[..], &self.filter, &self.flips].concat()
    }

    /// The length of [`Corrections::bytes`].
    pub(crate) fn size(&self) -> usize {
        size_of::<u32>() + self.filter.len() + self.flips.len()
    }

    /// The keys of a guess's tests.
    #[inline]
    pub(crate) fn tests(key: u64, guess: Guess) -> impl Iterator<Item = u64> {
        (1..u64::from(guess.sureness) + 1).map(move |test| key | test << Question::KEY_BITS)
    }

    /// Whether the filter leaves open that a guess is wrong.
    #[inline(always)]
    pub(crate) fn doubts(&self, key: u64, guess: Guess) -> bool {
        for test in Corrections::tests(key, guess) {
            if !ribbon::bit(&self.filter, test) {
                return false;
            }
        }
        true
    }

    /// The true answer, if the table holds this question. Otherwise it is arbitrary.
    #[inline(always)]
    pub(crate) fn answer(&self, key: u64, guess: Guess) -> bool {
        guess.yes != (self.doubts(key, guess) && ribbon::bit(&self.flips, key))
    }
}

fn split_length(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    Some((u32::from_le_bytes(*length) as usize, rest))
}
