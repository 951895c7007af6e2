//! A cache of decoded blocks that threads share, of bounded size.

use crate::Error;
use std::sync::{Mutex, PoisonError};

const WAYS: usize = 4;

/// Most recently used first. An entry keeps its block's memory when it is replaced.
type Set<T> = [(u64, Option<Box<T>>); WAYS];

/// No block has this key.
const VACANT: u64 = 0;

pub(super) struct Cache<T> {
    sets: Vec<Mutex<Set<T>>>,
}

impl<T: Default> Cache<T> {
    pub(super) fn new(blocks: usize) -> Cache<T> {
        Cache { sets: (0..blocks / WAYS).map(|_| Mutex::default()).collect() }
    }

    /// Looks at a block of a table, after filling it if it is not here.
    #[inline]
    pub(super) fn with<R>(
        &self,
        (table, block): (usize, usize),
        fill: impl FnOnce(&mut T) -> Result<(), Error>,
        look: impl FnOnce(&T) -> R,
    ) -> Result<R, Error> {
        let key = (table as u64 + 1) << 32 | block as u64;
        let spread = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let set = &self.sets[((spread * self.sets.len() as u64) >> 32) as usize];
        // A key is set only once its block is whole, so a panic elsewhere leaves nothing wrong.
        let mut set = set.lock().unwrap_or_else(PoisonError::into_inner);
        let way = set.iter().position(|(held, _)| *held == key).unwrap_or(WAYS - 1);
        (0..way).rev().for_each(|way| set.swap(way, way + 1));
        let (held, block) = &mut set[0];
        let block = block.get_or_insert_default();
        if *held != key {
            *held = VACANT;
            fill(block)?;
            *held = key;
        }
        Ok(look(block))
    }
}
