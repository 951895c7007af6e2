//! Giving one byte to many positions of a plane of bytes: those of a sweep, or those of a list.

use crate::planes::{Frame, Layout, Listing, Plane};
use crate::simd::{Simd, Vector, dispatch};
use crate::sweep::kernels::assign;
use crate::workers::{Phase, Workers};
use merels_tables::index::Orbit;

/// A sheet, and the byte to give.
pub(super) struct Marks<'a> {
    pub(super) simd: Simd,
    pub(super) byte: u8,
    layout: &'static Layout,
    sheet: &'a mut [Vector],
}

impl<'a> Marks<'a> {
    pub(super) fn of(simd: Simd, plane: &'a mut Plane, byte: u8) -> Vec<Marks<'a>> {
        let layout = plane.layout;
        plane.sheets_mut().into_iter().map(|sheet| Marks { simd, byte, layout, sheet }).collect()
    }

    pub(super) fn matrix(&self, frame: Frame) -> &[Vector] {
        &self.sheet[self.layout.matrix(frame)]
    }

    /// Marks the positions that a matrix of bits has.
    pub(super) fn mark(&mut self, frame: Frame, bits: &[Vector]) {
        assign(self.simd, frame, (&mut self.sheet[self.layout.matrix(frame)], bits), self.byte);
    }
}

pub(super) fn mark_listed(
    workers: &Workers,
    simd: Simd,
    plane: &mut Plane,
    listed: &Listing,
    byte: u8,
) {
    let layout = plane.layout;
    let sheets = Orbit::all().zip(plane.sheets_mut());
    let sheets = sheets.filter(|&(middle, _)| !listed.entries(middle).is_empty());
    workers.each_if_many(Phase::Frontier, listed.len(), sheets.collect(), |(middle, sheet)| {
        dispatch!(simd, |lanes| {
            listed.spots(middle).for_each(|spot| {
                lanes.prefetch(sheet.as_ptr().wrapping_add(layout.byte(spot) / 64))
            });
            for spot in listed.spots(middle) {
                spot.each_copy(
                    #[inline(always)]
                    |copy, places| {
                        let tile = &mut sheet[layout.byte(copy) / 64];
                        let places = lanes.for_plane(&lanes.flag_bytes(places));
                        *tile = lanes.select(places, lanes.splat(byte), *tile);
                    },
                );
            }
        })
    });
}
