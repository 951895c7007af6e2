//! A block of a small board's table: the low byte of each entry, and then the high bytes.

use super::TableFile;
use crate::Error;
use merels_game::Value;
use twox_hash::XxHash3_128;

/// The entries of a block, but for a table's last.
pub const SMALL_BLOCK_ENTRIES: usize = 8192;

/// The values, each at the place of its entry.
pub const VALUE_BY_ENTRY: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];

/// A decoded block of values or distances.
#[derive(Default)]
pub struct SmallBlock(Vec<u8>);

impl SmallBlock {
    /// Decodes a block of a table that has this many entries.
    pub fn read(&mut self, file: &TableFile, block: usize, entries: usize) -> Result<(), Error> {
        self.0.resize(2 * SMALL_BLOCK_ENTRIES.min(entries - block * SMALL_BLOCK_ENTRIES), 0);
        let length = file.read(block, &mut self.0)?;
        if length == self.0.len() { Ok(()) } else { Err(file.malformed(block)) }
    }

    /// The entry at a place in the block.
    #[inline]
    pub fn entry(&self, place: usize) -> u16 {
        u16::from_le_bytes([self.0[place], self.0[self.0.len() / 2 + place]])
    }

    /// The two halves of a block with these entries.
    pub fn halves(entries: &[u16]) -> [Vec<u8>; 2] {
        [0, 8].map(|shift| entries.iter().map(|entry| (entry >> shift) as u8).collect())
    }
}

/// The digest of a small board's table.
pub fn small_digest(entries: &[u16]) -> String {
    let bytes = Vec::from_iter(entries.iter().flat_map(|entry| entry.to_le_bytes()));
    format!("{:032x}", XxHash3_128::oneshot(&bytes))
}
