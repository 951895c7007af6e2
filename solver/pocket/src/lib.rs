//! A pocket database: a model that guesses the answers about a position, corrections of its
//! mistakes, and a search for all that is not stored. It knows no file; `merels-tables` reads those.
//!
//! | Module | Job |
//! |---|---|
//! | `question` | What a table is asked, and which subspaces have one. Start here |
//! | `features`, `network`, `multiplier` | What the model sees of a board, and what it makes of that |
//! | `ribbon` | A bit for each of a set of keys, of which [`Corrections`] are made |
//! | `search`, `memo` | Values, from the tables' answers |
//! | `countdown` | The moves that make progress |
//! | `make` | With the feature of that name: training, and working out corrections |
//!
//! A block is not decoded as a whole. It is asked about one position, which takes one run of the
//! model, so a search can afford many thousands of probes.

mod countdown;
mod features;
#[cfg(feature = "make")]
pub mod make;
mod memo;
mod multiplier;
mod network;
mod question;
mod ribbon;
mod search;

pub use countdown::Countdown;
pub use memo::{Bounds, Memo};
pub use multiplier::Multiplier;
pub use network::{Network, Prediction, Weights};
pub use question::{
    Band, Bands, Contents, HEADS, Question, Stones, Verdict, has_table, is_far_from_tables, serves,
};
pub use search::{PocketTables, Search};

use features::{FEATURES, Features};

/// Far above what a block needs with no model at all.
const MOST_BLOCK_BYTES: usize = 1 << 20;

/// A table's last block.
#[derive(PartialEq)]
pub struct Model {
    /// The size of the largest block of corrections.
    pub block_bytes: usize,
    /// Those of its network.
    pub weights: Weights,
}

impl Model {
    /// The most bytes that a model takes.
    pub const MOST_BYTES: usize = size_of::<u32>() + Weights::MOST_BYTES;

    /// `None` if the bytes are no model.
    pub fn parse(bytes: &[u8]) -> Option<Model> {
        let (block_bytes, weights) = split_length(bytes)?;
        let weights = Weights::parse(weights)?;
        (block_bytes <= MOST_BLOCK_BYTES).then_some(Model { block_bytes, weights })
    }

    /// As a table stores it.
    pub fn bytes(&self) -> Vec<u8> {
        [&(self.block_bytes as u32).to_le_bytes()[..], &self.weights.bytes()].concat()
    }
}

/// Tells which of the model's guesses are wrong, without listing them.
///
/// A wrong guess must pass one test of the `filter` for each bit of its sureness, and any other
/// passes each by even chance. The few that pass all have their answer in `flips`. So a miss costs
/// about the bits that an arithmetic coder would spend on it.
#[derive(Default, PartialEq)]
pub struct Corrections {
    pub(crate) filter: Vec<u8>,
    pub(crate) flips: Vec<u8>,
}

impl Corrections {
    /// `None` if the bytes are no block of corrections.
    pub fn parse(bytes: &[u8]) -> Option<Corrections> {
        let (length, rest) = split_length(bytes)?;
        let (filter, flips) = rest.split_at_checked(length)?;
        Some(Corrections { filter: filter.to_vec(), flips: flips.to_vec() })
    }

    /// As a table stores them.
    pub fn bytes(&self) -> Vec<u8> {
        [&(self.filter.len() as u32).to_le_bytes()[..], &self.filter, &self.flips].concat()
    }

    /// The length of [`Corrections::bytes`].
    pub fn size(&self) -> usize {
        size_of::<u32>() + self.filter.len() + self.flips.len()
    }

    /// The keys of a guess's tests.
    #[inline]
    pub(crate) fn tests(key: u64, guess: Prediction) -> impl Iterator<Item = u64> {
        (1..guess.sureness + 1).map(move |number| Corrections::test(key, number))
    }

    #[inline(always)]
    pub(crate) fn test(key: u64, number: u8) -> u64 {
        key | u64::from(number) << Question::KEY_BITS
    }

    /// Whether the filter leaves open that a guess is wrong.
    #[inline(always)]
    pub(crate) fn doubts(&self, key: u64, guess: Prediction) -> bool {
        for test in Corrections::tests(key, guess) {
            if !ribbon::bit(&self.filter, test) {
                return false;
            }
        }
        true
    }

    /// The true answer, if the table holds this question. Otherwise it is arbitrary.
    #[inline(always)]
    pub fn answer(&self, key: u64, guess: Prediction) -> bool {
        guess.yes != (self.doubts(key, guess) && ribbon::bit(&self.flips, key))
    }
}

fn split_length(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    Some((u32::from_le_bytes(*length) as usize, rest))
}
