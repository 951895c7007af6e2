//! Answers from a solved database.

mod cache;
mod command;
mod rank;
mod stats;
mod tables;

pub use rank::RankedMove;
pub use stats::{DistanceStats, Longest, Stats, SubspaceStats};
pub(crate) use tables::Tables;

use crate::{Distance, Error, Evaluation, Metric, Move, Position, Rules, Value};
use std::path::Path;

/// An open database. Share one between threads: it is `Send + Sync`.
///
/// Tables are mapped when first needed, and decoded blocks stay in a cache of bounded size.
/// It sees the tables that were finished when it was opened.
pub struct Tablebase {
    pub(crate) tables: Tables,
}

impl Tablebase {
    /// Opens the database in a directory, which may be read-only.
    pub fn open(directory: impl AsRef<Path>) -> Result<Tablebase, Error> {
        Tables::open(directory.as_ref()).map(|tables| Tablebase { tables })
    }

    /// The rules that it was solved under.
    pub fn rules(&self) -> Rules {
        self.tables.rules()
    }

    /// The value for the side to move. This is the fastest probe.
    pub fn value(&self, position: &Position) -> Result<Value, Error> {
        self.admit(position)?;
        self.value_of(position)
    }

    /// The value for the side to move, with the distances that the database has.
    pub fn probe(&self, position: &Position) -> Result<Evaluation, Error> {
        self.evaluate(position, self.depth(position)?)
    }

    /// Fails, with the command that mends it, unless the position is solved with this metric.
    pub fn require(&self, position: &Position, metric: Metric) -> Result<(), Error> {
        if self.depth(position)? >= metric {
            return Ok(());
        }
        Err(self.tables.not_solved(position.counts, metric))
    }

    /// What is solved, with counts, longest wins and digests.
    pub fn stats(&self) -> Stats {
        self.tables.stats()
    }

    fn admit(&self, position: &Position) -> Result<(), Error> {
        if position.rules == self.rules() {
            return Ok(());
        }
        Err(Error::Input(format!(
            "the position is of {}, but the database holds {}; make it with the database's rules",
            position.rules,
            self.rules()
        )))
    }

    /// The richest metric that the database has for a position, and so for all that follow it.
    fn depth(&self, position: &Position) -> Result<Metric, Error> {
        self.admit(position)?;
        if position.owed == 0 {
            return self.tables.depth(position.counts);
        }
        let mut moves = position.legal_moves().into_iter();
        moves.try_fold(Metric::Dtm, |least, ply| {
            Ok(least.min(self.tables.depth(position.play_unchecked(ply).counts)?))
        })
    }

    fn value_of(&self, position: &Position) -> Result<Value, Error> {
        if position.counts.is_lost() && position.owed == 0 {
            return Ok(Value::Loss);
        }
        if position.clock > 0 && position.rules.no_capture_limit.is_some() {
            return Ok(self.evaluate(position, Metric::Dtc)?.value);
        }
        self.search(position, Value::Loss, Value::Win)
    }

    /// The stored value, or else alpha-beta down to stored ones: a compact database leaves tables
    /// out, and no table holds a pending removal.
    fn search(
        &self,
        position: &Position,
        mut floor: Value,
        ceiling: Value,
    ) -> Result<Value, Error> {
        if position.owed == 0 {
            if position.counts.is_lost() {
                return Ok(Value::Loss);
            }
            if let Some(value) = self.tables.value(position)? {
                return Ok(value);
            }
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(position.outcome().unwrap_or(Value::Loss));
        }
        // Removals are the likeliest to cut the search short.
        moves.sort_by_key(|ply| ply.removed.is_empty());
        let mut best = Value::Loss;
        for ply in moves {
            best = best.max(-self.search(&position.play_unchecked(ply), -ceiling, -floor)?);
            if best >= ceiling {
                break;
            }
            floor = floor.max(best);
        }
        Ok(best)
    }

    fn evaluate(&self, position: &Position, depth: Metric) -> Result<Evaluation, Error> {
        if position.owed > 0 {
            let ranked = self.evaluate_moves(position, depth)?;
            return Ok(ranked.first().map_or(Evaluation::of(Value::Loss), |best| best.evaluation));
        }
        if let Some(value) = position.outcome() {
            let zero = |metric| (value == Value::Loss && depth >= metric).then_some(Distance(0));
            let (dtc, dtm) = (zero(Metric::Dtc), zero(Metric::Dtm));
            return Ok(Evaluation { value, dtc, dtm });
        }
        let mut found = Evaluation::of(self.search(position, Value::Loss, Value::Win)?);
        if found.value == Value::Draw {
            return Ok(found);
        }
        let limit = position.rules.no_capture_limit;
        if (depth >= Metric::Dtc || limit.is_some()) && position.counts.has_dtc(&position.rules) {
            let dtc = self.tables.distance(position, Metric::Dtc)?;
            if limit.is_some_and(|limit| dtc.0 > limit - position.clock) {
                return Ok(Evaluation::of(Value::Draw));
            }
            found.dtc = Some(dtc);
        }
        if depth >= Metric::Dtm {
            found.dtm = Some(self.tables.distance(position, Metric::Dtm)?);
        }
        Ok(found)
    }

    /// What a legal move is worth to the side that makes it.
    fn evaluate_move(
        &self,
        position: &Position,
        ply: Move,
        depth: Metric,
    ) -> Result<Evaluation, Error> {
        let child = position.play_unchecked(ply);
        let after = if ply.converts() && depth < Metric::Dtm {
            Evaluation::of(self.value_of(&child)?)
        } else {
            self.evaluate(&child, depth)?
        };
        let longer =
            |distance: Option<Distance>| distance.map(|plies| Distance(plies.0.saturating_add(1)));
        let counted = depth >= Metric::Dtc && position.counts.has_dtc(&position.rules);
        let dtc = if ply.converts() { Some(Distance(1)) } else { longer(after.dtc) };
        Ok(Evaluation {
            value: -after.value,
            dtc: dtc.filter(|_| counted && after.value != Value::Draw),
            dtm: longer(after.dtm),
        })
    }
}
