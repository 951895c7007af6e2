//! A cache of decoded blocks that threads share, of bounded size.
//!
//! General caches wait for their locks. In a forked process the thread that holds one may be gone.

use crate::Error;
use crate::format::TableKind;
use std::sync::{Mutex, MutexGuard, TryLockError};

pub(super) const WAYS: usize = 4;

/// Tries for a lock: ample while its holder only looks, and over before it could have decoded.
const PATIENCE: usize = 64;

/// A block of a table. The default is that of no block.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockKey(pub(super) u32);

impl BlockKey {
    /// There are fewer than 2¹⁴ records, and a table has fewer than 2¹⁶ blocks.
    #[inline]
    pub(super) fn new(place: usize, block: usize) -> BlockKey {
        debug_assert!(place + 1 < 1 << 14 && block < 1 << 16);
        BlockKey((place as u32 + 1) << 16 | block as u32)
    }

    /// Tells apart up to four of a subspace's tables that share a cache.
    pub(super) fn of_kind(self, kind: TableKind) -> BlockKey {
        BlockKey(self.0 | (kind as u32 % 4) << 30)
    }

    /// Which of a cache's sets it belongs in.
    #[inline]
    pub(super) fn set(self, sets: usize) -> usize {
        let spread = u64::from(self.0).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((spread * sets as u64) >> 32) as usize
    }
}

/// Most recently used first. An entry keeps its block's memory when it is replaced.
type Set<T> = [(BlockKey, Option<Box<T>>); WAYS];

pub(super) struct Cache<T> {
    sets: Vec<Mutex<Set<T>>>,
}

impl<T: Default> Cache<T> {
    pub(super) fn new(blocks: usize) -> Cache<T> {
        Cache { sets: (0..(blocks / WAYS).max(1)).map(|_| Mutex::default()).collect() }
    }

    /// Looks at a block, after filling it if it is not here.
    ///
    /// It never waits for another thread, which may be in a slow read, or left behind by a fork.
    #[inline]
    pub(super) fn with<R>(
        &self,
        key: BlockKey,
        fill: impl FnOnce(&mut T) -> Result<(), Error>,
        look: impl FnOnce(&T) -> R,
    ) -> Result<R, Error> {
        let (mut locked, mut own) = (self.lock(key), Set::<T>::default());
        let set = locked.as_deref_mut().unwrap_or(&mut own);
        let way = set.iter().position(|(held, _)| *held == key).unwrap_or(WAYS - 1);
        (0..way).rev().for_each(|way| set.swap(way, way + 1));
        let (held, block) = &mut set[0];
        let block = block.get_or_insert_default();
        if *held != key {
            *held = BlockKey::default();
            fill(block)?;
            *held = key;
        }
        Ok(look(block))
    }

    /// Whether a block is here, as far as can be told without waiting.
    pub(super) fn has(&self, key: BlockKey) -> bool {
        self.lock(key).is_some_and(|set| set.iter().any(|(held, _)| *held == key))
    }

    fn lock(&self, key: BlockKey) -> Option<MutexGuard<'_, Set<T>>> {
        let set = &self.sets[key.set(self.sets.len())];
        (0..PATIENCE).find_map(|_| match set.try_lock() {
            Ok(set) => Some(set),
            // A key is set only once its block is whole, so a panic leaves nothing wrong.
            Err(TryLockError::Poisoned(set)) => Some(set.into_inner()),
            Err(TryLockError::WouldBlock) => {
                std::hint::spin_loop();
                None
            }
        })
    }
}
