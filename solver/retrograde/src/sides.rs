//! A thing for wins and one for losses.

use merels_game::Outcome;
use std::ops::{Index, IndexMut};

/// For the positions where the winner is to move, and for those where the loser is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides<T> {
    pub(crate) winner: T,
    pub(crate) loser: T,
}

impl<T> Sides<T> {
    pub(crate) fn from_fn(mut make: impl FnMut(Outcome) -> T) -> Sides<T> {
        Sides { winner: make(Outcome::Won), loser: make(Outcome::Lost) }
    }

    pub(crate) fn map<U>(self, mut change: impl FnMut(T) -> U) -> Sides<U> {
        Sides { winner: change(self.winner), loser: change(self.loser) }
    }

    pub(crate) fn as_ref(&self) -> Sides<&T> {
        Sides { winner: &self.winner, loser: &self.loser }
    }

    pub(crate) fn as_mut(&mut self) -> Sides<&mut T> {
        Sides { winner: &mut self.winner, loser: &mut self.loser }
    }

    pub(crate) fn both(self) -> [T; 2] {
        [self.winner, self.loser]
    }
}

impl<T> Index<Outcome> for Sides<T> {
    type Output = T;
    fn index(&self, outcome: Outcome) -> &T {
        if outcome == Outcome::Won { &self.winner } else { &self.loser }
    }
}

impl<T> IndexMut<Outcome> for Sides<T> {
    fn index_mut(&mut self, outcome: Outcome) -> &mut T {
        if outcome == Outcome::Won { &mut self.winner } else { &mut self.loser }
    }
}
