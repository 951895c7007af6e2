//! Packing, counting and digesting a subspace's distances, or the ranks or holds of its draws.

use super::sieve::VectorSieve;
use super::symbols::Units;
use super::units::digest;
use crate::planes::{Cell, Colour, Sheet, Spare};
use crate::sides::Sides;
use crate::simd::{Simd, bytes, dispatch, ones};
use crate::workers::{Phase, Workers};
use merels_db::{Blocks, Census, Changes, Codebook, Compressor};
use merels_game::{Outcome, Points};
use merels_tables::format::{LONG, TableKind};
use merels_tables::index::{Orbit, Spot, rows};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use twox_hash::XxHash3_128;

/// The codes of a table are made from one sheet in this many.
const SAMPLED: usize = 41;

/// One sheet's distances, with the mover's stones first.
pub(crate) struct Distances<'a> {
    /// The positions that are not won, and those that are lost.
    pub(crate) values: Sides<Sheet<'a>>,
    /// A sheet of bytes in the order of tables, with 0 for a draw.
    pub(crate) bytes: Spare,
    /// Distances that overrule those bytes, and later ones the earlier. Each is of an upper matrix.
    pub(crate) singles: Vec<(Spot, u16)>,
}

/// The distances of the wins, or of the losses.
#[derive(Default)]
pub(crate) struct Histogram {
    /// By distance, up to the longest.
    pub(crate) boards: Vec<u64>,
    /// The mover's and the other side's stones in the first position with the longest distance.
    pub(crate) longest: Option<(Points, Points)>,
}

pub(crate) struct PackedDistances {
    pub(crate) blocks: Vec<Blocks>,
    /// That of a table of `dtc`. The others are zstd frames, as their repeats are longer.
    pub(crate) codebook: Option<Codebook>,
    pub(crate) digest: String,
    pub(crate) histograms: Sides<Histogram>,
}

/// What a thread keeps from sheet to sheet.
#[derive(Default)]
struct Room {
    units: Units,
    changes: Changes,
    compressor: Option<Compressor>,
    blocks: Blocks,
}

thread_local!(static ROOM: RefCell<Room> = RefCell::default());

pub(crate) fn pack_distances<'a>(
    workers: &Workers,
    simd: Simd,
    kind: TableKind,
    sheets: impl Fn(Orbit) -> Distances<'a> + Sync,
) -> io::Result<PackedDistances> {
    let codebook =
        (kind == TableKind::Dtc).then(|| codebook(workers, simd, &sheets)).transpose()?;
    let packed =
        workers.each_sheet(Phase::PackingDistances, Colour::First, Orbit::all(), |middle, _| {
            ROOM.with_borrow_mut(|Room { units, changes, compressor, blocks }| {
                let compressor = match compressor {
                    Some(compressor) => compressor,
                    None => compressor.insert(Compressor::new(1)?),
                };
                let mut sheet = sheets(middle);
                let long = sheet.apply_singles(simd);
                units.fill(simd, &sheet.values, &sheet.bytes, &long);
                let boards = units.pack(simd, kind, &mut |parts| {
                    let Some(codebook) = &codebook else { return compressor.push(blocks, &parts) };
                    find_changes(simd, changes, parts);
                    push_changes(simd, codebook, blocks, changes);
                    Ok(())
                });
                let (blocks, boards) = (blocks.take(), boards?);
                let longest = Sides::from_fn(|outcome| {
                    units.first_at(simd, outcome, boards[outcome].len().checked_sub(1)?)
                });
                Ok((blocks, sheet.hash(&long), boards, longest))
            })
        });
    let packed = packed.into_iter().collect::<io::Result<Vec<_>>>()?;
    let mut histograms = Sides::<Histogram>::default();
    for ((_, _, boards, longest), outcome) in
        packed.iter().flat_map(|part| Outcome::BOTH.map(|outcome| (part, outcome)))
    {
        let (all, boards) = (&mut histograms[outcome], &boards[outcome]);
        if boards.len() > all.boards.len() {
            all.boards.resize(boards.len(), 0);
            all.longest = longest[outcome].map(Spot::stones);
        }
        all.boards.iter_mut().zip(boards).for_each(|(all, boards)| *all += boards);
    }
    let digest = digest(packed.iter().map(|&(_, hash, ..)| hash));
    Ok(PackedDistances {
        blocks: packed.into_iter().map(|(blocks, ..)| blocks).collect(),
        codebook,
        digest,
        histograms,
    })
}

/// The codes that suit a sample of the sheets.
fn codebook<'a>(
    workers: &Workers,
    simd: Simd,
    sheets: &(impl Fn(Orbit) -> Distances<'a> + Sync),
) -> io::Result<Codebook> {
    let sample = Orbit::all().skip(SAMPLED / 2).step_by(SAMPLED).collect();
    let censuses = workers.each(Phase::PackingDistances, sample, |middle| {
        ROOM.with_borrow_mut(|Room { units, changes, .. }| {
            let (mut sheet, mut census) = (sheets(middle), Census::default());
            let long = sheet.apply_singles(simd);
            units.fill(simd, &sheet.values, &sheet.bytes, &long);
            units.pack(simd, TableKind::Dtc, &mut |parts| {
                find_changes(simd, changes, parts);
                census.add(changes);
                Ok(())
            })?;
            Ok(census)
        })
    });
    Ok(Codebook::suited_to(&censuses.into_iter().collect::<io::Result<Vec<_>>>()?))
}

fn find_changes(simd: Simd, changes: &mut Changes, parts: [&[u8]; 2]) {
    dispatch!(simd, |lanes| changes.fill(VectorSieve(lanes), parts))
}

fn push_changes(simd: Simd, codebook: &Codebook, blocks: &mut Blocks, changes: &mut Changes) {
    dispatch!(simd, |_lanes| codebook.push(blocks, changes))
}

impl Distances<'_> {
    /// Gives the distances whose byte is [`LONG`], for every image that the digest takes in.
    fn apply_singles(&mut self, simd: Simd) -> BTreeMap<Spot, u16> {
        let (layout, tiles) = (self.values.winner.layout.with(Cell::Byte), &mut *self.bytes);
        let mut long = BTreeMap::new();
        dispatch!(simd, |lanes| {
            for (number, &(spot, plies)) in self.singles.iter().enumerate() {
                let ahead = self.singles.get(number + 8).map_or(spot, |&(spot, _)| spot);
                lanes.prefetch(tiles.as_ptr().wrapping_add(layout.byte(ahead) / 64));
                spot.each_copy(
                    #[inline(always)]
                    |copy, places| {
                        let (tile, byte) =
                            (&mut tiles[layout.byte(copy) / 64], plies.min(LONG.into()) as u8);
                        *tile = lanes.select(lanes.flag_bytes(places), lanes.splat(byte), *tile);
                        if byte == LONG && copy.outer <= copy.inner {
                            long.extend(ones(places).map(|place| (copy.at(place), plies)));
                        }
                    },
                );
            }
        });
        long
    }

    /// Hashes the kept tiles, after closing the gaps that a matrix on the diagonal leaves among them.
    fn hash(mut self, long: &BTreeMap<Spot, u16>) -> u128 {
        let (layout, middle) =
            (self.values.winner.layout.with(Cell::Byte), self.values.winner.middle);
        let mut end = 0;
        for row in rows(layout.stones, middle) {
            let tiles = layout.row(middle, row.outer);
            if tiles.start + row.from != end {
                self.bytes.copy_within(tiles.start + row.from..tiles.end, end);
            }
            end += row.ranks().len();
        }
        let long: Vec<u8> = long.values().flat_map(|plies| plies.to_le_bytes()).collect();
        let bytes = bytes(&self.bytes[..end]);
        if long.is_empty() {
            XxHash3_128::oneshot(bytes)
        } else {
            XxHash3_128::oneshot(&[bytes, &long].concat())
        }
    }
}
