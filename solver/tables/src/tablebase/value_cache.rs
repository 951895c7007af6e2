//! The cache of values, which is read without a lock.
//!
//! A lock would make each probe wait for the memory of the one before it. Here each entry is a
//! sequence lock: its tag holds the block's key and a count of its fillings. A writer vacates the
//! tag, fills the words and sets the tag anew. A reader trusts a word only if the tag is the same
//! before and after, so it never takes one block's word for another's.

use super::cache::{BlockKey, WAYS};
use crate::index::{BLOCK_UNITS, Slot};
use merels_game::Value;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

/// Four units' won bytes, then their lost bytes, so that a value takes one load.
type Words = [AtomicU64; BLOCK_UNITS / 4];

/// In place of a key while an entry is filled. No block has a key this low.
const FILLING: u32 = 1;

#[derive(Default)]
struct Way {
    /// The count of fillings above the key.
    tag: AtomicU64,
    words: OnceLock<Box<Words>>,
}

pub(super) struct ValueCache {
    sets: Vec<[Way; WAYS]>,
}

impl ValueCache {
    pub(super) const BLOCK_BYTES: usize = size_of::<Words>();

    pub(super) fn new(blocks: usize) -> ValueCache {
        ValueCache { sets: (0..(blocks / WAYS).max(1)).map(|_| Default::default()).collect() }
    }

    pub(super) fn blocks(&self) -> usize {
        WAYS * self.sets.len()
    }

    #[inline]
    pub(super) fn get(&self, key: BlockKey, slot: Slot) -> Option<Value> {
        // A branch on the way would be mispredicted, and keep the next probe from starting early.
        let set = self.set(key);
        let ways = set.iter().enumerate();
        let ways =
            ways.map(|(way, entry)| u32::from(entry.tag.load(Relaxed) as u32 == key.0) << way);
        let entry = set.get(ways.sum::<u32>().trailing_zeros() as usize)?;
        let tag = Some(entry.tag.load(Acquire)).filter(|&tag| tag as u32 == key.0)?;
        let word = entry.words.get()?[slot.unit % BLOCK_UNITS / 4].load(Relaxed);
        fence(Acquire);
        let bits = word >> (8 * (slot.unit % 4) + slot.k.index());
        let value = [Value::Draw, Value::Win, Value::Loss, Value::Draw];
        (entry.tag.load(Relaxed) == tag).then_some(value[(bits & 1 | bits >> 31 & 2) as usize])
    }

    /// Takes the place of the set's oldest block, unless another thread is doing the same.
    pub(super) fn insert(&self, key: BlockKey, won: &[u8], lost: &[u8]) {
        let tagged = self.set(key).iter().map(|entry| (entry, entry.tag.load(Relaxed)));
        let idle = tagged.filter(|&(_, tag)| tag as u32 != FILLING);
        let Some((entry, tag)) = idle.min_by_key(|&(_, tag)| tag >> 32) else { return };
        let fillings = (tag >> 32).wrapping_add(1) << 32;
        if entry.tag.compare_exchange(tag, fillings | u64::from(FILLING), Acquire, Relaxed).is_err()
        {
            return;
        }
        fence(Release);
        let words = entry.words.get_or_init(|| Box::new([const { AtomicU64::new(0) }; _]));
        let ((won, last_won), (lost, last_lost)) = (won.as_chunks(), lost.as_chunks());
        let join = |won, lost| {
            u64::from(u32::from_le_bytes(won)) | u64::from(u32::from_le_bytes(lost)) << 32
        };
        for (word, (&won, &lost)) in words.iter().zip(won.iter().zip(lost)) {
            word.store(join(won, lost), Relaxed);
        }
        if let Some(word) = words.get(won.len()) {
            let padded =
                |units: &[u8]| std::array::from_fn(|unit| units.get(unit).map_or(0, |&byte| byte));
            word.store(join(padded(last_won), padded(last_lost)), Relaxed);
        }
        entry.tag.store(fillings | u64::from(key.0), Release);
    }

    #[inline]
    fn set(&self, key: BlockKey) -> &[Way; WAYS] {
        &self.sets[key.set(self.sets.len())]
    }
}
