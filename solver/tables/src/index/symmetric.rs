//! Counting classes of boards under the board's symmetries.
//!
//! Nearly every class has one board for each symmetry. So a count of boards gives the count of
//! classes, once the few classes of symmetric boards are made up to that size.

use merels_game::{Board, Points, Symmetry};

/// A class with fewer boards than there are symmetries.
#[derive(Clone, Copy)]
pub struct SymmetricClass {
    /// The mover's stones and the other side's, on one of its boards.
    pub stones: (Points, Points),
    /// How many boards it lacks.
    pub shortfall: u8,
}

/// The classes of a set of boards, given their count and the shortfalls of its symmetric classes.
/// `None` if no such set has those figures.
pub fn classes_of(board: Board, boards: u64, shortfalls: u64) -> Option<u64> {
    let (made_up, symmetries) = (boards.checked_add(shortfalls)?, board.symmetries().len() as u64);
    made_up.is_multiple_of(symmetries).then_some(made_up / symmetries)
}

/// Every such class with these numbers of the mover's and the other side's stones.
pub fn symmetric_classes(board: Board, (mover, other): (u8, u8)) -> Vec<SymmetricClass> {
    // A symmetric board is kept by some symmetry that is its own inverse. Of those that are alike
    // but for a turn of the board, one will do.
    let mut mirrors: Vec<Symmetry> = Vec::new();
    for mirror in board.symmetries().skip(1).filter(|&one| one.inverse() == one) {
        let is_alike = |known: &Symmetry| {
            board.symmetries().any(|turn| {
                board.points().all(|point| {
                    turn.of_point(mirror.of_point(point)) == known.of_point(turn.of_point(point))
                })
            })
        };
        if !mirrors.iter().any(is_alike) {
            mirrors.push(mirror);
        }
    }
    let (mut classes, all) = (Vec::new(), Vec::from_iter(board.symmetries()));
    let key =
        |(mover, other): (Points, Points)| u64::from(mover.bits()) << 32 | u64::from(other.bits());
    for mirror in mirrors {
        let orbits =
            board.points().map(|point| Points::from(point) | mirror.of_point(point).into());
        let mut orbits = Vec::from_iter(orbits);
        orbits.sort_by_key(|orbit| orbit.bits());
        orbits.dedup();
        // These map the mirror's boards onto one another, so the least of each such family will do.
        let commutes =
            |turn: &&Symmetry| orbits.iter().all(|&orbit| orbits.contains(&turn.of_points(orbit)));
        let turns = Vec::from_iter(all.iter().filter(commutes).copied());
        each_union(&orbits, mover, Points::NONE, &mut |own| {
            if turns.iter().any(|turn| turn.of_points(own).bits() < own.bits()) {
                return;
            }
            let owns = Vec::from_iter(all.iter().map(|turn| turn.of_points(own)));
            let least = owns.iter().map(|image| image.bits()).min();
            let to_least = Vec::from_iter(
                all.iter().zip(owns).filter(|(_, image)| Some(image.bits()) == least),
            );
            let free =
                Vec::from_iter(orbits.iter().copied().filter(|&orbit| (orbit & own).is_empty()));
            each_union(&free, other, Points::NONE, &mut |theirs| {
                let images = || to_least.iter().map(|&(turn, own)| (own, turn.of_points(theirs)));
                let Some(stones) = images().min_by_key(|&stones| key(stones)) else { return };
                let kept_by = images().filter(|&image| image == stones).count();
                classes.push(SymmetricClass {
                    stones,
                    shortfall: (all.len() - all.len() / kept_by) as u8,
                });
            });
        });
    }
    classes.sort_unstable_by_key(|class| key(class.stones));
    classes.dedup_by_key(|class| class.stones);
    classes
}

/// Visits each way to add whole orbits with so many points to `taken`.
fn each_union(orbits: &[Points], points: u8, taken: Points, visit: &mut impl FnMut(Points)) {
    if points == 0 {
        return visit(taken);
    }
    for (place, &orbit) in orbits.iter().enumerate().filter(|(_, orbit)| orbit.len() <= points) {
        each_union(&orbits[place + 1..], points - orbit.len(), taken | orbit, visit);
    }
}
