//! Packing, counting and digesting a subspace's distances.

use super::units::{self, masks, window};
use super::{digest, pack_blocks};
use crate::format::{LONG, Outcome, layers, symbol_shift};
use crate::index::{BLOCK_UNITS, Orbit, Shape, Spot, Symmetry, rows};
use crate::retrograde::planes::{Cell, Layout};
use crate::retrograde::simd::{Lanes, Line, Simd, dispatch};
use crate::retrograde::work::Work;
use crate::{Error, Metric, Subspace};
use merels_db::{Blocks, Compressor};
use std::collections::BTreeMap;
use std::io;
use twox_hash::XxHash3_128;

/// The boards that a position with no symmetry stands for.
const USUAL_WEIGHT: u8 = 16;

/// The upper matrices of one block, for the caller to fill.
#[derive(Default)]
pub(crate) struct Tiles {
    pub(crate) not_won: Vec<Line>,
    pub(crate) lost: Vec<Line>,
    /// A byte a position, 0 for a draw.
    pub(crate) distances: Vec<Line>,
    /// The distances whose byte is [`LONG`].
    pub(crate) long: BTreeMap<Spot, u16>,
}

pub(crate) struct PackedDistances {
    pub(crate) runs: Vec<Blocks>,
    pub(crate) digest: String,
    /// By outcome: boards by distance, up to the longest.
    pub(crate) histograms: [Vec<u64>; 2],
    /// By outcome: the first position with the longest distance.
    pub(crate) longest: [Option<Spot>; 2],
}

#[derive(Default)]
struct Packed {
    blocks: Blocks,
    hash: u128,
    histograms: [Vec<u64>; 2],
    longest: [Option<Spot>; 2],
}

/// One middle ring in the order of the file.
#[derive(Default)]
struct Units {
    /// By outcome: the distinct positions that have it.
    decided: [Vec<u8>; 2],
    distinct: Vec<u8>,
    /// The boards that each of a unit's positions stands for.
    weights: Vec<u8>,
    /// Eight distances a unit, padded to whole lines.
    distances: Vec<u64>,
    /// By outcome: the long distances, each with its place, as [`Units::places`] gives it.
    long: [Vec<(usize, u16)>; 2],
}

/// `fill` gets the two upper layouts, of bits and of bytes, and tiles of their sizes.
pub(crate) fn pack_distances<S>(
    work: &Work,
    (subspace, metric): (Subspace, Metric),
    scratch: impl Fn() -> S + Sync,
    fill: impl Fn(&mut S, Orbit, &[Layout; 2], &mut Tiles) + Sync,
) -> Result<PackedDistances, Error> {
    let layouts = [Cell::Bit, Cell::Byte]
        .map(|cell| Layout::new((subspace.mover, subspace.other), cell).upper());
    let shape = Shape::of(subspace.mover, subspace.other);
    let scratch = || (scratch(), Tiles::default(), Units::default());
    let packed = pack_blocks(1, scratch, |(scratch, tiles, units), compressor, middle| {
        let [bits, bytes] = layouts.each_ref().map(|layout| layout.block_lines(middle));
        for (lines, size) in
            [(&mut tiles.not_won, bits), (&mut tiles.lost, bits), (&mut tiles.distances, bytes)]
        {
            lines.resize(size.max(lines.len()), Line::ZERO);
        }
        tiles.long.clear();
        fill(scratch, middle, &layouts, tiles);
        units.fill(work, &layouts, middle, tiles);
        let mut packed = dispatch!(work.simd, |lanes| units.pack(lanes, metric, compressor))?;
        for outcome in Outcome::BOTH {
            let Some(longest) = packed.histograms[outcome as usize].len().checked_sub(1) else {
                continue;
            };
            let long = units.long[outcome as usize]
                .iter()
                .find(|&&(_, plies)| usize::from(plies) == longest);
            let first = long
                .map(|&(at, _)| at)
                .or_else(|| units.places(work.simd, outcome, longest as u8, 1).pop());
            packed.longest[outcome as usize] =
                first.and_then(|at| shape.spot(middle, at / 8, Symmetry::new(at)));
        }
        packed.hash = hash(&layouts[1], middle, tiles);
        Ok(packed)
    })?;
    let (mut histograms, mut longest) = ([Vec::new(), Vec::new()], [None; 2]);
    for (part, side) in packed.iter().flat_map(|part| [(part, 0), (part, 1)]) {
        if part.histograms[side].len() > histograms[side].len() {
            histograms[side].resize(part.histograms[side].len(), 0);
            longest[side] = part.longest[side];
        }
        histograms[side]
            .iter_mut()
            .zip(&part.histograms[side])
            .for_each(|(all, boards)| *all += boards);
    }
    let digest = digest(packed.iter().map(|part| part.hash));
    Ok(PackedDistances {
        runs: packed.into_iter().map(|part| part.blocks).collect(),
        digest,
        histograms,
        longest,
    })
}

/// Hashes the kept tiles, after closing the gaps that a matrix on the diagonal leaves among them.
fn hash(layout: &Layout, middle: Orbit, tiles: &mut Tiles) -> u128 {
    let (block, mut end) = (&mut tiles.distances, 0);
    for row in rows(layout.stones, middle) {
        let lines = layout.row(middle, row.outer);
        if lines.start + row.from != end {
            block.copy_within(lines.start + row.from..lines.end, end);
        }
        end += row.ranks().len();
    }
    let bytes: &[u8] = bytemuck::cast_slice(&block[..end]);
    let long: Vec<u8> = tiles.long.values().flat_map(|plies| plies.to_le_bytes()).collect();
    if long.is_empty() {
        XxHash3_128::oneshot(bytes)
    } else {
        XxHash3_128::oneshot(&[bytes, &long].concat())
    }
}

impl Units {
    fn fill(&mut self, work: &Work, [bits, bytes]: &[Layout; 2], middle: Orbit, tiles: &Tiles) {
        let shape = Shape::of(bits.stones.0, bits.stones.1);
        shape.distinct(middle, 0..shape.units(middle), &mut self.distinct);
        for (decided, plane) in
            self.decided.iter_mut().zip([(&tiles.not_won[..], !0), (&tiles.lost[..], 0)])
        {
            units::from_tiles(work.simd, bits, middle, plane, decided);
            decided.iter_mut().zip(&self.distinct).for_each(|(unit, distinct)| *unit &= distinct);
        }
        self.weights.resize(self.distinct.len(), 0);
        self.distances.resize(self.distinct.len().next_multiple_of(8), 0);
        for row in rows(bytes.stones, middle) {
            let lines = &tiles.distances[bytes.row(middle, row.outer)][row.from..];
            for (h, run) in row.runs() {
                let (weights, pairs) =
                    (&mut self.weights[run.clone()], row.rings(h) * middle.distinct().len());
                weights.fill(2 * pairs);
                if row.inner == row.outer.class() {
                    weights[0] = pairs;
                }
                self.distances[run]
                    .iter_mut()
                    .zip(lines)
                    .for_each(|(unit, line)| *unit = line.0[h.index()]);
            }
        }
        self.long = Outcome::BOTH.map(|outcome| {
            let places = if tiles.long.is_empty() {
                Vec::new()
            } else {
                self.places(work.simd, outcome, LONG, usize::MAX)
            };
            let plies =
                |at: usize| tiles.long.get(&shape.spot(middle, at / 8, Symmetry::new(at))?);
            places.into_iter().filter_map(|at| Some((at, *plies(at)?))).collect()
        });
    }

    /// Eight units at a time from `first` on: their distances, and which have the outcome.
    #[inline(always)]
    fn lines(&self, outcome: Outcome, first: usize) -> impl Iterator<Item = (Line, u64)> {
        let lines = self.distances[first..].as_chunks::<8>().0.iter().map(|&words| Line(words));
        lines.zip(masks(&self.decided[outcome as usize][first..]))
    }

    /// The first positions with this outcome and byte, each as eight times its unit plus its `k`.
    fn places(&self, simd: Simd, outcome: Outcome, byte: u8, most: usize) -> Vec<usize> {
        let mut places = Vec::new();
        dispatch!(simd, |lanes| {
            for (number, (line, decided)) in self.lines(outcome, 0).enumerate() {
                let mut found = lanes.equal(line, byte) & decided;
                while found != 0 {
                    places.push(64 * number + found.trailing_zeros() as usize);
                    if places.len() == most {
                        return;
                    }
                    found &= found - 1;
                }
            }
        });
        places
    }

    #[inline(always)]
    fn pack(
        &self,
        lanes: impl Lanes,
        metric: Metric,
        compressor: &mut Compressor,
    ) -> io::Result<Packed> {
        let mut packed = Packed::default();
        // Four tallies an outcome, so that equal neighbours do not wait for one counter.
        let mut tallies = [[[0u32; 256]; 4]; 2];
        let (mut flags, mut symbols) = (Vec::new(), [0; 8 * BLOCK_UNITS + 64]);
        for first in (0..self.weights.len()).step_by(BLOCK_UNITS) {
            flags.clear();
            let mut end = 0;
            for (outcome, tally) in Outcome::BOTH.into_iter().zip(&mut tallies) {
                let start = end;
                for (line, decided) in self.lines(outcome, first).take(BLOCK_UNITS / 8) {
                    lanes.compress(line, decided, window(&mut symbols, end));
                    end += decided.count_ones() as usize;
                }
                for &distance in layers(metric, outcome) {
                    let left =
                        peel(lanes, &mut symbols[start..], end - start, distance, &mut flags);
                    tally[0][usize::from(distance)] += (end - start - left) as u32;
                    end = start + left;
                }
                let (fours, rest) = symbols[start..end].as_chunks::<4>();
                for four in fours {
                    tally
                        .iter_mut()
                        .zip(four)
                        .for_each(|(tally, &distance)| tally[usize::from(distance)] += 1);
                }
                rest.iter().for_each(|&distance| tally[0][usize::from(distance)] += 1);
            }
            let shift = symbol_shift(metric);
            symbols[..end].iter_mut().for_each(|symbol| *symbol >>= shift);
            let long = self
                .long
                .iter()
                .flatten()
                .filter(|(at, _)| (first..first + BLOCK_UNITS).contains(&(at / 8)));
            let long: Vec<u8> = long.flat_map(|(_, plies)| plies.to_le_bytes()).collect();
            compressor.push(&mut packed.blocks, &[&flags, &symbols[..end], &long])?;
        }
        for outcome in Outcome::BOTH {
            packed.histograms[outcome as usize] =
                self.weigh(lanes, outcome, &tallies[outcome as usize]);
        }
        Ok(packed)
    }

    /// Boards by distance, from tallies of positions. Few positions have an unusual weight.
    #[inline(always)]
    fn weigh(&self, lanes: impl Lanes, outcome: Outcome, tallies: &[[u32; 256]; 4]) -> Vec<u64> {
        let positions =
            |distance: usize| tallies.iter().map(|tally| u64::from(tally[distance])).sum::<u64>();
        let mut boards: Vec<u64> =
            (0..256).map(|distance| u64::from(USUAL_WEIGHT) * positions(distance)).collect();
        for (number, weights) in self.weights.chunks(64).enumerate() {
            let mut line = [USUAL_WEIGHT; 64];
            line[..weights.len()].copy_from_slice(weights);
            let mut unusual = !lanes.equal(Line::from_bytes(line), USUAL_WEIGHT);
            while unusual != 0 {
                let unit = 64 * number + unusual.trailing_zeros() as usize;
                let (decided, excess) =
                    (self.decided[outcome as usize][unit], USUAL_WEIGHT - self.weights[unit]);
                if decided != 0 {
                    for (k, distance) in self.distances[unit].to_le_bytes().into_iter().enumerate()
                    {
                        boards[usize::from(distance)] -= u64::from(excess * (decided >> k & 1));
                    }
                }
                unusual &= unusual - 1;
            }
        }
        for &(at, plies) in &self.long[outcome as usize] {
            boards.resize(boards.len().max(usize::from(plies) + 1), 0);
            boards[usize::from(LONG)] -= u64::from(self.weights[at / 8]);
            boards[usize::from(plies)] += u64::from(self.weights[at / 8]);
        }
        boards.truncate(boards.iter().rposition(|&boards| boards > 0).map_or(0, |last| last + 1));
        boards
    }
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
        let (line, real) =
            (Line::from_bytes(*window(symbols, at)), !0u64 >> (at + 64).saturating_sub(count));
        let same = lanes.equal(line, distance) & real;
        flags.extend_from_slice(&same.to_le_bytes());
        lanes.compress(line, real ^ same, window(symbols, left));
        left += (real ^ same).count_ones() as usize;
    }
    flags.truncate(end);
    left
}
