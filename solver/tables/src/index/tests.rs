use super::*;
use merels_game::{Points, Subspace};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// One of the 16 symmetries of the board, applied point by point.
fn image(stones: Points, g: Symmetry, exchange: bool) -> Points {
    let moved = stones.iter().map(|point| {
        let ring = if exchange { 2 - point.bit() / 8 } else { point.bit() / 8 };
        merels_game::Point::from_bit(8 * ring + g.of_point(point.bit() % 8)).unwrap()
    });
    moved.collect()
}

fn images((mover, other): (Points, Points)) -> Vec<(Points, Points)> {
    let both = Symmetry::all().flat_map(|g| [(g, false), (g, true)]);
    both.map(|(g, exchange)| (image(mover, g, exchange), image(other, g, exchange))).collect()
}

fn boards() -> impl Strategy<Value = (Points, Points)> {
    let points =
        Just((0..24).filter_map(merels_game::Point::from_bit).collect::<Vec<_>>()).prop_shuffle();
    (points, 0..=12usize, 0..=12usize).prop_map(|(points, mover, other)| {
        (
            points[..mover].iter().copied().collect(),
            points[12..12 + other].iter().copied().collect(),
        )
    })
}

#[test]
fn the_symmetries_form_a_group_that_acts_on_points() {
    for a in Symmetry::all() {
        assert_eq!(a * a.inverse(), Symmetry::IDENTITY);
        assert_eq!((a * Symmetry::IDENTITY, Symmetry::IDENTITY * a), (a, a));
        for b in Symmetry::all() {
            assert_eq!(a.undo(a * b), b);
            assert_eq!((0..8).all(|point| a.of_point(point) == b.of_point(point)), a == b);
            for point in 0..8 {
                assert_eq!((a * b).of_point(point), a.of_point(b.of_point(point)));
                assert_eq!(a.of_points(1 << point), 1 << a.of_point(point));
            }
            for c in Symmetry::all() {
                assert_eq!((a * b) * c, a * (b * c));
            }
        }
    }
}

#[test]
fn the_orbits_cover_every_ring_once() {
    assert_eq!(Class::all().map(Class::len).sum::<usize>(), ORBITS);
    assert_eq!(Class::all().map(Class::len).max(), Some(76));
    assert_eq!(Orbit::all().map(|orbit| usize::from(orbit.distinct().len())).sum::<usize>(), 6561);
    for orbit in Orbit::all() {
        assert_eq!(orbit.distinct().len() * orbit.stabiliser().len(), 8);
        for g in orbit.distinct().iter() {
            assert_eq!(orbit.ring().turned(g).locate(), (orbit, g));
        }
    }
}

#[test]
fn the_blocks_of_every_table_can_be_numbered_in_two_bytes() {
    let shapes = (0..=12).flat_map(|mover| (0..=12).map(move |other| Shape::of(mover, other)));
    assert!(shapes.map(Shape::blocks).max() < Some(1 << 16));
}

#[test]
fn the_rows_stand_for_every_board() {
    for (mover, other) in [(0, 0), (1, 0), (3, 3), (4, 7), (8, 8), (12, 12)] {
        let mut boards = 0;
        for middle in Orbit::all() {
            for row in rows((mover, other), middle) {
                let pairs: u8 =
                    row.runs().map(|(h, _)| row.rings(h)).sum::<u8>() * middle.distinct().len();
                for inner in row.ranks().map(|rank| row.inner.orbit(rank)) {
                    let orders = if inner == row.outer { 1 } else { 2 };
                    boards += u64::from(pairs) * u64::from(inner.distinct().len()) * orders;
                }
            }
        }
        assert_eq!(boards, Subspace::new(mover, other, 0, 0).boards());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn a_board_comes_back_from_its_slot_as_an_image_of_itself(board in boards()) {
        let shape = Shape::of(board.0.len(), board.1.len());
        let slot = shape.slot(Spot::of(board.0, board.1));
        let unit = shape.units_of(slot.middle, slot.block).start + slot.unit;
        let spot = shape.spot(slot.middle, unit, slot.k).unwrap();
        prop_assert!(images(board).contains(&spot.stones()));
        prop_assert_eq!(shape.slot(spot), slot);

        let mut masks = Vec::new();
        shape.distinct(slot.middle, shape.units_of(slot.middle, slot.block), &mut masks);
        prop_assert_eq!(masks.len(), shape.units_of(slot.middle, slot.block).len());
        prop_assert_eq!(masks[slot.unit], spot.inner.distinct().0);
    }

    #[test]
    fn symmetric_boards_share_a_tile(board in boards()) {
        let tile = |(mover, other)| {
            let spot = Spot::of(mover, other).upper();
            (spot.middle, spot.outer, spot.inner)
        };
        prop_assert!(images(board).into_iter().all(|image| tile(image) == tile(board)));
    }
}
