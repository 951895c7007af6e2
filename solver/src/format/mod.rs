//! What the bytes of a database mean. `docs/format.md` is the specification.

mod distances;
mod kind;
mod manifest;
pub(crate) mod pocket;
mod ranks;
mod values;

pub(crate) use distances::{
    DistanceBlock, LONG, MOST_DISTANCE_BYTES, Outcome, layers, symbol_shift,
};
pub(crate) use kind::Kind;
pub(crate) use manifest::{
    Claim, DistanceRecord, DrawRecord, Manifest, Record, table_name, table_path,
};
pub(crate) use values::ValueBlock;

use crate::index::Shape;
use crate::{Damage, Error};
use merels_db::{Fault, MANIFEST, Seal, Storage, Table};
use std::path::PathBuf;

/// Damage to a file, with what to do about it.
pub(crate) fn damaged(file: PathBuf, why: impl std::fmt::Display) -> Error {
    let damage = if file.ends_with(MANIFEST) { Damage::Manifest } else { Damage::Table };
    Error::damaged(file, damage, why)
}

pub(crate) fn from_disk(error: merels_db::Error) -> Error {
    match error.fault {
        Fault::Io(source) => Error::Io { file: error.file, source },
        Fault::Newer(_) | Fault::UnknownField(_) => {
            Error::damaged(error.file, Damage::Newer, error.fault)
        }
        fault => damaged(error.file, fault),
    }
}

/// An open table, with the order of its positions.
pub(crate) struct TableFile {
    pub(crate) shape: &'static Shape,
    table: Table,
}

impl TableFile {
    pub(crate) fn open(
        storage: &(impl Storage + ?Sized),
        name: &str,
        seal: &Seal,
        shape: &'static Shape,
        kind: Kind,
    ) -> Result<TableFile, Error> {
        let table = Table::open_in(storage, name, seal).map_err(from_disk)?;
        let blocks = if kind == Kind::Pocket { shape.pocket_blocks() + 1 } else { shape.blocks() };
        if table.blocks() != blocks {
            let why = format!("it has {} blocks instead of {blocks}", table.blocks());
            return Err(damaged(table.path().to_owned(), why));
        }
        Ok(TableFile { shape, table })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.table.check().map_err(from_disk)
    }

    pub(crate) fn read(&self, block: usize, buffer: &mut [u8]) -> Result<usize, Error> {
        self.table.read(block, buffer).map_err(from_disk)
    }

    /// For a block that passes its checksum but cannot be what the solver wrote.
    pub(crate) fn malformed(&self, block: usize) -> Error {
        damaged(self.table.path().to_owned(), format!("block {block} does not fit its positions"))
    }
}
