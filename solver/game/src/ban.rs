//! The ban on going straight back from one mill to another.
//!
//! A position keeps a ban only while it forbids a move. So two positions that allow the same play
//! are equal, and print alike.

use super::{MillReturn, Move, Point, Points, Position, Side};
use std::fmt;

/// A slide or flight that a side may not make on its next turn. It prints as that move, such as `d7-a7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ban {
    /// The stone that has just closed a mill.
    pub from: Point,
    /// The point that it came from, where it would close another.
    pub to: Point,
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl Position {
    /// The move that a side may not make on its next turn, under a [`MillReturn`] rule.
    #[inline]
    pub fn ban(&self, side: Side) -> Option<Ban> {
        self.bans[usize::from(side != self.turn)]
    }

    /// Whether either side has a ban. No table holds such a position, so its worth takes a short search.
    #[inline]
    pub fn has_ban(&self) -> bool {
        self.bans[0].is_some() | self.bans[1].is_some()
    }

    /// The same position with both sides free to make any move.
    #[inline]
    #[must_use]
    pub fn without_bans(&self) -> Position {
        Position { bans: [None; 2], ..*self }
    }

    /// The bans after a move: the other side's, and then the mover's.
    #[cold]
    pub(crate) fn bans_after(self, ply: Move) -> [Option<Ban>; 2] {
        let own = match (ply.from, ply.to) {
            (Some(left), Some(landed)) => {
                let gaps = self.board().closing(self.mover - left.into());
                (gaps.contains(landed) & gaps.contains(left))
                    .then_some(Ban { from: landed, to: left })
            }
            // Only the removal was left to make.
            (_, None) => self.bans[0],
            (None, _) => None,
        };
        // It takes a stone in the way, or a removal, to lift the other side's ban.
        let theirs = self.bans[1].filter(|&ban| {
            ply.to != Some(ban.to)
                && (ply.removed.is_empty() || self.forbids(self.other - ply.removed, ban))
        });
        [theirs, own]
    }

    /// Whether the rules ban such a move of these stones, if it is the way back.
    fn forbids(&self, stones: Points, Ban { from, to }: Ban) -> bool {
        let is_in_force = match self.rules.mill_return {
            MillReturn::Allowed => false,
            MillReturn::Banned => stones.contains(from),
            MillReturn::BannedWhileWhole => self.board().in_mills(stones).contains(from),
        };
        is_in_force && self.board().closing(stones - from.into()).contains(to)
    }

    /// Whether a side could make this move but for the ban, and would close a mill with it.
    pub(crate) fn is_binding(&self, side: Side, ban: Ban) -> bool {
        let counts = if side == self.turn { self.counts } else { self.counts.after(false, 0) };
        self.forbids(self.stones(side), ban)
            && self.empty().contains(ban.to)
            && counts.moves_stones(self.rules)
            && (counts.flies(self.rules)
                || self.board().neighbours(ban.from.into()).contains(ban.to))
    }

    /// The same position, turned so that the stones of the side that waits are the least of their
    /// images. It is much quicker than [`Position::canonical`], and nearly as good for a cache.
    #[doc(hidden)]
    pub fn roughly_canonical(&self) -> Position {
        let least = self.board().symmetries().min_by_key(|by| by.of_points(self.other).0);
        self.transformed(least.unwrap_or_default())
    }

    /// [`Position::key`], where the bans leave no room for a bit a point. It counts in a mixed
    /// base, and its top bit tells it from the others.
    #[cold]
    pub(crate) fn key_with_bans(self) -> u64 {
        let owner =
            |point| u8::from(self.mover.contains(point)) + 2 * u8::from(self.other.contains(point));
        let cells = self.board().points().map(|point| (u64::from(owner(point)), 3));
        // A side with a ban has an empty hand.
        let hands =
            self.counts.mover_hand + self.counts.other_hand + 12 * u8::from(self.counts.places());
        let bans = self.bans.into_iter().zip([self.mover, self.other]).map(|(ban, stones)| {
            let stone =
                |ban: Ban| stones.iter().take_while(|&stone| stone != ban.from).count() as u64;
            (ban.map_or(0, |ban| 24 * stone(ban) + u64::from(ban.to.number())), 24 * 12 + 1)
        });
        let rest = [(u64::from(hands), 25), (u64::from(self.owed), 3), (self.turn as u64, 2)];
        1 << 63 | cells.chain(bans).chain(rest).fold(0, |key, (digit, base)| key * base + digit)
    }
}
