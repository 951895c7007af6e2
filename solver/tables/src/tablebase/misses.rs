//! The blocks that were lately asked for and were in no cache. A block enters one the second time,
//! as most of those that scattered probes ask for are never asked again.

use super::cache::{BlockKey, WAYS};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Sets of keys, each with the latest first.
pub(super) struct Misses(Vec<[AtomicU32; WAYS]>);

impl Misses {
    pub(super) fn new(blocks: usize) -> Misses {
        Misses((0..(blocks / WAYS).max(1)).map(|_| Default::default()).collect())
    }

    /// Notes a miss, and tells whether it is not the block's first. Threads that race may forget
    /// one, which costs only time.
    pub(super) fn is_again(&self, key: BlockKey) -> bool {
        let set = &self.0[key.set(self.0.len())];
        if set.iter().any(|missed| missed.load(Relaxed) == key.0) {
            return true;
        }
        let mut newer = key.0;
        for missed in set {
            let older = missed.load(Relaxed);
            missed.store(newer, Relaxed);
            newer = older;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_is_remembered_until_others_fill_its_set() {
        let (misses, key) = (Misses::new(WAYS), |block| BlockKey::new(0, block));
        assert!((0..=WAYS).all(|block| !misses.is_again(key(block))));
        assert!((1..=WAYS).all(|block| misses.is_again(key(block))));
        assert!(!misses.is_again(key(0)));
    }
}
