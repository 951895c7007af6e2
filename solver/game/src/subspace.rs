//! Subspaces: all the positions with the same stone counts, and which of them a game can reach.

use super::known_rules::KnownRules;
use super::{BadCounts, Board, Rules, Side};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// The stone counts of a position, seen by the side to move. It prints as `8-7-0-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Subspace {
    /// Stones of the side to move on the board.
    pub mover: u8,
    /// The other side's stones on the board.
    pub other: u8,
    /// Stones that the side to move has still to place.
    pub mover_hand: u8,
    /// Stones that the other side has still to place.
    pub other_hand: u8,
}

impl Subspace {
    /// How many values [`Subspace::slot`] can take.
    pub const SLOTS: usize = 13 * 13 * 13 * 13;

    /// The subspace with these counts.
    #[inline]
    pub fn new(mover: u8, other: u8, mover_hand: u8, other_hand: u8) -> Subspace {
        Subspace { mover, other, mover_hand, other_hand }
    }

    #[inline]
    pub(crate) fn counts(self) -> [u8; 4] {
        [self.mover, self.other, self.mover_hand, self.other_hand]
    }

    /// A dense number, for counts of at most 12.
    #[inline]
    pub fn slot(self) -> usize {
        let counts = self.counts().into_iter();
        counts.fold(0, |slot, count| slot * 13 + usize::from(count))
    }

    /// Whether all stones have been placed.
    #[inline]
    pub fn is_movement(self) -> bool {
        self.mover_hand == 0 && self.other_hand == 0
    }

    /// Whether it is of movement, with at most `a` stones against at most `b`.
    pub fn is_up_to(self, (a, b): (u8, u8)) -> bool {
        let Subspace { mover, other, .. } = self;
        self.is_movement() && mover.max(other) <= a.max(b) && mover.min(other) <= a.min(b)
    }

    /// The number of ways to put its stones on the large board, with no symmetry reduction.
    pub fn boards(self) -> u64 {
        self.boards_on(Board::Plain)
    }

    /// The same on any board that has room for them.
    pub fn boards_on(self, board: Board) -> u64 {
        let choose =
            |n: u8, k: u8| (0..u64::from(k)).fold(1, |ways, i| ways * (u64::from(n) - i) / (i + 1));
        choose(board.size(), self.mover) * choose(board.size() - self.mover, self.other)
    }

    /// Whether the side to move has lost by being down to two stones.
    #[inline]
    pub fn is_lost(self) -> bool {
        self.mover + self.mover_hand < 3
    }

    /// Whether the side to move has a stone to place.
    #[inline]
    pub fn places(self) -> bool {
        self.mover_hand > 0
    }

    /// Whether the side to move may slide or fly.
    #[inline]
    pub fn moves_stones(self, rules: &Rules) -> bool {
        self.mover > 0 && (!self.places() || rules.mixes_phases())
    }

    /// Whether the side to move may take a stone to any empty point.
    #[inline]
    pub fn flies(self, rules: &Rules) -> bool {
        self.mover + self.mover_hand <= rules.fly_at
            && rules.flying
            && !(rules.fly_after_placing && self.places())
            && !self.is_lost()
    }

    /// The plies without a removal that draw the game here, if a limit holds.
    #[inline]
    pub fn limit(self, rules: &Rules) -> Option<u16> {
        let Some(plies) = rules.endgame_limit else { return rules.no_capture_limit };
        let is_endgame = self.is_movement() && self.mover.min(self.other) == 3;
        rules.no_capture_limit.into_iter().chain(is_endgame.then_some(plies)).min()
    }

    /// Whether positions here have a distance to conversion.
    #[inline]
    pub fn has_dtc(self, rules: &Rules) -> bool {
        self.is_movement() || rules.mixes_phases()
    }

    /// Where a move leads that places a stone, or not, and removes `removed` stones.
    #[inline]
    pub fn after(self, placed: bool, removed: u8) -> Subspace {
        let placed = u8::from(placed);
        Subspace::new(
            self.other - removed,
            self.mover + placed,
            self.other_hand,
            self.mover_hand - placed,
        )
    }

    /// The most mills that one move can close and be paid for, judging by counts.
    pub fn most_mills(self, rules: &Rules, placed: bool) -> u8 {
        // A stone that slides leaves one of its lines open, so two mills take a placement or a flight.
        match self.mover + u8::from(placed) {
            _ if rules.first_line_wins() => 0,
            0..=2 => 0,
            3..=4 => 1,
            _ if placed || self.flies(rules) => rules.most_removals(),
            _ => 1,
        }
    }

    /// Every subspace that one ply can lead to, lost ones included.
    pub fn children(self, rules: &Rules) -> Vec<Subspace> {
        let mut children = Vec::new();
        for (placed, allowed) in [(false, self.moves_stones(rules)), (true, self.places())] {
            if allowed && !self.is_lost() {
                let most = self.most_mills(rules, placed).min(self.other);
                children.extend((0..=most).map(|removed| self.after(placed, removed)));
            }
        }
        children
    }

    /// Whether a game can reach these counts, be it only as its last position.
    pub fn arises(self, rules: &Rules) -> bool {
        Side::BOTH.into_iter().any(|turn| self.arises_for(turn, rules))
    }

    /// Whether it can with this side to move. Only with a handicap does the side matter.
    pub(crate) fn arises_for(self, turn: Side, rules: &Rules) -> bool {
        KnownRules::of(rules).has(self, turn)
    }

    /// A side that can be to move with these counts: White, unless a handicap leaves only Black.
    #[inline]
    pub fn turn(self, rules: &Rules) -> Side {
        let is_blacks = rules.handicap != 0
            && !self.arises_for(Side::White, rules)
            && self.arises_for(Side::Black, rules);
        if is_blacks { Side::Black } else { Side::White }
    }

    /// The most plies that can have gone by since the last removal or placement.
    pub(crate) fn most_on_the_clock(self, rules: &Rules) -> u16 {
        if self.has_dtc(rules) {
            return u16::MAX;
        }
        // A side that has run out of stones moves once between two of the other side's placements.
        u16::from(rules.handicap != 0 && self.other_hand == 0 && self.after(false, 0).arises(rules))
    }
}

impl fmt::Display for Subspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mover, other, mover_hand, other_hand] = self.counts();
        f.pad(&format!("{mover}-{other}-{mover_hand}-{other_hand}"))
    }
}

/// Reads `8-7-0-1`, or `8-7` for a movement subspace.
impl FromStr for Subspace {
    type Err = BadCounts;

    fn from_str(text: &str) -> Result<Subspace, BadCounts> {
        let count = |count: &str| count.trim().parse().ok().filter(|&count| count <= 12);
        let counts: Option<Vec<u8>> = text.split('-').map(count).collect();
        match counts.as_deref() {
            Some(&[mover, other]) => Ok(Subspace::new(mover, other, 0, 0)),
            Some(&[a, b, c, d]) => Ok(Subspace::new(a, b, c, d)),
            _ => Err(BadCounts(format!(
                "{text:?} is not a subspace; write stone counts up to 12, such as 6-5, \
                 or 6-5-1-1 with the hands"
            ))),
        }
    }
}
