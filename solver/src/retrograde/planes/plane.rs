//! A plane's memory, block by block.

use super::{Cell, Layout, Pool, SLAB_BYTES};
use crate::Error;
use crate::index::{Class, Orbit, Spot, Symmetries, Symmetry};
use crate::retrograde::simd::{Line, spread};
use memmap2::MmapMut;
use std::sync::Arc;

const SLAB_LINES: usize = SLAB_BYTES / 64;

pub(crate) struct Plane {
    pub(crate) layout: Layout,
    /// By middle ring: the slab, and the first line in it.
    places: Vec<(u32, u32)>,
    slabs: Vec<MmapMut>,
    pool: Arc<Pool>,
}

impl Plane {
    /// A plane of undefined content, which its maker must overwrite. `make_room` is told how many
    /// bytes it is about to take.
    pub(crate) fn new(
        pool: &Arc<Pool>,
        layout: Layout,
        make_room: impl FnOnce(u64),
    ) -> Result<Plane, Error> {
        let mut filled = vec![0];
        let places = Orbit::all().map(|middle| {
            let lines = layout.block_lines(middle);
            let slab = filled
                .iter()
                .position(|filled| filled + lines <= SLAB_LINES)
                .unwrap_or(filled.len());
            filled.resize(filled.len().max(slab + 1), 0);
            filled[slab] += lines;
            (slab as u32, (filled[slab] - lines) as u32)
        });
        let places = places.collect();
        make_room(filled.len() as u64 * SLAB_BYTES as u64);
        let mut plane = Plane { layout, places, slabs: Vec::new(), pool: pool.clone() };
        for _ in filled {
            plane.slabs.push(pool.take()?);
        }
        Ok(plane)
    }

    /// From a block's first byte to the end of its slab.
    #[inline(always)]
    fn onward(&self, middle: Orbit) -> &[u8] {
        let (slab, start) = self.places[middle.index()];
        &self.slabs[slab as usize][64 * start as usize..]
    }

    pub(crate) fn block(&self, middle: Orbit) -> &[Line] {
        &bytemuck::cast_slice(self.onward(middle))[..self.layout.block_lines(middle)]
    }

    #[inline]
    pub(crate) fn matrix(&self, middle: Orbit, outer: Class) -> &[Line] {
        &bytemuck::cast_slice(self.onward(middle))[self.layout.matrix(middle, outer)]
    }

    /// The layout, and every block in the order of the middle rings, for threads to share out.
    pub(crate) fn blocks_mut(&mut self) -> (&Layout, Vec<&mut [Line]>) {
        let mut rests: Vec<&mut [Line]> =
            self.slabs.iter_mut().map(|slab| bytemuck::cast_slice_mut(slab)).collect();
        let blocks = Orbit::all().zip(&self.places).map(|(middle, &(slab, _))| {
            let rest = &mut rests[slab as usize];
            let block;
            (block, *rest) = std::mem::take(rest).split_at_mut(self.layout.block_lines(middle));
            block
        });
        (&self.layout, blocks.collect())
    }

    /// The byte that holds a position: alone, or as bit `k`. Nothing is read yet.
    #[inline(always)]
    fn cell(&self, spot: Spot) -> &u8 {
        let (tile, h) = (self.layout.tile(spot), spot.h.index());
        &self.onward(spot.middle)[if self.layout.cell == Cell::Bit {
            8 * tile + h
        } else {
            64 * tile + 8 * h + spot.k.index()
        }]
    }

    /// The bits or bytes of many positions. All places are found before any is read, which leaves
    /// a loop so short that its cache misses overlap.
    pub(crate) fn read(&self, spots: &[Spot]) -> Vec<u8> {
        let cells: Vec<&u8> = spots.iter().map(|&spot| self.cell(spot)).collect();
        let mut found: Vec<u8> = cells.into_iter().copied().collect();
        if self.layout.cell == Cell::Bit {
            found
                .iter_mut()
                .zip(spots)
                .for_each(|(byte, spot)| *byte = *byte >> spot.k.index() & 1);
        }
        found
    }
}

impl Drop for Plane {
    fn drop(&mut self) {
        self.pool.give_back(&mut self.slabs);
    }
}

/// All the bits that stand for a position: in its own tile, and in its mirror image's.
#[inline]
pub(crate) fn copies(spot: Spot) -> [(Spot, u64); 2] {
    let coset = |g: Symmetry, ring: Orbit| {
        ring.stabiliser().iter().map(|j| g * j).collect::<Symmetries>().0
    };
    let cross = |rows: u8, columns: u8| spread(rows) & u64::from_le_bytes([columns; 8]);
    let (mut own, mut mirrored) = (0, 0);
    for a in spot.middle.stabiliser().iter() {
        let (hs, ks) = (coset(a * spot.h, spot.outer), coset(a * spot.k, spot.inner));
        own |= cross(hs, ks);
        mirrored |= cross(ks, hs);
    }
    [(spot, own), (spot.mirrored(), mirrored)]
}
