//! Packing, counting and digesting a subspace's values.

use super::sieve::VectorSieve;
use super::units::{self, digest};
use crate::planes::{Colour, MOST_WIDTH, Sheet, Spare, distinct_columns};
use crate::sides::Sides;
use crate::simd::{Lanes, Simd, Vector, bytes_mut, dispatch, with_h};
use crate::workers::{Phase, Workers};
use merels_db::{Blocks, Guess, Run, SetCoder};
use merels_game::Outcome;
use merels_game::Subspace;
use merels_tables::index::{BLOCK_UNITS, Orbit, Shape, rows};
use std::cell::RefCell;
use twox_hash::XxHash3_128;

/// Bytes before and after a sheet's units, so that a vector can be loaded at any run.
const MARGIN: usize = 8 * MOST_WIDTH;

/// How many earlier runs are tried as the guess for a run.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Quick = 4,
    Thorough = 125,
}

pub(crate) struct PackedValues {
    pub(crate) blocks: Vec<Blocks>,
    /// Boards won and lost.
    pub(crate) boards: Sides<u64>,
    pub(crate) digest: String,
}

/// `sheets` gives the positions that are not won and those that are lost, with the mover's first.
pub(crate) fn pack_values<'a>(
    workers: &Workers,
    simd: Simd,
    (subspace, effort): (Subspace, Effort),
    sheets: impl Fn(Orbit) -> Sides<Sheet<'a>> + Sync,
) -> PackedValues {
    let packed =
        workers.each_sheet(Phase::PackingValues, Colour::First, Orbit::all(), |middle, _| {
            let sheets = sheets(middle);
            let mut units = Units::of(simd, &sheets);
            (
                units.blocks(simd, effort),
                sheets.as_ref().map(|sheet| boards(simd, sheet)),
                units.hash,
            )
        });
    let all = |outcome| packed.iter().map(|(_, boards, _)| boards[outcome]).sum::<u64>();
    let not_won = all(Outcome::Won);
    PackedValues {
        boards: Sides { winner: subspace.boards() - not_won, loser: all(Outcome::Lost) },
        digest: digest(packed.iter().map(|&(_, _, hash)| hash)),
        blocks: packed.into_iter().map(|(blocks, _, _)| blocks).collect(),
    }
}

/// The boards that a sheet's positions stand for.
fn boards(simd: Simd, sheet: &Sheet) -> u64 {
    let mut boards = 0;
    dispatch!(simd, |lanes| {
        for matrix in sheet.layout.matrices(sheet.middle) {
            let (frame, mut count) = (matrix.frame, 0);
            for (outer, row) in
                frame.rows.orbits().zip(sheet.vectors[matrix.vectors].chunks_exact(frame.width()))
            {
                let words = with_h(outer.distinct());
                for (&vector, &distinct) in row.iter().zip(distinct_columns(frame.columns)) {
                    count += lanes.and(vector, lanes.and(words, distinct)).count_ones();
                }
            }
            boards += u64::from(count) * if frame.is_diagonal() { 1 } else { 2 };
        }
    });
    boards * u64::from(sheet.middle.distinct().len())
}

/// One sheet's values in the order of the table.
struct Units {
    count: usize,
    /// A byte of wins, and one of losses, for each unit.
    bytes: Sides<Spare>,
    /// At the first unit of each run, its length.
    lengths: Spare,
    /// Its part of the digest.
    hash: u128,
}

impl Units {
    fn of(simd: Simd, sheets: &Sides<Sheet>) -> Units {
        let (layout, middle) = (sheets.winner.layout, sheets.winner.middle);
        let count = Shape::of(layout.stones.0, layout.stones.1).units(middle);
        let room = || Spare::new((count + 2 * MARGIN).div_ceil(64));
        let (mut bytes, mut lengths) = (Sides::from_fn(|_| room()), room());
        let mut room_for_tiles = Spare::new(2 * layout.len(middle) + 1);
        let (tiles, mut end): (&mut [u64], _) = (bytemuck::cast_slice_mut(&mut room_for_tiles), 0);
        for (outcome, flip) in [(Outcome::Won, !0), (Outcome::Lost, 0)] {
            let (margin, units) = bytes_mut(&mut bytes[outcome]).split_at_mut(MARGIN);
            margin.fill(0);
            dispatch!(simd, |lanes| units::from_sheet(
                lanes,
                (&sheets[outcome], flip),
                &mut units[..count],
                #[inline(always)]
                |row, vectors| {
                    for (tiles, vector) in tiles[end..].as_chunks_mut().0.iter_mut().zip(vectors) {
                        *tiles = lanes.transpose_bytes(vector).0;
                    }
                    if row.from > 0 {
                        tiles.copy_within(end + row.from..end + row.inner.len(), end);
                    }
                    end += row.ranks().len();
                }
            ));
        }
        let starts = bytes_mut(&mut lengths);
        for row in rows(layout.stones, middle) {
            row.runs().for_each(|(_, run)| starts[run.start] = run.len() as u8);
        }
        Units {
            count,
            bytes,
            lengths,
            hash: XxHash3_128::oneshot(bytemuck::cast_slice(&tiles[..end])),
        }
    }

    fn blocks(&mut self, simd: Simd, effort: Effort) -> Blocks {
        thread_local!(static ROOM: RefCell<(SetCoder, Blocks)> = RefCell::default());
        let (bytes, lengths) =
            (self.bytes.as_mut().map(|bytes| &*bytes_mut(bytes)), &*bytes_mut(&mut self.lengths));
        let (mut runs, mut ends, mut end) = (Vec::new(), Vec::new(), 0);
        ROOM.with_borrow_mut(|(coder, blocks)| {
            dispatch!(simd, |lanes| for first in (0..self.count).step_by(BLOCK_UNITS) {
                let (last, mut start) = (self.count.min(first + BLOCK_UNITS), first);
                runs.clear();
                ends.clear();
                while start < last {
                    // A block's first run may be the rest of one from the block before.
                    end += if end == start { usize::from(lengths[start]) } else { 0 };
                    let earlier = &ends[ends.len().saturating_sub(effort as usize)..];
                    let guess = best_guess(lanes, bytes, MARGIN + start, end - start, earlier);
                    runs.push(Run { length: (end - start) as u8, guess });
                    ends.push(MARGIN + end);
                    start = end;
                }
                let sets = bytes.map(|bytes| &bytes[MARGIN + first..MARGIN + last]).both();
                coder.push(VectorSieve(lanes), blocks, sets, &runs);
            });
            blocks.take()
        })
    }
}

/// The guess that misses fewest of a run's first 64 bytes of each kind.
#[inline(always)]
fn best_guess(
    lanes: impl Lanes,
    bytes: Sides<&[u8]>,
    start: usize,
    length: usize,
    earlier_ends: &[usize],
) -> Guess {
    let load =
        |bytes: &[u8], at: usize| bytemuck::pod_read_unaligned::<Vector>(&bytes[at..at + 64]);
    let (won, lost, real) = (
        load(bytes.winner, start),
        load(bytes.loser, start),
        !0u64 >> 64usize.saturating_sub(length),
    );
    macro_rules! misses {
        ($won:expr, $lost:expr) => {{
            let (wins, losses) = (lanes.xor(won, $won), lanes.without(lanes.xor(lost, $lost), won));
            (!lanes.equal(wins, 0) & real).count_ones()
                + (!lanes.equal(losses, 0) & real).count_ones()
        }};
    }
    // Misses above, and the number of the guess below, so that the least wins with no branch.
    let (none, all) = (lanes.splat(0), lanes.splat(!0));
    let mut best = (misses!(none, none) << 8)
        .min(misses!(all, none) << 8 | 1)
        .min(misses!(none, all) << 8 | 2);
    if best >> 8 > 0 {
        for (number, &end) in (3..).zip(earlier_ends.iter().rev()) {
            best = best.min(
                misses!(load(bytes.winner, end - length), load(bytes.loser, end - length)) << 8
                    | number,
            );
        }
    }
    match best as u8 {
        0 => Guess::Neither,
        1 => Guess::First,
        2 => Guess::Second,
        number => Guess::Earlier(number - 2),
    }
}
