//! The thread that writes and syncs, so that the solver never waits for a disk that keeps up.

use crate::packing::{Histogram, PackedDistances, PackedValues};
use merels_db::Blocks;
use merels_game::Subspace;
use merels_tables::Error;
use merels_tables::format::{
    DistanceRecord, DrawRecord, LONG, Manifest, Record, TableKind, from_disk, table_path,
};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

/// A job may join the queue while no more than this is waiting there.
pub(crate) const MOST_WAITING_BYTES: usize = 128 << 20;

/// The new tables of one subspace.
pub(crate) struct Solved {
    pub(crate) subspace: Subspace,
    pub(crate) values: Option<PackedValues>,
    /// Or ranks and holds.
    pub(crate) distances: Vec<(TableKind, PackedDistances)>,
}

/// Writes tables, and then the manifest that makes them count. Jobs that queue up meanwhile share
/// one manifest.
pub(super) struct Writer {
    queue: mpsc::Sender<Vec<Solved>>,
    waiting_bytes: Arc<AtomicUsize>,
    thread: JoinHandle<Result<Manifest, Error>>,
}

impl Writer {
    pub(super) fn start(directory: PathBuf, mut manifest: Manifest) -> io::Result<Writer> {
        let (queue, jobs) = mpsc::channel::<Vec<Solved>>();
        let waiting_bytes = Arc::new(AtomicUsize::new(0));
        let waiting = waiting_bytes.clone();
        let thread = thread::Builder::new().spawn(move || {
            while let Ok(mut batch) = jobs.recv() {
                batch.extend(jobs.try_iter().flatten());
                for solved in batch {
                    let bytes = solved.bytes();
                    solved.write(&directory, &mut manifest)?;
                    waiting.fetch_sub(bytes, Relaxed);
                }
                merels_db::write_manifest(&directory, &manifest).map_err(from_disk)?;
            }
            Ok(manifest)
        })?;
        Ok(Writer { queue, waiting_bytes, thread })
    }

    /// Whether it should be waited for before it gets more: it is far behind, or has failed.
    pub(super) fn is_behind(&self) -> bool {
        self.waiting_bytes.load(Relaxed) > MOST_WAITING_BYTES || self.thread.is_finished()
    }

    pub(super) fn send(&self, solved: Vec<Solved>) {
        self.waiting_bytes.fetch_add(solved.iter().map(Solved::bytes).sum(), Relaxed);
        // The thread hangs up only on an error, which `finish` gives.
        let _ = self.queue.send(solved);
    }

    /// Waits until all that was sent is on the disk, and gives the manifest that records it.
    pub(super) fn finish(self) -> thread::Result<Result<Manifest, Error>> {
        drop(self.queue);
        self.thread.join().map(|written| written.map_err(explain_full_disk))
    }
}

fn explain_full_disk(error: Error) -> Error {
    let Error::Io { file, source } = &error else { return error };
    let mend = match source.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "make room",
        ErrorKind::FileTooLarge => "raise the limit on the size of files",
        _ => return error,
    };
    Error::Unable(format!(
        "{}: {source}; {mend}, and the same command will carry on from here",
        file.display()
    ))
}

impl Solved {
    fn bytes(&self) -> usize {
        let values = self.values.iter().flat_map(|values| &values.blocks);
        let distances = self.distances.iter().flat_map(|(_, distances)| &distances.blocks);
        values.chain(distances).map(Blocks::bytes).sum()
    }

    fn write(self, directory: &Path, manifest: &mut Manifest) -> Result<(), Error> {
        let subspace = self.subspace;
        let path = |kind| table_path(directory, subspace, kind);
        if let Some(PackedValues { blocks, boards, digest }) = self.values {
            let board = manifest.rules.board();
            let write =
                if board.is_small() { merels_db::write_table } else { merels_db::write_sets };
            let file = Some(write(&path(TableKind::Wdl), &blocks).map_err(from_disk)?);
            let (wins, losses) = (boards.winner, boards.loser);
            let draws = subspace.boards_on(board) - wins - losses;
            let place = manifest.find(subspace).unwrap_or_else(|place| {
                manifest.subspaces.insert(place, Record::empty(subspace));
                place
            });
            let record = &mut manifest.subspaces[place];
            *record = Record { wins, draws, losses, digest, file, ..record.clone() };
        }
        let mut tables = self.distances.into_iter();
        tables.try_for_each(|(kind, packed)| {
            write_entries(&path(kind), (subspace, kind), packed, manifest)
        })
    }
}

/// Writes and records a table that is not of values.
fn write_entries(
    path: &Path,
    (subspace, kind): (Subspace, TableKind),
    PackedDistances { blocks, codebook, digest, histograms }: PackedDistances,
    manifest: &mut Manifest,
) -> Result<(), Error> {
    let [(wins, longest_win), (losses, longest_loss)] =
        histograms.both().map(|Histogram { boards, longest }| {
            (boards, longest.map(|(mover, other)| [mover.bits(), other.bits()]))
        });
    if kind == TableKind::Hold && wins.len() > LONG.into() {
        return Err(Error::Unable(format!(
            "a side in {subspace} can resist for {LONG} moves or more, which no table holds; these rules' draws cannot be ranked"
        )));
    }
    // Each is found by a pass of its own, so this compares two solves.
    let listed = (wins.iter().sum(), losses.iter().sum());
    let agrees = |record: &Record| {
        listed == if kind.is_of_draws() { (record.draws, 0) } else { (record.wins, record.losses) }
    };
    let Some(place) = manifest.find(subspace).ok().filter(|&at| agrees(&manifest.subspaces[at]))
    else {
        return Err(Error::Unable(format!(
            "the {kind} table of {subspace} disagrees with its values, which points to \
             faulty memory; trust no value here, and solve into an empty directory"
        )));
    };
    let file = match codebook {
        Some(codebook) => merels_db::write_changes(path, &blocks, &codebook),
        None => merels_db::write_table(path, &blocks),
    };
    let file = file.map_err(from_disk)?;
    if kind.is_of_draws() {
        let draws = (0..=u8::MAX).zip(wins).filter(|&(_, boards)| boards > 0);
        let draws = draws.map(|(byte, boards)| (kind.number(byte), boards)).collect();
        let own_rank = manifest.rank_of_ending(subspace);
        let record = &mut manifest.subspaces[place];
        record.own_rank = own_rank;
        *(if kind == TableKind::Rank { &mut record.rank } else { &mut record.hold }) =
            Some(DrawRecord { digest, file, draws });
    } else {
        let record = &mut manifest.subspaces[place];
        *(if kind == TableKind::Dtm { &mut record.dtm } else { &mut record.dtc }) =
            Some(DistanceRecord {
                digest,
                file: Some(file),
                wins,
                losses,
                longest_win,
                longest_loss,
            });
    }
    Ok(())
}
