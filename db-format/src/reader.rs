//! Reading a table, trusting none of its bytes.

use crate::{ENTRY_BYTES, Error, HEADER_BYTES, MAGIC, Seal, block_checksum, mapping};
use memmap2::Mmap;
use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use zstd::zstd_safe::DCtx;

thread_local! {
    static DECODER: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
}

/// A mapped table of blocks that decode independently.
pub struct Table {
    path: PathBuf,
    bytes: Mmap,
    blocks: usize,
    stamp: u64,
}

/// Whether a file starts as a table does, and so was written by Merels.
pub fn is_table(path: &Path) -> bool {
    let mut magic = [0; MAGIC.len()];
    let read = || File::open(path)?.read_exact(&mut magic);
    path.is_file() && { read }().is_ok() && magic == *MAGIC
}

fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

impl Table {
    /// Maps a table, and checks that it is the one that was sealed. No block is read yet.
    pub fn open(path: &Path, seal: &Seal) -> Result<Table, Error> {
        let facts = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(Error::damaged(path, "the manifest records it, but it is gone"));
            }
            facts => facts.map_err(Error::io(path))?,
        };
        let wrong_size = |size: u64| {
            Error::damaged(path, format!("it has {size} bytes, but {} were written", seal.bytes))
        };
        if !facts.is_file() {
            return Err(Error::damaged(path, "it is not a plain file"));
        } else if facts.len() == 0 {
            return Err(wrong_size(0));
        }
        let bytes =
            File::open(path).and_then(|file| mapping::map(&file)).map_err(Error::io(path))?;
        if bytes.len() < HEADER_BYTES {
            return Err(wrong_size(bytes.len() as u64));
        } else if !bytes.starts_with(MAGIC) {
            return Err(Error::damaged(path, "it does not start as a Merels table does"));
        }
        Error::check_version(path, u32_at(&bytes, 8))?;
        let blocks = u32_at(&bytes, 12) as usize;
        let stamp = u64::from(u32_at(&bytes, 16)) | u64::from(u32_at(&bytes, 20)) << 32;
        if format!("{stamp:016x}") != seal.stamp {
            return Err(Error::damaged(
                path,
                "it is not the table that was written under this name",
            ));
        } else if bytes.len() as u64 != seal.bytes {
            return Err(wrong_size(bytes.len() as u64));
        }
        let table = Table { path: path.to_owned(), bytes, blocks, stamp };
        let room = table.bytes.len() - HEADER_BYTES;
        if blocks > room / ENTRY_BYTES || table.start(blocks) != room - blocks * ENTRY_BYTES {
            return Err(Error::damaged(path, "its index does not fit its size"));
        }
        Ok(table)
    }

    /// How many blocks it holds.
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// Where a block starts, counted from the end of the index.
    fn start(&self, number: usize) -> usize {
        let end = |block| u32_at(&self.bytes, HEADER_BYTES + block * ENTRY_BYTES) as usize;
        number.checked_sub(1).map_or(0, end)
    }

    fn checked(&self, number: usize) -> Result<&[u8], Error> {
        if number >= self.blocks {
            return Err(Error::damaged(&self.path, format!("it has no block {number}")));
        }
        let data = &self.bytes[HEADER_BYTES + self.blocks * ENTRY_BYTES..];
        let stated = u32_at(&self.bytes, HEADER_BYTES + number * ENTRY_BYTES + 4);
        data.get(self.start(number)..self.start(number + 1))
            .filter(|block| block_checksum(self.stamp, number, block) == stated)
            .ok_or_else(|| Error::damaged(&self.path, format!("block {number} fails its checksum")))
    }

    /// Checks and decodes a block into the start of `buffer`, and gives its length.
    /// A block that does not fit is damage, so no file decides how much is allocated.
    pub fn read(&self, number: usize, buffer: &mut [u8]) -> Result<usize, Error> {
        let block = self.checked(number)?;
        let decoded = DECODER.with_borrow_mut(|decoder| decoder.decompress(buffer, block));
        decoded.map_err(|_| Error::damaged(&self.path, format!("block {number} does not decode")))
    }

    /// Checks the checksum of every block, which with [`Table::open`] covers every byte.
    pub fn check(&self) -> Result<(), Error> {
        (0..self.blocks).try_for_each(|number| self.checked(number).map(drop))
    }
}
