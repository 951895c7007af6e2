//! The library, on small games that it solves.
//!
//! The tests are one binary, so that they are linked once and can share what they solve.

mod common;
mod explaining;
mod handicap;
mod levels;
mod opening;
mod playing;
mod pocket;
mod pocket_sources;
mod probing;
mod prove;
mod ranks;
mod research;
mod sampling;
mod solving;
mod steps;
mod tamper;
mod verify;
