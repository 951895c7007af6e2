//! Progress without stored distances.
//!
//! The search narrows a band down to the exact number of moves that the winner needs to convert.
//! That number depends on the position alone. It falls with each of the winner's moves that keeps
//! pace, no reply raises it, and a conversion cannot be undone. So keeping pace wins, with no
//! memory of the game. Under a no-capture limit the search also heeds the clock, so a move keeps
//! pace only if it still wins in time.

use super::Search;
use super::memo::EVER;
use crate::format::pocket::Contents;
use crate::format::{Kind, Outcome, damaged};
use crate::{Distance, Error, Move, Position, Tablebase, Value};

/// A won or lost position of movement, with the moves that its winner needs.
pub(crate) struct Pace<'a> {
    search: Search<'a>,
    position: Position,
    outcome: Outcome,
    pub(crate) moves: u16,
}

impl Tablebase {
    /// `None` unless it is a pocket database; and where no move can waste time: in a draw, with
    /// stones in hand or with a removal owed.
    pub(crate) fn pace(&self, position: &Position) -> Result<Option<Pace<'_>>, Error> {
        let Some(search) = self.pocket_with_bands() else { return Ok(None) };
        let Some(outcome) = search.outcome_in_movement(position)? else { return Ok(None) };
        let moves = search.least_moves(position, outcome, 0..EVER / 2)?;
        Ok(Some(Pace { search, position: *position, outcome, moves }))
    }
}

impl Search<'_> {
    /// The least `dtc` that the band of a decided position of movement allows. It takes no search.
    pub(crate) fn least_dtc(&self, position: &Position) -> Result<Option<Distance>, Error> {
        let Contents { has_wins, bands } = Contents::of(position.counts, &position.rules);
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
    pub(crate) fn converts_within(&self, position: &Position, plies: u16) -> Result<bool, Error> {
        if position.owed > 0 {
            return Ok(!position.counts.is_movement() || plies > 0);
        }
        let Some(outcome) = self.outcome_in_movement(position)? else { return Ok(true) };
        self.reaches(position, outcome, plies)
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

    /// The first of some numbers of the winner's moves that is enough for the position's outcome.
    fn least_moves(
        &self,
        at: &Position,
        outcome: Outcome,
        candidates: impl Iterator<Item = u16>,
    ) -> Result<u16, Error> {
        for moves in candidates {
            if self.reaches(at, outcome, outcome.plies_for(moves))? {
                return Ok(moves);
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
        let budget = reply.plies_for(self.moves - 1);
        Ok(self.search.reaches(&child, reply, budget)? == (self.outcome == Outcome::Won))
    }

    /// Whether the moves lead to positions that need just what this one does.
    pub(crate) fn follows_from_moves(&self) -> Result<bool, Error> {
        let by_moves = |moves| {
            self.search.by_moves(&self.position, self.outcome, self.outcome.plies_for(moves))
        };
        Ok(self.moves == 0
            || by_moves(self.moves)? && (self.moves == 1 || !by_moves(self.moves - 1)?))
    }
}
