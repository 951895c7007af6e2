//! The Merels database on disk: a manifest, and tables of checksummed zstd blocks.
//!
//! This crate knows no game. It keeps bytes whole and gives them back; what they mean is the
//! business of the `merels` crate, which is the one that programs should use. `docs/format.md` in
//! the repository specifies both layers.

mod atomic;
mod error;
mod manifest;
mod mapping;
mod reader;
mod writer;

pub use atomic::remove_leftovers;
pub use error::{Error, Fault};
pub use manifest::{MANIFEST, read_manifest, write_manifest};
pub use reader::{Table, is_table};
pub use writer::{Blocks, Compressor, write_table};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

/// The version of the format that this crate writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"MERELSDB";
/// The magic, the version, the number of blocks and the stamp.
const HEADER_BYTES: usize = 24;
/// A block's end and its checksum.
const ENTRY_BYTES: usize = 8;

/// What a manifest records of a table's file, so that no other file can pass for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seal {
    /// The size of the file.
    pub bytes: u64,
    /// A hash of the file's name and blocks, in hexadecimal.
    pub stamp: String,
}

/// The seed ties a block to its table and its place, so a damaged index is caught too.
fn block_checksum(stamp: u64, number: usize, bytes: &[u8]) -> u32 {
    let seed = stamp.wrapping_add(number as u64).to_le_bytes();
    (XxHash3_64::oneshot(bytes) ^ XxHash3_64::oneshot(&seed)) as u32
}
