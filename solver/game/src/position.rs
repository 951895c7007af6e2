//! Positions, and the two sides.

use super::known_rules::KnownRules;
use super::{Ban, Board, Points, Rules, Subspace};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The side that usually begins.
    #[default]
    White,
    /// The other side.
    Black,
}

impl Side {
    /// White, then Black.
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];
}

impl Not for Side {
    type Output = Side;
    #[inline]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::White => "White",
            Side::Black => "Black",
        })
    }
}

/// A position that can arise under its rules, judging by stone counts.
///
/// It prints as its cells, the side to move and both hands: `........................ w 9 9`.
/// Positions of the same rules are equal if they print alike, so the [clock](Position::clock)
/// tells two apart only under a limit on plies.
#[derive(Clone, Copy)]
pub struct Position {
    pub(crate) mover: Points,
    pub(crate) other: Points,
    /// The counts of `mover` and `other`, with the hands.
    pub(crate) counts: Subspace,
    pub(crate) turn: Side,
    pub(crate) owed: u8,
    pub(crate) clock: u16,
    /// The mover's, and the other side's.
    pub(crate) bans: [Option<Ban>; 2],
    pub(crate) rules: &'static KnownRules,
}

impl Position {
    /// A position of a subspace, with [its side](Subspace::turn) to move.
    ///
    /// The stones must have the subspace's counts, and the rules must reach it. Otherwise the
    /// position is meaningless, and using it may panic.
    #[inline]
    pub fn new_unchecked(rules: Rules, counts: Subspace, mover: Points, other: Points) -> Position {
        let (turn, rules) = (counts.turn(&rules), KnownRules::of(&rules));
        Position { mover, other, counts, turn, owed: 0, clock: 0, bans: [None; 2], rules }
    }

    /// Another position of its subspace, as from [`Position::new_unchecked`], but more quickly.
    #[inline]
    #[must_use]
    pub fn with_stones_unchecked(&self, mover: Points, other: Points) -> Position {
        Position { mover, other, owed: 0, clock: 0, bans: [None; 2], ..*self }
    }

    /// The same position just after a removal or a placement, with no plies on its clock.
    #[inline]
    #[must_use]
    pub fn without_clock(&self) -> Position {
        Position { clock: 0, ..*self }
    }

    /// The same position with the mover's stones in this colour, if a game can have that.
    #[inline]
    pub fn seen_as(&self, turn: Side) -> Option<Position> {
        // The counts of a half-made move are no subspace, but those after its removal are.
        let (counts, next) =
            if self.owed > 0 { (self.counts.after(false, 1), !turn) } else { (self.counts, turn) };
        let is_possible = self.rules.has(counts, next) || self.owed > 0 && self.rules.handicap == 0;
        is_possible.then_some(Position { turn, ..*self })
    }

    /// The rules that it is played under.
    #[inline]
    pub fn rules(&self) -> Rules {
        **self.rules
    }

    /// Whether another position is played under the same rules. It is quicker than comparing them.
    #[inline]
    pub fn has_rules_of(&self, other: &Position) -> bool {
        std::ptr::eq(self.rules, other.rules)
    }

    /// The board that it is on.
    #[inline]
    pub fn board(&self) -> Board {
        self.rules.board
    }

    /// The plies without a removal that draw the game with these stones, if a limit holds.
    #[inline]
    pub fn limit(&self) -> Option<u16> {
        self.counts.limit(self.rules)
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// A side's stones on the board.
    #[inline]
    pub fn stones(&self, side: Side) -> Points {
        if side == self.turn { self.mover } else { self.other }
    }

    /// The stones of the side to move.
    #[inline]
    pub fn mover(&self) -> Points {
        self.mover
    }

    /// The stones of the side that waits.
    #[inline]
    pub fn other(&self) -> Points {
        self.other
    }

    /// How many stones a side has still to place.
    #[inline]
    pub fn hand(&self, side: Side) -> u8 {
        if side == self.turn { self.counts.mover_hand } else { self.counts.other_hand }
    }

    /// Its stone counts.
    #[inline]
    pub fn subspace(&self) -> Subspace {
        self.counts
    }

    /// White's and Black's stones as [bitboards](Points::bits).
    #[inline]
    pub fn bitboards(&self) -> [u32; 2] {
        Side::BOTH.map(|side| self.stones(side).bits())
    }

    /// The points with no stone.
    #[inline]
    pub fn empty(&self) -> Points {
        self.rules.points - (self.mover | self.other)
    }

    /// Plies since the last removal or placement.
    #[inline]
    pub fn clock(&self) -> u16 {
        self.clock
    }

    /// Removals that the side to move owes for the mills it has just closed.
    #[inline]
    pub fn owed(&self) -> u8 {
        self.owed
    }

    /// Whether the side to move may take a stone to any empty point.
    #[inline]
    pub fn flies(&self) -> bool {
        self.counts.flies(self.rules)
    }

    /// The stones, the hands, the turn, the owed removals and the bans in one number, without the clock.
    ///
    /// Two positions of one game are a repetition exactly if their keys are equal. Nothing is
    /// hashed, so mix it before it indexes a table.
    #[inline]
    pub fn key(&self) -> u64 {
        if self.has_ban() {
            return self.key_with_bans();
        }
        let Subspace { mover_hand, other_hand, .. } = self.counts;
        let (hands, turn) = (mover_hand << 4 | other_hand, self.owed << 1 | self.turn as u8);
        let rest = u64::from(u16::from_le_bytes([hands, turn]));
        u64::from(self.mover.bits()) | u64::from(self.other.bits()) << 24 | rest << 48
    }

    #[inline]
    pub(super) fn is_at_limit(&self) -> bool {
        self.limit().is_some_and(|limit| self.clock >= limit)
    }

    #[inline]
    fn identity(&self) -> (u64, Option<u16>, Rules) {
        (self.key(), self.rules.has_limit().then_some(self.clock), self.rules())
    }
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Position) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup().write(f, self.rules.has_limit())
    }
}

/// As it prints.
impl Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
