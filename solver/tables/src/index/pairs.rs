//! The middle and outer rings together, up to symmetry.
//!
//! When either is symmetric, several `h` give the same pair `(m, h·o)` up to a symmetry of the
//! board. Tables keep only the least of them, each with a *run* of units: one for each inner orbit.

use super::ring::next_subset;
use super::{CLASSES, Orbit, Ring, Symmetries, Symmetry};
use std::hint::select_unpredictable;
use std::sync::OnceLock;

/// A place among the runs of one outer class.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// The runs before it.
    runs: u16,
    /// Their units where the inner ring has the same class, so that runs start at the outer orbit.
    triangle: u16,
}

impl Place {
    /// The units before it, given the length of the inner class and whether it is the outer one.
    #[inline]
    pub(super) fn units(self, inner: usize, same_class: bool) -> usize {
        select_unpredictable(same_class, self.triangle.into(), usize::from(self.runs) * inner)
    }
}

/// What becomes of one outer orbit. The arrays are by `h`.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Outer {
    pub(super) kept: Symmetries,
    /// The kept `h` that stands for it, and the symmetry of the board that leads there.
    pub(super) folds: [(Symmetry, Symmetry); 8],
    /// For a kept one: how many outer rings it stands for, and where its run is.
    pub(super) rings: [u8; 8],
    pub(super) places: [Place; 8],
}

/// The pairs of every middle ring with one stabiliser.
pub(super) struct Pairs {
    pub(super) outers: Vec<Outer>,
    /// By class: the end of its runs.
    pub(super) ends: [Place; CLASSES],
    /// By class: the outer orbit and the `h` of each run in turn.
    pub(super) runs: [Vec<(Orbit, Symmetry)>; CLASSES],
}

/// Every two disjoint subsets of `points`, in ascending order.
fn fillings(points: u8) -> Vec<(u8, u8)> {
    let subsets = |of: u8| std::iter::successors(Some(0u8), move |&set| next_subset(set, of));
    subsets(points)
        .flat_map(|mover| subsets(points & !mover).map(move |other| (mover, other)))
        .collect()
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
        let outers = Orbit::all().map(Orbit::stabiliser);
        let outers = outers
            .map(|own| *folded[usize::from(own.0)].get_or_insert_with(|| fold(stabiliser, own)));
        let (ends, runs) = ([Place::default(); CLASSES], [const { Vec::new() }; CLASSES]);
        let mut pairs = Pairs { outers: outers.collect(), ends, runs };
        // Outer rings that differ only in their corners have much the same values, so listing them
        // together makes tables 5% smaller.
        let corners = fillings(0x55);
        for (mover, other) in fillings(0xaa) {
            for corners in &corners {
                let (orbit, h) =
                    Ring { mover: mover | corners.0, other: other | corners.1 }.locate();
                let (outer, end) =
                    (&mut pairs.outers[orbit.index()], &mut pairs.ends[orbit.class().index()]);
                if outer.folds[h.index()].0 == h {
                    outer.places[h.index()] = *end;
                    pairs.runs[orbit.class().index()].push((orbit, h));
                    end.runs += 1;
                    end.triangle += (orbit.class().len() - orbit.rank()) as u16;
                }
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
        let before = seen;
        folded.kept.0 |= 1 << least.index();
        for a in middle.iter() {
            for h in outer.iter().map(|j| a * least * j) {
                if seen >> h.index() & 1 == 0 {
                    folded.folds[h.index()] = (least, a.inverse());
                    seen |= 1 << h.index();
                }
            }
        }
        folded.rings[least.index()] = (seen ^ before).count_ones() as u8 / outer.len();
    }
    folded
}

/// The `h` that tables keep for a middle and an outer orbit.
#[inline]
pub fn kept(middle: Orbit, outer: Orbit) -> Symmetries {
    Pairs::of(middle).outers[outer.index()].kept
}
