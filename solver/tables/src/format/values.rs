//! A block of values: a byte of won positions for each unit, then a byte of lost ones for each.

use super::TableFile;
use crate::Error;
use crate::index::{BLOCK_UNITS, Orbit, Symmetry};
use merels_game::Value;

/// A decoded block of values.
pub struct ValueBlock {
    units: usize,
    bytes: [u8; 2 * BLOCK_UNITS],
}

impl Default for ValueBlock {
    fn default() -> ValueBlock {
        ValueBlock { units: 0, bytes: [0; 2 * BLOCK_UNITS] }
    }
}

impl TableFile {
    /// Shows the won and the lost units of each block of values round a middle orbit, in order.
    pub fn read_middle(
        &self,
        middle: usize,
        mut look: impl FnMut(&[u8], &[u8]),
    ) -> Result<(), Error> {
        let middle = Orbit::all().nth(middle).expect("the number of an orbit");
        let mut values = ValueBlock::default();
        self.shape.blocks_of(middle).try_for_each(|block| {
            values.read(self, middle, block).map(|()| look(values.won(), values.lost()))
        })
    }
}

impl ValueBlock {
    /// Decodes one of a middle ring's blocks.
    pub fn read(&mut self, file: &TableFile, middle: Orbit, block: usize) -> Result<(), Error> {
        self.units = file.shape.units_of(middle, block).len();
        let length = file.read(block, &mut self.bytes)?;
        let both =
            self.won().iter().zip(self.lost()).fold(0, |both, (won, lost)| both | won & lost);
        if length == 2 * self.units && both == 0 { Ok(()) } else { Err(file.malformed(block)) }
    }

    /// The value of one position of a unit.
    #[inline]
    pub fn value(&self, unit: usize, k: Symmetry) -> Value {
        let bit = |at: usize| usize::from(self.bytes[at] >> k.index() & 1);
        [Value::Loss, Value::Draw, Value::Win][1 + bit(unit) - bit(self.units + unit)]
    }

    /// A byte for each unit, with a bit for each win.
    pub fn won(&self) -> &[u8] {
        &self.bytes[..self.units]
    }

    /// Likewise for the losses.
    pub fn lost(&self) -> &[u8] {
        &self.bytes[self.units..2 * self.units]
    }
}
