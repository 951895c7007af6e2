//! The blocks of a pocket table: corrections, and after them the model.

use super::TableFile;
use crate::Error;
use crate::index::Shape;
use merels_pocket::{Corrections, Model};
use std::ops::Range;

/// A block covers this many of a full table's.
const GROUP: usize = 8;

impl Shape {
    /// How many blocks of corrections a pocket table has. The model comes after them.
    pub fn pocket_blocks(&self) -> usize {
        self.blocks().div_ceil(GROUP)
    }

    /// The blocks of a full table that a pocket block covers.
    pub fn covered_by(&self, pocket_block: usize) -> Range<usize> {
        pocket_block * GROUP..self.blocks().min((pocket_block + 1) * GROUP)
    }

    /// The pocket block that covers a full table's.
    pub(crate) fn covering(block: usize) -> usize {
        block / GROUP
    }
}

impl TableFile {
    /// The model of a pocket table.
    pub fn model(&self) -> Result<Model, Error> {
        self.parse(self.shape().pocket_blocks(), Model::MOST_BYTES, Model::parse)
    }

    /// A block of the corrections of its model.
    pub fn corrections(&self, block: usize, model: &Model) -> Result<Corrections, Error> {
        self.parse(block, model.block_bytes, Corrections::parse)
    }

    fn parse<T>(
        &self,
        block: usize,
        most: usize,
        parse: fn(&[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        let mut bytes = vec![0; most];
        let length = self.read(block, &mut bytes)?;
        parse(&bytes[..length]).ok_or_else(|| self.malformed(block))
    }
}
