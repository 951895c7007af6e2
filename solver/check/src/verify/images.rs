//! The 16 images of a board, worked out apart from the index so that the checks do not rest on it.

use merels_game::{Points, Subspace};

/// Both sides' stones in one word, a byte a ring: the mover's low, and the other's from bit 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stones(pub(crate) u64);

const EACH_RING: u64 = 0x0001_0101_0001_0101;
const OUTER_RINGS: u64 = 0xff_0000_00ff;

impl Stones {
    pub(crate) fn new(mover: Points, other: Points) -> Stones {
        Stones(u64::from(mover.ring_bits()) | u64::from(other.ring_bits()) << 32)
    }

    /// The mover's stones and the other's.
    pub(crate) fn sides(self) -> (Points, Points) {
        (Points::masked(self.0 as u32), Points::masked((self.0 >> 32) as u32))
    }

    /// Every stone moved clockwise round its ring, by 1 to 7 points.
    pub(crate) fn shifted(self, steps: u32) -> Stones {
        let wrapped = EACH_RING * ((1 << steps) - 1);
        let straight = EACH_RING * 0xff - wrapped;
        Stones(self.0 << steps & straight | self.0 >> (8 - steps) & wrapped)
    }

    /// Mirrored in the diagonal from a7 to g1.
    fn mirrored(self) -> Stones {
        Stones(self.0.reverse_bits().swap_bytes()).shifted(1)
    }

    /// With the outer and inner rings exchanged.
    fn inside_out(self) -> Stones {
        let (outer, inner) = (self.0 & OUTER_RINGS, self.0 >> 16 & OUTER_RINGS);
        Stones(outer << 16 | self.0 & OUTER_RINGS << 8 | inner)
    }

    /// Each symmetry has the same place in the list for every board.
    pub(crate) fn images(self) -> [Stones; 16] {
        let mut images = [self; 16];
        images[1] = self.mirrored();
        for place in 2..8 {
            images[place] = images[place - 2].shifted(2);
        }
        for place in 8..16 {
            images[place] = images[place - 8].inside_out();
        }
        images
    }

    /// The same for all the images of a board.
    pub(crate) fn least_image(self) -> Stones {
        self.images().into_iter().fold(self, Stones::min)
    }
}

/// How many positions a subspace has up to symmetry. By Burnside's lemma that is the mean number
/// of boards that a symmetry leaves unchanged, which are those with one colour on each of its cycles.
pub(crate) fn distinct_positions(subspace: Subspace) -> u64 {
    let (mover, other) = (usize::from(subspace.mover), usize::from(subspace.other));
    let unchanged = |symmetry: usize| {
        let mut ways = vec![vec![0; other + 1]; mover + 1];
        ways[0][0] = 1;
        for point in (0..24).map(|bit| Stones(1 << bit)) {
            let next = |at: &Stones| Some(at.images()[symmetry]).filter(|&next| next != point);
            let cycle: Vec<Stones> = std::iter::successors(Some(point), next).collect();
            if cycle.iter().any(|&earlier| earlier < point) {
                continue;
            }
            for m in (0..=mover).rev() {
                for o in (0..=other).rev() {
                    ways[m][o] += m.checked_sub(cycle.len()).map_or(0, |m| ways[m][o])
                        + o.checked_sub(cycle.len()).map_or(0, |o| ways[m][o]);
                }
            }
        }
        ways[mover][other]
    };
    (0..16).map(unchanged).sum::<u64>() / 16
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_game::Rings;
    use merels_game::{Point, Rules};
    use std::collections::BTreeSet;

    #[test]
    fn sixteen_symmetries_keep_the_lines_of_both_boards() {
        let lopsided = Stones::new(Points::masked(0b1), Points::masked(0b10));
        assert_eq!(BTreeSet::from(lopsided.images()).len(), 16);
        for board in [Rings::PLAIN, Rings::DIAGONALS] {
            for point in Point::all().map(Points::from) {
                for image in Stones::new(point, board.neighbours(point)).images() {
                    assert_eq!(board.neighbours(image.sides().0), image.sides().1);
                }
            }
        }
    }

    #[test]
    fn positions_are_counted_as_published() {
        assert_eq!(distinct_positions(Subspace::new(4, 4, 0, 0)), 3_225_597);
        assert_eq!(2 * distinct_positions(Subspace::new(6, 5, 0, 0)), 144_232_144);
        let movement = Rules::default().subspaces().iter().filter(|s| s.is_movement());
        assert_eq!(movement.copied().map(distinct_positions).sum::<u64>(), 8_904_593_601);
    }
}
