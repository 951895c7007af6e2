//! Progress without stored distances.
//!
//! The search narrows a band down to the exact number of moves that the winner needs to convert.
//! That number depends on the position alone. The winner always has a move that lowers it, no
//! reply raises it, and a conversion cannot be undone. So counting it down wins, with no memory of
//! the game. Under a no-capture limit the search also heeds the clock.

use super::memo::EVER;
use super::question::{Contents, plies_for};
use super::{PocketTables, Search};
use merels_game::{Distance, Move, Outcome, Position, Value};

/// A won or lost position of movement, with the moves that its winner needs.
pub struct Countdown<'a, T> {
    search: Search<'a, T>,
    position: Position,
    outcome: Outcome,
    /// The winner's moves, up to and including the next conversion.
    pub moves: u16,
}

impl<'a, T: PocketTables> Search<'a, T> {
    /// `None` where no move can waste time: in a draw, with stones in hand or with a removal owed.
    pub fn countdown(self, position: &Position) -> Result<Option<Countdown<'a, T>>, T::Error> {
        let Some(outcome) = self.outcome_in_movement(position)? else { return Ok(None) };
        let moves = self.least_moves(position, outcome, 0..EVER / 2)?;
        Ok(Some(Countdown { search: self, position: *position, outcome, moves }))
    }

    /// The least `dtc` that the band of a decided position of movement allows. It takes no search.
    pub fn least_dtc(&self, position: &Position) -> Result<Option<Distance>, T::Error> {
        let Contents { has_wins, bands } = Contents::of(position.subspace(), &position.rules());
        let (Some(outcome), Some(bands)) = (self.outcome_in_movement(position)?, bands) else {
            return Ok(None);
        };
        // A win that has no table of its own is one move more than a loss that has.
        let first = u16::from(outcome == Outcome::Won && !has_wins);
        let ends = (first..EVER / 2).step_by(bands.span.into());
        let enough = self.least_moves(position, outcome, ends)?;
        Ok(Some(Distance(2 * enough.saturating_sub(bands.span))))
    }

    /// Whether a decided position of movement has a `dtc` of at most `plies`. True of any other.
    pub fn converts_within(&self, position: &Position, plies: u16) -> Result<bool, T::Error> {
        if position.owed() > 0 {
            return Ok(!position.subspace().is_movement() || plies > 0);
        }
        let Some(outcome) = self.outcome_in_movement(position)? else { return Ok(true) };
        self.reaches(position, outcome, plies)
    }

    fn outcome_in_movement(&self, position: &Position) -> Result<Option<Outcome>, T::Error> {
        if !position.subspace().is_movement() || position.owed() > 0 {
            return Ok(None);
        }
        Ok(match self.value(position, Value::Loss, Value::Win)? {
            Value::Win => Some(Outcome::Won),
            Value::Draw => None,
            Value::Loss => Some(Outcome::Lost),
        })
    }

    /// The first of some numbers of the winner's moves that is enough for the position's outcome.
    fn least_moves(
        &self,
        at: &Position,
        outcome: Outcome,
        candidates: impl Iterator<Item = u16>,
    ) -> Result<u16, T::Error> {
        for moves in candidates {
            if self.reaches(at, outcome, plies_for(outcome, moves))? {
                return Ok(moves);
            }
        }
        Err(self.tables.endless(at))
    }
}

impl<T: PocketTables> Countdown<'_, T> {
    /// The position's value: a win or a loss.
    pub fn value(&self) -> Value {
        if self.outcome == Outcome::Won { Value::Win } else { Value::Loss }
    }

    /// Whether a move is among the winner's fastest, or among the loser's stubbornest.
    pub fn is_kept_by(&self, ply: Move) -> Result<bool, T::Error> {
        let (child, reply) = (self.position.play_unchecked(ply), self.outcome.opposite());
        if ply.converts() {
            return Ok(self.moves == 1 && self.search.reaches(&child, reply, EVER)?);
        }
        let budget = plies_for(reply, self.moves - 1);
        Ok(self.search.reaches(&child, reply, budget)? == (self.outcome == Outcome::Won))
    }

    /// Whether the moves lead to positions that need just what this one does.
    pub fn follows_from_moves(&self) -> Result<bool, T::Error> {
        let by_moves = |moves| {
            self.search.by_moves(&self.position, self.outcome, plies_for(self.outcome, moves))
        };
        Ok(self.moves == 0
            || by_moves(self.moves)? && (self.moves == 1 || !by_moves(self.moves - 1)?))
    }
}
