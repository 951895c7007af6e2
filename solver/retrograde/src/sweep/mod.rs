//! The one operation that does nearly all the work: from a plane of positions, the plane of those
//! that have a move into it. For planes of bytes, each gets the greatest byte that it can move to.
//!
//! `pull.rs` follows one move through it. From the bottom up:
//!
//! | File | Job |
//! |---|---|
//! | `gather`, `kernels` | The loops over vectors: join shuffled rows; mirror, combine and compare matrices |
//! | `edits` | What a move does to one ring, listed for every orbit |
//! | `spokes` | The masks of where a spoke is a mill |
//! | `source` | The planes that moves lead to |
//! | `draft` | One matrix of the result, while the moves on its rows and middle ring are added |
//! | `sheltered` | The mask of where all of a colour's stones are in mills |
//! | `pull`, `removal`, `recolour` | Placements, slides and flights; taking a stone; exchanging colours |

mod draft;
mod edits;
pub(crate) mod gather;
pub(crate) mod kernels;
mod pull;
mod recolour;
mod removal;
mod sheltered;
mod source;
mod spokes;
#[cfg(test)]
mod tests;

pub(crate) use draft::Mover;
pub(crate) use edits::has_quiet_slide;
pub(crate) use pull::Pull;
pub(crate) use recolour::{recolour, seen_by_mover};
pub(crate) use removal::{Removal, Sheltered};
pub(crate) use source::{ByMills, Source};
