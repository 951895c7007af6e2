//! From planes to the blocks of a table, and back, all in words.

mod distances;
mod units;
mod unpack;
mod values;

pub(crate) use distances::{PackedDistances, Tiles, pack_distances};
pub(crate) use unpack::{unpack_mates, unpack_values};
pub(crate) use values::{PackedValues, pack_values};

use super::sweep::{Order, for_each_block};
use crate::Error;
use crate::index::{ORBITS, Orbit};
use merels_db::Compressor;
use std::io;
use twox_hash::XxHash3_128;

/// Packs every middle ring, in parallel, and returns the results in order.
fn pack_blocks<T: Default + Send, S>(
    level: i32,
    scratch: impl Fn() -> S + Sync,
    pack: impl Fn(&mut S, &mut Compressor, Orbit) -> io::Result<T> + Sync,
) -> Result<Vec<T>, Error> {
    let mut results: Vec<io::Result<T>> = (0..ORBITS).map(|_| Ok(T::default())).collect();
    let scratch = || (scratch(), Compressor::new(level));
    for_each_block(
        Order::ByOther,
        &mut results,
        scratch,
        |(scratch, compressor), middle, result| {
            *result = match compressor {
                Ok(compressor) => pack(scratch, compressor, middle),
                Err(error) => Err(error.kind().into()),
            };
        },
    );
    let results: io::Result<Vec<T>> = results.into_iter().collect();
    results.map_err(|error| {
        Error::Unable(format!(
            "zstd failed ({error}); free some memory and run the same command again"
        ))
    })
}

/// A table's digest, from those of its middle rings.
fn digest(parts: impl Iterator<Item = u128>) -> String {
    let bytes: Vec<u8> = parts.flat_map(u128::to_le_bytes).collect();
    format!("{:032x}", XxHash3_128::oneshot(&bytes))
}
