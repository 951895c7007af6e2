//! What a manifest holds: the rules, what is solved, and its statistics.

use super::{Kind, TableFile, damaged, from_disk};
use crate::index::Shape;
use crate::{DrawRank, Error, Points, Rules, Subspace};
use merels_db::{MANIFEST, Seal, Storage};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) rules: Rules,
    pub(crate) compact: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) pocket: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) claim: Option<Claim>,
    /// The value tables that a compact solve made and no longer needs, until they are removed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) discarded: Vec<Subspace>,
    /// Sorted by subspace, so that the order of solving leaves no trace.
    pub(crate) subspaces: Vec<Record>,
}

/// Marks full tables as a pocket solve's own. Their manifest and the pocket's have the same one,
/// until the tables are removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub(crate) id: String,
    /// The bound of the solve that began them. They stay until the pocket has that much.
    pub(crate) up_to: Option<(u8, u8)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) subspace: Subspace,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) digest: String,
    /// `None` where a compact database leaves the table out, and in a pocket one.
    pub(crate) file: Option<Seal>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pocket: Option<Seal>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dtc: Option<DistanceRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dtm: Option<DistanceRecord>,
    /// What endless play here pays the mover. It comes with the table of ranks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) own_rank: Option<DrawRank>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rank: Option<DrawRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) hold: Option<DrawRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DrawRecord {
    pub(crate) digest: String,
    pub(crate) file: Seal,
    /// Boards by rank, or by hold.
    pub(crate) draws: BTreeMap<i16, u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DistanceRecord {
    pub(crate) digest: String,
    /// `None` in a pocket database, which keeps only the figures.
    pub(crate) file: Option<Seal>,
    /// Boards by distance, up to the longest.
    pub(crate) wins: Vec<u64>,
    pub(crate) losses: Vec<u64>,
    /// The mover's and the other side's bitboards.
    pub(crate) longest_win: Option<[u32; 2]>,
    pub(crate) longest_loss: Option<[u32; 2]>,
}

pub(crate) fn table_path(directory: &Path, subspace: Subspace, kind: Kind) -> PathBuf {
    directory.join(table_name(subspace, kind))
}

pub(crate) fn table_name(subspace: Subspace, kind: Kind) -> String {
    format!("{subspace}.{kind}")
}

impl Record {
    /// With no table and no figures yet.
    pub(crate) fn empty(subspace: Subspace) -> Record {
        let (wins, draws, losses, digest) = Default::default();
        let (file, pocket, dtc, dtm, own_rank, rank, hold) = Default::default();
        Record {
            subspace,
            wins,
            draws,
            losses,
            digest,
            file,
            pocket,
            dtc,
            dtm,
            own_rank,
            rank,
            hold,
        }
    }

    pub(crate) fn distances(&self, kind: impl Into<Kind>) -> Option<&DistanceRecord> {
        match kind.into() {
            Kind::Dtc => self.dtc.as_ref(),
            Kind::Dtm => self.dtm.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn of_draws(&self, kind: Kind) -> Option<&DrawRecord> {
        match kind {
            Kind::Rank => self.rank.as_ref(),
            Kind::Hold => self.hold.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn seal(&self, kind: Kind) -> Option<&Seal> {
        match kind {
            Kind::Wdl => self.file.as_ref(),
            Kind::Pocket => self.pocket.as_ref(),
            Kind::Dtc | Kind::Dtm => self.distances(kind)?.file.as_ref(),
            Kind::Rank | Kind::Hold => self.of_draws(kind).map(|draws| &draws.file),
        }
    }

    /// The tables that it has files for.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(|&kind| self.seal(kind).is_some())
    }

    /// Opens one of its tables, if it has a file for that.
    pub(crate) fn open(
        &self,
        storage: &(impl Storage + ?Sized),
        kind: Kind,
    ) -> Option<Result<TableFile, Error>> {
        let seal = self.seal(kind)?;
        let shape = Shape::of(self.subspace.mover, self.subspace.other);
        Some(TableFile::open(storage, &table_name(self.subspace, kind), seal, shape, kind))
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
            && match self.file {
                Some(_) => !manifest.pocket,
                None => manifest.pocket || manifest.compact && !subspace.is_kept_compact(),
            }
            && self.pocket.is_some() == (manifest.pocket && subspace.is_kept_pocket())
            && self.rank.is_some() == self.own_rank.is_some()
            && self.hold.is_some() == (self.rank.is_some() && subspace.is_movement())
            && (self.rank.is_none() || self.file.is_some())
            && [&self.dtc, &self.dtm].into_iter().flatten().all(|distances| {
                distances.file.is_some() == self.file.is_some()
                    && (self.file.is_some() || manifest.pocket)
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
            // With a handicap: these moves bring the next kept number of stones in hand no nearer.
            _ if !self.places() => true,
            hands => hands % 3 == 2,
        }
    }
}

impl Manifest {
    /// `None` if the storage holds no database.
    pub(crate) fn read(storage: &(impl Storage + ?Sized)) -> Result<Option<Manifest>, Error> {
        Manifest::checked(storage, merels_db::read_manifest_in(storage).map_err(from_disk)?)
    }

    /// As [`Manifest::read`], but refuses a directory with anything in it that a later release wrote.
    pub(crate) fn read_to_rewrite(directory: &Path) -> Result<Option<Manifest>, Error> {
        let manifest = merels_db::read_manifest_to_rewrite(directory).map_err(from_disk)?;
        let mut tables = named_as_tables(directory);
        tables.try_for_each(|path| merels_db::refuse_newer(&path)).map_err(from_disk)?;
        Manifest::checked(directory, manifest)
    }

    fn checked(
        storage: &(impl Storage + ?Sized),
        manifest: Option<Manifest>,
    ) -> Result<Option<Manifest>, Error> {
        let path = storage.path(MANIFEST);
        let Some(manifest) = manifest else {
            let mut tables = storage.directory().into_iter().flat_map(named_as_tables);
            if tables.any(|path| merels_db::is_table(&path)) {
                return Err(damaged(path, "it is gone, though its tables are there"));
            }
            return Ok(None);
        };
        let sound = manifest.rules.check().is_ok()
            && !(manifest.compact && manifest.rules.mixes_phases())
            && (!manifest.pocket || manifest.rules.fits_pocket() && !manifest.compact)
            && manifest
                .discarded
                .iter()
                .all(|&subspace| manifest.compact && manifest.record(subspace).is_some())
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

fn named_as_tables(directory: &Path) -> impl Iterator<Item = PathBuf> {
    let paths =
        std::fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| {
        let named = |kind: &Kind| path.extension().is_some_and(|end| *end == *kind.to_string());
        Kind::ALL.iter().any(named)
    })
}
