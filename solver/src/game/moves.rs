//! The plain move generator.

use super::{Point, Points, Position};
use crate::Error;
use std::fmt;

/// One ply: a placement, slide or flight with its removals, or removals that were owed.
///
/// It prints as `d6`, `a1-d1`, `d5xg4`, `b4xb2xc3` or `xg4`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) from: Option<Point>,
    pub(crate) to: Option<Point>,
    pub(crate) removed: Points,
}

impl Move {
    /// Where the stone stood, unless it came from the hand.
    pub fn origin(&self) -> Option<Point> {
        self.from
    }

    /// Where the stone lands. `None` if the move only makes removals that were owed.
    pub fn target(&self) -> Option<Point> {
        self.to
    }

    /// The enemy stones that it takes.
    pub fn removed(&self) -> Points {
        self.removed
    }

    pub(crate) fn places(&self) -> bool {
        self.from.is_none() && self.to.is_some()
    }

    /// Whether it ends the count to conversion.
    pub(crate) fn converts(&self) -> bool {
        self.from.is_none() || !self.removed.is_empty()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = String::with_capacity(11);
        if let Some(from) = self.from {
            name.extend([from.name(), "-"]);
        }
        name.extend(self.to.map(Point::name));
        let mut removed: Vec<&str> = self.removed.iter().map(Point::name).collect();
        removed.sort_unstable();
        name.extend(removed.into_iter().flat_map(|point| ["x", point]));
        f.pad(&name)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Position {
    /// Every legal move; none if the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        self.push_moves(&mut moves);
        moves
    }

    /// The position after a move, which must be legal here.
    pub fn play(&self, ply: Move) -> Result<Position, Error> {
        if self.legal_moves().contains(&ply) {
            return Ok(self.play_unchecked(ply));
        }
        Err(Error::Input(format!(
            "{ply} is not legal in {self}; choose one of that position's legal moves"
        )))
    }

    /// Appends the legal moves, so that a search can reuse one buffer.
    pub(crate) fn push_moves(&self, moves: &mut Vec<Move>) {
        if self.owed > 0 {
            return self.push_removals(None, None, self.owed, moves);
        }
        if self.outcome().is_some() {
            return;
        }
        let board = self.rules.board();
        let empty = !(self.mover | self.other);
        let mut land = |from: Option<Point>, staying: Points, targets: Points| {
            for to in targets.iter() {
                let mills = board.mills_through(staying | to.into(), to);
                self.push_removals(from, Some(to), mills.min(self.rules.most_removals()), moves);
            }
        };
        if self.counts.places() {
            land(None, self.mover, empty);
        }
        if self.counts.moves_stones(&self.rules) {
            let flies = self.counts.flies(&self.rules);
            for from in self.mover.iter() {
                let reach = if flies { empty } else { board.neighbours(from.into()) };
                land(Some(from), self.mover & !Points::from(from), reach & empty);
            }
        }
    }

    /// Those of the enemy's `stones` that a mill may take.
    pub(crate) fn removable(&self, stones: Points) -> Points {
        let loose = stones & !self.rules.board().in_mills(stones);
        if loose.is_empty() && !self.rules.protects_mills() { stones } else { loose }
    }

    fn push_removals(
        &self,
        from: Option<Point>,
        to: Option<Point>,
        owed: u8,
        moves: &mut Vec<Move>,
    ) {
        let taking = |removed| Move { from, to, removed };
        let firsts = if owed == 0 { Points::NONE } else { self.removable(self.other) };
        if firsts.is_empty() {
            return moves.push(taking(Points::NONE));
        }
        let start = moves.len();
        for first in firsts.iter().map(Points::from) {
            let seconds =
                if owed == 1 { Points::NONE } else { self.removable(self.other & !first) };
            if seconds.is_empty() {
                moves.push(taking(first));
            }
            for second in seconds.iter() {
                // Both orders of the same two stones are one move.
                let both = taking(first | second.into());
                if !moves[start..].contains(&both) {
                    moves.push(both);
                }
            }
        }
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn play_unchecked(&self, ply: Move) -> Position {
        let set = |point: Option<Point>| point.map_or(Points::NONE, Points::from);
        let removed = if ply.removed.is_empty() { 0 } else { ply.removed.len() };
        Position {
            mover: self.other & !ply.removed,
            other: self.mover & !set(ply.from) | set(ply.to),
            counts: self.counts.after(ply.places(), removed),
            turn: !self.turn,
            owed: 0,
            clock: if ply.converts() { 0 } else { self.clock.saturating_add(1) },
            rules: self.rules,
        }
    }
}
