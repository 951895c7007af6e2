//! From planes to the blocks of a table, and back, all in vectors.
//!
//! A table lists a sheet's positions as *runs*: for each outer ring `h·o` that it keeps, a *unit* of
//! the eight `k` for each column. So a run is one word from each vector of a row.

mod distances;
mod sieve;
mod symbols;
mod units;
mod unpack;
mod values;

pub(crate) use distances::{Distances, Histogram, PackedDistances, pack_distances};
pub(crate) use unpack::{stored_distances, unpack_codes, unpack_values};
pub(crate) use values::{Effort, PackedValues, pack_values};
