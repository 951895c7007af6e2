//! Counting the movement positions whose mills a game can have.
//!
//! Each stone that a side has lost was taken by one move, which closed mills through one point. So
//! the other side's mills must all be touched by that many points.

use merels_game::{Board, Points, Subspace};
use merels_tables::index::{classes_of, symmetric_classes};
use rayon::prelude::*;

/// The classes of such boards, where each side began with so many stones and has three or more.
pub(super) fn classes_with_possible_mills(stones: u8) -> u64 {
    // By a set's bits, the fewest points that touch its mills. A set's subsets come before it.
    let mut touches = vec![0_u8; 1 << 24];
    for bits in (0..1_u32 << 24).filter(|bits| bits.count_ones() <= stones.into()) {
        let in_mills = Board::Plain.in_mills(Points::masked(bits)).iter();
        let without = in_mills.map(|point| touches[(bits ^ 1 << point.bit()) as usize]).min();
        touches[bits as usize] = without.map_or(0, |fewest| fewest + 1);
    }
    // The count is the same with the sides exchanged.
    let pairs = Vec::from_iter(
        (3..=stones).flat_map(|mover| (mover..=stones).map(move |other| (mover, other))),
    );
    let classes = pairs.into_par_iter().map(|(mover, other)| {
        let fits = |bits: u32, enemy: u8| touches[bits as usize] <= stones - enemy;
        let symmetric = symmetric_classes(Board::Plain, (mover, other)).into_iter();
        let possible = symmetric.filter(|class| {
            fits(class.stones.0.bits(), other) && fits(class.stones.1.bits(), mover)
        });
        let shortfalls = possible.map(|class| u64::from(class.shortfall)).sum();
        let boards =
            disjoint_pairs((mover, |bits| fits(bits, other)), (other, |bits| fits(bits, mover)));
        let classes = classes_of(Board::Plain, boards, shortfalls)
            .expect("the rule is the same for all images");
        if mover == other { classes } else { 2 * classes }
    });
    classes.sum()
}

/// The boards with a set of each size and kind.
fn disjoint_pairs(
    (size, fits): (u8, impl Fn(u32) -> bool),
    (other_size, other_fits): (u8, impl Fn(u32) -> bool),
) -> u64 {
    if sets(other_size).all(&other_fits) {
        let ways = Subspace::new(size, other_size, 0, 0).boards() / sets(size).count() as u64;
        return ways * sets(size).filter(|&bits| fits(bits)).count() as u64;
    }
    // For each set, how many of its subsets fit. Only sets whose count is below 2¹⁶ are read.
    let mut within = vec![0_u16; 1 << 24];
    sets(other_size).for_each(|bits| within[bits as usize] = other_fits(bits).into());
    for bit in 0..24 {
        for pair in within.chunks_exact_mut(2 << bit) {
            let (without, with) = pair.split_at_mut(1 << bit);
            with.iter_mut()
                .zip(without)
                .for_each(|(with, without)| *with = with.wrapping_add(*without));
        }
    }
    sets(size)
        .filter(|&bits| fits(bits))
        .map(|bits| u64::from(within[(bits ^ 0xff_ffff) as usize]))
        .sum()
}

fn sets(size: u8) -> impl Iterator<Item = u32> {
    // The next number with as many bits.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (2 + set.trailing_zeros())).filter(|&next| next < 1 << 24)
    };
    std::iter::successors(Some((1 << size) - 1), next)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn where_no_stone_is_lost_no_mill_is_possible() {
        let is_open = |bits: &u32| Board::Plain.in_mills(Points::masked(*bits)).is_empty();
        let least = |mover, other| {
            let images = Board::Plain
                .symmetries()
                .map(|by| [mover, other].map(|bits| by.of_points(Points::masked(bits)).bits()));
            images.min()
        };
        let mut classes = HashSet::new();
        for mover in sets(3).filter(is_open).filter(|&bits| least(bits, 0) == Some([bits, 0])) {
            classes.extend(
                sets(3)
                    .filter(is_open)
                    .filter(|other| mover & other == 0)
                    .map(|other| least(mover, other)),
            );
        }
        assert_eq!(classes_with_possible_mills(3), classes.len() as u64);
    }
}
