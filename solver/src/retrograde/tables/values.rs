//! Packing, counting and digesting a subspace's values.

use super::{digest, pack_blocks, units};
use crate::Error;
use crate::index::{BLOCK_UNITS, Orbit, rows};
use crate::retrograde::planes::Plane;
use crate::retrograde::simd::{Simd, dispatch, spread};
use crate::retrograde::sweep::kernels::words;
use crate::retrograde::work::{Phase, Work};
use merels_db::Blocks;
use twox_hash::XxHash3_128;

pub(crate) struct PackedValues {
    pub(crate) runs: Vec<Blocks>,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    pub(crate) digest: String,
}

#[derive(Default)]
struct Buffers {
    tiles: Vec<u64>,
    units: [Vec<u8>; 2],
    block: Vec<u8>,
}

pub(crate) fn pack_values(
    work: &Work,
    not_won: &Plane,
    lost: &Plane,
    level: i32,
) -> Result<PackedValues, Error> {
    let _phase = work.enter(Phase::PackingValues);
    let distinct: Vec<u64> =
        Orbit::all().map(|orbit| u64::from_le_bytes([orbit.distinct().0; 8])).collect();
    let packed = pack_blocks(level, Buffers::default, |buffers, compressor, middle| {
        buffers.tiles.clear();
        let mut boards = [0; 2];
        for (side, (plane, flip)) in [(not_won, !0), (lost, 0)].into_iter().enumerate() {
            boards[side] =
                list_tiles(work.simd, (plane, flip), middle, &distinct, &mut buffers.tiles);
            units::from_tiles(
                work.simd,
                &plane.layout,
                middle,
                (plane.block(middle), flip),
                &mut buffers.units[side],
            );
        }
        let mut blocks = Blocks::default();
        for (won, lost) in
            buffers.units[0].chunks(BLOCK_UNITS).zip(buffers.units[1].chunks(BLOCK_UNITS))
        {
            // One frame for both: a second set of entropy codes costs more than it saves.
            buffers.block.clear();
            buffers.block.extend_from_slice(won);
            buffers.block.extend_from_slice(lost);
            compressor.push(&mut blocks, &[&buffers.block])?;
        }
        Ok((blocks, boards, XxHash3_128::oneshot(bytemuck::cast_slice(&buffers.tiles))))
    })?;
    Ok(PackedValues {
        wins: packed.iter().map(|(_, boards, _)| boards[0]).sum(),
        losses: packed.iter().map(|(_, boards, _)| boards[1]).sum(),
        digest: digest(packed.iter().map(|&(_, _, hash)| hash)),
        runs: packed.into_iter().map(|(blocks, _, _)| blocks).collect(),
    })
}

/// Appends a block's tiles in the order of the digest, and counts the boards that they stand for.
fn list_tiles(
    simd: Simd,
    (plane, flip): (&Plane, u64),
    middle: Orbit,
    distinct: &[u64],
    tiles: &mut Vec<u64>,
) -> u64 {
    let (block, mut boards) = (plane.block(middle), 0);
    dispatch!(simd, |_lanes| {
        for row in rows(plane.layout.stones, middle) {
            let own = &words(&block[plane.layout.row(middle, row.outer)])[row.ranks()];
            let (inners, outers) =
                (&distinct[row.inner.range()][row.from..], spread(row.outer.distinct().0));
            let count = |(tile, inners): (&u64, &u64)| {
                u64::from(((tile ^ flip) & inners & outers).count_ones())
            };
            // Each tile stands for its mirror image too, unless that is itself.
            boards += 2 * own.iter().zip(inners).map(count).sum::<u64>();
            if row.inner == row.outer.class() {
                boards -= count((&own[0], &inners[0]));
            }
            tiles.extend(own.iter().map(|tile| tile ^ flip));
        }
    });
    boards * u64::from(middle.distinct().len())
}
