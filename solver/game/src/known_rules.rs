//! What follows from a rule set, worked out once: its board, and the stone counts that a game can reach.

use super::{Board, Hands, Points, Rules, Side, Subspace};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Deref;
use std::sync::OnceLock;

/// There is one for each rule set that a program has used. Positions point to it, which keeps them
/// small, and makes their rules quick to compare.
#[derive(Debug)]
pub(super) struct KnownRules {
    rules: Rules,
    pub(super) board: Board,
    pub(super) points: Points,
    /// Whether a limit or a line can end a game in which the mover has moves.
    pub(super) has_other_endings: bool,
    /// A bit for each subspace's slot and side to move.
    turns: Vec<u8>,
    unfinished: Vec<Subspace>,
}

/// A list of the rule sets with one hash.
struct Link(OnceLock<Box<(KnownRules, Link)>>);

impl Deref for KnownRules {
    type Target = Rules;
    #[inline(always)]
    fn deref(&self) -> &Rules {
        &self.rules
    }
}

fn place(subspace: Subspace, turn: Side) -> (usize, u8) {
    let bit = 2 * subspace.slot() + turn as usize;
    (bit / 8, 1 << (bit % 8))
}

impl KnownRules {
    /// Every position that is made looks here, so it takes no lock.
    #[inline]
    pub(super) fn of(rules: &Rules) -> &'static KnownRules {
        static ALL: [Link; 256] = [const { Link(OnceLock::new()) }; 256];
        let mut link = &ALL[FxBuildHasher.hash_one(rules) as usize % ALL.len()];
        loop {
            let (known, next) = &**link
                .0
                .get_or_init(|| Box::new((KnownRules::new(*rules), Link(OnceLock::new()))));
            if known.rules == *rules {
                return known;
            }
            link = next;
        }
    }

    fn new(rules: Rules) -> KnownRules {
        let Hands { white, black } = rules.hands();
        let start = Subspace::new(0, 0, white.min(12), black.min(12));
        let turns = vec![0; Subspace::SLOTS.div_ceil(4)];
        let (board, unfinished) = (rules.board(), Vec::new());
        let mut reach = KnownRules {
            rules,
            board,
            points: board.all(),
            has_other_endings: rules.has_limit() || rules.first_line_wins(),
            turns,
            unfinished,
        };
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

    /// Whether a game can have these counts with this side to move.
    #[inline]
    pub(super) fn has(&self, subspace: Subspace, turn: Side) -> bool {
        let (byte, bit) = place(subspace, turn);
        subspace.counts().iter().all(|&count| count <= 12) && self.turns[byte] & bit != 0
    }
}

impl Rules {
    /// The subspaces that a whole database covers: movement first, and small before large.
    pub fn subspaces(&self) -> &'static [Subspace] {
        &KnownRules::of(self).unfinished
    }
}
