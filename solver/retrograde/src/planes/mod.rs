//! Planes: a bit or a byte for every position of a subspace, laid out for the kernels.
//!
//! ```text
//! A board is three rings.           It is named by the orbit of each, m, o and i, once it is
//!                                   turned so that the middle ring is its orbit's representative.
//!   o-----o-----o   outer:  h·o     What is left is a symmetry h for the outer ring and a symmetry
//!   | m---m---m |   middle: m       k for the inner one. The 64 boards that differ only in h and
//!   | | i-i-i | |   inner:  k·i     k are a *tile*.
//!
//! plane     a *sheet* for each of the 954 middle orbits m
//!  sheet     a *matrix* for each way to share the remaining stones between the other two rings
//!   matrix    a *row* for each outer orbit o, a *column* for each inner orbit i; at most 76 of each
//!
//!                  columns 0-7   columns 8-15
//!                +-------------+-------------+--      one vector:   byte 0 1 2 3 4 5 6 7
//!          row 0 |   vector    |   vector    | ..                word 0  . . . . . . . .
//!          row 1 |   vector    |   vector    | ..                word 1  . . # . . . . .
//!                +-------------+-------------+--                 ..
//!
//! A vector has a byte for each board of a tile: byte k of word h⁻¹k (`simd/shuffle.rs` says why).
//! So # is h = 1, k = 2, and its eight bits are the boards (m, 1·o, 2·i) of eight columns i.
//! In a plane of bytes # is one board, and a vector is one column wide.
//! ```
//!
//! Two invariants hold between tasks:
//!
//! - Exchanging the outer and inner ring changes no value, so only *upper* matrices are kept: those
//!   whose outer class is not after their inner one. The others are their mirror images.
//! - Within those, every image of a board has the same bit or byte. A symmetric ring makes several
//!   bytes of a tile the same board. Keeping them all is what lets a move be a shuffle.
//!
//! The bits that pad a row to whole vectors mean nothing. Whatever counts or lists masks them.

mod colour;
mod columns;
mod families;
mod layout;
mod listing;
mod locator;
mod plane;
mod pool;
mod spare;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use colour::Colour;
pub(crate) use columns::{BitRow, distinct_columns, row_of};
pub(crate) use families::Families;
pub(crate) use layout::{Cell, Frame, Layout, MOST_WIDTH, Matrix};
pub(crate) use listing::{ListedSpot, Listing, estimate, list_all};
pub(crate) use locator::{Bit, Locator};
pub(crate) use plane::{Plane, Sheet};
pub(crate) use pool::Pool;
pub(crate) use spare::{Spare, Vectors};
