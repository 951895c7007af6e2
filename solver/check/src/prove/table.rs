//! The transposition table: questions that the search has answered, shared by its threads.

use crate::verify::Stones;
use merels_game::{Points, Position, Rules, Subspace, Value};
use merels_tables::Error;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// "Can the side to move get at least this value?", for a position and all its images.
///
/// It is the whole board, with the stones in hand and the goal in the bytes that the board leaves
/// free. Since nothing is hashed away, no position can be taken for another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Question(u64);

/// Where the stones in both hands together are, and those in the mover's.
const HANDS: u32 = 56;
const MOVER_HAND: u32 = 28;
const ASKED: u64 = 1 << 24;
const TO_WIN: u64 = 1 << 25;
const YES: u64 = 1 << 26;

impl Question {
    pub(super) fn new(position: &Position, goal: Value) -> Question {
        let stones = Stones::new(position.mover(), position.other()).least_image();
        let Subspace { mover_hand, other_hand, .. } = position.subspace();
        let hands =
            u64::from(mover_hand + other_hand) << HANDS | u64::from(mover_hand) << MOVER_HAND;
        Question(stones.0 | hands | ASKED | if goal == Value::Win { TO_WIN } else { 0 })
    }

    /// The position and the goal.
    pub(super) fn parts(self, rules: Rules) -> (Position, Value) {
        let (mover, other) = Stones(self.0).sides();
        let [mover, other] = [mover, other].map(|side| side & Points::ALL);
        let (hands, mover_hand) = ((self.0 >> HANDS) as u8, (self.0 >> MOVER_HAND) as u8 & 0xf);
        let counts = Subspace::new(mover.len(), other.len(), mover_hand, hands - mover_hand);
        let goal = if self.0 & TO_WIN == 0 { Value::Draw } else { Value::Win };
        (Position::new_unchecked(rules, counts, mover, other), goal)
    }
}

/// One cache line. An entry is a question with its answer, or 0.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([AtomicU64; 8]);

pub(super) struct Table(Vec<Bucket>);

impl Table {
    pub(super) fn new(bytes: usize) -> Result<Table, Error> {
        let (mut buckets, count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(1));
        buckets.try_reserve_exact(count).map_err(|_| {
            let mebibytes = bytes >> 20;
            Error::Unable(format!("the search needs {mebibytes} MiB of memory; free that much"))
        })?;
        buckets.resize_with(count, Bucket::default);
        Ok(Table(buckets))
    }

    fn bucket(&self, question: Question) -> &[AtomicU64; 8] {
        let spread = (question.0 ^ question.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        &self.0[((spread * self.0.len() as u64) >> 32) as usize].0
    }

    pub(super) fn answer(&self, question: Question) -> Option<bool> {
        let mut entries = self.bucket(question).iter().map(|entry| entry.load(Relaxed));
        entries.find(|entry| entry & !YES == question.0).map(|entry| entry & YES != 0)
    }

    /// Takes the place of the entry with the fewest stones in hand, which is the quickest to redo.
    pub(super) fn record(&self, question: Question, answer: bool) {
        let cheapest = self.bucket(question).iter().min_by_key(|entry| entry.load(Relaxed));
        if let Some(entry) = cheapest {
            entry.store(question.0 | if answer { YES } else { 0 }, Relaxed);
        }
    }

    /// Everything that it holds, in an order that has nothing to do with the game.
    pub(super) fn answers(&self) -> impl Iterator<Item = (Question, bool)> {
        let entries = self.0.iter().flat_map(|bucket| &bucket.0).map(|entry| entry.load(Relaxed));
        entries.filter(|&entry| entry != 0).map(|entry| (Question(entry & !YES), entry & YES != 0))
    }
}
