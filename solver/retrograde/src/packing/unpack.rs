//! From files back to sheets, for a solve that has dropped a plane or is carrying on.

use super::units::{self, masks, window};
use crate::planes::{Layout, Sheet, Spare, Vectors};
use crate::sides::Sides;
use crate::simd::{Lanes, Simd, Vector, bytes_mut, dispatch};
use crate::sweep::gather::{Edited, Link, Reads, gather};
use crate::sweep::kernels::{join_all, mirror};
use crate::{mate_code, rank_code};
use merels_game::Outcome;
use merels_tables::Error;
use merels_tables::format::{DistanceBlock, MOST_DISTANCE_BYTES, TableFile, TableKind, ValueBlock};
use merels_tables::index::{BLOCK_UNITS, Orbit, Row, Spot, Symmetry, rows};

use std::sync::LazyLock;

/// A sheet's units of wins and of losses.
fn read_values(file: &TableFile, middle: Orbit) -> Result<Sides<Vec<u8>>, Error> {
    let mut block = ValueBlock::default();
    let mut units = Sides::from_fn(|_| Vec::with_capacity(file.shape().units(middle)));
    for number in file.shape().blocks_of(middle) {
        block.read(file, middle, number)?;
        units.winner.extend_from_slice(block.won());
        units.loser.extend_from_slice(block.lost());
    }
    Ok(units)
}

/// `kept` writes the kept units of some rows into an empty matrix. Every other position is an image
/// of one of those.
fn rebuild(
    simd: Simd,
    layout: &'static Layout,
    middle: Orbit,
    kept: impl Fn(&[Row], &mut [Vector]),
) -> Sheet<'static> {
    let (mut sheet, mut rows) =
        (Spare::filled(layout.len(middle), Vector::ZERO), rows(layout.stones, middle));
    for matrix in layout.matrices(middle) {
        let (frame, whole) = (matrix.frame, &mut sheet[matrix.vectors]);
        let mut stored = Spare::filled(frame.len(), Vector::ZERO);
        kept(&Vec::from_iter(rows.by_ref().take(frame.rows.len())), &mut stored);
        let images = |outer: Orbit| {
            outer.stabiliser().iter().map(move |j| Link::new(outer.rank(), outer.rank(), j))
        };
        let links: Vec<Link> = frame.rows.orbits().flat_map(images).collect();
        for g in middle.stabiliser().iter() {
            gather(simd, frame, whole, Edited::Both(g), Reads::All(&stored), &links);
        }
        if frame.is_diagonal() {
            let mirrored = mirror(simd, frame, whole);
            join_all(simd, frame.cell, whole, &mirrored);
        }
    }
    Sheet { layout, middle, vectors: Vectors::Made(sheet) }
}

/// The positions of a sheet that are not won, or those that are lost.
pub(crate) fn unpack_values(
    simd: Simd,
    layout: &'static Layout,
    (file, outcome): (&TableFile, Outcome),
    middle: Orbit,
) -> Result<Sheet<'static>, Error> {
    let units = &mut read_values(file, middle)?[outcome];
    if outcome == Outcome::Won {
        units.iter_mut().for_each(|unit| *unit = !*unit);
    }
    Ok(rebuild(simd, layout, middle, |rows, matrix| units::to_matrix(simd, rows, units, matrix)))
}

/// By orbit: the control that gives each `k` the byte of the least `k` for the same ring, which is
/// the only one stored.
static LEAST: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let least = |orbit: Orbit| std::array::from_fn(|k| orbit.least(Symmetry::new(k)).index() as u8);
    Orbit::all().map(least).map(u64::from_le_bytes).collect()
});

/// The mate codes of a sheet, or its rank codes.
pub(crate) fn unpack_codes(
    simd: Simd,
    layout: &'static Layout,
    values: &TableFile,
    table: (&TableFile, TableKind),
    middle: Orbit,
) -> Result<Sheet<'static>, Error> {
    let (mut decided, mut distinct) = (read_values(values, middle)?, Vec::new());
    values.shape().distinct(middle, 0..decided.winner.len(), &mut distinct);
    for units in decided.as_mut().both() {
        units.iter_mut().zip(&distinct).for_each(|(unit, distinct)| *unit &= distinct);
    }
    let mut codes = Spare::new(distinct.len().div_ceil(8));
    dispatch!(simd, |lanes| match table {
        (ranks, TableKind::Rank) =>
            read_ranks(lanes, ranks, middle, (&decided, &distinct), &mut codes),
        (mates, _) => read_mates(lanes, mates, middle, &decided, &mut codes),
    })?;
    let codes: &[u64] = bytemuck::cast_slice(&codes);
    Ok(rebuild(simd, layout, middle, |rows, matrix| {
        dispatch!(simd, |lanes| {
            for row in rows {
                let tiles = &mut matrix[row.outer.rank() * row.inner.len()..][..row.inner.len()];
                for (h, run) in row.runs() {
                    tiles[row.ranks()]
                        .iter_mut()
                        .zip(&codes[run])
                        .for_each(|(tile, &unit)| tile.0[h.index()] = unit);
                }
                for (tile, &least) in tiles.iter_mut().zip(&LEAST[row.inner.range()]) {
                    *tile = lanes.for_plane(&lanes.shuffle_bytes(*tile, least));
                }
            }
        })
    }))
}

/// Writes eight rank codes for each unit of a sheet.
#[inline(always)]
fn read_ranks(
    lanes: impl Lanes,
    file: &TableFile,
    middle: Orbit,
    (decided, distinct): (&Sides<Vec<u8>>, &[u8]),
    codes: &mut [Vector],
) -> Result<(), Error> {
    let mut room = Spare::new(MOST_DISTANCE_BYTES / 64 + 1);
    let symbols = bytes_mut(&mut room);
    let mut units = masks(&decided.winner).zip(masks(&decided.loser)).zip(masks(distinct));
    for (block, codes) in file.shape().blocks_of(middle).zip(codes.chunks_mut(BLOCK_UNITS / 8)) {
        let (length, mut next) = (file.read(block, &mut symbols[..MOST_DISTANCE_BYTES])?, 0);
        for (codes, ((won, lost), distinct)) in codes.iter_mut().zip(&mut units) {
            let drawn = distinct & !(won | lost);
            let wins = lanes.and(lanes.flag_bytes(won), lanes.splat(rank_code::WIN));
            *codes = lanes.select(lanes.flag_bytes(lost), lanes.splat(rank_code::LOSS), wins);
            *codes = lanes.or(*codes, lanes.expand(window(symbols, next), drawn));
            next += drawn.count_ones() as usize;
        }
        if next != length {
            return Err(file.malformed(block));
        }
    }
    Ok(())
}

/// Writes eight mate codes for each unit of a sheet.
#[inline(always)]
fn read_mates(
    lanes: impl Lanes,
    file: &TableFile,
    middle: Orbit,
    decided: &Sides<Vec<u8>>,
    codes: &mut [Vector],
) -> Result<(), Error> {
    let mut room = Spare::new(MOST_DISTANCE_BYTES / 64 + 1);
    let symbols = bytes_mut(&mut room);
    let units = decided.winner.chunks(BLOCK_UNITS).zip(decided.loser.chunks(BLOCK_UNITS));
    for ((block, (won, lost)), codes) in
        file.shape().blocks_of(middle).zip(units).zip(codes.chunks_mut(BLOCK_UNITS / 8))
    {
        let [wins, losses] = [won, lost]
            .map(|units| masks(units).map(|mask| mask.count_ones() as usize).sum::<usize>());
        // Any long distances follow the symbols, and have no codes of their own.
        if file.read(block, &mut symbols[..MOST_DISTANCE_BYTES])? < wins + losses {
            return Err(file.malformed(block));
        }
        symbols[..wins].iter_mut().for_each(|half| *half = mate_code::of_half(true, *half));
        symbols[wins..wins + losses]
            .iter_mut()
            .for_each(|half| *half = mate_code::of_half(false, *half));
        let (mut next_win, mut next_loss) = (0, wins);
        for ((won, lost), codes) in masks(won).zip(masks(lost)).zip(codes) {
            *codes = lanes.without(lanes.splat(mate_code::DRAW), lanes.flag_bytes(won | lost));
            for (mask, next) in [(won, &mut next_win), (lost, &mut next_loss)] {
                if mask != 0 {
                    *codes = lanes.or(*codes, lanes.expand(window(symbols, *next), mask));
                    *next += mask.count_ones() as usize;
                }
            }
        }
    }
    Ok(())
}

/// Gives some positions the distances to mate that their table has.
pub(crate) fn stored_distances(
    (values, mates): (&TableFile, &TableFile),
    positions: &mut [(Spot, u16)],
) -> Result<(), Error> {
    let mut slots = Vec::from_iter(
        positions.iter_mut().map(|(spot, plies)| (mates.shape().slot(*spot), plies)),
    );
    slots.sort_by_key(|(slot, _)| slot.block);
    for slots in slots.chunk_by_mut(|a, b| a.0.block == b.0.block) {
        let (first, mut value_block, mut block) =
            (slots[0].0, ValueBlock::default(), DistanceBlock::default());
        value_block.read(values, first.middle, first.block)?;
        block.read(mates, TableKind::Dtm, first, &value_block)?;
        for (slot, plies) in slots {
            **plies =
                block.distance(TableKind::Dtm, *slot).ok_or_else(|| mates.malformed(slot.block))?.0;
        }
    }
    Ok(())
}
