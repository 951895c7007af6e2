//! Positions, and the checks that one could arise.

use super::{Point, Points, Rules, Subspace, Value};
use crate::Error;
use serde::Serialize;
use std::fmt;
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The side that usually begins.
    #[default]
    White,
    /// The other side.
    Black,
}

impl Not for Side {
    type Output = Side;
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

/// The parts of a position, not yet checked. Fill in the default and pass it to [`Position::new`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// White's stones on the board.
    pub white: Points,
    /// Black's stones on the board.
    pub black: Points,
    /// The side to move.
    pub turn: Side,
    /// Stones that White has still to place.
    pub white_hand: u8,
    /// Stones that Black has still to place.
    pub black_hand: u8,
    /// Plies since the last removal or placement.
    pub clock: u16,
    /// Removals that the side to move owes for the mills it has just closed.
    pub owed: u8,
}

/// A position that can arise under its rules, judging by stone counts.
///
/// It prints as 24 cells, the side to move and both hands: `........................ w 9 9`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) mover: Points,
    pub(crate) other: Points,
    /// The counts of `mover` and `other`, with the hands.
    pub(crate) counts: Subspace,
    pub(crate) turn: Side,
    pub(crate) owed: u8,
    pub(crate) clock: u16,
    pub(crate) rules: Rules,
}

impl Position {
    /// The empty board, with White to move.
    pub fn start(rules: Rules) -> Result<Position, Error> {
        let setup =
            Setup { white_hand: rules.stones, black_hand: rules.stones, ..Setup::default() };
        Position::new(rules, setup)
    }

    /// Checks a setup. The error names the part that is impossible.
    pub fn new(rules: Rules, setup: Setup) -> Result<Position, Error> {
        rules.check()?;
        let white = (setup.white, setup.white_hand);
        let black = (setup.black, setup.black_hand);
        let ((mover, mover_hand), (other, other_hand)) = match setup.turn {
            Side::White => (white, black),
            Side::Black => (black, white),
        };
        let counts = Subspace::new(mover.len(), other.len(), mover_hand, other_hand);
        let counts_plies = counts.has_dtc(&rules) && setup.owed == 0;
        let position = Position {
            mover,
            other,
            counts,
            turn: setup.turn,
            owed: setup.owed,
            clock: if counts_plies { setup.clock } else { 0 },
            rules,
        };
        match position.impossibility() {
            Some(why) => Err(Error::Input(format!("impossible position: {why}"))),
            None => Ok(position),
        }
    }

    /// A position of a subspace with White to move. The caller vouches for the counts.
    pub(crate) fn within(rules: Rules, counts: Subspace, mover: Points, other: Points) -> Position {
        Position { mover, other, counts, turn: Side::White, owed: 0, clock: 0, rules }
    }

    fn impossibility(&self) -> Option<String> {
        if let Some(point) = (self.mover & self.other).iter().next() {
            return Some(format!("both sides have a stone on {point}"));
        }
        for side in [Side::White, Side::Black] {
            let (placed, hand, most) =
                (self.stones(side).len(), self.hand(side), self.rules.stones);
            if placed.saturating_add(hand) > most {
                return Some(format!(
                    "{side} has {placed} on the board and {hand} in hand, but these rules \
                     give a side {most} stones; mend the board or {side}'s hand"
                ));
            }
        }
        let (turn, counts) = (self.turn, self.counts);
        if counts.other + counts.other_hand < 3 {
            return Some(format!(
                "{} has fewer than three stones, so the game ended before {turn}'s turn; \
                 mend the board, the hands or the side to move",
                !turn
            ));
        }
        if let Some(why) = self.impossible_removal() {
            return Some(why);
        }
        let whole_ply = if self.owed > 0 { counts.after(false, 0) } else { counts };
        // Between two removals only the counts after the second need be those of a whole ply.
        let arises = whole_ply.arises(&self.rules)
            || (self.owed > 0 && counts.after(false, 1).arises(&self.rules));
        (!arises).then(|| {
            let [white, black] = [Side::White, Side::Black].map(|side| {
                let (placed, hand) = (self.stones(side).len(), self.hand(side));
                format!("{side} has {placed} on the board and {hand} in hand")
            });
            format!(
                "no game of {} has {turn} to move while {white} and {black}; \
                 mend the hands or the side to move",
                self.rules
            )
        })
    }

    fn impossible_removal(&self) -> Option<String> {
        if self.owed == 0 {
            return None;
        }
        let board = self.rules.board();
        let mills = self.mover.iter().map(|point| board.mills_through(self.mover, point));
        let why = if self.owed > self.rules.most_removals() {
            "these rules never give that many removals"
        } else if mills.max().unwrap_or(0) < self.owed {
            "it has not closed the mills for that"
        } else if self.removable(self.other).is_empty() {
            "there is no stone that it may take"
        } else if !self.counts.after(false, self.owed.min(self.counts.other)).arises(&self.rules) {
            "no game has the stone counts that this leads to"
        } else {
            return None;
        };
        Some(format!(
            "the pending removal says that {} owes {}, but {why}; mend the board or drop the removal",
            self.turn, self.owed
        ))
    }

    /// Its parts, to change and check again.
    pub fn setup(&self) -> Setup {
        Setup {
            white: self.stones(Side::White),
            black: self.stones(Side::Black),
            turn: self.turn,
            white_hand: self.hand(Side::White),
            black_hand: self.hand(Side::Black),
            clock: self.clock,
            owed: self.owed,
        }
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// A side's stones on the board.
    pub fn stones(&self, side: Side) -> Points {
        if side == self.turn { self.mover } else { self.other }
    }

    /// How many stones a side has still to place.
    pub fn hand(&self, side: Side) -> u8 {
        if side == self.turn { self.counts.mover_hand } else { self.counts.other_hand }
    }

    /// Its stone counts.
    pub fn subspace(&self) -> Subspace {
        self.counts
    }

    /// The result for the side to move, if the game is over.
    pub fn outcome(&self) -> Option<Value> {
        if self.owed > 0 {
            return None;
        }
        let empty = !(self.mover | self.other);
        let anywhere = self.counts.places() || self.counts.flies(&self.rules);
        let targets =
            if anywhere { empty } else { self.rules.board().neighbours(self.mover) & empty };
        if empty.is_empty() && self.rules.full_board_draws() {
            Some(Value::Draw)
        } else if self.counts.is_lost() || targets.is_empty() {
            Some(Value::Loss)
        } else {
            let limit = self.rules.no_capture_limit?;
            (self.clock >= limit).then_some(Value::Draw)
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = self.setup();
        let cell = |point| match (setup.white.contains(point), setup.black.contains(point)) {
            (true, _) => 'W',
            (_, true) => 'B',
            _ => '.',
        };
        let cells: String = Point::all().map(cell).collect();
        let turn = if self.turn == Side::White { 'w' } else { 'b' };
        write!(f, "{cells} {turn} {} {}", setup.white_hand, setup.black_hand)?;
        if self.rules.no_capture_limit.is_some() {
            write!(f, " {}", self.clock)?;
        }
        if self.owed > 0 {
            write!(f, " {}", "x".repeat(self.owed.into()))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
