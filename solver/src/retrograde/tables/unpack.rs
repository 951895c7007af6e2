//! From files back to planes, for a solve that has dropped them or is carrying on.

use super::units::{self, masks, window};
use crate::format::{TableFile, ValueBlock};
use crate::index::{BLOCK_UNITS, ORBITS, Orbit, Row, Symmetry, rows};
use crate::retrograde::mate_code;
use crate::retrograde::planes::{Cell, Layout, Matrix, Plane};
use crate::retrograde::simd::{Lanes, Line, control, dispatch};
use crate::retrograde::sweep::kernels::{Gate, Step, complement, mirror};
use crate::retrograde::sweep::{Order, Scratch, for_each_block};
use crate::retrograde::work::Work;
use crate::{Error, Subspace};

/// The values of one middle ring, in the order of the file.
#[derive(Default)]
struct Decoded {
    block: Box<ValueBlock>,
    won: Vec<u8>,
    lost: Vec<u8>,
    rows: Vec<Row>,
}

impl Decoded {
    fn read(&mut self, file: &TableFile, layout: &Layout, middle: Orbit) -> Result<(), Error> {
        self.won.clear();
        self.lost.clear();
        self.rows.clear();
        self.rows.extend(rows(layout.stones, middle));
        for block in file.shape.blocks_of(middle) {
            self.block.read(file, middle, block)?;
            self.won.extend_from_slice(self.block.won());
            self.lost.extend_from_slice(self.block.lost());
        }
        Ok(())
    }
}

/// Rebuilds a block. `kept` writes the kept units of some rows into an empty matrix; every other
/// position is a symmetric image of one of those.
fn rebuild(
    scratch: &mut Scratch,
    layout: &Layout,
    middle: Orbit,
    mut rows: &[Row],
    mut kept: impl FnMut(&[Row], &mut [Line]),
    mut take: impl FnMut(&Matrix, &[Line]),
) {
    for (upper, lower) in layout.pairs(middle) {
        let (own, size, kernel);
        ((own, rows), size, kernel) =
            (rows.split_at(upper.outer.len()), upper.lines().len(), scratch.rows(upper.inner));
        let [stored, whole] = &mut scratch.spare;
        stored[..size].fill(Line::ZERO);
        whole[..size].fill(Line::ZERO);
        kept(own, stored);
        for a in middle.stabiliser().iter() {
            let images = own.iter().enumerate().flat_map(|(row, Row { outer, .. })| {
                outer.stabiliser().iter().map(move |j| Step::ungated(row, row, control(a, j)))
            });
            kernel.gather(whole, stored, a, Gate::All, images);
        }
        let base = lower.is_upper().then_some(&whole[..size]);
        mirror(kernel.simd, layout.cell, (lower.outer, lower.inner), stored, base, whole);
        take(lower, &stored[..lower.lines().len()]);
        if !lower.is_upper() {
            take(upper, &whole[..size]);
        }
    }
}

/// Runs `unpack` on every block in parallel, and gives the first error.
fn unpack_blocks<T: Send, S>(
    blocks: impl IntoIterator<Item = T>,
    scratch: impl Fn() -> S + Sync,
    unpack: impl Fn(&mut S, Orbit, T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let mut results: Vec<Result<(), Error>> = (0..ORBITS).map(|_| Ok(())).collect();
    for_each_block(
        Order::ByOther,
        blocks.into_iter().zip(&mut results),
        scratch,
        |scratch, middle, (block, result)| {
            *result = unpack(scratch, middle, block);
        },
    );
    results.into_iter().collect()
}

/// The planes of positions that are not won, and that are lost.
pub(crate) fn unpack_values(
    work: &Work,
    subspace: Subspace,
    file: &TableFile,
) -> Result<[Plane; 2], Error> {
    let layout = Layout::new((subspace.mover, subspace.other), Cell::Bit);
    let (mut not_won, mut lost) = (work.plane(layout.clone())?, work.plane(layout.clone())?);
    let blocks = not_won.blocks_mut().1.into_iter().zip(lost.blocks_mut().1);
    let scratch = || (work.scratch(Cell::Bit), Decoded::default());
    unpack_blocks(blocks, scratch, |(scratch, decoded), middle, (not_won, lost)| {
        decoded.read(file, &layout, middle)?;
        for (units, block, opposite) in
            [(&decoded.won[..], not_won, true), (&decoded.lost[..], lost, false)]
        {
            let kept =
                |rows: &[Row], matrix: &mut [Line]| units::to_tiles(work.simd, rows, units, matrix);
            rebuild(
                scratch,
                &layout,
                middle,
                &decoded.rows,
                kept,
                |matrix, lines| match opposite {
                    true => complement(work.simd, matrix.inner, &mut block[matrix.lines()], lines),
                    false => block[matrix.lines()].copy_from_slice(lines),
                },
            );
        }
        Ok(())
    })?;
    Ok([not_won, lost])
}

/// The plane of the mate code that a move to each position earns.
pub(crate) fn unpack_mates(
    work: &Work,
    subspace: Subspace,
    values: &TableFile,
    mates: &TableFile,
) -> Result<Plane, Error> {
    let mut plane = work.plane(Layout::new((subspace.mover, subspace.other), Cell::Byte))?;
    let (layout, blocks) = plane.blocks_mut();
    // Only the least `k` for each inner ring is stored; this gives the others its byte.
    let least = |orbit: Orbit| std::array::from_fn(|k| orbit.least(Symmetry::new(k)).index() as u8);
    let least: Vec<u64> = Orbit::all().map(least).map(u64::from_le_bytes).collect();
    let scratch = || (work.scratch(Cell::Byte), Decoded::default(), Vec::new(), Vec::new());
    unpack_blocks(blocks, scratch, |(scratch, decoded, distinct, codes), middle, block| {
        decoded.read(values, layout, middle)?;
        values.shape.distinct(middle, 0..decoded.won.len(), distinct);
        for units in [&mut decoded.won, &mut decoded.lost] {
            units.iter_mut().zip(&*distinct).for_each(|(unit, distinct)| *unit &= distinct);
        }
        codes.clear();
        dispatch!(work.simd, |lanes| read_codes(lanes, mates, middle, decoded, codes))?;
        let kept = |rows: &[Row], matrix: &mut [Line]| {
            dispatch!(work.simd, |lanes| {
                for row in rows {
                    let tiles = &mut matrix[row.outer.rank() * row.inner.len()..][row.ranks()];
                    for (h, run) in row.runs() {
                        tiles
                            .iter_mut()
                            .zip(&codes[run])
                            .for_each(|(tile, &unit)| tile.0[h.index()] = unit);
                    }
                }
                for row in rows {
                    let tiles = &mut matrix[row.outer.rank() * row.inner.len()..];
                    for (tile, &least) in tiles.iter_mut().zip(&least[row.inner.range()]) {
                        *tile = lanes.shuffle_bytes(*tile, least);
                    }
                }
            })
        };
        rebuild(scratch, layout, middle, &decoded.rows, kept, |matrix, lines| {
            block[matrix.lines()].copy_from_slice(lines)
        });
        Ok(())
    })?;
    Ok(plane)
}

/// Appends eight codes for each unit of a middle ring.
#[inline(always)]
fn read_codes(
    lanes: impl Lanes,
    file: &TableFile,
    middle: Orbit,
    values: &Decoded,
    codes: &mut Vec<u64>,
) -> Result<(), Error> {
    let mut symbols = [0; 8 * BLOCK_UNITS + 64];
    let units = values.won.chunks(BLOCK_UNITS).zip(values.lost.chunks(BLOCK_UNITS));
    for (block, (won, lost)) in file.shape.blocks_of(middle).zip(units) {
        let length = file.read(block, &mut symbols[..8 * BLOCK_UNITS])?;
        let [wins, losses] = [won, lost]
            .map(|units| masks(units).map(|mask| mask.count_ones() as usize).sum::<usize>());
        if length != wins + losses {
            return Err(file.malformed(block));
        }
        // A symbol is half a distance, and the move that leads here adds a ply.
        symbols[..wins].iter_mut().for_each(|half| *half = half.wrapping_add(mate_code::loss(2)));
        symbols[wins..length].iter_mut().for_each(|half| *half = mate_code::win(1) - *half);
        let (mut next_win, mut next_loss) = (0, wins);
        let draws = lanes.splat(u64::from_le_bytes([mate_code::DRAW; 8]));
        for (won, lost) in masks(won).zip(masks(lost)) {
            let line = lanes.or(
                lanes.expand(window(&mut symbols, next_win), won),
                lanes.expand(window(&mut symbols, next_loss), lost),
            );
            codes.extend_from_slice(&lanes.or(line, lanes.keep_bytes(draws, !(won | lost))).0);
            next_win += won.count_ones() as usize;
            next_loss += lost.count_ones() as usize;
        }
    }
    Ok(())
}
