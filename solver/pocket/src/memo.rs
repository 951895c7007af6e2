//! What searches have found, shared between threads without a lock.

use super::{Contents, Question};
use merels_game::Outcome;
use merels_game::Position;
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
pub struct Bounds {
    pub(super) too_few: Budget,
    pub(super) enough: Budget,
}

impl Bounds {
    /// Nothing is known.
    pub const UNKNOWN: Bounds = Bounds { too_few: 0, enough: EVER + 1 };
    pub(super) const NEVER: Bounds = Bounds { too_few: EVER, ..Bounds::UNKNOWN };

    /// What follows from a table's answers.
    pub fn from_table(
        contents: Contents,
        outcome: Outcome,
        ask: impl Fn(Question) -> bool,
    ) -> Bounds {
        let Some(band) = contents.band(outcome, ask) else { return Bounds::NEVER };
        let plies = contents.bands.map_or(1..=EVER, |bands| bands.plies(outcome, band));
        Bounds { too_few: EVER.min(*plies.start()) - 1, enough: EVER.min(*plies.end()) }
    }

    /// What follows from one answer.
    #[inline]
    pub(super) fn from_answer(budget: Budget, is_enough: bool) -> Bounds {
        match is_enough {
            true => Bounds { enough: budget, ..Bounds::UNKNOWN },
            false => Bounds { too_few: budget, ..Bounds::UNKNOWN },
        }
    }

    /// Whether a budget is enough, if they tell.
    #[inline]
    pub(super) fn allow(self, budget: Budget) -> Option<bool> {
        (budget <= self.too_few || budget >= self.enough).then_some(budget > self.too_few)
    }

    #[inline]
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
pub struct Memo(Box<[AtomicU64]>);

impl Default for Memo {
    #[inline]
    fn default() -> Memo {
        let blank = || AtomicU64::new(Memo::pack(Key(0), Bounds::UNKNOWN));
        Memo(std::iter::repeat_with(blank).take(1 << INDEX_BITS).collect())
    }
}

impl Memo {
    #[inline]
    fn pack(key: Key, Bounds { too_few, enough }: Bounds) -> u64 {
        key.0 << INDEX_BITS | u64::from(too_few) << BUDGET_BITS | u64::from(enough)
    }

    #[inline]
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
