//! Reading a table, trusting none of its bytes.

use crate::coding::{changes, format_2, one_byte, sets};
use crate::storage::{Source, Storage, open_table};
use crate::{
    ENTRY_BYTES, Error, FORMAT_2_TABLE, HEADER_BYTES, MAGIC, Seal, ZSTD_TABLE, block_checksum,
    u32_at,
};
use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use twox_hash::XxHash3_64;
use zstd::zstd_safe::DCtx;

thread_local! {
    static DECODER: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
    /// Room for a block as it is stored.
    static STORED: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// A thread keeps no more room than this from one block to the next.
const KEPT_BYTES: usize = 1 << 20;

/// A table of blocks that decode independently.
pub struct Table {
    path: PathBuf,
    source: Arc<dyn Source>,
    version: u32,
    /// All that are stored, a table's codes included.
    blocks: usize,
    stamp: u64,
    /// Where the index ends and the blocks begin.
    data: u64,
    coding: OnceLock<Coding>,
}

/// How a table's blocks are stored.
enum Coding {
    Zstd,
    Format2Sets(format_2::Decoders),
    Sets,
    Changes(changes::Decoders),
}

// Reading changes nothing in a table, so a panic cannot leave one half changed.
impl std::panic::UnwindSafe for Table {}
impl std::panic::RefUnwindSafe for Table {}

impl Table {
    /// Maps a table, and checks that it is the one that was sealed. No block is read yet.
    pub fn open(path: &Path, seal: &Seal) -> Result<Table, Error> {
        Table::of(path.to_owned(), open_table(path), seal)
    }

    /// As [`Table::open`], from any storage. It reads the header and the last entry of the index.
    pub fn open_in(
        storage: &(impl Storage + ?Sized),
        name: &str,
        seal: &Seal,
    ) -> Result<Table, Error> {
        Table::of(storage.path(name), storage.open(name), seal)
    }

    fn of(path: PathBuf, source: io::Result<Arc<dyn Source>>, seal: &Seal) -> Result<Table, Error> {
        let source = source.map_err(Error::reading(&path))?;
        let size = source.size();
        let damaged = |why: &str| Err(Error::damaged(&path, why));
        let wrong_size =
            || damaged(&format!("it has {size} bytes, but {} were written", seal.bytes));
        if size < HEADER_BYTES as u64 {
            return wrong_size();
        }
        let mut header = [0; HEADER_BYTES];
        source.read_at(0, &mut header).map_err(Error::reading(&path))?;
        if !header.starts_with(MAGIC) {
            return damaged("it does not start as a Merels table does");
        }
        let (version, blocks) = (u32_at(&header, 8), u32_at(&header, 12) as usize);
        Error::check_version(&path, version)?;
        let stamp = u64::from(u32_at(&header, 16)) | u64::from(u32_at(&header, 20)) << 32;
        if format!("{stamp:016x}") != seal.stamp {
            return damaged("it is not the table that was written under this name");
        } else if size != seal.bytes {
            return wrong_size();
        }
        let data = entry_offset(blocks);
        let mut last = [0; ENTRY_BYTES];
        if blocks > 0 && data <= size {
            source.read_at(entry_offset(blocks - 1), &mut last).map_err(Error::reading(&path))?;
        }
        if data + u64::from(u32_at(&last, 0)) != size || version != ZSTD_TABLE && blocks == 0 {
            return damaged("its index does not fit its size");
        }
        Ok(Table { path, source, version, blocks, stamp, data, coding: OnceLock::new() })
    }

    /// What errors call it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many blocks it holds.
    pub fn blocks(&self) -> usize {
        self.blocks - usize::from(self.version != ZSTD_TABLE)
    }

    /// Checks a block, and shows its bytes as they are stored.
    fn with_stored<R>(&self, number: usize, look: impl FnOnce(&[u8]) -> R) -> Result<R, Error> {
        let mut room = STORED.take();
        let seen = self.fetch(number, &mut room).map(look);
        if room.len() <= KEPT_BYTES {
            STORED.set(room);
        }
        seen
    }

    fn fetch<'a>(&self, number: usize, room: &'a mut Vec<u8>) -> Result<&'a [u8], Error> {
        let failed = || Error::damaged(&self.path, format!("block {number} fails its checksum"));
        let read = |offset, buffer: &mut [u8]| {
            self.source.read_at(offset, buffer).map_err(Error::reading(&self.path))
        };
        // A block starts where the one before it ends.
        let mut entries = [0; 2 * ENTRY_BYTES];
        read(entry_offset(number) - ENTRY_BYTES as u64, &mut entries)?;
        let start = if number == 0 { 0 } else { u32_at(&entries, 0) };
        let (end, stated) = (u32_at(&entries, ENTRY_BYTES), u32_at(&entries, ENTRY_BYTES + 4));
        if start > end || self.data + u64::from(end) > self.source.size() {
            return Err(failed());
        }
        let length = (end - start) as usize;
        if room.len() < length {
            room.try_reserve(length - room.len()).map_err(|e| Error::io(&self.path)(e.into()))?;
            room.resize(length, 0);
        }
        let block = &mut room[..length];
        if length > 0 {
            read(self.data + u64::from(start), block)?;
        }
        let checksum = block_checksum(self.stamp, number, XxHash3_64::oneshot(block));
        if checksum == stated { Ok(block) } else { Err(failed()) }
    }

    /// Checks a block, decodes it into the start of `buffer`, and gives its length.
    /// A block that does not fit is damage, so none can swell past what the caller allows.
    pub fn read(&self, number: usize, buffer: &mut [u8]) -> Result<usize, Error> {
        let coding = self.coding()?;
        self.decode(number, |block| match coding {
            Coding::Zstd => DECODER.with_borrow_mut(|zstd| zstd.decompress(buffer, block).ok()),
            Coding::Format2Sets(decoders) => decoders.decode(block, buffer),
            Coding::Sets => sets::decode(block, buffer),
            Coding::Changes(decoders) => decoders.decode(block, buffer),
        })
    }

    /// Checks a block of sets, and gives one byte of each, in a fraction of the time that
    /// [`Table::read`] takes. `None` if this table's blocks can only be decoded whole.
    pub fn read_byte(&self, number: usize, at: usize) -> Result<Option<[u8; 2]>, Error> {
        match self.coding()? {
            Coding::Sets => self.decode(number, |block| one_byte::read(block, at)).map(Some),
            _ => Ok(None),
        }
    }

    fn decode<R>(&self, number: usize, how: impl FnOnce(&[u8]) -> Option<R>) -> Result<R, Error> {
        if number >= self.blocks() {
            return Err(Error::damaged(&self.path, format!("it has no block {number}")));
        }
        let decoded = self.with_stored(number, how)?;
        decoded.ok_or_else(|| Error::damaged(&self.path, format!("block {number} does not decode")))
    }

    fn coding(&self) -> Result<&Coding, Error> {
        if let Some(coding) = self.coding.get() {
            return Ok(coding);
        }
        let coding = match self.version {
            ZSTD_TABLE => Some(Coding::Zstd),
            version => self.with_stored(self.blocks(), |codes| match (version, codes) {
                (FORMAT_2_TABLE, _) => format_2::Decoders::read(codes).map(Coding::Format2Sets),
                (_, []) => Some(Coding::Sets),
                _ => changes::Decoders::read(codes).map(Coding::Changes),
            })?,
        };
        let coding = coding.ok_or_else(|| Error::damaged(&self.path, "its codes are no codes"))?;
        Ok(self.coding.get_or_init(|| coding))
    }

    /// Checks the checksum of every block, which with [`Table::open`] covers every byte.
    pub fn check(&self) -> Result<(), Error> {
        (0..self.blocks).try_for_each(|number| self.with_stored(number, |_| ()))
    }
}

fn entry_offset(number: usize) -> u64 {
    HEADER_BYTES as u64 + number as u64 * ENTRY_BYTES as u64
}
