//! The tables of a directory, opened when first needed.

use super::Stats;
use super::cache::Cache;
use super::command::solve_command;
use crate::format::{DistanceBlock, Manifest, Record, TableFile, ValueBlock, table_path};
use crate::index::{Slot, Spot};
use crate::{Distance, Error, Metric, Position, Rules, Subspace, Value};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// 4 KiB each: 128 MiB in all.
const VALUE_BLOCKS: usize = 32768;
/// At most 64 KiB each, and usually a quarter of that.
const DISTANCE_BLOCKS: usize = 2048;

pub(crate) struct Tables {
    directory: PathBuf,
    manifest: Manifest,
    /// By [`Subspace::slot`]: one more than the place of its record, or 0 if it is not solved.
    places: Vec<u16>,
    /// By record and metric.
    files: Vec<[OnceLock<TableFile>; 3]>,
    /// The richest metric of any table.
    richest: Option<Metric>,
    values: Cache<ValueBlock>,
    distances: Cache<DistanceBlock>,
}

impl Tables {
    pub(crate) fn open(directory: &Path) -> Result<Tables, Error> {
        let manifest = Manifest::read(directory)?.ok_or_else(|| Error::NoDatabase {
            directory: directory.to_owned(),
            command: solve_command(directory, &[]),
        })?;
        let mut places = vec![0; Subspace::SLOTS];
        for (place, record) in (1..).zip(&manifest.subspaces) {
            places[record.subspace.slot()] = place;
        }
        Ok(Tables {
            directory: directory.to_owned(),
            places,
            files: manifest.subspaces.iter().map(|_| Default::default()).collect(),
            richest: manifest.subspaces.iter().map(richest).max(),
            manifest,
            values: Cache::new(VALUE_BLOCKS),
            distances: Cache::new(DISTANCE_BLOCKS),
        })
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.manifest.rules
    }

    #[inline]
    fn place(&self, subspace: Subspace, metric: Metric) -> Result<usize, Error> {
        let place = usize::from(self.places[subspace.slot()]).checked_sub(1);
        place.ok_or_else(|| self.not_solved(subspace, metric))
    }

    /// The richest metric that a subspace is solved with.
    pub(crate) fn depth(&self, subspace: Subspace) -> Result<Metric, Error> {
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

    /// `None` if the record has no file for the metric.
    #[inline]
    fn file(&self, place: usize, metric: Metric) -> Result<Option<&TableFile>, Error> {
        let file = &self.files[place][metric as usize];
        if let Some(file) = file.get() {
            return Ok(Some(file));
        }
        let opened = self.manifest.subspaces[place].open(&self.directory, metric).transpose()?;
        Ok(opened.map(|opened| file.get_or_init(|| opened)))
    }

    #[inline]
    fn with_values<R>(
        &self,
        place: usize,
        file: &TableFile,
        slot: Slot,
        look: impl FnOnce(&ValueBlock) -> R,
    ) -> Result<R, Error> {
        self.values.with(
            (place, slot.block),
            |block| block.read(file, slot.middle, slot.block),
            look,
        )
    }

    /// The stored value, or `None` if a compact database leaves the table out.
    #[inline]
    pub(crate) fn value(&self, position: &Position) -> Result<Option<Value>, Error> {
        let place = self.place(position.counts, Metric::Wdl)?;
        let Some(file) = self.file(place, Metric::Wdl)? else { return Ok(None) };
        let slot = file.shape.slot(Spot::of(position.mover, position.other));
        self.with_values(place, file, slot, |block| Some(block.value(slot.unit, slot.k)))
    }

    /// The stored distance of a position that is won or lost.
    pub(crate) fn distance(&self, position: &Position, metric: Metric) -> Result<Distance, Error> {
        let place = self.place(position.counts, metric)?;
        let (Some(values), Some(file)) =
            (self.file(place, Metric::Wdl)?, self.file(place, metric)?)
        else {
            return Err(self.not_solved(position.counts, metric));
        };
        let slot = file.shape.slot(Spot::of(position.mover, position.other));
        let fill = |block: &mut DistanceBlock| {
            self.with_values(place, values, slot, |values| block.read(file, metric, slot, values))?
        };
        let key = (3 * place + metric as usize, slot.block);
        let distance = self.distances.with(key, fill, |block| block.distance(metric, slot))?;
        distance.ok_or_else(|| file.malformed(slot.block))
    }

    /// Checks every checksum of a table. `Ok(false)` if a compact database leaves it out.
    pub(crate) fn check(&self, subspace: Subspace, metric: Metric) -> Result<bool, Error> {
        // A mapping of its own is dropped at once, so that checked pages do not stay resident.
        match self.manifest.subspaces[self.place(subspace, metric)?].open(&self.directory, metric) {
            Some(file) => file?.check().map(|()| true),
            None if metric == Metric::Wdl => Ok(false),
            None => Err(self.not_solved(subspace, metric)),
        }
    }

    /// The file of a table.
    pub(crate) fn path(&self, subspace: Subspace, metric: Metric) -> PathBuf {
        table_path(&self.directory, subspace, metric)
    }

    #[cold]
    pub(crate) fn not_solved(&self, subspace: Subspace, metric: Metric) -> Error {
        let mut options = self.rules().options();
        if self.manifest.compact && metric > Metric::Wdl {
            // Distances cannot be added here, so the command must make a second directory.
            options.push(format!("--metric {metric}"));
            let mut beside = self.directory.components().as_path().as_os_str().to_owned();
            beside.push(format!("-{metric}"));
            return Error::NotSolved {
                subspace,
                metric,
                command: solve_command(beside.as_ref(), &options),
                is_apart: true,
            };
        }
        let usual = if self.manifest.compact { Metric::Wdl } else { Metric::Dtc };
        let wanted = metric.max(self.richest.unwrap_or(usual));
        options.extend((wanted != Metric::Dtc).then(|| format!("--metric {wanted}")));
        options.extend(self.manifest.compact.then(|| "--compact".to_owned()));
        if subspace.is_movement() && !subspace.is_lost() {
            let (most, fewest) =
                (subspace.mover.max(subspace.other), subspace.mover.min(subspace.other));
            options.push(format!("--up-to {most}-{fewest}"));
        }
        let command = solve_command(&self.directory, &options);
        Error::NotSolved { subspace, metric, command, is_apart: false }
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats::of(&self.manifest)
    }
}

fn richest(record: &Record) -> Metric {
    let mut metrics = Metric::ALL.into_iter().rev();
    metrics.find(|&metric| record.distances(metric).is_some()).unwrap_or(Metric::Wdl)
}
