//! The worth of positions that no table holds, from those that one does.
//!
//! A table has no position that owes a removal or has a ban, and a compact database leaves whole
//! tables out. Each is a few plies from stored ones, so alpha-beta finds its value.

use super::ban_memo::Note;
use super::{Tablebase, gather, haste};
use crate::Error;
use merels_game::{Evaluation, Metric, Position, Value};

impl Tablebase {
    pub(super) fn value_of(&self, position: &Position) -> Result<Value, Error> {
        self.search(position, Value::Loss, Value::Win)
    }

    /// Whether a position of the database's rules is worth at least `goal`, which is no loss.
    #[doc(hidden)]
    pub fn reaches(&self, position: &Position, goal: Value) -> Result<bool, Error> {
        let below = if goal == Value::Win { Value::Draw } else { Value::Loss };
        Ok(self.search(position, below, goal)? >= goal)
    }

    /// The value, if that is between `floor` and `ceiling`. Else a bound on it that is not.
    fn search(&self, position: &Position, floor: Value, ceiling: Value) -> Result<Value, Error> {
        if position.owed() > 0 {
            self.search_moves(position, floor, ceiling)
        } else if position.subspace().is_lost() {
            Ok(Value::Loss)
        } else if position.has_ban() {
            self.search_with_bans(position, floor, ceiling)
        } else if position.clock() > 0 && position.limit().is_some() && !self.is_pocket() {
            Ok(self.evaluate(position, Metric::Wdl)?.value)
        } else {
            self.look_up(position, floor, ceiling)
        }
    }

    /// The same for a position with no ban. Only a pocket database heeds its clock.
    pub(super) fn look_up(
        &self,
        position: &Position,
        floor: Value,
        ceiling: Value,
    ) -> Result<Value, Error> {
        match (self.tables.value(position)?, self.pocket()) {
            (Some(value), _) => Ok(value),
            (None, Some(pocket)) => pocket.value(position, floor, ceiling),
            (None, None) => self.search_moves(position, floor, ceiling),
        }
    }

    /// A ban can only harm its side. So where just the side that waits has one, the stored value is
    /// the least that the mover gets.
    fn search_with_bans(
        &self,
        position: &Position,
        floor: Value,
        ceiling: Value,
    ) -> Result<Value, Error> {
        let (mut least, mut most) = (Value::Loss, Value::Win);
        if position.ban(position.turn()).is_none() {
            least = self.search(&position.without_bans(), Value::Loss, Value::Win)?;
        }
        if least >= ceiling {
            return Ok(least);
        }
        // Every chain of bans passes through positions just after a removal.
        let note = (position.clock() == 0).then(|| self.tables.bans.note(position));
        if let Some(known) = note.as_ref().map(Note::bounds) {
            (least, most) = (least.max(known.0), known.1);
        }
        let (floor, ceiling) = (floor.max(least), ceiling.min(most));
        if floor >= ceiling {
            return Ok(if floor == least { least } else { most });
        }
        let found = self.search_moves(position, floor, ceiling)?.clamp(least, most);
        if let Some(note) = note {
            note.keep((
                if found > floor { found } else { least },
                if found < ceiling { found } else { most },
            ));
        }
        Ok(found)
    }

    fn search_moves(
        &self,
        position: &Position,
        mut floor: Value,
        ceiling: Value,
    ) -> Result<Value, Error> {
        let (mut best, mut deep) = (None, Vec::new());
        let mut cuts = |child: &Position| {
            let value = -self.search(child, -ceiling, -floor)?;
            (best, floor) = (best.max(Some(value)), floor.max(value));
            Ok::<_, Error>(value >= ceiling)
        };
        // Removals are the likeliest to cut the search short, but one that sets a ban goes deeper.
        let removals = position.removals().map(|ply| position.play_unchecked(ply));
        let others = position.moves().filter(|ply| ply.removed().is_empty() || position.owed() > 0);
        let mut is_cut = false;
        for child in removals.chain(others.map(|ply| position.play_unchecked(ply))) {
            if child.ban(position.turn()).is_some() {
                deep.push(child);
            } else if cuts(&child)? {
                is_cut = true;
                break;
            }
        }
        for child in if is_cut { &[][..] } else { &deep } {
            if cuts(child)? {
                break;
            }
        }
        Ok(best.or_else(|| position.outcome()).unwrap_or(Value::Loss))
    }

    /// The worth of an unfinished position with a ban. Each distance is that of its own best move.
    pub(super) fn evaluate_with_bans(
        &self,
        position: &Position,
        depth: Metric,
    ) -> Result<Evaluation, Error> {
        let (value, mut keeping) = (self.value_of(position)?, Vec::new());
        let has_distances = value != Value::Draw && depth > Metric::Wdl;
        gather(position.moves().filter(|_| has_distances), |ply| {
            if -self.value_of(&position.play_unchecked(ply))? == value {
                keeping.push(self.evaluate_move(position, ply, depth)?);
            }
            Ok(())
        })?;
        let best = |distance: fn(&Evaluation) -> _| {
            keeping.iter().filter_map(distance).min_by_key(|&plies| haste(value, Some(plies)))
        };
        Ok(Evaluation::of(value).with_distances(best(|found| found.dtc), best(|found| found.dtm)))
    }
}
