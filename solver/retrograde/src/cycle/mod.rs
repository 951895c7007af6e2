//! Subspaces where play can go round in circles.
//!
//! Slides and flights that take nothing lead from a subspace to its partner, with the sides
//! exchanged, and back. All other moves are *exits*, to subspaces that are solved. Whether one side
//! wins never depends on whether the other does, so each side's wins are a *chain* of their own.
//!
//! | File | Job |
//! |---|---|
//! | `chain` | The plies, and the choice between a sweep and the frontier in each |
//! | `motion`, `frontier` | One position's moves; following those of a list |
//! | `conversions`, `history` | Counting to the next removal, and remembering the count |
//! | `marks`, `codes` | Writing bytes; exits that take effect one after another |
//! | `mates`, `long` | Counting to mate; distances too long for a byte |
//! | `ranks` | Ranking draws |

mod chain;
mod codes;
mod conversions;
mod frontier;
mod history;
pub(crate) mod long;
mod marks;
mod mates;
mod motion;
mod ranks;
#[cfg(test)]
mod tests;

pub(crate) use chain::Cycle;
pub(crate) use conversions::count_to_conversion;
pub(crate) use history::{History, LAYER_BITS, Recorded, distances_to_conversion};
pub(crate) use mates::{count_to_mate, distances_to_mate};
pub(crate) use ranks::{entries_of_draws, rank_draws};
