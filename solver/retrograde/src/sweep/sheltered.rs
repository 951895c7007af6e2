//! Where all of a colour's stones are in mills.

use super::spokes::{Spokes, covering};
use crate::planes::{BitRow, Cell, Colour, Frame, Spare, row_of};
use crate::simd::{Lanes, Portable, Vector, ones, with_h};
use merels_game::Points;
use merels_game::Rings;
use merels_tables::index::{Class, Orbit, Symmetries, Symmetry};
use std::sync::LazyLock;

/// A colour's stones that stand in no mill along their ring. Each needs its spoke full.
fn loose(colour: Colour, orbit: Orbit) -> u8 {
    let stones = colour.of(orbit.ring());
    stones & !Rings::PLAIN.in_mills(Points::masked(stones.into())).ring_bits() as u8
}

/// By colour, class of columns and point: where `k·i` has a loose stone there.
static LOOSE_COLUMNS: LazyLock<[Vec<[BitRow; 8]>; 2]> = LazyLock::new(|| {
    Colour::BOTH.map(|colour| {
        let row =
            |class, point| row_of(class, |orbit, _| covering(loose(colour, orbit), point as u8));
        Class::all().map(|class| std::array::from_fn(|point| row(class, point))).collect()
    })
});

/// A matrix of bits with those positions. `None` if it has none, as most do.
pub(super) fn all_in_mills(board: Rings, colour: Colour, frame: Frame) -> Option<Spare> {
    let frame = Frame { cell: Cell::Bit, ..frame };
    let (middle_loose, middle_stones) =
        (loose(colour, frame.middle), colour.of(frame.middle.ring()));
    if middle_loose & !board.spokes != 0 {
        return None;
    }
    let has_stone = &Spokes::of(colour, frame.columns).columns_with_stone;
    let has_loose = &LOOSE_COLUMNS[colour as usize][frame.columns.index()];
    let (width, mut found) = (frame.width(), None::<Spare>);
    for outer in frame.rows.orbits().filter(|&outer| loose(colour, outer) & !board.spokes == 0) {
        for h in Symmetry::all() {
            // The spokes that the inner ring must fill, and those that it can.
            let needed = h.of_points(loose(colour, outer)) | middle_loose;
            let offered = h.of_points(colour.of(outer.ring())) & middle_stones & board.spokes;
            if needed & !offered != 0 {
                continue;
            }
            for at in 0..width {
                let real = 0x0101_0101_0101_0101
                    * (0xff >> (8 * at + 8).saturating_sub(frame.columns.len()));
                let fills =
                    ones(needed.into()).fold(real, |all, point| all & has_stone[point][at].0[0]);
                let word = ones((!offered).into())
                    .fold(fills, |all, point| all & !has_loose[point][at].0[0]);
                if word != 0 {
                    let found =
                        found.get_or_insert_with(|| Spare::filled(frame.len(), Vector::ZERO));
                    let (vector, with_h) =
                        (&mut found[outer.rank() * width + at], with_h(Symmetries(1 << h.index())));
                    *vector = Portable.select(with_h, Vector([word; 8]), *vector);
                }
            }
        }
    }
    found
}
