//! What a manifest holds: the rules, what is solved, and its statistics.

use super::{TableFile, TableKind, damaged, from_disk};
use crate::Error;
use merels_db::{MANIFEST, Seal, Storage};
use merels_game::{Board, DrawRank, Rules, Subspace};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The content of `manifest.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    /// The rules that the database is solved under.
    pub rules: Rules,
    /// Whether it leaves out tables that a look-ahead recovers.
    pub compact: bool,
    /// Whether it is a pocket database.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pocket: bool,
    /// Set while a pocket solve has full tables of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<Claim>,
    /// The value tables that a compact solve made and no longer needs, until they are removed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub discarded: Vec<Subspace>,
    /// Sorted by subspace, so that the order of solving leaves no trace.
    pub subspaces: Vec<Record>,
}

/// Marks full tables as a pocket solve's own. Their manifest and the pocket's have the same one,
/// until the tables are removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    /// A random name that the two manifests share.
    pub id: String,
    /// The bound of the solve that began them. They stay until the pocket has that much.
    pub up_to: Option<(u8, u8)>,
}

/// What is solved of one subspace.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// Its stone counts.
    pub subspace: Subspace,
    /// Boards won.
    pub wins: u64,
    /// Boards drawn.
    pub draws: u64,
    /// Boards lost.
    pub losses: u64,
    /// Of its values.
    pub digest: String,
    /// `None` where a compact database leaves the table out, and in a pocket one.
    pub file: Option<Seal>,
    /// Its pocket table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pocket: Option<Seal>,
    /// Its distances to conversion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dtc: Option<DistanceRecord>,
    /// Its distances to mate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dtm: Option<DistanceRecord>,
    /// What endless play here pays the mover. It comes with the table of ranks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_rank: Option<DrawRank>,
    /// The ranks of its draws.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<DrawRecord>,
    /// The holds of its draws.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hold: Option<DrawRecord>,
}

/// A table with an entry for each draw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DrawRecord {
    /// Of its entries.
    pub digest: String,
    /// Its file.
    pub file: Seal,
    /// Boards by rank, or by hold.
    pub draws: BTreeMap<i16, u64>,
}

/// A table of distances.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DistanceRecord {
    /// Of its distances.
    pub digest: String,
    /// `None` in a pocket database, which keeps only the figures.
    pub file: Option<Seal>,
    /// Boards by distance, up to the longest.
    pub wins: Vec<u64>,
    /// Likewise for the losses.
    pub losses: Vec<u64>,
    /// The mover's and the other side's bitboards.
    pub longest_win: Option<[u32; 2]>,
    /// Likewise for the losses.
    pub longest_loss: Option<[u32; 2]>,
}

/// Where a directory has a table.
pub fn table_path(directory: &Path, subspace: Subspace, kind: TableKind) -> PathBuf {
    directory.join(table_name(subspace, kind))
}

/// Such as `8-7-0-1.wdl`.
pub fn table_name(subspace: Subspace, kind: TableKind) -> String {
    format!("{subspace}.{kind}")
}

impl Record {
    /// With no table and no figures yet.
    pub fn empty(subspace: Subspace) -> Record {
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

    /// Its `dtc` or `dtm`, if that is solved.
    pub fn distances(&self, kind: impl Into<TableKind>) -> Option<&DistanceRecord> {
        match kind.into() {
            TableKind::Dtc => self.dtc.as_ref(),
            TableKind::Dtm => self.dtm.as_ref(),
            _ => None,
        }
    }

    /// Its ranks or holds, if they are solved.
    pub fn of_draws(&self, kind: TableKind) -> Option<&DrawRecord> {
        match kind {
            TableKind::Rank => self.rank.as_ref(),
            TableKind::Hold => self.hold.as_ref(),
            _ => None,
        }
    }

    /// The seal of one of its tables, if it has that file.
    pub fn seal(&self, kind: TableKind) -> Option<&Seal> {
        match kind {
            TableKind::Wdl => self.file.as_ref(),
            TableKind::Pocket => self.pocket.as_ref(),
            TableKind::Dtc | TableKind::Dtm => self.distances(kind)?.file.as_ref(),
            TableKind::Rank | TableKind::Hold => self.of_draws(kind).map(|draws| &draws.file),
        }
    }

    /// The tables that it has files for.
    pub fn kinds(&self) -> impl Iterator<Item = TableKind> {
        TableKind::ALL.into_iter().filter(|&kind| self.seal(kind).is_some())
    }

    /// Opens one of its tables, if it has a file for that.
    pub fn open(
        &self,
        storage: &(impl Storage + ?Sized),
        board: Board,
        kind: TableKind,
    ) -> Option<Result<TableFile, Error>> {
        Some(TableFile::open(storage, (board, self.subspace, kind), self.seal(kind)?))
    }

    fn is_sound(&self, manifest: &Manifest) -> bool {
        let (subspace, rules) = (self.subspace, &manifest.rules);
        let fits = |[mover, other]: [u32; 2]| {
            let counts = (mover.count_ones() as u8, other.count_ones() as u8);
            mover & other == 0
                && rules.board().points_of(mover | other).is_some()
                && counts == (subspace.mover, subspace.other)
        };
        let boards = [self.wins, self.draws, self.losses].into_iter().try_fold(0, u64::checked_add);
        subspace.arises(rules)
            && !subspace.is_lost()
            && boards == Some(subspace.boards_on(rules.board()))
            && match self.file {
                Some(_) => !manifest.pocket,
                None => manifest.pocket || manifest.compact && !is_kept_compact(subspace),
            }
            && self.pocket.is_some() == (manifest.pocket && merels_pocket::has_table(subspace))
            && self.rank.is_some() == self.own_rank.is_some()
            && self.hold.is_some() == (self.rank.is_some() && subspace.is_movement())
            && (self.rank.is_none() || self.file.is_some() && !rules.board().is_small())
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

/// Whether a compact database keeps a subspace's table. Those that it drops are at most two plies
/// from kept ones, which bounds the look-ahead.
pub fn is_kept_compact(subspace: Subspace) -> bool {
    match subspace.mover_hand + subspace.other_hand {
        0 => subspace.mover <= subspace.other,
        // With a handicap: these moves bring the next kept number of stones in hand no nearer.
        _ if !subspace.places() => true,
        hands => hands % 3 == 2,
    }
}

impl Manifest {
    /// `None` if the storage holds no database.
    pub fn read(storage: &(impl Storage + ?Sized)) -> Result<Option<Manifest>, Error> {
        Manifest::checked(storage, merels_db::read_manifest_in(storage).map_err(from_disk)?)
    }

    /// As [`Manifest::read`], but refuses a directory with anything in it that a later release wrote.
    pub fn read_to_rewrite(directory: &Path) -> Result<Option<Manifest>, Error> {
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
            && !(manifest.compact
                && (manifest.rules.mixes_phases() || manifest.rules.board().is_small()))
            && (!manifest.pocket || merels_pocket::serves(&manifest.rules) && !manifest.compact)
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

    /// The place of a subspace's record, or where it would go.
    pub fn find(&self, subspace: Subspace) -> Result<usize, usize> {
        self.subspaces.binary_search_by_key(&subspace, |record| record.subspace)
    }

    /// A subspace's record, if it is solved.
    pub fn record(&self, subspace: Subspace) -> Option<&Record> {
        self.find(subspace).ok().map(|place| &self.subspaces[place])
    }
}

fn named_as_tables(directory: &Path) -> impl Iterator<Item = PathBuf> {
    let paths =
        std::fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| {
        let named =
            |kind: &TableKind| path.extension().is_some_and(|end| *end == *kind.to_string());
        TableKind::ALL.iter().any(named)
    })
}
