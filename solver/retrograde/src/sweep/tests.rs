//! Each kind of pull against the game's own moves, on planes of noise.

use super::*;
use crate::planes::testing::{noise, plane_of_noise, spots};
use crate::planes::{Bit, Cell, Colour, Families, Frame, Layout, Locator, Spare};
use crate::simd::{Simd, byte_of, bytes};
use merels_game::{Point, Points, Position, Rules, Subspace, Variant};
use merels_tables::index::{Orbit, Spot};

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
        let (mut rules, own) = (Rules::new(variant), 3);
        rules.flying = flies;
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
                mover: Mover { simd, board: rules.rings(), colour },
                placements,
                motion,
                flies,
                harmless: None,
            }
            .matrix(frame)
        };
        assert_matrices(colour.order((own, 2)), cell, pull, |spot| {
            let (mover, other) = colour.order(spot.stones());
            let position = Position::new_unchecked(
                rules,
                Subspace::new(own, 2, u8::from(places), 9),
                mover,
                other,
            );
            let reached = position.moves().map(|ply| {
                noise(
                    u64::from(!ply.removed().is_empty()),
                    cell,
                    colour.order((position.play_unchecked(ply).other(), other)),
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
                let victim = Mover { simd, board: rules.rings(), colour };
                Removal {
                    victim,
                    taken: Source::Plane(&taken),
                    sheltered: Some(Sheltered::TakesAny),
                }
                .matrix(frame)
            };
            assert_matrices(colour.order((victims, 1)), cell, removal, |spot| {
                let (stones, other) = colour.order(spot.stones());
                let loose = stones - rules.in_mills(stones);
                let without = |stone: Point| {
                    noise(0, cell, colour.order((stones - Points::from(stone), other)))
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
        let (bit, middle): (Bit, _) = (
            locator.locate(second.ring_bits(), locator.still(first.ring_bits())),
            Spot::of(first, second).middle,
        );
        assert_eq!(bit.sheet(), Families::of(Colour::First).place(middle));
        let expected = noise(0, Cell::Bit, (first, second));
        assert_eq!(bytes(plane.vectors(middle))[bit.byte()] & bit.mask() != 0, expected != 0);
        expected
    });
}

#[test]
fn settling_is_keeping_the_undecided_and_then_flipping_them() {
    use crate::simd::Vector;
    let mut random = fastrand::Rng::with_seed(5);
    let mut matrix = || [(); 3].map(|()| Vector([(); 8].map(|()| random.u64(..))));
    for (simd, undecided) in Simd::available().into_iter().flat_map(|simd| [(simd, 0), (simd, !0)])
    {
        let (mut own, mut found) = (matrix(), matrix());
        let (mut flipped, mut new, mut again) = (own, found, found);
        kernels::combine(simd, &mut new, &own, move |found, own| found & !(own ^ undecided));
        kernels::combine(simd, &mut flipped, &new, |own, new| own ^ new);
        assert!(kernels::settle(simd, &mut own, &mut found, undecided));
        assert!(!kernels::settle(simd, &mut own, &mut again, undecided));
        assert_eq!((own, found), (flipped, new));
    }
}
