//! Progress without stored distances.
//!
//! The search narrows a band down to the exact number of moves that the winner needs to convert.
//! That number depends on the position alone. It falls with each of the winner's moves that keeps
//! pace, no reply raises it, and a conversion cannot be undone. So keeping pace wins, with no
//! memory of the game.

use super::Search;
use super::memo::{Budget, EVER};
use crate::format::pocket::Contents;
use crate::format::{Kind, Outcome, damaged};
use crate::{Distance, Error, Move, Position, Tablebase, Value};

/// A won or lost position of movement, with the moves that its winner needs.
pub(crate) struct Pace<'a> {
    search: Search<'a>,
    position: Position,
    outcome: Outcome,
    pub(crate) moves: Budget,
}

impl Tablebase {
    /// `None` unless it is a pocket database; and where no move can waste time: in a draw, with
    /// stones in hand or with a removal owed.
    pub(crate) fn pace(&self, position: &Position) -> Result<Option<Pace<'_>>, Error> {
        let Some(search) = self.pocket().filter(|_| self.tables.has_bands()) else {
            return Ok(None);
        };
        let Some(outcome) = search.outcome_in_movement(position)? else { return Ok(None) };
        let moves = search.least_budget(position, outcome, 0..EVER)?;
        Ok(Some(Pace { search, position: *position, outcome, moves }))
    }
}

impl Search<'_> {
    /// The least `dtc` that the band of a decided position of movement allows. It takes no search.
    pub(crate) fn least_dtc(&self, position: &Position) -> Result<Option<Distance>, Error> {
        let Contents { has_wins, span } = Contents::of(position.counts, &position.rules);
        let (Some(outcome), Some(span)) = (self.outcome_in_movement(position)?, span) else {
            return Ok(None);
        };
        // A win that has no table of its own is one move more than a loss that has.
        let first = Budget::from(outcome == Outcome::Won && !has_wins);
        let enough = self.least_budget(position, outcome, (first..EVER).step_by(span.into()))?;
        Ok(Some(Distance(2 * enough.saturating_sub(span))))
    }

    fn outcome_in_movement(&self, position: &Position) -> Result<Option<Outcome>, Error> {
        if !position.counts.is_movement() || position.owed > 0 {
            return Ok(None);
        }
        Ok(match self.value(position, Value::Loss, Value::Win)? {
            Value::Win => Some(Outcome::Won),
            Value::Draw => None,
            Value::Loss => Some(Outcome::Lost),
        })
    }

    /// The first of some budgets that is enough for an outcome which the position has.
    fn least_budget(
        &self,
        at: &Position,
        outcome: Outcome,
        budgets: impl Iterator<Item = Budget>,
    ) -> Result<Budget, Error> {
        for budget in budgets {
            if self.reaches(at, outcome, budget)? {
                return Ok(budget);
            }
        }
        let kept = if at.counts.is_kept_pocket() { at.counts } else { at.counts.after(false, 0) };
        let why = format!("its bands never bring {at} to an end");
        Err(damaged(self.tablebase.tables.path(kept, Kind::Pocket), why))
    }
}

impl Pace<'_> {
    pub(crate) fn value(&self) -> Value {
        if self.outcome == Outcome::Won { Value::Win } else { Value::Loss }
    }

    /// Whether a move is among the winner's fastest, or among the loser's stubbornest.
    pub(crate) fn is_kept_by(&self, ply: Move) -> Result<bool, Error> {
        let (child, reply) = (self.position.play_unchecked(ply), self.outcome.opposite());
        if ply.converts() {
            return Ok(self.moves == 1 && self.search.reaches(&child, reply, EVER)?);
        }
        Ok(self.search.reaches(&child, reply, self.moves - 1)? == (self.outcome == Outcome::Won))
    }

    /// Whether the moves lead to positions that need just what this one does.
    pub(crate) fn follows_from_moves(&self) -> Result<bool, Error> {
        let by_moves = |budget| self.search.by_moves(&self.position, self.outcome, budget);
        Ok(self.moves == 0
            || by_moves(self.moves)? && (self.moves == 1 || !by_moves(self.moves - 1)?))
    }
}
