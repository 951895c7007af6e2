//! Each kind of pull against the game's own moves, on planes of noise.

use super::*;
use crate::index::{Orbit, Spot};
use crate::retrograde::planes::{
    Bit, Cell, Colour, Families, Frame, Layout, Locator, Plane, Spare,
};
use crate::retrograde::simd::{Simd, byte_of, bytes, bytes_mut};
use crate::{Point, Points, Position, Rules, Subspace, Variant};
use std::sync::Arc;

/// The same for all images of a board, and mostly 0, so that one move missed or added shows.
fn noise(salt: u64, cell: Cell, (first, second): (Points, Points)) -> u8 {
    let (first, second) = Spot::of(first, second).canonical().stones();
    let mut random =
        fastrand::Rng::with_seed(salt << 48 | u64::from(first.0) << 24 | u64::from(second.0));
    let byte = if random.u8(..8) == 0 { random.u8(1..) } else { 0 };
    if cell == Cell::Bit { byte.min(1) } else { byte }
}

fn plane_of_noise(salt: u64, stones: (u8, u8), cell: Cell) -> Plane {
    let layout = Layout::of(stones, cell);
    let mut plane = Plane::new(&Arc::default(), layout).unwrap();
    for (middle, sheet) in Orbit::all().zip(plane.sheets_mut()) {
        for spot in layout.matrices(middle).flat_map(|matrix| spots(matrix.frame)) {
            let (byte, shift) = if cell == Cell::Bit {
                (layout.bit(spot).0, spot.inner.rank() % 8)
            } else {
                (layout.byte(spot), 0)
            };
            bytes_mut(sheet)[byte] |= noise(salt, cell, spot.stones()) << shift;
        }
    }
    plane
}

fn spots(Frame { middle, rows, columns, .. }: Frame) -> impl Iterator<Item = Spot> {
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

fn assert_matrices(
    stones: (u8, u8),
    cell: Cell,
    make: impl Fn(Simd, Frame) -> Spare,
    expected: impl Fn(Spot) -> u8,
) {
    for matrix in Orbit::all().flat_map(|middle| Layout::of(stones, cell).matrices(middle)) {
        let found =
            Vec::from_iter(Simd::available().into_iter().map(|simd| make(simd, matrix.frame)));
        for spot in spots(matrix.frame).step_by(5) {
            let (row, column, expected) =
                (spot.outer.rank() * matrix.frame.width(), spot.inner.rank(), expected(spot));
            for found in &found {
                let byte = |vector: usize| bytes(found)[64 * vector + byte_of(spot.place())];
                let found = if cell == Cell::Bit {
                    byte(row + column / 8) >> (column % 8) & 1
                } else {
                    byte(row + column)
                };
                assert_eq!(found, expected, "{:?}", spot.stones());
            }
        }
    }
}

#[test]
fn a_pull_takes_the_best_that_a_move_leads_to() {
    for (variant, colour, cell, places, flies) in [
        (Variant::Standard, Colour::First, Cell::Bit, false, false),
        (Variant::Standard, Colour::Second, Cell::Byte, true, false),
        (Variant::Standard, Colour::Second, Cell::Bit, false, true),
        (Variant::Morabaraba, Colour::Second, Cell::Byte, false, false),
        (Variant::Morabaraba, Colour::First, Cell::Bit, true, false),
    ] {
        let (rules, own) = (Rules { flying: flies, ..Rules::new(variant) }, 3);
        let planes = [0, 1]
            .map(|salt| plane_of_noise(salt, colour.order((own + u8::from(places), 2)), cell));
        let sources = ByMills {
            quiet: Some(Source::Plane(&planes[0])),
            ..ByMills::closing(Source::Plane(&planes[1]))
        };
        let (placements, motion) =
            if places { (sources, ByMills::NONE) } else { (ByMills::NONE, sources) };
        let pull = |simd, frame| {
            Pull {
                mover: Mover { simd, board: rules.board(), colour },
                placements,
                motion,
                flies,
                harmless: None,
            }
            .matrix(frame)
        };
        assert_matrices(colour.order((own, 2)), cell, pull, |spot| {
            let (mover, other) = colour.order(spot.stones());
            let position =
                Position::within(rules, Subspace::new(own, 2, u8::from(places), 9), mover, other);
            let reached = position.legal_moves().into_iter().map(|ply| {
                noise(
                    u64::from(!ply.removed().is_empty()),
                    cell,
                    colour.order((position.play_unchecked(ply).other, other)),
                )
            });
            reached.max().unwrap_or(0)
        });
    }
}

#[test]
fn a_removal_spares_stones_in_mills_unless_all_are() {
    for (rules, colour, cell) in [
        (Rules::default(), Colour::First, Cell::Byte),
        (Rules::new(Variant::Morabaraba), Colour::Second, Cell::Bit),
    ] {
        for victims in [3, 5] {
            let taken = plane_of_noise(0, colour.order((victims - 1, 1)), cell);
            let removal = |simd, frame| {
                let victim = Mover { simd, board: rules.board(), colour };
                Removal {
                    victim,
                    taken: Source::Plane(&taken),
                    sheltered: Some(Sheltered::TakesAny),
                }
                .matrix(frame)
            };
            assert_matrices(colour.order((victims, 1)), cell, removal, |spot| {
                let (stones, other) = colour.order(spot.stones());
                let loose = stones & !rules.in_mills(stones);
                let without = |stone: Point| {
                    noise(0, cell, colour.order((stones & !Points::from(stone), other)))
                };
                if loose.is_empty() { stones } else { loose }.iter().map(without).max().unwrap_or(0)
            });
        }
    }
}

#[test]
fn recolouring_and_the_locator_find_the_same_boards() {
    let plane = plane_of_noise(0, (3, 2), Cell::Bit);
    let recoloured = |simd, frame: Frame| {
        let (sheet, mut matrix) =
            (seen_by_mover(simd, &plane, Colour::Second, frame.middle), Spare::new(frame.len()));
        matrix.copy_from_slice(&sheet.vectors[sheet.layout.matrix(frame)]);
        matrix
    };
    assert_matrices((2, 3), Cell::Bit, recoloured, |spot| {
        let (second, first) = spot.stones();
        let locator = Locator::new(plane.layout, Colour::Second);
        let (bit, middle): (Bit, _) =
            (locator.locate(second.0, locator.still(first.0)), Spot::of(first, second).middle);
        assert_eq!(bit.sheet(), Families::of(Colour::First).place(middle));
        let expected = noise(0, Cell::Bit, (first, second));
        assert_eq!(bytes(plane.vectors(middle))[bit.byte()] & bit.mask() != 0, expected != 0);
        expected
    });
}
