//! The directory that a solve writes to: its lock, its manifest, and what in it is whole.

use super::tables::{PackedDistances, PackedValues};
use crate::format::{DistanceRecord, Manifest, Record, TableFile, damaged, from_disk, table_path};
use crate::{Error, Metric, SolveOptions, Subspace};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

/// Stays empty, and stays there: the lock is the operating system's, and ends with the process.
const LOCK: &str = "merels.lock";

/// The new tables of one subspace.
pub(super) struct Solved {
    pub(super) subspace: Subspace,
    pub(super) values: Option<PackedValues>,
    pub(super) distances: Option<(Metric, PackedDistances)>,
}

pub(super) struct Archive {
    directory: PathBuf,
    manifest: Manifest,
    /// Tables that the manifest records, but that are missing or fail their checksums.
    pub(super) damaged: BTreeSet<(Subspace, Metric)>,
    /// The last job's files may still be on their way to the disk. It gives the next manifest.
    writing: Option<JoinHandle<Result<Manifest, Error>>>,
    lock: Option<File>,
}

fn io_error(file: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io { file: file.to_owned(), source }
}

impl Archive {
    /// Looks at a directory, which need not exist yet. Only a database's own is locked or tidied.
    pub(super) fn inspect(directory: &Path, options: &SolveOptions) -> Result<Archive, Error> {
        let fresh =
            Manifest { rules: options.rules, compact: options.compact, subspaces: Vec::new() };
        let mut archive = Archive {
            directory: directory.to_owned(),
            manifest: fresh,
            damaged: BTreeSet::new(),
            writing: None,
            lock: None,
        };
        if let Some(manifest) = Manifest::read(directory)? {
            refuse_mismatch(directory, &manifest, options)?;
            archive.take_lock()?;
            // A solve that ended just now may have added to it.
            archive.manifest = Manifest::read(directory)?.unwrap_or(manifest);
            merels_db::remove_leftovers(directory).map_err(from_disk)?;
            archive.damaged = archive.find_damage()?;
        }
        Ok(archive)
    }

    /// Makes the directory and its manifest, if they are not there.
    pub(super) fn create(&mut self) -> Result<(), Error> {
        if self.lock.is_some() {
            return Ok(());
        }
        fs::create_dir_all(&self.directory).map_err(io_error(&self.directory))?;
        self.take_lock()?;
        if Manifest::read(&self.directory)?.is_some() {
            return Err(self.busy());
        }
        merels_db::remove_leftovers(&self.directory).map_err(from_disk)?;
        merels_db::write_manifest(&self.directory, &self.manifest).map_err(from_disk)
    }

    fn busy(&self) -> Error {
        Error::Unable(format!(
            "another solve is running in {}; wait for it to end, or choose another directory",
            self.directory.display()
        ))
    }

    fn take_lock(&mut self) -> Result<(), Error> {
        let path = self.directory.join(LOCK);
        let file =
            File::options().append(true).create(true).open(&path).map_err(io_error(&path))?;
        match file.try_lock() {
            Ok(()) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => return Err(self.busy()),
            Err(TryLockError::Error(error)) => return Err(io_error(&path)(error)),
        }
        Ok(())
    }

    fn find_damage(&self) -> Result<BTreeSet<(Subspace, Metric)>, Error> {
        let tables = self
            .manifest
            .subspaces
            .par_iter()
            .flat_map_iter(|record| Metric::ALL.map(|metric| (record, metric)));
        let faults = tables.filter_map(|(record, metric)| {
            match record.open(&self.directory, metric)?.and_then(|file| file.check()) {
                Ok(()) => None,
                Err(Error::Damaged { .. }) => Some(Ok((record.subspace, metric))),
                Err(error) => Some(Err(error)),
            }
        });
        faults.collect()
    }

    /// Refuses to write a new table where somebody else has a file of that name.
    pub(super) fn check_free(&self, subspace: Subspace, metric: Metric) -> Result<(), Error> {
        let path = table_path(&self.directory, subspace, metric);
        if self.damaged.contains(&(subspace, metric))
            || path.symlink_metadata().is_err()
            || merels_db::is_table(&path)
        {
            return Ok(());
        }
        Err(Error::Unable(format!(
            "{} is in the way, and Merels did not write it; move it, or choose another directory",
            path.display()
        )))
    }

    /// As of the last write that was waited for.
    pub(super) fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Whether a table is there and whole.
    pub(super) fn has(&self, subspace: Subspace, metric: Metric) -> bool {
        let recorded =
            self.manifest.record(subspace).is_some_and(|record| record.seal(metric).is_some());
        recorded && !self.damaged.contains(&(subspace, metric))
    }

    pub(super) fn open(&mut self, subspace: Subspace, metric: Metric) -> Result<TableFile, Error> {
        if !self.has(subspace, metric) {
            self.wait()?;
        }
        let file =
            self.manifest.record(subspace).and_then(|record| record.open(&self.directory, metric));
        file.unwrap_or_else(|| {
            Err(damaged(
                table_path(&self.directory, subspace, metric),
                "it is needed, but not recorded",
            ))
        })
    }

    /// Waits until all that was committed is on disk.
    pub(super) fn wait(&mut self) -> Result<(), Error> {
        if let Some(writing) = self.writing.take() {
            self.manifest =
                writing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(())
    }

    /// Writes tables, and then the manifest that makes them count, while the next job runs.
    pub(super) fn commit(&mut self, solved: Vec<Solved>) -> Result<(), Error> {
        self.wait()?;
        let (directory, mut manifest) = (self.directory.clone(), self.manifest.clone());
        let write = move || {
            solved.into_iter().try_for_each(|solved| solved.write(&directory, &mut manifest))?;
            merels_db::write_manifest(&directory, &manifest).map_err(from_disk)?;
            Ok(manifest)
        };
        self.writing = Some(
            thread::Builder::new()
                .spawn(|| write().map_err(explain_full_disk))
                .map_err(io_error(&self.directory))?,
        );
        if rayon::current_num_threads() == 1 { self.wait() } else { Ok(()) }
    }

    /// Removes the tables that a compact database leaves out, which only the solve needed.
    pub(super) fn prune(&mut self) -> Result<(), Error> {
        self.wait()?;
        if !self.manifest.compact {
            return Ok(());
        }
        let mut paths = Vec::new();
        for record in
            self.manifest.subspaces.iter_mut().filter(|record| !record.subspace.is_kept_compact())
        {
            record.file = None;
            paths.push(table_path(&self.directory, record.subspace, Metric::Wdl));
        }
        merels_db::write_manifest(&self.directory, &self.manifest).map_err(from_disk)?;
        paths
            .iter()
            .filter(|path| merels_db::is_table(path))
            .try_for_each(|path| fs::remove_file(path).map_err(io_error(path)))
    }
}

impl Drop for Archive {
    /// The lock must outlast the last write, also when the solve has failed.
    fn drop(&mut self) {
        let _ = self.writing.take().map(JoinHandle::join);
    }
}

fn explain_full_disk(error: Error) -> Error {
    match error {
        Error::Io { file, source }
            if matches!(
                source.kind(),
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge
            ) =>
        {
            Error::Unable(format!(
                "{}: {source}; make room, and the same command will carry on from here",
                file.display()
            ))
        }
        error => error,
    }
}

fn refuse_mismatch(
    directory: &Path,
    manifest: &Manifest,
    options: &SolveOptions,
) -> Result<(), Error> {
    let why = if manifest.rules != options.rules {
        let same = manifest.rules.options();
        let same = if same.is_empty() { "no rule options".to_owned() } else { same.join(" ") };
        format!("holds {}, not {}; give {same} to add to it", manifest.rules, options.rules)
    } else if options.compact && !manifest.compact {
        "was made without --compact, and that cannot change; leave the option out".to_owned()
    } else if manifest.compact && options.metric != Metric::Wdl {
        "was made with --compact, which holds no distances; give --metric wdl".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::Input(format!(
        "{} {why}, or choose another directory with --db",
        directory.display()
    )))
}

impl Solved {
    fn write(self, directory: &Path, manifest: &mut Manifest) -> Result<(), Error> {
        let subspace = self.subspace;
        let write = |metric, runs: &[_]| {
            merels_db::write_table(&table_path(directory, subspace, metric), runs)
                .map_err(from_disk)
        };
        if let Some(PackedValues { runs, wins, losses, digest }) = self.values {
            let (file, draws) =
                (Some(write(Metric::Wdl, &runs)?), subspace.boards() - wins - losses);
            let record =
                Record { subspace, wins, draws, losses, digest, file, dtc: None, dtm: None };
            match manifest.find(subspace) {
                Ok(place) => {
                    let old = &mut manifest.subspaces[place];
                    *old = Record { dtc: old.dtc.take(), dtm: old.dtm.take(), ..record };
                }
                Err(place) => manifest.subspaces.insert(place, record),
            }
        }
        let Some((metric, PackedDistances { runs, digest, histograms: [wins, losses], longest })) =
            self.distances
        else {
            return Ok(());
        };
        // Distances are found by a pass of their own, so this compares two solves.
        let decided = (wins.iter().sum(), losses.iter().sum());
        let record = manifest.find(subspace).ok().map(|place| &mut manifest.subspaces[place]);
        let Some(record) = record.filter(|record| (record.wins, record.losses) == decided) else {
            return Err(Error::Unable(format!(
                "the {metric} distances of {subspace} disagree with its values, which points to \
                 faulty memory; run merels verify, and solve into an empty directory"
            )));
        };
        let [longest_win, longest_loss] = longest
            .map(|spot| spot.map(|spot| spot.stones()).map(|(mover, other)| [mover.0, other.0]));
        let distances = DistanceRecord {
            digest,
            file: write(metric, &runs)?,
            wins,
            losses,
            longest_win,
            longest_loss,
        };
        *(if metric == Metric::Dtm { &mut record.dtm } else { &mut record.dtc }) = Some(distances);
        Ok(())
    }
}
