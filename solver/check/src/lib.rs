//! Checks of a database. This crate cannot import the solver, so it shares none of its faults.
//!
//! [`verify`] holds every stored position against its children. [`prove`] finds the value of the
//! game by a search from the start, as Gasser did.

pub mod prove;
pub mod verify;
