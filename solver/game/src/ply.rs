//! A move, and the steps that it is made of.

use super::{Point, Points};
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
    /// The move with these parts. Whether it is legal is for a position to say.
    #[inline]
    pub fn new(origin: Option<Point>, target: Option<Point>, removed: Points) -> Move {
        Move { from: origin, to: target, removed }
    }

    /// Where the stone stood, unless it came from the hand.
    #[inline]
    pub fn origin(&self) -> Option<Point> {
        self.from
    }

    /// Where the stone lands. `None` if the move only makes removals that were owed.
    #[inline]
    pub fn target(&self) -> Option<Point> {
        self.to
    }

    /// The enemy stones that it takes.
    #[inline]
    pub fn removed(&self) -> Points {
        self.removed
    }

    /// Its placement, slide or flight, without the removals.
    #[inline]
    pub fn landing(&self) -> Option<Step> {
        let to = self.to?;
        Some(self.from.map_or(Step::Place(to), |from| Step::Shift(from, to)))
    }

    #[inline]
    pub(crate) fn places(&self) -> bool {
        self.from.is_none() && self.to.is_some()
    }

    /// Whether it ends the count to conversion.
    #[inline]
    pub fn converts(&self) -> bool {
        self.from.is_none() || !self.removed.is_empty()
    }

    /// A number that sorts a position's moves as their names do, without writing them.
    pub fn name_order(&self) -> u32 {
        let place = |point: Point| u32::from(point.name_order()) + 1;
        let mut removed = self.removed.iter().map(place);
        let removed = match (removed.next(), removed.next()) {
            (Some(one), Some(other)) => [one.min(other), one.max(other)],
            (one, _) => [one.unwrap_or(0), 0],
        };
        // A placement's point is where a slide has its origin, and no point is both.
        let landing = [self.from.or(self.to), self.from.and(self.to)].map(|at| at.map_or(0, place));
        landing.into_iter().chain(removed).fold(0, |order, place| order << 6 | place)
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

/// As it prints.
impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One action of a player, for programs in which a removal is a turn of its own.
///
/// It prints as `d6`, `a1-d1` or `xg4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A stone from the hand goes to this point.
    Place(Point),
    /// A stone slides or flies from the first point to the second.
    Shift(Point, Point),
    /// The enemy's stone on this point is taken.
    Remove(Point),
}

/// The move that is this step and no more.
impl From<Step> for Move {
    #[inline]
    fn from(step: Step) -> Move {
        match step {
            Step::Place(to) => Move::new(None, Some(to), Points::NONE),
            Step::Shift(from, to) => Move::new(Some(from), Some(to), Points::NONE),
            Step::Remove(point) => Move::new(None, None, point.into()),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Move::from(*self).fmt(f)
    }
}
