//! What searches have found, shared between threads without a lock.

use crate::Position;
use crate::format::Outcome;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A number of plies, up to and including the next conversion.
pub(super) type Budget = u16;

/// No limit at all, as no `dtc` comes near it. Where stones are in hand there is no other budget.
pub(super) const EVER: Budget = 2046;

const BUDGET_BITS: u32 = 11;
const KEY_BITS: u32 = 60;
const INDEX_BITS: u32 = 19;

/// What is known of the plies that an outcome takes.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) too_few: Budget,
    pub(super) enough: Budget,
}

impl Bounds {
    pub(super) const UNKNOWN: Bounds = Bounds { too_few: 0, enough: EVER + 1 };
    pub(super) const NEVER: Bounds = Bounds { too_few: EVER, ..Bounds::UNKNOWN };

    /// What follows from one answer.
    pub(super) fn from_answer(budget: Budget, is_enough: bool) -> Bounds {
        match is_enough {
            true => Bounds { enough: budget, ..Bounds::UNKNOWN },
            false => Bounds { too_few: budget, ..Bounds::UNKNOWN },
        }
    }

    /// Whether a budget is enough, if they tell.
    pub(super) fn allow(self, budget: Budget) -> Option<bool> {
        (budget <= self.too_few || budget >= self.enough).then_some(budget > self.too_few)
    }

    pub(super) fn and(self, other: Bounds) -> Bounds {
        Bounds { too_few: self.too_few.max(other.too_few), enough: self.enough.min(other.enough) }
    }
}

const _: () = assert!(KEY_BITS - INDEX_BITS + 2 * BUDGET_BITS <= u64::BITS);

/// A position without its clock and an outcome, scrambled so that no two become the same.
#[derive(Clone, Copy)]
pub(super) struct Key(u64);

impl Key {
    #[inline]
    pub(super) fn of(position: &Position, outcome: Outcome) -> Key {
        let key = position.key() << 1 | outcome as u64;
        debug_assert!(key >> KEY_BITS == 0);
        // The constant is odd, so the low bits of the product tell the key.
        Key(key.wrapping_mul(0x09e3_779b_97f4_a7c1) << (u64::BITS - KEY_BITS))
    }
}

/// A word's place and its high bits hold the whole key, so no position passes for another.
pub(super) struct Memo(Box<[AtomicU64]>);

impl Memo {
    pub(super) fn new() -> Memo {
        let blank = || AtomicU64::new(Memo::pack(Key(0), Bounds::UNKNOWN));
        Memo(std::iter::repeat_with(blank).take(1 << INDEX_BITS).collect())
    }

    fn pack(key: Key, Bounds { too_few, enough }: Bounds) -> u64 {
        key.0 << INDEX_BITS | u64::from(too_few) << BUDGET_BITS | u64::from(enough)
    }

    fn word(&self, key: Key) -> &AtomicU64 {
        &self.0[(key.0 >> (u64::BITS - INDEX_BITS)) as usize]
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Bounds {
        let word = self.word(key).load(Relaxed) ^ key.0 << INDEX_BITS;
        if word >> (2 * BUDGET_BITS) != 0 {
            return Bounds::UNKNOWN;
        }
        let budget = |bits: u64| (bits % (1 << BUDGET_BITS)) as Budget;
        Bounds { too_few: budget(word >> BUDGET_BITS), enough: budget(word) }
    }

    #[inline]
    pub(super) fn set(&self, key: Key, bounds: Bounds) {
        self.word(key).store(Memo::pack(key, bounds), Relaxed);
    }
}
