//! Where a position is kept, under the 16 symmetries of the board.
//!
//! The board is three rings. The 8 symmetries of a square act on all of them at once, and the
//! outer and inner rings can be exchanged. With `m`, `o` and `i` the representatives of the
//! middle, outer and inner ring, a *tile* is the 64 positions `(m, h·o, k·i)`, and a *unit* is
//! the 8 of them with one `h`.
//!
//! A small board has no three rings. Its positions are in the order of a [`Numbering`].

mod images;
mod numbering;
mod pairs;
mod ring;
mod shape;
mod spot;
mod symmetric;
mod symmetry;
#[cfg(test)]
mod tests;

pub use numbering::{Entry, Numbering};
pub use pairs::kept;
pub use ring::{CLASSES, Class, ORBITS, Orbit, Ring, TERNARY};
pub use shape::{BLOCK_UNITS, Row, Shape, Slot, rows};
pub use spot::Spot;
pub use symmetric::{SymmetricClass, classes_of, symmetric_classes};
pub use symmetry::{Symmetries, Symmetry};
