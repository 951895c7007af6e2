//! What a manifest holds: the rules, what is solved, and its statistics.

use super::{TableFile, damaged, from_disk};
use crate::index::Shape;
use crate::{Error, Metric, Points, Rules, Subspace};
use merels_db::{MANIFEST, Seal};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) rules: Rules,
    pub(crate) compact: bool,
    /// Sorted by subspace, so that the order of solving leaves no trace.
    pub(crate) subspaces: Vec<Record>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) subspace: Subspace,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) digest: String,
    /// `None` where a compact database leaves the table out.
    pub(crate) file: Option<Seal>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dtc: Option<DistanceRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dtm: Option<DistanceRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DistanceRecord {
    pub(crate) digest: String,
    pub(crate) file: Seal,
    /// Boards by distance, up to the longest.
    pub(crate) wins: Vec<u64>,
    pub(crate) losses: Vec<u64>,
    /// The mover's and the other side's bitboards.
    pub(crate) longest_win: Option<[u32; 2]>,
    pub(crate) longest_loss: Option<[u32; 2]>,
}

pub(crate) fn table_path(directory: &Path, subspace: Subspace, metric: Metric) -> PathBuf {
    directory.join(format!("{subspace}.{metric}"))
}

impl Record {
    pub(crate) fn distances(&self, metric: Metric) -> Option<&DistanceRecord> {
        match metric {
            Metric::Wdl => None,
            Metric::Dtc => self.dtc.as_ref(),
            Metric::Dtm => self.dtm.as_ref(),
        }
    }

    pub(crate) fn seal(&self, metric: Metric) -> Option<&Seal> {
        match metric {
            Metric::Wdl => self.file.as_ref(),
            _ => self.distances(metric).map(|distances| &distances.file),
        }
    }

    /// Opens one of its tables, if it has a file for that.
    pub(crate) fn open(
        &self,
        directory: &Path,
        metric: Metric,
    ) -> Option<Result<TableFile, Error>> {
        let seal = self.seal(metric)?;
        let shape = Shape::of(self.subspace.mover, self.subspace.other);
        Some(TableFile::open(&table_path(directory, self.subspace, metric), seal, shape))
    }

    fn is_sound(&self, manifest: &Manifest) -> bool {
        let (subspace, rules) = (self.subspace, &manifest.rules);
        let fits = |[mover, other]: [u32; 2]| {
            let counts = (Points(mover).len(), Points(other).len());
            mover & other == 0
                && mover | other <= Points::ALL.0
                && counts == (subspace.mover, subspace.other)
        };
        let boards = [self.wins, self.draws, self.losses].into_iter().try_fold(0, u64::checked_add);
        subspace.arises(rules)
            && !subspace.is_lost()
            && boards == Some(subspace.boards())
            && (self.file.is_some() || manifest.compact && !subspace.is_kept_compact())
            && [&self.dtc, &self.dtm].into_iter().flatten().all(|distances| {
                self.file.is_some()
                    && distances.wins.len().max(distances.losses.len()) <= usize::from(u16::MAX)
                    && [distances.longest_win, distances.longest_loss]
                        .into_iter()
                        .flatten()
                        .all(fits)
            })
    }
}

impl Subspace {
    /// Whether a compact database keeps this table. Those that it drops are at most two plies from
    /// kept ones, which bounds the look-ahead.
    pub(crate) fn is_kept_compact(self) -> bool {
        match self.mover_hand + self.other_hand {
            0 => self.mover <= self.other,
            hands => hands % 3 == 2,
        }
    }
}

impl Manifest {
    /// `None` if the directory holds no database.
    pub(crate) fn read(directory: &Path) -> Result<Option<Manifest>, Error> {
        let path = directory.join(MANIFEST);
        let Some(manifest) = merels_db::read_manifest::<Manifest>(directory).map_err(from_disk)?
        else {
            if holds_tables(directory) {
                return Err(damaged(path, "it is gone, though its tables are there"));
            }
            return Ok(None);
        };
        let sound = manifest.rules.check().is_ok()
            && !(manifest.compact && manifest.rules.mixes_phases())
            && manifest.subspaces.is_sorted_by(|a, b| a.subspace < b.subspace)
            && manifest.subspaces.iter().all(|record| record.is_sound(&manifest));
        if sound {
            Ok(Some(manifest))
        } else {
            Err(damaged(path, "it records what no solve can give"))
        }
    }

    pub(crate) fn find(&self, subspace: Subspace) -> Result<usize, usize> {
        self.subspaces.binary_search_by_key(&subspace, |record| record.subspace)
    }

    pub(crate) fn record(&self, subspace: Subspace) -> Option<&Record> {
        self.find(subspace).ok().map(|place| &self.subspaces[place])
    }
}

fn holds_tables(directory: &Path) -> bool {
    let mut paths =
        std::fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.any(|path| {
        let named =
            |metric: &Metric| path.extension().is_some_and(|end| *end == *metric.to_string());
        Metric::ALL.iter().any(named) && merels_db::is_table(&path)
    })
}
