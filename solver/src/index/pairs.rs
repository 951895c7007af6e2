//! The middle and outer rings together, up to symmetry.
//!
//! When either is symmetric, several `h` give the same pair `(m, h·o)` up to a symmetry of the
//! board. Tables keep only the least of them.

use super::{CLASSES, Class, Orbit, Symmetries, Symmetry};
use std::sync::OnceLock;

/// What becomes of one outer orbit.
#[derive(Clone, Copy, Default)]
pub(super) struct Outer {
    pub(super) kept: Symmetries,
    /// By `h`: which of the kept ones stands for it, and the symmetry of the board that leads there.
    pub(super) folds: [(u8, Symmetry); 8],
    /// By kept `h`, in order: how many outer rings it stands for.
    pub(super) rings: [u8; 8],
    /// Kept pairs of the earlier orbits in its class.
    pub(super) pairs_before: u16,
    /// Units of those orbits when the inner ring has the same class, and rows form a triangle.
    pub(super) triangle_before: u16,
}

/// The pairs of every middle ring with one stabiliser.
pub(super) struct Pairs {
    pub(super) outers: Vec<Outer>,
    /// By class: all its kept pairs, and all the units of its triangle.
    pub(super) totals: [(u16, u16); CLASSES],
}

impl Pairs {
    #[inline]
    pub(super) fn of(middle: Orbit) -> &'static Pairs {
        static KNOWN: [OnceLock<Box<Pairs>>; 256] = [const { OnceLock::new() }; 256];
        let stabiliser = middle.stabiliser();
        KNOWN[usize::from(stabiliser.0)].get_or_init(|| Box::new(Pairs::new(stabiliser)))
    }

    fn new(stabiliser: Symmetries) -> Pairs {
        let mut folded: [Option<Outer>; 256] = [None; 256];
        let mut pairs = Pairs { outers: Vec::new(), totals: [(0, 0); CLASSES] };
        for class in Class::all() {
            let total = &mut pairs.totals[class.index()];
            for orbit in class.orbits() {
                let own = orbit.stabiliser();
                let outer =
                    *folded[usize::from(own.0)].get_or_insert_with(|| fold(stabiliser, own));
                pairs.outers.push(Outer {
                    pairs_before: total.0,
                    triangle_before: total.1,
                    ..outer
                });
                let kept = u16::from(outer.kept.len());
                *total = (total.0 + kept, total.1 + kept * (class.len() - orbit.rank()) as u16);
            }
        }
        pairs
    }
}

/// Sorts the symmetries into the double cosets of the two stabilisers.
fn fold(middle: Symmetries, outer: Symmetries) -> Outer {
    let mut folded = Outer::default();
    let mut seen = 0u8;
    for least in Symmetry::all() {
        if seen >> least.index() & 1 == 1 {
            continue;
        }
        let (place, before) = (folded.kept.len(), seen);
        folded.kept.0 |= 1 << least.index();
        for a in middle.iter() {
            for h in outer.iter().map(|j| a * least * j) {
                if seen >> h.index() & 1 == 0 {
                    folded.folds[h.index()] = (place, a.inverse());
                    seen |= 1 << h.index();
                }
            }
        }
        folded.rings[usize::from(place)] = (seen ^ before).count_ones() as u8 / outer.len();
    }
    folded
}

/// The `h` that tables keep for a middle and an outer orbit.
#[cfg(feature = "solve")]
pub(crate) fn kept(middle: Orbit, outer: Orbit) -> Symmetries {
    Pairs::of(middle).outers[outer.index()].kept
}
