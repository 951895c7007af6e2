//! A plane's memory, sheet by sheet.

use super::layout::{Cell, Layout};
use super::pool::Pool;
use super::spare::Vectors;
use crate::simd::{Vector, bytes};
use memmap2::MmapMut;
use merels_tables::index::{Orbit, Spot};
use std::io;
use std::sync::Arc;

pub(crate) struct Plane {
    pub(crate) layout: &'static Layout,
    slabs: Vec<MmapMut>,
    pool: Arc<Pool>,
}

/// The positions of a plane that have one middle ring.
pub(crate) struct Sheet<'a> {
    pub(crate) layout: &'static Layout,
    pub(crate) middle: Orbit,
    pub(crate) vectors: Vectors<'a>,
}

impl Plane {
    /// A plane of undefined content, which its maker must overwrite.
    pub(crate) fn new(pool: &Arc<Pool>, layout: &'static Layout) -> io::Result<Plane> {
        let mut plane = Plane { layout, slabs: Vec::new(), pool: pool.clone() };
        for _ in 0..layout.slabs {
            plane.slabs.push(pool.take()?);
        }
        Ok(plane)
    }

    #[inline]
    pub(crate) fn vectors(&self, middle: Orbit) -> &[Vector] {
        let (slab, start) = self.layout.homes[middle.index()];
        &bytemuck::cast_slice(&self.slabs[slab])[start..][..self.layout.len(middle)]
    }

    pub(crate) fn sheet(&self, middle: Orbit) -> Sheet<'_> {
        Sheet { layout: self.layout, middle, vectors: Vectors::Kept(self.vectors(middle)) }
    }

    /// Every sheet, in the order of the middle orbits, for threads to share out.
    pub(crate) fn sheets_mut(&mut self) -> Vec<&mut [Vector]> {
        let mut rests: Vec<&mut [Vector]> =
            self.slabs.iter_mut().map(|slab| bytemuck::cast_slice_mut(slab)).collect();
        let sheets = Orbit::all().zip(&self.layout.homes).map(|(middle, &(slab, _))| {
            let sheet;
            (sheet, rests[slab]) =
                std::mem::take(&mut rests[slab]).split_at_mut(self.layout.len(middle));
            sheet
        });
        sheets.collect()
    }

    /// The cells of many spots of upper matrices; a set bit is any byte but 0. All places are found before any is
    /// read, which leaves a loop so short that its cache misses overlap.
    pub(crate) fn read(&self, spots: &[Spot]) -> Vec<u8> {
        let cell = |&spot: &Spot| {
            let (byte, bits) = match self.layout.cell {
                Cell::Bit => self.layout.bit(spot),
                Cell::Byte => (self.layout.byte(spot), !0),
            };
            (&bytes(self.vectors(spot.middle))[byte], bits)
        };
        let cells: Vec<(&u8, u8)> = spots.iter().map(cell).collect();
        cells.iter().map(|&(byte, bits)| byte & bits).collect()
    }
}

impl Drop for Plane {
    fn drop(&mut self) {
        self.pool.give_back(&mut self.slabs);
    }
}
