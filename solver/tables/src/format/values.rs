//! A block of values: a byte of won positions for each unit, then a byte of lost ones for each.

use super::{TableFile, from_disk};
use crate::Error;
use crate::index::{BLOCK_UNITS, Orbit, Slot, Symmetry};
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
    /// One value, without decoding its block. `None` if the table is too old for that.
    pub(crate) fn read_value(&self, slot: Slot) -> Result<Option<Value>, Error> {
        let unit = self.table.read_byte(slot.block, slot.unit).map_err(from_disk)?;
        Ok(unit.map(|unit| value_in(unit, slot.k)))
    }

    /// One value, from a table of any format. It keeps nothing in a cache.
    pub fn value(&self, slot: Slot) -> Result<Value, Error> {
        if let Some(value) = self.read_value(slot)? {
            return Ok(value);
        }
        let mut values = ValueBlock::default();
        values.read(self, slot.middle, slot.block).map(|()| values.value(slot.unit, slot.k))
    }

    /// Shows the won and the lost units of each block of values round a middle orbit, in order.
    pub fn read_middle(
        &self,
        middle: usize,
        mut look: impl FnMut(&[u8], &[u8]),
    ) -> Result<(), Error> {
        let middle = Orbit::all().nth(middle).expect("the number of an orbit");
        let mut values = ValueBlock::default();
        self.shape().blocks_of(middle).try_for_each(|block| {
            values.read(self, middle, block).map(|()| look(values.won(), values.lost()))
        })
    }
}

impl ValueBlock {
    /// Decodes one of a middle ring's blocks.
    pub fn read(&mut self, file: &TableFile, middle: Orbit, block: usize) -> Result<(), Error> {
        self.units = file.shape().units_of(middle, block).len();
        let length = file.read(block, &mut self.bytes)?;
        let both =
            self.won().iter().zip(self.lost()).fold(0, |both, (won, lost)| both | won & lost);
        if length == 2 * self.units && both == 0 { Ok(()) } else { Err(file.malformed(block)) }
    }

    /// The value of one position of a unit.
    #[inline]
    pub fn value(&self, unit: usize, k: Symmetry) -> Value {
        value_in([self.bytes[unit], self.bytes[self.units + unit]], k)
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

#[inline]
fn value_in([won, lost]: [u8; 2], k: Symmetry) -> Value {
    let bit = |byte: u8| usize::from(byte >> k.index() & 1);
    [Value::Loss, Value::Draw, Value::Win][1 + bit(won) - bit(lost)]
}
