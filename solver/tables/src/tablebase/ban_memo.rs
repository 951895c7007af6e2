//! What searches have found of positions with a ban.
//!
//! A side with two ways from mill to mill can set ban after ban, and the replies multiply at each.
//! But they lead to few positions, so remembering those keeps a search short.

use merels_game::{Position, Value};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const VALUES: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];

/// The low bits of a word that hold its bounds.
const BOUND_BITS: u32 = 4;

/// A word's place and its high bits hold the whole key, so no position passes for another.
pub(super) struct BanMemo {
    index_bits: u32,
    words: OnceLock<Box<[AtomicU64]>>,
}

/// A position's word, and the high bits that it has there.
pub(super) struct Note<'a>(&'a AtomicU64, u64);

impl BanMemo {
    /// It takes at most this much memory, or 512 KiB, and none until it is used.
    pub(super) fn new(bytes: usize) -> BanMemo {
        BanMemo { index_bits: (bytes / 8).max(1 << 16).ilog2().min(26), words: OnceLock::new() }
    }

    /// For a position whose clock cannot matter.
    pub(super) fn note(&self, position: &Position) -> Note<'_> {
        let words = self
            .words
            .get_or_init(|| (0..1 << self.index_bits).map(|_| AtomicU64::new(0)).collect());
        // The constant is odd, so the product tells the key.
        let mixed = position.roughly_canonical().key().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Note(&words[(mixed >> (u64::BITS - self.index_bits)) as usize], mixed << self.index_bits)
    }
}

impl Note<'_> {
    /// The least and the most that the position can be worth. An empty word says nothing of any.
    pub(super) fn bounds(&self) -> (Value, Value) {
        let word = self.0.load(Relaxed);
        let steps = if (word ^ self.1) >> BOUND_BITS == 0 { word as usize } else { 0 };
        (VALUES[steps & 3], VALUES[2 - (steps >> 2 & 3)])
    }

    pub(super) fn keep(&self, (least, most): (Value, Value)) {
        self.0.store(self.1 | least as u64 | (2 - most as u64) << 2, Relaxed);
    }
}
