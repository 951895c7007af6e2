//! What the bytes of a database mean. `docs/format.md` is the specification.

mod distances;
mod manifest;
mod values;

pub(crate) use distances::{DistanceBlock, LONG, Outcome, layers, symbol_shift};
pub(crate) use manifest::{DistanceRecord, Manifest, Record, table_path};
pub(crate) use values::ValueBlock;

use crate::Error;
use crate::index::Shape;
use merels_db::{Fault, MANIFEST, Seal, Table};
use std::path::{Path, PathBuf};

/// Damage to a file, with what to do about it.
pub(crate) fn damaged(file: PathBuf, why: impl std::fmt::Display) -> Error {
    let mend = if file.ends_with(MANIFEST) {
        "restore it from a copy, or solve into an empty directory"
    } else {
        "run the same merels solve command again, and it will redo this table"
    };
    Error::Damaged { file, problem: format!("{why}; {mend}") }
}

pub(crate) fn from_disk(error: merels_db::Error) -> Error {
    match error.fault {
        Fault::Io(source) => Error::Io { file: error.file, source },
        Fault::Newer(_) => {
            Error::Damaged { problem: format!("{}; upgrade Merels", error.fault), file: error.file }
        }
        fault => damaged(error.file, fault),
    }
}

/// An open table, with the order of its positions.
pub(crate) struct TableFile {
    pub(crate) shape: &'static Shape,
    table: Table,
    path: PathBuf,
}

impl TableFile {
    pub(crate) fn open(
        path: &Path,
        seal: &Seal,
        shape: &'static Shape,
    ) -> Result<TableFile, Error> {
        let table = Table::open(path, seal).map_err(from_disk)?;
        if table.blocks() != shape.blocks() {
            let why = format!("it has {} blocks instead of {}", table.blocks(), shape.blocks());
            return Err(damaged(path.to_owned(), why));
        }
        Ok(TableFile { shape, table, path: path.to_owned() })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.table.check().map_err(from_disk)
    }

    pub(crate) fn read(&self, block: usize, buffer: &mut [u8]) -> Result<usize, Error> {
        self.table.read(block, buffer).map_err(from_disk)
    }

    /// For a block that passes its checksum but cannot be what the solver wrote.
    pub(crate) fn malformed(&self, block: usize) -> Error {
        damaged(self.path.clone(), format!("block {block} does not fit its positions"))
    }
}
