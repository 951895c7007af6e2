//! A block of distances: one for each distinct position that its block of values shows decided.
//!
//! Most distances to conversion are one of a few, and a byte each would waste room and time. So a
//! *layer* has a bit for each position, set if it has one of those distances; the next layer has
//! a bit for each that is left; and only those left by all layers get a byte.
//!
//! A block of ranks or holds is read the same way, with the draws in the place of the wins.

use super::{TableFile, TableKind, ValueBlock};
use crate::Error;
use crate::index::{BLOCK_UNITS, Slot};
use merels_game::Distance;
use merels_game::Outcome;
use std::cell::RefCell;

/// The distances that have a layer.
#[inline]
pub fn layers(kind: TableKind, outcome: Outcome) -> &'static [u8] {
    match (kind, outcome) {
        (TableKind::Dtc, Outcome::Won) => &[1, 3, 5],
        (TableKind::Dtc, Outcome::Lost) => &[2, 4, 6],
        _ => &[],
    }
}

/// A mate is always an odd number of plies away for the winner and an even number for the loser,
/// so its lowest bit is not stored.
#[inline]
pub fn symbol_shift(kind: TableKind) -> u8 {
    u8::from(kind == TableKind::Dtm)
}

/// The byte for this distance and all longer ones, which the block then lists in two bytes each.
pub const LONG: u8 = u8::MAX;

/// Bits that can tell quickly how many before a place are set.
#[derive(Default)]
struct RankedBits {
    words: Vec<u64>,
    /// For each word, the number of bits set before it.
    before: Vec<u32>,
    ones: usize,
}

impl RankedBits {
    fn fill(&mut self, bytes: &[u8]) {
        let (whole, rest) = bytes.as_chunks::<8>();
        let mut last = [0; 8];
        last[..rest.len()].copy_from_slice(rest);
        self.words.clear();
        self.words.extend(whole.iter().map(|&word| u64::from_le_bytes(word)));
        self.words.push(u64::from_le_bytes(last));
        // Counting has a loop of its own, which the compiler turns into vector code.
        self.before.clear();
        self.before.extend(self.words.iter().map(|word| word.count_ones()));
        let ones = self.before.iter_mut().fold(0, |ones, own| ones + std::mem::replace(own, ones));
        self.ones = ones as usize;
    }

    /// The bit, and how many before it are set.
    #[inline(always)]
    fn get(&self, place: usize) -> Option<(bool, usize)> {
        let (word, before) = (self.words.get(place / 64)?, self.before[place / 64]);
        let below = word & ((1 << (place % 64)) - 1);
        Some((word >> (place % 64) & 1 == 1, (before + below.count_ones()) as usize))
    }
}

#[derive(Default)]
struct Stream {
    decided: RankedBits,
    layers: [RankedBits; 3],
    symbols: Vec<u8>,
    long: Vec<u16>,
}

/// A decoded block of distances, ranks or holds.
#[derive(Default)]
pub struct DistanceBlock {
    streams: [Stream; 2],
}

/// Room for three bytes and three layers a position.
pub const MOST_DISTANCE_BYTES: usize = 28 * BLOCK_UNITS;

thread_local! {
    static PAYLOAD: RefCell<Vec<u8>> = RefCell::new(vec![0; MOST_DISTANCE_BYTES]);
}

impl DistanceBlock {
    /// Decodes the block of a slot, given the same block of values.
    pub fn read(
        &mut self,
        file: &TableFile,
        kind: TableKind,
        slot: Slot,
        values: &ValueBlock,
    ) -> Result<(), Error> {
        let mut distinct = Vec::new();
        file.shape().distinct(
            slot.middle,
            file.shape().units_of(slot.middle, slot.block),
            &mut distinct,
        );
        let (mut won, mut lost) = (values.won().to_vec(), values.lost().to_vec());
        if kind.is_of_draws() {
            won.iter_mut().zip(lost.drain(..)).for_each(|(won, lost)| *won = !(*won | lost));
        }
        for (stream, mut units) in self.streams.iter_mut().zip([won, lost]) {
            units.iter_mut().zip(&distinct).for_each(|(unit, distinct)| *unit &= distinct);
            stream.decided.fill(&units);
        }
        PAYLOAD.with_borrow_mut(|payload| {
            let length = file.read(slot.block, payload)?;
            self.divide(&payload[..length], kind).ok_or_else(|| file.malformed(slot.block))
        })
    }

    /// Shares the payload out among the layers and symbols, which must use it up exactly.
    fn divide(&mut self, mut payload: &[u8], kind: TableKind) -> Option<()> {
        let mut left = [0; 2];
        for ((stream, left), outcome) in self.streams.iter_mut().zip(&mut left).zip(Outcome::BOTH) {
            *left = stream.decided.ones;
            for layer in &mut stream.layers[..layers(kind, outcome).len()] {
                layer.fill(payload.split_off(..left.div_ceil(8))?);
                *left = left.checked_sub(layer.ones)?;
            }
        }
        for (stream, left) in self.streams.iter_mut().zip(left) {
            stream.symbols.clear();
            stream.symbols.extend_from_slice(payload.split_off(..left)?);
        }
        for stream in &mut self.streams {
            // The usual block has none, and is not worth counting through.
            let count = if payload.is_empty() { 0 } else { count_long(&stream.symbols) };
            stream.long.clear();
            stream.long.extend(
                payload
                    .split_off(..2 * count)?
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&pair| u16::from_le_bytes(pair)),
            );
        }
        payload.is_empty().then_some(())
    }

    /// `None` for a position that the table leaves out, or if the block is malformed.
    #[inline(always)]
    pub fn distance(&self, kind: TableKind, slot: Slot) -> Option<Distance> {
        let place = 8 * slot.unit + slot.inner.least(slot.k).index();
        let [wins, losses] = &self.streams;
        let (stream, outcome, mut place) = match wins.decided.get(place)? {
            (true, before) => (wins, Outcome::Won, before),
            _ => (losses, Outcome::Lost, losses.decided.get(place).filter(|&(lost, _)| lost)?.1),
        };
        for (layer, &distance) in stream.layers.iter().zip(layers(kind, outcome)) {
            match layer.get(place)? {
                (true, _) => return Some(Distance(distance.into())),
                (false, before) => place -= before,
            }
        }
        let symbol = *stream.symbols.get(place)?;
        if symbol == LONG {
            return stream.long.get(count_long(&stream.symbols[..place])).copied().map(Distance);
        }
        Some(distance_of(symbol, kind, outcome))
    }

    /// A bit for each position of the block, set if it is listed with this outcome and such a
    /// distance. It tests the symbols, and deals the results back up through the layers.
    pub fn such_that(
        &self,
        kind: TableKind,
        outcome: Outcome,
        test: impl Fn(Distance) -> bool,
    ) -> Vec<u64> {
        let stream = &self.streams[outcome as usize];
        let mut long = stream.long.iter();
        let mut passes = |symbol| match symbol {
            LONG => long.next().is_some_and(|&plies| test(Distance(plies))),
            _ => test(distance_of(symbol, kind, outcome)),
        };
        let least =
            (0..LONG).find(|&symbol| test(distance_of(symbol, kind, outcome))).unwrap_or(LONG);
        let word = |symbols: &[u8]| {
            // Rare distances are long ones, and a maximum takes only a few vector instructions.
            if symbols.iter().fold(0, |most, &symbol| symbol.max(most)) < least {
                return 0;
            }
            let bits = symbols.iter().map(|&symbol| u64::from(passes(symbol)));
            bits.zip(0..).fold(0, |word, (passes, bit)| word | passes << bit)
        };
        let mut passed: Vec<u64> = stream.symbols.chunks(64).map(word).collect();
        for (layer, &distance) in stream.layers.iter().zip(layers(kind, outcome)).rev() {
            passed = deal(&passed, layer.words.iter().map(|claimed| !claimed));
            if test(Distance(distance.into())) {
                passed.iter_mut().zip(&layer.words).for_each(|(word, claimed)| *word |= claimed);
            }
        }
        deal(&passed, stream.decided.words.iter().copied())
    }
}

#[inline]
fn distance_of(symbol: u8, kind: TableKind, outcome: Outcome) -> Distance {
    let shift = u16::from(symbol_shift(kind));
    let odd = if outcome == Outcome::Won { shift } else { 0 };
    Distance(u16::from(symbol) << shift | odd)
}

/// Deals bits out in order to the places that are set in `masks`, and zeros once they run out.
fn deal(bits: &[u64], masks: impl Iterator<Item = u64>) -> Vec<u64> {
    let (word, mut dealt) = (|at: usize| bits.get(at).map_or(0, |&word| u128::from(word)), 0);
    let hand = |mut places: u64| {
        let count = places.count_ones() as usize;
        let ahead = (word(dealt / 64) | word(dealt / 64 + 1) << 64) >> (dealt % 64);
        let (mut own, mut hand) = ((ahead & ((1 << count) - 1)) as u64, 0);
        dealt += count;
        while own != 0 {
            hand |= (own & 1) << places.trailing_zeros();
            (own, places) = (own >> 1, places & (places - 1));
        }
        hand
    };
    masks.map(hand).collect()
}

fn count_long(symbols: &[u8]) -> usize {
    symbols.iter().filter(|&&symbol| symbol == LONG).count()
}
