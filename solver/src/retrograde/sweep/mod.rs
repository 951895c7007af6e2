//! The one operation that does nearly all the work: from a plane of positions, the plane of those
//! that have a move into it. For planes of bytes, each gets the best byte that it can move to.
//!
//! Everything here is in the colours of the plane that is read: the side that makes the move is
//! `other`, and a removal takes one of the `mover`'s stones. Colours are exchanged at the end.

mod edits;
mod half;
pub(crate) mod kernels;
mod pull;
mod removal;
mod sharing;

pub(crate) use edits::Edits;
pub(crate) use half::{Scratch, Sources};
pub(crate) use pull::{Made, Pull};
pub(crate) use removal::removal;
pub(crate) use sharing::{Order, for_each_block};
