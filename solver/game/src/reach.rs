//! The stone counts that a game can reach, worked out once for each rule set.

use super::{Hands, Rules, Side, Subspace};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::OnceLock;

pub(super) struct Reach {
    rules: Rules,
    /// A bit for each subspace's slot and side to move.
    turns: Vec<u8>,
    unfinished: Vec<Subspace>,
    /// The next rule set with the same hash.
    next: OnceLock<Box<Reach>>,
}

/// Every position that is made looks here, so it takes no lock.
#[inline]
pub(super) fn reach(rules: &Rules) -> &'static Reach {
    static KNOWN: [OnceLock<Box<Reach>>; 256] = [const { OnceLock::new() }; 256];
    let mut link = &KNOWN[FxBuildHasher.hash_one(rules) as usize % KNOWN.len()];
    loop {
        let reach = link.get_or_init(|| Box::new(Reach::new(*rules)));
        if reach.rules == *rules {
            return reach;
        }
        link = &reach.next;
    }
}

fn place(subspace: Subspace, turn: Side) -> (usize, u8) {
    let bit = 2 * subspace.slot() + turn as usize;
    (bit / 8, 1 << (bit % 8))
}

impl Reach {
    fn new(rules: Rules) -> Reach {
        let Hands { white, black } = rules.hands();
        let start = Subspace::new(0, 0, white.min(12), black.min(12));
        let turns = vec![0; Subspace::SLOTS.div_ceil(4)];
        let mut reach = Reach { rules, turns, unfinished: Vec::new(), next: OnceLock::new() };
        let mut waiting = vec![(start, Side::White)];
        // An even game is the same with Black to begin.
        waiting.extend((white == black).then_some((start, Side::Black)));
        while let Some((subspace, turn)) = waiting.pop() {
            if reach.has(subspace, turn) {
                continue;
            }
            if !reach.has(subspace, !turn) && !subspace.is_lost() {
                reach.unfinished.push(subspace);
            }
            let (byte, bit) = place(subspace, turn);
            reach.turns[byte] |= bit;
            waiting.extend(subspace.children(&rules).into_iter().map(|child| (child, !turn)));
        }
        reach.unfinished.sort_by_key(|s| (s.mover_hand + s.other_hand, s.mover + s.other, *s));
        reach
    }

    #[inline]
    pub(super) fn has(&self, subspace: Subspace, turn: Side) -> bool {
        let (byte, bit) = place(subspace, turn);
        self.turns[byte] & bit != 0
    }
}

impl Rules {
    /// The subspaces that a whole database covers: movement first, and small before large.
    pub fn subspaces(&self) -> &'static [Subspace] {
        &reach(self).unfinished
    }
}
