//! Subspaces where play can go round in circles.
//!
//! Slides and flights that take nothing lead from a subspace to its partner, with the sides
//! exchanged, and back. All other moves are *exits*, to subspaces that are solved. Whether one side
//! wins never depends on whether the other does, so each side's wins are a [`Chain`] of their own.

mod chain;
mod exits;
mod frontier;
mod history;

pub(crate) use chain::{Chain, Sides};
pub(crate) use exits::{Conversions, Mates};
pub(crate) use history::History;
