//! The Merels database on disk: a manifest, and tables of checksummed, compressed blocks.
//!
//! This crate knows no game. It keeps bytes whole and gives them back; what they mean is the
//! business of the `merels` crate, which is the one that programs should use. `docs/internals/format.md` in
//! the repository specifies both layers.
//!
//! Bytes come from a [`Storage`]. A directory's tables are mapped, and on Unix the first one
//! installs a handler for SIGBUS that turns a file cut short into an error. It passes every other
//! SIGBUS to the handler that was there before.

mod atomic;
mod coding;
mod error;
mod manifest;
mod mapping;
mod reader;
mod recognise;
mod storage;
mod writer;

pub use atomic::{create_directory, remove_leftovers};
pub use coding::changes::{Census, Changes, Codebook};
pub use coding::runs::{Guess, Run};
pub use coding::sets::SetCoder;
pub use coding::sparse::Sieve;
pub use error::{Error, Fault};
pub use manifest::{
    MANIFEST, read_manifest, read_manifest_in, read_manifest_to_rewrite, write_manifest,
};
pub use reader::Table;
pub use recognise::{is_table, is_torn, refuse_newer};
pub use storage::{Memory, Source, Storage};
pub use writer::{Blocks, Compressor, write_changes, write_sets, write_table};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

/// The version of the manifests that this crate writes, and the newest of any file that it reads.
pub const FORMAT_VERSION: u32 = 3;

/// The version of a table of zstd blocks.
const ZSTD_TABLE: u32 = 1;
/// The version of a table of format 2's sets. After them it has one block more, with their codes.
const FORMAT_2_TABLE: u32 = 2;
/// The version of a table of sets or of [`Changes`]. It has that block too, but sets leave it empty.
const CODED_TABLE: u32 = 3;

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

fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// From the block's hash. The seed ties it to its table and its place, so a damaged index is caught too.
fn block_checksum(stamp: u64, number: usize, hash: u64) -> u32 {
    let seed = stamp.wrapping_add(number as u64).to_le_bytes();
    (hash ^ XxHash3_64::oneshot(&seed)) as u32
}
