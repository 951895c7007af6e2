//! Planes for tests, filled a position at a time.

use super::{Cell, Frame, Layout, Plane};
use crate::simd::bytes_mut;
use merels_game::Points;
use merels_tables::index::{Orbit, Spot};
use std::sync::Arc;

/// The same for all images of a board, and mostly 0, so that one move missed or added shows.
pub(crate) fn noise(salt: u64, cell: Cell, (first, second): (Points, Points)) -> u8 {
    let (first, second) = Spot::of(first, second).canonical().stones();
    let mut random = fastrand::Rng::with_seed(
        salt << 48 | u64::from(first.ring_bits()) << 24 | u64::from(second.ring_bits()),
    );
    let byte = if random.u8(..8) == 0 { random.u8(1..) } else { 0 };
    if cell == Cell::Bit { byte.min(1) } else { byte }
}

pub(crate) fn plane_of_noise(salt: u64, stones: (u8, u8), cell: Cell) -> Plane {
    plane_of(stones, cell, |board| noise(salt, cell, board))
}

/// `fill` must give the same for all images of a board.
pub(crate) fn plane_of(
    stones: (u8, u8),
    cell: Cell,
    fill: impl Fn((Points, Points)) -> u8,
) -> Plane {
    let layout = Layout::of(stones, cell);
    let mut plane = Plane::new(&Arc::default(), layout).unwrap();
    for (middle, sheet) in Orbit::all().zip(plane.sheets_mut()) {
        for spot in layout.matrices(middle).flat_map(|matrix| spots(matrix.frame)) {
            let (byte, shift) = if cell == Cell::Bit {
                (layout.bit(spot).0, spot.inner.rank() % 8)
            } else {
                (layout.byte(spot), 0)
            };
            bytes_mut(sheet)[byte] |= fill(spot.stones()) << shift;
        }
    }
    plane
}

pub(crate) fn spots(Frame { middle, rows, columns, .. }: Frame) -> impl Iterator<Item = Spot> {
    let tile = move |outer, inner| Spot {
        middle,
        outer,
        inner,
        h: Default::default(),
        k: Default::default(),
    };
    let tiles =
        rows.orbits().flat_map(move |outer| columns.orbits().map(move |inner| tile(outer, inner)));
    tiles.flat_map(|tile| (0..64).map(move |place| tile.at(place)))
}
