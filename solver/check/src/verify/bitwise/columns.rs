//! Masks that pick the boards of a row by what stands on their inner ring.

use super::cells::{Cell, cell};
use crate::verify::Stones;
use crate::verify::rings::{Class, RINGS};
use std::array;
use std::sync::LazyLock;

/// Rows are padded to whole runs of cells, which the compiler handles as one vector each.
pub(super) type Run = [Cell; 8];

/// The four lines of a ring.
pub(super) const SIDES: [u8; 4] = [0b0000_0111, 0b0001_1100, 0b0111_0000, 0b1100_0001];

/// Those of a side's stones on a ring that stand in no mill along that ring.
pub(super) fn loose(stones: u8) -> u8 {
    SIDES.iter().filter(|&&side| stones & side == side).fold(stones, |loose, side| loose & !side)
}

/// Some of the boards of a row.
#[derive(Clone, Copy)]
pub(super) struct Mask<'a> {
    pub(super) runs: &'a [Run],
    /// All ones if the mask means the boards that `runs` leaves out.
    pub(super) flip: Cell,
}

impl<'a> Mask<'a> {
    pub(super) fn of(runs: &'a [Run]) -> Mask<'a> {
        Mask { runs, flip: 0 }
    }

    pub(super) fn others(self) -> Mask<'a> {
        Mask { flip: !self.flip, ..self }
    }
}

/// The masks of one class of inner ring. Each table has one for every set of steps round a ring.
pub(super) struct Columns {
    /// The runs of a row.
    pub(super) width: usize,
    mover_on: Vec<Run>,
    other_on: Vec<Run>,
    other_loose_within: Vec<Run>,
}

impl Columns {
    pub(super) fn of(inner: &Class) -> &'static Columns {
        static ALL: LazyLock<Vec<Columns>> =
            LazyLock::new(|| RINGS.classes.iter().map(Columns::new).collect());
        &ALL[inner.number]
    }

    fn new(class: &Class) -> Columns {
        let table = |test: fn(Stones, u8) -> bool| {
            let picked = |images: &[Stones; 8], steps| {
                let bits =
                    images.iter().rfold(0, |bits, &ring| bits << 1 | u8::from(test(ring, steps)));
                cell(bits, !bits)
            };
            let mask = |steps| {
                class.orbits().chunks(8).map(move |orbits| {
                    array::from_fn(|at| {
                        orbits.get(at).map_or(0, |orbit| picked(&orbit.images, steps))
                    })
                })
            };
            (0..=u8::MAX).flat_map(mask).collect()
        };
        Columns {
            width: class.orbits().len().div_ceil(8),
            mover_on: table(|ring, steps| steps & !(ring.sides().0.ring_bits() as u8) == 0),
            other_on: table(|ring, steps| steps & !(ring.sides().1.ring_bits() as u8) == 0),
            other_loose_within: table(|ring, steps| {
                loose(ring.sides().1.ring_bits() as u8) & !steps == 0
            }),
        }
    }

    fn mask<'a>(&self, table: &'a [Run], steps: u8) -> Mask<'a> {
        Mask::of(&table[usize::from(steps) * self.width..][..self.width])
    }

    pub(super) fn all(&self) -> Mask<'_> {
        self.mover_on(0)
    }

    /// Where the mover has a stone on each of these steps.
    pub(super) fn mover_on(&self, steps: u8) -> Mask<'_> {
        self.mask(&self.mover_on, steps)
    }

    pub(super) fn other_on(&self, steps: u8) -> Mask<'_> {
        self.mask(&self.other_on, steps)
    }

    /// Where each of the other side's stones is on one of these steps, or in a mill along the ring.
    pub(super) fn other_loose_within(&self, steps: u8) -> Mask<'_> {
        self.mask(&self.other_loose_within, steps)
    }
}
