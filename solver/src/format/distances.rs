//! A block of distances: one for each distinct position that its block of values shows decided.
//!
//! Most distances to conversion are one of a few, and a byte each would waste room and time. So a
//! *layer* has a bit for each position, set if it has one of those distances; the next layer has
//! a bit for each that is left; and only those left by all layers get a byte.

use super::{TableFile, ValueBlock};
use crate::index::{BLOCK_UNITS, Slot};
use crate::{Distance, Error, Metric};
use std::cell::RefCell;

/// The two results that have a distance, in the order that a block lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Won,
    Lost,
}

impl Outcome {
    pub(crate) const BOTH: [Outcome; 2] = [Outcome::Won, Outcome::Lost];
}

/// The distances that have a layer.
pub(crate) fn layers(metric: Metric, outcome: Outcome) -> &'static [u8] {
    match (metric, outcome) {
        (Metric::Dtc, Outcome::Won) => &[1, 3, 5],
        (Metric::Dtc, Outcome::Lost) => &[2, 4, 6],
        _ => &[],
    }
}

/// A mate is always an odd number of plies away for the winner and an even number for the loser,
/// so its lowest bit is not stored.
pub(crate) fn symbol_shift(metric: Metric) -> u8 {
    u8::from(metric == Metric::Dtm)
}

/// The byte for this distance and all longer ones, which the block then lists in two bytes each.
pub(crate) const LONG: u8 = u8::MAX;

/// Bits that can tell quickly how many before a place are set.
#[derive(Default)]
struct RankedBits {
    /// Each word, with the number of bits set before it.
    words: Vec<(u64, u32)>,
    ones: usize,
}

impl RankedBits {
    fn fill(&mut self, bytes: &[u8]) {
        let (whole, rest) = bytes.as_chunks::<8>();
        let mut last = [0; 8];
        last[..rest.len()].copy_from_slice(rest);
        let mut ones = 0;
        self.words.clear();
        self.words.extend(whole.iter().chain([&last]).map(|&word| {
            let (word, before) = (u64::from_le_bytes(word), ones);
            ones += word.count_ones();
            (word, before)
        }));
        self.ones = ones as usize;
    }

    /// The bit, and how many before it are set.
    fn get(&self, place: usize) -> Option<(bool, usize)> {
        let (word, before) = self.words.get(place / 64)?;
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

#[derive(Default)]
pub(crate) struct DistanceBlock {
    streams: [Stream; 2],
}

thread_local! {
    /// Room for three bytes and three layers a position.
    static PAYLOAD: RefCell<Vec<u8>> = RefCell::new(vec![0; 28 * BLOCK_UNITS]);
}

impl DistanceBlock {
    pub(crate) fn read(
        &mut self,
        file: &TableFile,
        metric: Metric,
        slot: Slot,
        values: &ValueBlock,
    ) -> Result<(), Error> {
        let mut distinct = Vec::new();
        file.shape.distinct(
            slot.middle,
            file.shape.units_of(slot.middle, slot.block),
            &mut distinct,
        );
        for (stream, units) in self.streams.iter_mut().zip([values.won(), values.lost()]) {
            let decided: Vec<u8> =
                units.iter().zip(&distinct).map(|(unit, distinct)| unit & distinct).collect();
            stream.decided.fill(&decided);
        }
        PAYLOAD.with_borrow_mut(|payload| {
            let length = file.read(slot.block, payload)?;
            self.divide(&payload[..length], metric).ok_or_else(|| file.malformed(slot.block))
        })
    }

    /// Shares the payload out among the layers and symbols, which must use it up exactly.
    fn divide(&mut self, mut payload: &[u8], metric: Metric) -> Option<()> {
        let mut left = [0; 2];
        for ((stream, left), outcome) in self.streams.iter_mut().zip(&mut left).zip(Outcome::BOTH) {
            *left = stream.decided.ones;
            for layer in &mut stream.layers[..layers(metric, outcome).len()] {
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

    /// `None` for a draw, or if the block is malformed.
    pub(crate) fn distance(&self, metric: Metric, slot: Slot) -> Option<Distance> {
        let place = 8 * slot.unit + slot.inner.least(slot.k).index();
        let (stream, outcome, mut place) =
            self.streams.iter().zip(Outcome::BOTH).find_map(|(stream, outcome)| {
                let (decided, before) = stream.decided.get(place)?;
                decided.then_some((stream, outcome, before))
            })?;
        for (layer, &distance) in stream.layers.iter().zip(layers(metric, outcome)) {
            match layer.get(place)? {
                (true, _) => return Some(Distance(distance.into())),
                (false, before) => place -= before,
            }
        }
        let symbol = *stream.symbols.get(place)?;
        if symbol == LONG {
            return stream.long.get(count_long(&stream.symbols[..place])).copied().map(Distance);
        }
        let shift = u16::from(symbol_shift(metric));
        let odd = if outcome == Outcome::Won { shift } else { 0 };
        Some(Distance(u16::from(symbol) << shift | odd))
    }
}

fn count_long(symbols: &[u8]) -> usize {
    symbols.iter().filter(|&&symbol| symbol == LONG).count()
}
