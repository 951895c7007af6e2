//! A block of values: two bytes a unit, each with four positions' won bits and their lost bits.

use super::TableFile;
use crate::index::{BLOCK_UNITS, Orbit, Symmetry};
use crate::{Error, Value};

#[derive(Clone)]
pub(crate) struct ValueBlock {
    bytes: [u8; 2 * BLOCK_UNITS],
    units: usize,
}

impl Default for ValueBlock {
    fn default() -> ValueBlock {
        ValueBlock { bytes: [0; 2 * BLOCK_UNITS], units: 0 }
    }
}

/// Exchanges the high half of one byte with the low half of the other. It undoes itself.
#[inline(always)]
fn cross(a: u8, b: u8) -> [u8; 2] {
    [a & 0x0f | b << 4, a >> 4 | b & 0xf0]
}

impl ValueBlock {
    /// Fills it from a byte of won positions and a byte of lost ones for each unit.
    #[cfg(feature = "solve")]
    #[inline(always)]
    pub(crate) fn encode(&mut self, won: &[u8], lost: &[u8]) {
        self.units = won.len();
        for ((pair, &won), &lost) in self.bytes.as_chunks_mut().0.iter_mut().zip(won).zip(lost) {
            *pair = cross(won, lost);
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[..2 * self.units]
    }

    pub(crate) fn read(
        &mut self,
        file: &TableFile,
        middle: Orbit,
        block: usize,
    ) -> Result<(), Error> {
        self.units = file.shape.units_of(middle, block).len();
        let length = file.read(block, &mut self.bytes)?;
        let both = self.bytes[..length].iter().fold(0, |both, byte| both | byte & byte >> 4);
        if length == 2 * self.units && both == 0 { Ok(()) } else { Err(file.malformed(block)) }
    }

    #[inline]
    pub(crate) fn value(&self, unit: usize, k: Symmetry) -> Value {
        let bits = self.bytes[2 * unit + k.index() / 4] >> (k.index() % 4);
        [Value::Draw, Value::Win, Value::Loss][usize::from(bits & 1 | bits >> 3 & 2).min(2)]
    }

    /// Appends a byte of won positions and a byte of lost ones for each unit.
    pub(crate) fn decode(&self, won: &mut Vec<u8>, lost: &mut Vec<u8>) {
        let pairs = self.bytes().as_chunks::<2>().0;
        won.extend(pairs.iter().map(|&[low, high]| cross(low, high)[0]));
        lost.extend(pairs.iter().map(|&[low, high]| cross(low, high)[1]));
    }
}
