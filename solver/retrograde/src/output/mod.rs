//! The directory that a solve writes to: its lock, its manifest, and what in it is whole.

mod writer;

pub(super) use writer::{MOST_WAITING_BYTES, Solved};

use super::error::SolveError;
use super::options::SolveOptions;
use merels_game::{DrawRank, Metric, Subspace};
use merels_tables::format::is_kept_compact;
use merels_tables::format::{
    Claim, Manifest, Record, TableFile, TableKind, damaged, from_disk, table_path,
};
use merels_tables::{Error, OpenOptions, Tablebase};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use writer::Writer;

pub(super) struct OutputDirectory {
    directory: PathBuf,
    manifest: Manifest,
    /// Tables that the manifest records, but that are missing or fail their checksums.
    pub(super) damaged: BTreeSet<(Subspace, TableKind)>,
    /// The last jobs' files may still be on their way to the disk. It gives the next manifest.
    writing: Option<Writer>,
    lock: Option<File>,
}

fn io_error(file: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io { file: file.to_owned(), source }
}

impl OutputDirectory {
    /// Stays empty, and stays there: the lock is the operating system's, and ends with the process.
    pub(super) const LOCK: &str = "merels.lock";

    /// Looks at a directory, which need not exist yet. Only a database's own is locked or tidied,
    /// and not one that a later release has written to.
    pub(super) fn inspect(
        directory: &Path,
        options: &SolveOptions,
    ) -> Result<OutputDirectory, SolveError> {
        let (rules, compact, pocket) =
            (options.rules, options.kind.is_compact(), options.kind.is_pocket());
        let (claim, discarded, subspaces) = (options.claim.clone(), Vec::new(), Vec::new());
        let fresh = Manifest { rules, compact, pocket, claim, discarded, subspaces };
        let mut output = OutputDirectory {
            directory: directory.to_owned(),
            manifest: fresh,
            damaged: BTreeSet::new(),
            writing: None,
            lock: None,
        };
        if let Some(manifest) = Manifest::read_to_rewrite(directory)? {
            refuse_mismatch(directory, &manifest, options)?;
            output.take_lock()?;
            // A solve that ended just now may have added to it.
            output.manifest = Manifest::read_to_rewrite(directory)?.unwrap_or(manifest);
            // Whoever else adds to a pocket solve's full tables makes them their own.
            output
                .manifest
                .claim
                .take_if(|claim| !pocket && Some(&*claim) != options.claim.as_ref());
            merels_db::remove_leftovers(directory).map_err(from_disk)?;
            output.damaged = output.find_damage()?;
        }
        Ok(output)
    }

    /// Makes the directory and its manifest, if they are not there.
    pub(super) fn create(&mut self) -> Result<(), SolveError> {
        if self.lock.is_some() {
            return Ok(());
        }
        // No manifest could be read there, so this is a link that leads nowhere.
        let manifest = self.directory.join(merels_db::MANIFEST);
        if manifest.is_symlink() {
            return Err(SolveError::InTheWay(manifest));
        }
        merels_db::create_directory(&self.directory).map_err(from_disk)?;
        self.take_lock()?;
        if Manifest::read(&self.directory)?.is_some() {
            return Err(SolveError::Busy(self.directory.clone()));
        }
        merels_db::remove_leftovers(&self.directory).map_err(from_disk)?;
        Ok(self.write_manifest()?)
    }

    fn write_manifest(&self) -> Result<(), Error> {
        merels_db::write_manifest(&self.directory, &self.manifest).map_err(from_disk)
    }

    fn take_lock(&mut self) -> Result<(), SolveError> {
        let path = self.directory.join(OutputDirectory::LOCK);
        // Windows cannot lock a file that is open only for appending.
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(io_error(&path))?;
        match file.try_lock() {
            Ok(()) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => return Err(SolveError::Busy(self.directory.clone())),
            Err(TryLockError::Error(error)) => return Err(io_error(&path)(error).into()),
        }
        Ok(())
    }

    fn find_damage(&self) -> Result<BTreeSet<(Subspace, TableKind)>, Error> {
        let tables = self
            .manifest
            .subspaces
            .par_iter()
            .flat_map_iter(|record| TableKind::ALL.map(|kind| (record, kind)));
        let faults = tables.filter_map(|(record, kind)| {
            match record
                .open(&self.directory, self.manifest.rules.board(), kind)?
                .and_then(|file| file.check())
            {
                Ok(()) => None,
                Err(Error::Damaged { .. }) => Some(Ok((record.subspace, kind))),
                Err(error) => Some(Err(error)),
            }
        });
        faults.collect()
    }

    /// Refuses to write a new table where somebody else has a file of that name.
    pub(super) fn check_free(&self, subspace: Subspace, kind: TableKind) -> Result<(), SolveError> {
        let path = table_path(&self.directory, subspace, kind);
        let is_database = self.lock.is_some();
        if self.damaged.contains(&(subspace, kind))
            || path.symlink_metadata().is_err()
            || merels_db::is_table(&path)
            || is_database && merels_db::is_torn(&path)
        {
            return Ok(());
        }
        Err(SolveError::InTheWay(path))
    }

    /// As of the last write that was waited for.
    pub(super) fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Whether a table is there and whole.
    pub(super) fn has(&self, subspace: Subspace, kind: TableKind) -> bool {
        let recorded =
            self.manifest.record(subspace).is_some_and(|record| record.seal(kind).is_some());
        recorded && !self.damaged.contains(&(subspace, kind))
    }

    pub(super) fn open(&mut self, subspace: Subspace, kind: TableKind) -> Result<TableFile, Error> {
        if !self.has(subspace, kind) {
            self.wait()?;
        }
        let (record, board) = (self.manifest.record(subspace), self.manifest.rules.board());
        let file = record.and_then(|record| record.open(&self.directory, board, kind));
        file.unwrap_or_else(|| {
            Err(damaged(
                table_path(&self.directory, subspace, kind),
                "it is needed, but not recorded",
            ))
        })
    }

    /// All that has been committed, to probe with a cache of this size.
    pub(super) fn tablebase(&mut self, cache_bytes: usize) -> Result<Tablebase, Error> {
        self.wait()?;
        let mut options = OpenOptions::default();
        options.cache_bytes = cache_bytes;
        Tablebase::open_with(self.directory.clone(), &options)
    }

    /// What endless play in a subspace pays, once the values that decide that have been committed.
    pub(super) fn rank_of_ending(&mut self, subspace: Subspace) -> Result<DrawRank, Error> {
        if self.manifest.rank_of_ending(subspace).is_none() {
            self.wait()?;
        }
        Ok(self.manifest.rank_of_ending(subspace).expect("the plan ranks draws after all values"))
    }

    /// Waits until all that was committed is on disk.
    pub(super) fn wait(&mut self) -> Result<(), Error> {
        if let Some(writing) = self.writing.take() {
            self.manifest =
                writing.finish().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(())
    }

    /// Has tables written and recorded while the next jobs run.
    pub(super) fn commit(&mut self, solved: Vec<Solved>) -> Result<(), Error> {
        if self.writing.as_ref().is_some_and(Writer::is_behind) {
            self.wait()?;
        }
        let writer = match self.writing.take() {
            Some(writer) => writer,
            None => Writer::start(self.directory.clone(), self.manifest.clone())
                .map_err(io_error(&self.directory))?,
        };
        self.writing.insert(writer).send(solved);
        Ok(())
    }

    /// Puts records in the manifest, at once. Their tables must be on disk.
    pub(super) fn record(&mut self, records: impl Iterator<Item = Record>) -> Result<(), Error> {
        for record in records {
            self.damaged.retain(|&(subspace, _)| subspace != record.subspace);
            match self.manifest.find(record.subspace) {
                Ok(place) => self.manifest.subspaces[place] = record,
                Err(place) => self.manifest.subspaces.insert(place, record),
            }
        }
        self.write_manifest()
    }

    /// Records which full tables are a pocket solve's own, at once.
    pub(super) fn set_claim(&mut self, claim: Option<Claim>) -> Result<(), Error> {
        self.manifest.claim = claim;
        self.write_manifest()
    }

    /// Removes the tables that a compact database leaves out, which only the solve needed.
    pub(super) fn prune(&mut self) -> Result<(), Error> {
        self.wait()?;
        if !self.manifest.compact {
            return Ok(());
        }
        // The manifest lists them until they are gone, so that after a kill the next solve can
        // tell them from tables that somebody put there.
        let Manifest { subspaces, discarded, .. } = &mut self.manifest;
        for record in subspaces.iter_mut().filter(|record| !is_kept_compact(record.subspace)) {
            discarded.extend(record.file.take().map(|_| record.subspace));
        }
        self.write_manifest()?;
        for subspace in std::mem::take(&mut self.manifest.discarded) {
            let path = table_path(&self.directory, subspace, TableKind::Wdl);
            if !is_kept_compact(subspace) && merels_db::is_table(&path) {
                fs::remove_file(&path).map_err(io_error(&path))?;
            }
        }
        self.write_manifest()
    }
}

impl Drop for OutputDirectory {
    /// The lock must outlast the last write, also when the solve has failed.
    fn drop(&mut self) {
        let _ = self.writing.take().map(Writer::finish);
    }
}

fn refuse_mismatch(
    directory: &Path,
    manifest: &Manifest,
    options: &SolveOptions,
) -> Result<(), SolveError> {
    let directory = directory.to_owned();
    if manifest.rules != options.rules {
        Err(SolveError::OtherRules { directory, holds: manifest.rules, asked: options.rules })
    } else if manifest.pocket && !options.kind.is_pocket() {
        Err(SolveError::Pocket(directory))
    } else if options.kind.is_pocket() && !manifest.pocket {
        Err(SolveError::NotPocket(directory))
    } else if options.kind.is_compact() && !manifest.compact {
        Err(SolveError::NotCompact(directory))
    } else if manifest.compact && options.kind.metric() != Metric::Wdl {
        Err(SolveError::Compact(directory))
    } else {
        Ok(())
    }
}
