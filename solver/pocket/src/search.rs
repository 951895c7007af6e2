//! The search that finds what the tables leave out.
//!
//! It answers one question: has this position this outcome, with a `dtc` of at most so many plies?
//! With no such budget it ends at the next table. With one it goes on only through positions whose
//! band the budget falls within, and so less than a span deep.
//!
//! A no-capture limit is a budget like any other: the plies that the clock leaves.

use super::memo::{Bounds, Budget, EVER, Key, Memo};
use merels_game::{Move, Outcome, Points, Position, Subspace, Value};

/// The tables that a search reads.
pub trait PocketTables {
    /// Why a table cannot be read, or a search has to stop.
    type Error;

    /// What its own table says of a position, which holds unless a removal decides otherwise.
    fn stored(&self, position: &Position, outcome: Outcome) -> Result<Bounds, Self::Error>;

    /// The error for tables that contradict themselves: they never bring this win to an end.
    fn endless(&self, position: &Position) -> Self::Error;
}

/// A search in some tables.
#[derive(Clone, Copy)]
pub struct Search<'a, T> {
    pub(super) tables: T,
    memo: &'a Memo,
}

impl<'a, T: PocketTables> Search<'a, T> {
    /// All searches in the same tables can share one memo.
    pub fn new(tables: T, memo: &'a Memo) -> Search<'a, T> {
        Search { tables, memo }
    }

    /// The value of a position with no removal owed. Beyond `floor` or `ceiling` it gives that bound.
    pub fn value(&self, at: &Position, floor: Value, ceiling: Value) -> Result<Value, T::Error> {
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
    ) -> Result<bool, T::Error> {
        if let Some(value) = position.outcome() {
            return Ok(value == Value::Loss && outcome == Outcome::Lost);
        }
        let budget = budget.min(plies_left(position));
        let key = Key::of(position, outcome);
        let known = self.memo.get(key);
        if let Some(answer) = known.allow(budget) {
            return Ok(answer);
        }
        let found = self.work_out(position, outcome, budget)?;
        self.memo.set(key, known.and(found));
        Ok(budget >= found.enough)
    }

    /// Bounds that tell whether the budget is enough.
    fn work_out(
        &self,
        at: &Position,
        outcome: Outcome,
        budget: Budget,
    ) -> Result<Bounds, T::Error> {
        // What one good move can show: that it is won, or that it is not lost.
        let proof = outcome == Outcome::Won;
        let stored = self.tables.stored(at, outcome)?;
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
        let others = at.moves().filter(|ply| ply.removed().is_empty());
        let answer = self.has_good_move(at, outcome, budget, others)? == proof;
        Ok(stored.and(Bounds::from_answer(budget, answer)))
    }

    /// As [`Search::reaches`], with no look at what is stored for the position itself.
    pub(super) fn by_moves(
        &self,
        at: &Position,
        outcome: Outcome,
        budget: Budget,
    ) -> Result<bool, T::Error> {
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
    ) -> Result<bool, T::Error> {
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
    let limit = position.limit().filter(|_| position.subspace().is_movement());
    limit.map_or(EVER, |limit| limit.saturating_sub(position.clock()).min(EVER))
}

/// The moves, with those first that are likeliest to be good. One good move ends a search.
fn by_promise(
    position: &Position,
    moves: impl Iterator<Item = Move>,
) -> impl Iterator<Item = Move> {
    let lines = position.rules().rings();
    let promise = |ply: Move| {
        let child = position.play_unchecked(ply);
        let (own, enemy, empty) = (child.other(), child.mover(), child.empty());
        let threats = |stones: Points, to_move: Subspace| {
            let only_slides = !to_move.places() && !to_move.flies(&position.rules());
            let gaps =
                if only_slides { lines.closing_by_slide(stones) } else { lines.closing(stones) };
            i16::from((gaps & empty).len())
        };
        let room = i16::from(lines.slides(own, empty)) - i16::from(lines.slides(enemy, empty));
        room + 2 * threats(own, child.subspace().after(false, 0))
            - 6 * threats(enemy, child.subspace())
    };
    let mut moves = Vec::from_iter(moves.map(|ply| (-promise(ply), ply)));
    moves.sort_by_key(|&(doubt, _)| doubt);
    moves.into_iter().map(|(_, ply)| ply)
}
