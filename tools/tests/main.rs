//! The real binary, on small games that it solves.
//!
//! The tests are one binary, so that they are linked once and can share what they solve.

mod batch;
mod checking;
mod common;
mod explain;
mod family;
mod figures;
mod handicap;
mod play;
mod pocket;
mod query;
mod ranks;
mod research;
mod review;
mod sample;
mod serve;
mod sheets;
mod solve;
mod stats;
mod systems;
mod text;
mod uci;
mod usage;
