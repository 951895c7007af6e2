//! What the bytes of a database mean. `docs/internals/format.md` is the specification.

mod distances;
mod kind;
mod manifest;
mod pocket;
mod ranks;
mod small;
mod values;

pub use distances::{DistanceBlock, LONG, MOST_DISTANCE_BYTES, layers, symbol_shift};
pub use kind::TableKind;
pub use manifest::is_kept_compact;
pub use manifest::{Claim, DistanceRecord, DrawRecord, Manifest, Record, table_name, table_path};
pub use ranks::{HIGHEST_RANK, rank_byte, rank_deciders, rank_of_byte};
pub use small::{SMALL_BLOCK_ENTRIES, SmallBlock, VALUE_BY_ENTRY, small_digest};
pub use values::ValueBlock;

use crate::index::{Numbering, Shape};
use crate::{Damage, Error};
use merels_db::{Fault, MANIFEST, Seal, Storage, Table};
use merels_game::{Board, Subspace};
use std::path::PathBuf;

/// Damage to a file, with what to do about it.
pub fn damaged(file: PathBuf, why: impl std::fmt::Display) -> Error {
    let damage = if file.ends_with(MANIFEST) { Damage::Manifest } else { Damage::Table };
    Error::Damaged { file, damage, cause: why.to_string() }
}

/// An error of the byte layer as one of a database.
pub fn from_disk(error: merels_db::Error) -> Error {
    match error.fault {
        Fault::Io(source) => Error::Io { file: error.file, source },
        Fault::Newer(_) | Fault::UnknownField(_) => Error::Damaged {
            file: error.file,
            damage: Damage::Newer,
            cause: error.fault.to_string(),
        },
        fault => damaged(error.file, fault),
    }
}

/// An open table.
pub struct TableFile {
    subspace: Subspace,
    table: Table,
}

impl TableFile {
    /// Opens a subspace's table, which must have this seal.
    pub fn open(
        storage: &(impl Storage + ?Sized),
        (board, subspace, kind): (Board, Subspace, TableKind),
        seal: &Seal,
    ) -> Result<TableFile, Error> {
        let table =
            Table::open_in(storage, &table_name(subspace, kind), seal).map_err(from_disk)?;
        let shape = || Shape::of(subspace.mover, subspace.other);
        let blocks = match kind {
            _ if board.is_small() => {
                Numbering::of(board, subspace).entries().div_ceil(SMALL_BLOCK_ENTRIES)
            }
            TableKind::Pocket => shape().pocket_blocks() + 1,
            _ => shape().blocks(),
        };
        if table.blocks() != blocks {
            let why = format!("it has {} blocks instead of {blocks}", table.blocks());
            return Err(damaged(table.path().to_owned(), why));
        }
        Ok(TableFile { subspace, table })
    }

    /// The order of its positions, if it is of the large board.
    #[inline]
    pub fn shape(&self) -> &'static Shape {
        Shape::of(self.subspace.mover, self.subspace.other)
    }

    /// Checks every checksum.
    pub fn check(&self) -> Result<(), Error> {
        self.table.check().map_err(from_disk)
    }

    /// Decodes a block into the start of `buffer`, and gives its length.
    pub fn read(&self, block: usize, buffer: &mut [u8]) -> Result<usize, Error> {
        self.table.read(block, buffer).map_err(from_disk)
    }

    /// For a block that passes its checksum but cannot be what the solver wrote.
    pub fn malformed(&self, block: usize) -> Error {
        damaged(self.table.path().to_owned(), format!("block {block} does not fit its positions"))
    }
}
