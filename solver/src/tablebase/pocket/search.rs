//! The search that finds what the tables leave out.
//!
//! It answers one question: has this position this outcome, with a `dtc` of at most so many plies?
//! With no such budget it ends at the next table. With one it goes on only through positions whose
//! band the budget falls within, and so less than a span deep.
//!
//! A no-capture limit is a budget like any other: the plies that the clock leaves.

use super::Pocket;
use super::memo::{Bounds, Budget, EVER, Key};
use crate::format::Outcome;
use crate::{Error, Move, Points, Position, Tablebase, Value};

pub(crate) struct Search<'a> {
    pub(super) tablebase: &'a Tablebase,
    pocket: &'a Pocket,
}

impl Tablebase {
    /// `None` unless it is a pocket database.
    #[inline]
    pub(crate) fn pocket(&self) -> Option<Search<'_>> {
        self.tables.pocket.as_ref().map(|pocket| Search { tablebase: self, pocket })
    }

    /// The same, but `None` also if it was opened for values alone.
    pub(crate) fn pocket_with_bands(&self) -> Option<Search<'_>> {
        self.pocket().filter(|_| self.tables.has_bands())
    }
}

impl Search<'_> {
    /// The value of a position with no removal owed. Beyond `floor` or `ceiling` it gives that bound.
    pub(crate) fn value(
        &self,
        at: &Position,
        floor: Value,
        ceiling: Value,
    ) -> Result<Value, Error> {
        Ok(if floor < Value::Draw && self.reaches(at, Outcome::Lost, EVER)? {
            Value::Loss
        } else if ceiling > Value::Draw && self.reaches(at, Outcome::Won, EVER)? {
            Value::Win
        } else {
            Value::Draw
        })
    }

    /// Whether a position has an outcome within a budget, and within what its clock leaves.
    pub(super) fn reaches(
        &self,
        position: &Position,
        outcome: Outcome,
        budget: Budget,
    ) -> Result<bool, Error> {
        if let Some(value) = position.outcome() {
            return Ok(value == Value::Loss && outcome == Outcome::Lost);
        }
        let budget = budget.min(plies_left(position));
        let key = Key::of(position, outcome);
        let known = self.pocket.memo.get(key);
        if let Some(answer) = known.allow(budget) {
            return Ok(answer);
        }
        self.tablebase.heed_cancel()?;
        let found = self.work_out(position, outcome, budget)?;
        self.pocket.memo.set(key, known.and(found));
        Ok(budget >= found.enough)
    }

    /// Bounds that tell whether the budget is enough.
    fn work_out(&self, at: &Position, outcome: Outcome, budget: Budget) -> Result<Bounds, Error> {
        // What one good move can show: that it is won, or that it is not lost.
        let proof = outcome == Outcome::Won;
        let stored = self.pocket.stored(&self.tablebase.tables, at, outcome)?;
        // A removal can only help the mover, so good news needs no second look.
        if stored.allow(budget) == Some(proof) {
            let bound = if proof { stored.enough } else { stored.too_few };
            return Ok(Bounds::from_answer(bound, proof));
        }
        if self.has_good_move(at, outcome, budget, at.removals())? {
            return Ok(Bounds::from_answer(if proof { 1 } else { EVER }, proof));
        }
        if stored.allow(budget).is_some() {
            return Ok(stored);
        }
        let others = at.moves().filter(|ply| ply.removed.is_empty());
        let answer = self.has_good_move(at, outcome, budget, others)? == proof;
        Ok(stored.and(Bounds::from_answer(budget, answer)))
    }

    /// As [`Search::reaches`], with no look at what is stored for the position itself.
    pub(super) fn by_moves(
        &self,
        at: &Position,
        outcome: Outcome,
        budget: Budget,
    ) -> Result<bool, Error> {
        let budget = budget.min(plies_left(at));
        Ok(self.has_good_move(at, outcome, budget, at.moves())? == (outcome == Outcome::Won))
    }

    /// Whether one of some moves wins within a budget above 0; or avoids losing within it.
    fn has_good_move(
        &self,
        at: &Position,
        outcome: Outcome,
        budget: Budget,
        moves: impl Iterator<Item = Move>,
    ) -> Result<bool, Error> {
        let wins = outcome == Outcome::Won;
        for ply in by_promise(at, moves) {
            let left = if ply.converts() || budget == EVER { EVER } else { budget - 1 };
            if self.reaches(&at.play_unchecked(ply), outcome.opposite(), left)? == wins {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The plies until the no-capture limit draws. No count gets far while stones are in hand.
fn plies_left(position: &Position) -> Budget {
    let limit = position.rules.no_capture_limit.filter(|_| position.counts.is_movement());
    limit.map_or(EVER, |limit| limit.saturating_sub(position.clock).min(EVER))
}

/// The moves, with those first that are likeliest to be good. One good move ends a search.
fn by_promise(
    position: &Position,
    moves: impl Iterator<Item = Move>,
) -> impl Iterator<Item = Move> {
    let lines = position.rules.board();
    let promise = |ply: Move| {
        let child = position.play_unchecked(ply);
        let (own, enemy, empty) = (child.other, child.mover, child.empty());
        let threats = |stones: Points, hand: u8| match hand {
            0 if stones.len() > 3 => i16::from((lines.closing_by_slide(stones) & empty).len()),
            _ => i16::from((lines.closing(stones) & empty).len()),
        };
        let room = i16::from(lines.slides(own, empty)) - i16::from(lines.slides(enemy, empty));
        room + 2 * threats(own, child.counts.other_hand)
            - 6 * threats(enemy, child.counts.mover_hand)
    };
    let mut moves = Vec::from_iter(moves.map(|ply| (-promise(ply), ply)));
    moves.sort_by_key(|&(doubt, _)| doubt);
    moves.into_iter().map(|(_, ply)| ply)
}
