//! The tables of a database, opened when first needed.

use super::ban_memo::BanMemo;
use super::cache::{BlockKey, Cache};
use super::misses::Misses;
use super::options::OpenOptions;
use super::pocket::Pocket;
use super::small::number_of;
use super::value_cache::ValueCache;
use crate::DatabaseKind;
use crate::format::rank_of_byte;
use crate::format::{
    DistanceBlock, Manifest, Record, SMALL_BLOCK_ENTRIES, SmallBlock, TableFile, TableKind,
    ValueBlock, table_name,
};
use crate::index::{Shape, Slot, Spot};
use crate::{Error, Remedy};
use merels_db::Storage;
use merels_game::{Distance, DrawRank, Metric, Position, Rules, Subspace, Value};
use std::cell::Cell;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// What a block of distances usually takes. The largest take four times as much.
const DISTANCE_BLOCK_BYTES: usize = 16 << 10;

/// The most blocks of values that stay as they were decoded.
const FRESH_BLOCKS: usize = 64;

/// A larger cache would take long to set up, and is seldom filled.
const MOST_CACHE_BYTES: u64 = 64 << 30;

thread_local! {
    /// Room for a block of distances that may never be asked again. The cache's own room is seldom
    /// in the processor's.
    static PASSING: Cell<DistanceBlock> = Cell::default();
}

/// The files of an open database, with the caches of their blocks.
pub struct Tables {
    /// It is only read, so a panic cannot leave it half changed.
    storage: AssertUnwindSafe<Box<dyn Storage>>,
    manifest: Manifest,
    /// By [`Subspace::slot`]: one more than the place of its record, or 0 if it is not solved.
    places: Vec<u16>,
    /// By record and kind.
    files: Vec<[OnceLock<TableFile>; TableKind::ALL.len()]>,
    /// The richest metric of any table.
    richest: Option<Metric>,
    pub(super) has_ranks: bool,
    /// The richest metric that answers are to have.
    shown: Option<Metric>,
    values: ValueCache,
    misses: Misses,
    /// The last blocks of values to be decoded, which their distances are read with.
    fresh: Cache<ValueBlock>,
    distances: Cache<DistanceBlock>,
    /// The blocks of a small board, which has no use for the other caches.
    pub(super) small: Cache<SmallBlock>,
    pub(super) pocket: Option<Pocket>,
    pub(super) bans: BanMemo,
    /// The empty board, to compare a position's rules with.
    pub(super) start: Position,
}

impl Tables {
    pub(super) fn open(storage: Box<dyn Storage>, options: &OpenOptions) -> Result<Tables, Error> {
        let manifest = Manifest::read(&*storage)?;
        let mut manifest = manifest.ok_or_else(|| Error::NoDatabase {
            directory: storage.directory().map(Path::to_owned).unwrap_or_default(),
        })?;
        options.narrow(&mut manifest);
        let mut places = vec![0; Subspace::SLOTS];
        for (place, record) in (1..).zip(&manifest.subspaces) {
            places[record.subspace.slot()] = place;
        }
        let fifth = ((options.cache_bytes as u64).min(MOST_CACHE_BYTES) / 5) as usize;
        // A pocket database has nothing else to keep, and is meant for small machines.
        let pocket = manifest.pocket.then(|| Pocket::new(manifest.subspaces.len(), fifth / 4));
        let is_small = manifest.rules.board().is_small();
        let small = Cache::new(if is_small { 5 * (fifth / (2 * SMALL_BLOCK_ENTRIES)) } else { 0 });
        let fifth = if manifest.pocket || is_small { 0 } else { fifth };
        let value_blocks = 4 * fifth / ValueCache::BLOCK_BYTES;
        Ok(Tables {
            storage: AssertUnwindSafe(storage),
            places,
            files: manifest.subspaces.iter().map(|_| Default::default()).collect(),
            richest: manifest.subspaces.iter().map(richest).max(),
            has_ranks: manifest.subspaces.iter().any(|record| record.own_rank.is_some()),
            shown: options.metric,
            start: Position::start(manifest.rules)?,
            small,
            bans: BanMemo::new(options.cache_bytes / 4),
            manifest,
            values: ValueCache::new(value_blocks),
            misses: Misses::new(value_blocks),
            fresh: Cache::new(FRESH_BLOCKS.min(value_blocks / 16)),
            distances: Cache::new(fifth / DISTANCE_BLOCK_BYTES),
            pocket,
        })
    }

    /// What is solved.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Where the files are.
    pub fn storage(&self) -> &dyn Storage {
        &**self.storage
    }

    pub(super) fn cached_blocks(&self) -> usize {
        self.values.blocks()
    }

    /// The rules that it was solved under.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.manifest.rules
    }

    #[inline]
    pub(super) fn place(&self, subspace: Subspace, metric: Metric) -> Result<usize, Error> {
        let place = usize::from(self.places[subspace.slot()]).checked_sub(1);
        place.ok_or_else(|| self.not_solved(subspace, metric))
    }

    #[inline]
    pub(super) fn is_solved(&self, subspace: Subspace) -> bool {
        self.places[subspace.slot()] > 0
    }

    /// The richest metric that a subspace is answered with.
    pub fn depth(&self, subspace: Subspace) -> Result<Metric, Error> {
        let solved = self.solved_depth(subspace)?;
        Ok(self.shown.map_or(solved, |shown| solved.min(shown)))
    }

    /// Whether it makes progress by a pocket's bands.
    pub(super) fn has_bands(&self) -> bool {
        self.manifest.pocket && self.shown != Some(Metric::Wdl)
    }

    fn solved_depth(&self, subspace: Subspace) -> Result<Metric, Error> {
        if subspace.is_lost() {
            return Ok(self.richest.unwrap_or(Metric::Wdl));
        }
        let own = richest(&self.manifest.subspaces[self.place(subspace, Metric::Wdl)?]);
        if own > Metric::Wdl || subspace.has_dtc(&self.rules()) {
            return Ok(own);
        }
        // Placement has no table of its own for this: what counts is the movement that it leads to.
        let Subspace { mover, other, mover_hand, other_hand } = subspace;
        let movement =
            self.manifest.record(Subspace::new(mover + mover_hand, other + other_hand, 0, 0));
        Ok(movement.map_or(Metric::Wdl, richest).min(Metric::Dtc))
    }

    /// A subspace's table, to read whole blocks of. `None` if it has no file for the metric.
    pub fn table(&self, subspace: Subspace, metric: Metric) -> Result<Option<&TableFile>, Error> {
        self.file(self.place(subspace, metric)?, metric.into())
    }

    /// `None` if the record has no such table.
    #[inline]
    pub(super) fn file(&self, place: usize, kind: TableKind) -> Result<Option<&TableFile>, Error> {
        let file = &self.files[place][kind as usize];
        if let Some(file) = file.get() {
            return Ok(Some(file));
        }
        let opened = self.manifest.subspaces[place]
            .open(self.storage(), self.start.board(), kind)
            .transpose()?;
        Ok(opened.map(|opened| file.get_or_init(|| opened)))
    }

    fn with_values<R>(
        &self,
        place: usize,
        file: &TableFile,
        slot: Slot,
        look: impl FnOnce(&ValueBlock) -> R,
    ) -> Result<R, Error> {
        let key = BlockKey::new(place, slot.block);
        self.fresh.with(key, |block| block.read(file, slot.middle, slot.block), look)
    }

    /// The stored value, if its block is in the cache.
    #[inline]
    pub(super) fn cached_value(&self, position: &Position) -> Option<Value> {
        let place = usize::from(self.places[position.subspace().slot()]).checked_sub(1)?;
        let slot = (!position.board().is_small()).then(|| slot_of(position))?;
        self.values.get(BlockKey::new(place, slot.block), slot)
    }

    /// The stored value, or `None` if a compact database leaves the table out.
    #[inline]
    pub(crate) fn value(&self, position: &Position) -> Result<Option<Value>, Error> {
        self.read_value(position, |key, block| self.values.insert(key, block.won(), block.lost()))
    }

    /// As [`Tables::value`], but a block that has to be decoded does not enter the cache.
    pub(super) fn value_once(&self, position: &Position) -> Result<Option<Value>, Error> {
        self.read_value(position, |_, _| {})
    }

    #[inline]
    fn read_value(
        &self,
        position: &Position,
        keep: impl FnOnce(BlockKey, &ValueBlock),
    ) -> Result<Option<Value>, Error> {
        if position.board().is_small() {
            return self.small_value(position).map(Some);
        }
        let place = self.place(position.subspace(), Metric::Wdl)?;
        let Some(file) = self.file(place, TableKind::Wdl)? else { return Ok(None) };
        let slot = slot_of(position);
        let key = BlockKey::new(place, slot.block);
        if let Some(value) = self.values.get(key, slot) {
            return Ok(Some(value));
        }

        if !self.misses.is_again(key)
            && let Some(value) = file.read_value(slot)?
        {
            return Ok(Some(value));
        }
        self.with_values(place, file, slot, |block| {
            keep(key, block);
            Some(block.value(slot.unit, slot.k))
        })
    }

    /// The block that a position's value is in, if its subspace is solved.
    pub fn block_of(&self, position: &Position) -> BlockKey {
        let place = usize::from(self.places[position.subspace().slot()]).checked_sub(1);
        let block = || match position.board().is_small() {
            true => number_of(position) / SMALL_BLOCK_ENTRIES,
            false => slot_of(position).block,
        };
        place.map(|place| BlockKey::new(place, block())).unwrap_or_default()
    }

    /// The stored distance of a position that is won or lost; or a draw's byte in a table of draws.
    pub fn distance(
        &self,
        position: &Position,
        kind: impl Into<TableKind>,
    ) -> Result<Distance, Error> {
        let kind = kind.into();
        if position.board().is_small() {
            return self.small_entry(position.subspace(), kind, number_of(position)).map(Distance);
        }
        let place = self.place(position.subspace(), kind.metric())?;
        let (Some(values), Some(file)) =
            (self.file(place, TableKind::Wdl)?, self.file(place, kind)?)
        else {
            return Err(self.not_solved(position.subspace(), kind.metric()));
        };
        let slot = slot_of(position);
        let fill = |block: &mut DistanceBlock| {
            self.with_values(place, values, slot, |values| block.read(file, kind, slot, values))?
        };
        let key = BlockKey::new(place, slot.block).of_kind(kind);
        let look = |block: &DistanceBlock| block.distance(kind, slot);
        let distance = if self.distances.has(key) || self.misses.is_again(key) {
            self.distances.with(key, fill, look)?
        } else {
            let mut block = PASSING.take();
            let distance = fill(&mut block).map(|()| look(&block));
            PASSING.set(block);
            distance?
        };
        distance.ok_or_else(|| file.malformed(slot.block))
    }

    /// What endless play in a subspace pays its mover, if its draws are ranked.
    #[inline]
    pub fn own_rank(&self, subspace: Subspace) -> Option<DrawRank> {
        let place = usize::from(self.places[subspace.slot()]).checked_sub(1)?;
        self.manifest.subspaces[place].own_rank
    }

    /// The stored rank of a draw.
    pub fn rank(&self, position: &Position) -> Result<DrawRank, Error> {
        Ok(rank_of_byte(self.distance(position, TableKind::Rank)?.0 as u8))
    }

    /// The moves for which a side that resists can put off a removal; 0 for any other draw.
    pub fn hold(&self, position: &Position) -> Result<u16, Error> {
        Ok(self.distance(position, TableKind::Hold)?.0)
    }

    /// A table in a mapping of its own, whose pages do not stay resident once it is dropped.
    /// `None` if a compact database leaves it out.
    pub fn open_apart(
        &self,
        subspace: Subspace,
        kind: impl Into<TableKind>,
    ) -> Result<Option<TableFile>, Error> {
        let kind = kind.into();
        let record = &self.manifest.subspaces[self.place(subspace, kind.metric())?];
        match record.open(self.storage(), self.start.board(), kind) {
            None if !matches!(kind, TableKind::Wdl | TableKind::Pocket) => {
                Err(self.not_solved(subspace, kind.metric()))
            }
            file => file.transpose(),
        }
    }

    /// Checks every checksum of a table. `Ok(false)` if a compact database leaves it out.
    pub fn check(&self, subspace: Subspace, kind: TableKind) -> Result<bool, Error> {
        self.open_apart(subspace, kind)?.map_or(Ok(false), |file| file.check().map(|()| true))
    }

    /// The kind of table that its values are in.
    pub fn kind_of_values(&self) -> TableKind {
        if self.manifest.pocket { TableKind::Pocket } else { TableKind::Wdl }
    }

    /// The file of a table.
    pub fn path(&self, subspace: Subspace, kind: impl Into<TableKind>) -> PathBuf {
        self.storage.path(&table_name(subspace, kind.into()))
    }

    /// The error for a table that is missing, with the solve that adds it.
    #[cold]
    pub fn not_solved(&self, subspace: Subspace, metric: Metric) -> Error {
        let Manifest { rules, compact, pocket, .. } = self.manifest;
        let mut directory = self.storage.directory().map(Path::to_owned);
        let Subspace { mover, other, .. } = subspace;
        let is_ending = subspace.is_movement() && !subspace.is_lost();
        let mut up_to = is_ending.then_some((mover.max(other), mover.min(other)));
        // Distances cannot be added to these, so they take a second directory.
        let is_apart = (compact || pocket) && metric > Metric::Wdl;
        let kind = if is_apart {
            if let Some(directory) = &mut directory {
                *directory = directory.components().collect();
                directory.as_mut_os_string().push(format!("-{metric}"));
            }
            up_to = None;
            metric.into()
        } else if compact {
            DatabaseKind::Compact
        } else if pocket {
            DatabaseKind::Pocket { from: None }
        } else {
            metric.max(self.richest.unwrap_or(Metric::Dtc)).into()
        };
        let remedy = Remedy { directory, rules, kind, up_to }.into();
        Error::NotSolved { subspace, metric, remedy, is_apart }
    }
}

#[inline]
fn slot_of(position: &Position) -> Slot {
    let shape = Shape::of(position.subspace().mover, position.subspace().other);
    shape.slot(Spot::of(position.mover(), position.other()))
}

fn richest(record: &Record) -> Metric {
    let mut metrics = Metric::ALL.into_iter().rev();
    metrics.find(|&metric| record.seal(metric.into()).is_some()).unwrap_or(Metric::Wdl)
}
