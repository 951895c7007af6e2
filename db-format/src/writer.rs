//! Compressing blocks, and writing them as a table.

use crate::{
    CODED_TABLE, Codebook, ENTRY_BYTES, Error, HEADER_BYTES, MAGIC, Seal, ZSTD_TABLE, atomic,
    block_checksum,
};
use std::io::{self, Write};
use std::path::Path;
use twox_hash::XxHash3_64;
use zstd::zstd_safe::{CParameter, compress_bound};

/// A run of compressed blocks. Threads each fill their own, and [`write_table`] joins them.
#[derive(Clone, Debug, Default)]
pub struct Blocks {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Blocks {
    /// The size of its blocks together.
    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// Moves its blocks into just the memory that they need, and keeps its own for more.
    pub fn take(&mut self) -> Blocks {
        let taken = self.clone();
        self.bytes.clear();
        self.ends.clear();
        taken
    }

    pub(crate) fn push(&mut self, block: &[u8]) {
        self.bytes.extend_from_slice(block);
        self.ends.push(self.bytes.len());
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.bytes[start..end])
    }
}

/// A zstd context, to be reused from block to block.
pub struct Compressor {
    context: zstd::bulk::Compressor<'static>,
    frame: Vec<u8>,
}

impl Compressor {
    /// A compressor of this zstd level.
    pub fn new(level: i32) -> io::Result<Compressor> {
        let mut context = zstd::bulk::Compressor::new(level)?;
        context.set_parameter(CParameter::ContentSizeFlag(false))?;
        // Short and distant matches cost more to find and to store than they save.
        context.set_parameter(CParameter::MinMatch(7))?;
        context.set_parameter(CParameter::HashLog(8))?;
        Ok(Compressor { context, frame: Vec::new() })
    }

    /// Appends one block, which decodes to its parts joined. Each part gets a frame, and so
    /// entropy codes, of its own.
    pub fn push(&mut self, blocks: &mut Blocks, parts: &[&[u8]]) -> io::Result<()> {
        for part in parts.iter().filter(|part| !part.is_empty()) {
            self.frame.clear();
            self.frame.reserve(compress_bound(part.len()));
            self.context.compress_to_buffer(part, &mut self.frame)?;
            blocks.bytes.extend_from_slice(&self.frame);
        }
        blocks.ends.push(blocks.bytes.len());
        Ok(())
    }
}

/// Writes a [`Compressor`]'s blocks as one table, atomically. The same name and blocks give the
/// same bytes.
pub fn write_table(path: &Path, runs: &[Blocks]) -> Result<Seal, Error> {
    write(path, ZSTD_TABLE, &Vec::from_iter(runs))
}

/// As [`write_table`], for the blocks of a [`SetCoder`](crate::SetCoder).
pub fn write_sets(path: &Path, runs: &[Blocks]) -> Result<Seal, Error> {
    write_coded(path, runs, &[])
}

/// As [`write_table`], for the blocks of a [`Codebook`].
pub fn write_changes(path: &Path, runs: &[Blocks], codebook: &Codebook) -> Result<Seal, Error> {
    write_coded(path, runs, &codebook.bytes())
}

fn write_coded(path: &Path, runs: &[Blocks], codes: &[u8]) -> Result<Seal, Error> {
    let mut last = Blocks::default();
    last.push(codes);
    write(path, CODED_TABLE, &Vec::from_iter(runs.iter().chain([&last])))
}

fn write(path: &Path, version: u32, runs: &[&Blocks]) -> Result<Seal, Error> {
    let blocks = || runs.iter().flat_map(|run| run.iter());
    let data: usize = runs.iter().map(|run| run.bytes.len()).sum();
    let count: usize = runs.iter().map(|run| run.ends.len()).sum();
    if u32::try_from(data.max(count)).is_err() {
        return Err(Error::io(path)(io::Error::other("a table holds at most 4 GiB")));
    }
    let hashes = Vec::from_iter(blocks().map(XxHash3_64::oneshot));
    let mut hashed = path.file_name().unwrap_or_default().as_encoded_bytes().to_vec();
    hashed.extend(hashes.iter().flat_map(|hash| hash.to_le_bytes()));
    let stamp = XxHash3_64::oneshot(&hashed);
    atomic::write(path, |file| {
        file.write_all(MAGIC)?;
        file.write_all(&version.to_le_bytes())?;
        file.write_all(&(count as u32).to_le_bytes())?;
        file.write_all(&stamp.to_le_bytes())?;
        let mut end = 0;
        for (number, (block, &hash)) in blocks().zip(&hashes).enumerate() {
            end += block.len() as u32;
            file.write_all(&end.to_le_bytes())?;
            file.write_all(&block_checksum(stamp, number, hash).to_le_bytes())?;
        }
        runs.iter().try_for_each(|run| file.write_all(&run.bytes))
    })?;
    let bytes = (HEADER_BYTES + count * ENTRY_BYTES + data) as u64;
    Ok(Seal { bytes, stamp: format!("{stamp:016x}") })
}
