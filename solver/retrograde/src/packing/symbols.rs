//! A sheet's distances as the layers and symbols of its blocks, and their tally.

use super::units::{self, masks, window};
use crate::planes::{Cell, Sheet};
use crate::sides::Sides;
use crate::simd::{Lanes, Simd, Vector, dispatch, ones};
use merels_game::Outcome;
use merels_tables::format::{LONG, TableKind, layers, symbol_shift};
use merels_tables::index::{BLOCK_UNITS, Orbit, Shape, Spot, Symmetry, rows};
use std::collections::BTreeMap;
use std::io;

/// The boards that a position with no symmetry stands for.
const USUAL_WEIGHT: u8 = 16;

/// Positions by their byte. There are four counts of each, so that equal neighbours do not wait for
/// one counter.
type Tally = [[u32; 256]; 4];

/// One sheet in the order of the table. A *place* is eight times a unit, plus a `k`.
#[derive(Default)]
pub(super) struct Units {
    stones: (u8, u8),
    middle: Orbit,
    /// The distinct positions that are won, and that are lost.
    decided: Sides<Vec<u8>>,
    distinct: Vec<u8>,
    /// The boards that each of a unit's positions stands for.
    weights: Vec<u8>,
    /// Eight distances a unit, padded to whole vectors.
    distances: Vec<u64>,
    /// The long distances, each with its place.
    long: Sides<Vec<(usize, u16)>>,
}

impl Units {
    pub(super) fn fill(
        &mut self,
        simd: Simd,
        values: &Sides<Sheet>,
        tiles: &[Vector],
        long: &BTreeMap<Spot, u16>,
    ) {
        let (layout, middle) = (values.winner.layout.with(Cell::Byte), values.winner.middle);
        (self.stones, self.middle) = (layout.stones, middle);
        let count = self.shape().units(middle);
        self.shape().distinct(middle, 0..count, &mut self.distinct);
        for (outcome, flip) in [(Outcome::Won, !0), (Outcome::Lost, 0)] {
            let decided = &mut self.decided[outcome];
            decided.resize(count, 0);
            dispatch!(simd, |lanes| {
                units::from_sheet(lanes, (&values[outcome], flip), decided, |_, _| {});
                decided
                    .iter_mut()
                    .zip(&self.distinct)
                    .for_each(|(unit, distinct)| *unit &= distinct);
            });
        }
        self.weights.resize(count, 0);
        self.distances.resize(count.next_multiple_of(8), 0);
        for row in rows(layout.stones, middle) {
            let tiles = &tiles[layout.row(middle, row.outer)][row.from..];
            for (h, run) in row.runs() {
                let (weights, pairs) =
                    (&mut self.weights[run.clone()], row.rings(h) * middle.distinct().len());
                // Each tile stands for its mirror image too, unless that is itself.
                weights.fill(2 * pairs);
                if row.inner == row.outer.class() {
                    weights[0] = pairs;
                }
                self.distances[run]
                    .iter_mut()
                    .zip(tiles)
                    .for_each(|(unit, tile)| *unit = tile.0[h.index()]);
            }
        }
        self.long = Sides::from_fn(|outcome| {
            let places = if long.is_empty() {
                Vec::new()
            } else {
                self.places(simd, outcome, LONG, usize::MAX)
            };
            places
                .into_iter()
                .filter_map(|place| Some((place, *long.get(&self.spot(place)?)?)))
                .collect()
        });
    }

    fn shape(&self) -> &'static Shape {
        Shape::of(self.stones.0, self.stones.1)
    }

    fn spot(&self, place: usize) -> Option<Spot> {
        self.shape().spot(self.middle, place / 8, Symmetry::new(place))
    }

    /// Eight units at a time from `first` on: their distances, and which have the outcome.
    #[inline(always)]
    fn vectors(&self, outcome: Outcome, first: usize) -> impl Iterator<Item = (Vector, u64)> {
        let vectors = self.distances[first..].as_chunks::<8>().0.iter().map(|&words| Vector(words));
        vectors.zip(masks(&self.decided[outcome][first..]))
    }

    /// The first places with this outcome and byte.
    fn places(&self, simd: Simd, outcome: Outcome, byte: u8, most: usize) -> Vec<usize> {
        let mut places = Vec::new();
        dispatch!(simd, |lanes| {
            for (number, (vector, decided)) in self.vectors(outcome, 0).enumerate() {
                for place in ones(lanes.equal(vector, byte) & decided) {
                    places.push(64 * number + place);
                    if places.len() == most {
                        return;
                    }
                }
            }
        });
        places
    }

    /// The first position with this outcome and distance.
    pub(super) fn first_at(&self, simd: Simd, outcome: Outcome, distance: usize) -> Option<Spot> {
        let long = self.long[outcome].iter().find(|&&(_, plies)| usize::from(plies) == distance);
        let place = long
            .map(|&(place, _)| place)
            .or_else(|| self.places(simd, outcome, distance as u8, 1).pop());
        self.spot(place?)
    }

    /// Hands over the layers and the symbols of each block, and gives the sheet's boards by distance.
    pub(super) fn pack(
        &self,
        simd: Simd,
        kind: TableKind,
        take: &mut dyn FnMut([&[u8]; 2]) -> io::Result<()>,
    ) -> io::Result<Sides<Vec<u64>>> {
        let mut tallies = Sides::from_fn(|_| [[0; 256]; 4]);
        let (mut flags, mut symbols) = (Vec::new(), [0; 8 * BLOCK_UNITS + 64]);
        for first in (0..self.weights.len()).step_by(BLOCK_UNITS) {
            flags.clear();
            let mut end = 0;
            dispatch!(simd, |lanes| {
                for outcome in Outcome::BOTH {
                    let (start, tally) = (end, &mut tallies[outcome]);
                    for (vector, decided) in self.vectors(outcome, first).take(BLOCK_UNITS / 8) {
                        if decided != 0 {
                            lanes.compress(vector, decided, window(&mut symbols, end));
                            end += decided.count_ones() as usize;
                        }
                    }
                    for &distance in layers(kind, outcome) {
                        let left =
                            peel(lanes, &mut symbols[start..], end - start, distance, &mut flags);
                        tally[0][usize::from(distance)] += (end - start - left) as u32;
                        end = start + left;
                    }
                    add_to(tally, &symbols[start..end]);
                }
                if symbol_shift(kind) == 1 {
                    symbols[..end]
                        .iter_mut()
                        .for_each(|byte| *byte = if *byte == LONG { LONG } else { *byte >> 1 });
                }
            });
            let long = self.long.as_ref().both().into_iter().flatten();
            let long =
                long.filter(|(place, _)| (first..first + BLOCK_UNITS).contains(&(place / 8)));
            let long: Vec<u8> = long.flat_map(|(_, plies)| plies.to_le_bytes()).collect();
            match long.is_empty() {
                true => take([&flags, &symbols[..end]])?,
                false => take([&flags, &[&symbols[..end], &long].concat()])?,
            }
        }
        Ok(Sides::from_fn(|outcome| {
            dispatch!(simd, |lanes| self.weigh(lanes, outcome, &tallies[outcome]))
        }))
    }

    /// Boards by distance, from a tally of positions. Few positions have an unusual weight.
    #[inline(always)]
    fn weigh(&self, lanes: impl Lanes, outcome: Outcome, tally: &Tally) -> Vec<u64> {
        let positions =
            |distance: usize| tally.iter().map(|counts| u64::from(counts[distance])).sum::<u64>();
        let mut boards: Vec<u64> =
            (0..256).map(|distance| u64::from(USUAL_WEIGHT) * positions(distance)).collect();
        for (number, weights) in self.weights.chunks(64).enumerate() {
            let mut padded = [USUAL_WEIGHT; 64];
            padded[..weights.len()].copy_from_slice(weights);
            for unit in ones(!lanes.equal(Vector::from_bytes(padded), USUAL_WEIGHT))
                .map(|unit| 64 * number + unit)
            {
                let (decided, excess) =
                    (self.decided[outcome][unit], USUAL_WEIGHT - self.weights[unit]);
                if decided != 0 {
                    for (k, distance) in self.distances[unit].to_le_bytes().into_iter().enumerate()
                    {
                        boards[usize::from(distance)] -= u64::from(excess * (decided >> k & 1));
                    }
                }
            }
        }
        for &(place, plies) in &self.long[outcome] {
            boards.resize(boards.len().max(usize::from(plies) + 1), 0);
            boards[usize::from(LONG)] -= u64::from(self.weights[place / 8]);
            boards[usize::from(plies)] += u64::from(self.weights[place / 8]);
        }
        boards.truncate(boards.iter().rposition(|&boards| boards > 0).map_or(0, |last| last + 1));
        boards
    }
}

#[inline(always)]
fn add_to(tally: &mut Tally, symbols: &[u8]) {
    let (eights, rest) = symbols.as_chunks::<8>();
    for &eight in eights {
        let word = u64::from_le_bytes(eight);
        (0..8).for_each(|byte| tally[byte % 4][usize::from((word >> (8 * byte)) as u8)] += 1);
    }
    rest.iter().for_each(|&distance| tally[0][usize::from(distance)] += 1);
}

/// Appends a bit for each of the first `count` symbols, set if it is `distance`, and closes up the
/// others. Returns how many those are.
#[inline(always)]
fn peel(
    lanes: impl Lanes,
    symbols: &mut [u8],
    count: usize,
    distance: u8,
    flags: &mut Vec<u8>,
) -> usize {
    let (end, mut left) = (flags.len() + count.div_ceil(8), 0);
    for at in (0..count).step_by(64) {
        let (vector, real) =
            (Vector::from_bytes(*window(symbols, at)), !0u64 >> (at + 64).saturating_sub(count));
        let same = lanes.equal(vector, distance) & real;
        flags.extend_from_slice(&same.to_le_bytes());
        lanes.compress(vector, real ^ same, window(symbols, left));
        left += (real ^ same).count_ones() as usize;
    }
    flags.truncate(end);
    left
}
