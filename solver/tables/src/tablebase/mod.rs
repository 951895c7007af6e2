//! Answers from a solved database.

mod ban_memo;
mod batch;
mod batch_steps;
mod cache;
mod classes;
mod draws;
mod gather;
mod lines;
mod misses;
mod options;
mod pocket;
mod rank;
mod replies;
mod search;
mod small;
mod stats;
mod stats_json;
mod tables;
mod value_cache;

pub use batch::BatchError;
pub use draws::Pressure;
pub use gather::gather;
pub use options::OpenOptions;
pub use rank::RankedMove;
pub use rank::{Merit, by_steps, haste};
pub use replies::sort_by_appeal;
pub use stats::{Counts, DistanceStats, Longest, RankStats, Stats, SubspaceStats};
pub use tables::Tables;

use crate::Error;
use crate::format::table_name;
use merels_db::{MANIFEST, Storage};
use merels_game::{Distance, Evaluation, Metric, Move, Position, Rules, Subspace, Value};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// An open database. Share one between threads: it is `Send + Sync`.
///
/// Tables are opened when first needed, and decoded blocks stay in a cache of bounded size.
/// It sees the tables that were finished when it was opened.
pub struct Tablebase {
    pub(crate) tables: Arc<Tables>,
    threads: Option<NonZeroUsize>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Tablebase {
    /// Opens the database in a directory, which may be read-only.
    pub fn open(directory: impl AsRef<Path>) -> Result<Tablebase, Error> {
        Tablebase::open_with(directory.as_ref().to_owned(), &OpenOptions::default())
    }

    /// Opens the database in a directory (a `PathBuf`), in [`Memory`](crate::Memory), or in a
    /// [`Storage`] of the caller's own.
    pub fn open_with(
        storage: impl Storage + 'static,
        options: &OpenOptions,
    ) -> Result<Tablebase, Error> {
        Ok(Tablebase {
            tables: Arc::new(Tables::open(Box::new(storage), options)?),
            threads: options.threads,
            cancel: None,
        })
    }

    /// The same database and cache, but a pocket database's searches, and any call with many
    /// positions, end in [`Error::Cancelled`] while `flag` is set.
    pub fn cancellable(&self, flag: Arc<AtomicBool>) -> Tablebase {
        Tablebase { tables: self.tables.clone(), threads: self.threads, cancel: Some(flag) }
    }

    /// Fails if the flag of [`Tablebase::cancellable`] is set.
    #[doc(hidden)]
    pub fn heed_cancel(&self) -> Result<(), Error> {
        let is_set = self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_set { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// The names of all the files that it may read, which are those to ship with a program that
    /// opens it with the same options.
    pub fn files(&self) -> Vec<String> {
        let tables = self
            .tables
            .manifest()
            .subspaces
            .iter()
            .flat_map(|record| record.kinds().map(|kind| table_name(record.subspace, kind)));
        [MANIFEST.to_owned()].into_iter().chain(tables).collect()
    }

    /// Whether a position's subspace is solved. It reads no table, and so suits a search loop.
    #[inline]
    pub fn covers(&self, position: &Position) -> bool {
        let is_solved =
            |at: &Position| at.subspace().is_lost() || self.tables.is_solved(at.subspace());
        position.has_rules_of(&self.tables.start)
            && match position.owed() {
                0 => is_solved(position),
                _ => position.moves().all(|ply| is_solved(&position.play_unchecked(ply))),
            }
    }

    /// Its files, for the solver, the checks and the sampler.
    #[doc(hidden)]
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The richest metric that it has for a subspace.
    pub fn metric_of(&self, subspace: Subspace) -> Result<Metric, Error> {
        self.tables.depth(subspace)
    }

    /// The moves that the winner needs to reach its leading distance, if the database can tell.
    /// A pocket database counts to the next removal or block.
    pub fn winners_moves(&self, position: &Position) -> Result<Option<u16>, Error> {
        let found = self.probe(position)?;
        match found.leading_distance() {
            Some(distance) => Ok(Some(distance.winners_moves(found.value))),
            None => Ok(self.countdown(position)?.map(|countdown| countdown.moves)),
        }
    }

    /// The rules that it was solved under.
    pub fn rules(&self) -> Rules {
        self.tables.rules()
    }

    /// Whether it is a pocket database, whose answers take a search.
    pub fn is_pocket(&self) -> bool {
        self.tables.pocket.is_some()
    }

    /// The value for the side to move. This is the fastest probe.
    #[inline(always)]
    pub fn value(&self, position: &Position) -> Result<Value, Error> {
        let cached = self.is_stored(position).then(|| self.tables.cached_value(position)).flatten();
        cached.map_or_else(|| self.admit(position).and_then(|()| self.value_of(position)), Ok)
    }

    /// Whether a table of values would hold the position just as it is.
    #[inline]
    fn is_stored(&self, position: &Position) -> bool {
        position.has_rules_of(&self.tables.start)
            && position.owed() == 0
            && !position.subspace().is_lost()
            && !position.has_ban()
            && (position.clock() == 0 || position.limit().is_none())
    }

    /// The value for the side to move, with the distances or the rank that the database has.
    pub fn probe(&self, position: &Position) -> Result<Evaluation, Error> {
        self.evaluate(position, self.depth(position)?)
    }

    /// Whether the `dtc` of a won or lost position is at most `plies`, or there is none to tell.
    /// A pocket database finds out by a search.
    #[doc(hidden)]
    pub fn converts_within(&self, position: &Position, plies: u16) -> Result<bool, Error> {
        if let Some(pocket) = self.pocket_with_bands() {
            return self.admit(position).and_then(|()| pocket.converts_within(position, plies));
        }
        Ok(self.probe(position)?.dtc.is_none_or(|dtc| dtc.0 <= plies))
    }

    /// Fails, with the solve that mends it, unless the position is solved with this metric.
    pub fn require(&self, position: &Position, metric: Metric) -> Result<(), Error> {
        if self.depth(position)? >= metric {
            return Ok(());
        }
        Err(self.tables.not_solved(position.subspace(), metric))
    }

    /// Fails likewise unless it can play on from the position. That takes `dtc` or a pocket
    /// database, as values alone never finish a win.
    pub fn require_play(&self, position: &Position) -> Result<(), Error> {
        self.require(position, self.metric_for_play())
    }

    fn metric_for_play(&self) -> Metric {
        if self.tables.has_bands() { Metric::Wdl } else { Metric::Dtc }
    }

    /// Fails likewise unless a subspace is solved.
    pub fn require_subspace(&self, subspace: Subspace) -> Result<(), Error> {
        if !self.rules().subspaces().contains(&subspace) {
            return Err(Error::Input(format!("{} has no subspace {subspace}", self.rules())));
        }
        self.tables.depth(subspace).map(drop)
    }

    /// What is solved, with counts, longest wins and digests.
    pub fn stats(&self) -> Stats {
        Stats::of(self.tables.manifest())
    }

    fn admit(&self, position: &Position) -> Result<(), Error> {
        if position.has_rules_of(&self.tables.start) {
            return Ok(());
        }
        Err(Error::Input(format!(
            "the position is of {}, but the database holds {}; make it with the database's rules",
            position.rules(),
            self.rules()
        )))
    }

    /// The richest metric that the database has for a position, and so for all that follow it.
    #[doc(hidden)]
    pub fn depth(&self, position: &Position) -> Result<Metric, Error> {
        self.admit(position)?;
        if position.owed() == 0 {
            return self.tables.depth(position.subspace());
        }
        let mut moves = position.moves();
        moves.try_fold(Metric::Dtm, |least, ply| {
            Ok(least.min(self.tables.depth(position.play_unchecked(ply).subspace())?))
        })
    }

    fn evaluate(&self, position: &Position, depth: Metric) -> Result<Evaluation, Error> {
        if position.owed() > 0 {
            let ranked = self.evaluate_moves(position, depth)?;
            return Ok(ranked.first().map_or(Evaluation::of(Value::Loss), |best| best.evaluation));
        }
        if let Some(value) = position.outcome() {
            let zero = |metric| (value != Value::Draw && depth >= metric).then_some(Distance(0));
            let (dtc, dtm) = (zero(Metric::Dtc), zero(Metric::Dtm));
            return self.with_rank(position, Evaluation::of(value).with_distances(dtc, dtm));
        }
        if position.has_ban() {
            return self.evaluate_with_bans(position, depth);
        }
        self.complete(position, self.look_up(position, Value::Loss, Value::Win)?, depth)
    }

    /// [`Tablebase::probe`], if the value is one of `values`. It is for scattered positions: a
    /// block of values that has to be decoded does not enter the cache.
    #[doc(hidden)]
    pub fn probe_if(
        &self,
        position: &Position,
        values: &[Value],
    ) -> Result<Option<Evaluation>, Error> {
        let is_open = self.is_stored(position) && position.outcome().is_none();
        let stored = if is_open { self.tables.value_once(position)? } else { None };
        match stored {
            Some(value) if values.contains(&value) => {
                self.complete(position, value, self.depth(position)?).map(Some)
            }
            Some(_) => Ok(None),
            None => Ok(Some(self.probe(position)?).filter(|found| values.contains(&found.value))),
        }
    }

    /// The worth of an unfinished position, from its value at a count of 0.
    fn complete(
        &self,
        position: &Position,
        value: Value,
        depth: Metric,
    ) -> Result<Evaluation, Error> {
        let mut found = self.with_rank(position, Evaluation::of(value))?;
        if found.value == Value::Draw {
            return Ok(found);
        }
        let limit = position.limit();
        // A pocket database has no distances to read, and its search has heeded the clock.
        let is_counting = limit.is_some() && position.clock() > 0 && !self.is_pocket();
        if (depth >= Metric::Dtc || is_counting) && position.subspace().has_dtc(&position.rules()) {
            let dtc = self.tables.distance(position, Metric::Dtc)?;
            if limit.is_some_and(|limit| dtc.0 > limit - position.clock()) {
                return Ok(Evaluation::of(Value::Draw));
            }
            found.dtc = (depth >= Metric::Dtc).then_some(dtc);
        }
        if depth >= Metric::Dtm {
            found.dtm = Some(self.tables.distance(position, Metric::Dtm)?);
        }
        Ok(found)
    }

    /// What a legal move is worth to the side that makes it.
    #[doc(hidden)]
    pub fn evaluate_move(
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
        // A solve that was broken off may have ranked some children, and not this position.
        let is_ranked = position.owed() > 0 || self.tables.own_rank(position.subspace()).is_some();
        let rank = if is_ranked { self.with_rank(&child, after)?.draw_rank } else { None };
        let longer =
            |distance: Option<Distance>| distance.map(|plies| Distance(plies.0.saturating_add(1)));
        let counted = depth >= Metric::Dtc && position.subspace().has_dtc(&position.rules());
        let dtc = if ply.converts() { Some(Distance(1)) } else { longer(after.dtc) };
        let dtc = dtc.filter(|_| counted && after.value != Value::Draw);
        let mut found = after.with_distances(dtc, longer(after.dtm));
        (found.draw_rank, found.has_ranks) = (rank, self.has_draw_ranks());
        Ok(-found)
    }
}
