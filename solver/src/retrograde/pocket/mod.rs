//! Making a pocket database: a default solve in a directory within it, then a model and its
//! corrections for each table that is kept, and at last the removal of the full tables.

mod check;
mod encode;
mod entries;
mod equations;
mod learner;
mod pack;
#[cfg(test)]
mod tests;
mod train;

use super::archive::Archive;
use super::simd::Simd;
use super::{Progress, Shortage, SolveError, SolveOptions, SolveReport, solve_timed};
use crate::format::{Kind, Manifest, table_name, table_path};
use crate::index::Shape;
use crate::{Error, Metric, Subspace, Tablebase};
use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Where the full tables are until the pocket ones have been checked.
const FULL: &str = "merels-full-tables";

/// The units of progress, and how many of them the full tables take.
const ALL_WORK: u64 = 10_000;
const FULL_WORK: u64 = 1_000;

/// What the threads that pack tables share with the one that reports.
struct Context<'a> {
    directory: &'a Path,
    simd: Simd,
    is_stopped: AtomicBool,
    /// Blocks of the full tables.
    packed: AtomicU64,
}

impl Context<'_> {
    fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    fn heed_stop(&self) -> Result<(), SolveError> {
        if self.is_stopped.load(Relaxed) { Err(SolveError::Stopped) } else { Ok(()) }
    }

    fn advance(&self, blocks: usize) {
        self.packed.fetch_add(blocks as u64, Relaxed);
    }
}

pub(super) fn solve(
    directory: &Path,
    options: &SolveOptions,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<SolveReport, SolveError> {
    options.check()?;
    let (simd, workers) = (Simd::choose(options.simd.as_deref())?, options.pool()?);
    let mut archive = workers.install(|| Archive::inspect(directory, options))?;
    let is_wanted = |subspace: &Subspace| options.up_to.is_none_or(|most| subspace.is_up_to(most));
    let wanted = Vec::from_iter(options.rules.subspaces().iter().copied().filter(is_wanted));
    let is_kept = |subspace: &Subspace| subspace.is_kept_pocket();
    let (kept, missing): (Vec<_>, Vec<_>) =
        wanted.iter().copied().filter(is_kept).partition(|&one| archive.has(one, Kind::Pocket));
    missing.iter().try_for_each(|&subspace| archive.check_free(subspace, Kind::Pocket))?;
    archive.create()?;
    let mut report = SolveReport {
        written: missing.len(),
        kept: kept.len(),
        repaired: archive.damaged.iter().map(|&(one, kind)| table_name(one, kind)).collect(),
        simd: simd.name(),
        threads: workers.current_num_threads(),
        ..SolveReport::default()
    };

    let inner = directory.join(FULL);
    let is_recorded = |subspace: &&Subspace| archive.manifest().record(**subspace).is_some();
    let needed = Vec::from_iter(wanted.iter().filter(|one| !is_recorded(one)).chain(&missing));
    let was_begun = inner.join(merels_db::MANIFEST).exists();
    if needed.is_empty() && !was_begun {
        return Ok(report);
    }
    let mut for_full = SolveOptions { pocket: false, ..options.clone() };
    // To mend one ending takes only the endings below it.
    if !was_begun && needed.iter().all(|subspace| subspace.is_movement()) {
        let stones = needed.iter().map(|one| (one.mover.max(one.other), one.mover.min(one.other)));
        for_full.up_to = Some(stones.fold((3, 3), |(a, b), (c, d)| (a.max(c), b.max(d))));
    }
    let mut tell = |now: Progress| {
        progress(Progress { done: now.done * FULL_WORK / now.total.max(1), total: ALL_WORK, ..now })
    };
    let solved = match solve_timed(&inner, &for_full, &mut tell, &mut |_, _, _| {}) {
        Err(SolveError::Short(short)) => Err(Shortage { fitting_metric: None, ..short }.into()),
        solved => solved,
    }?;
    (report.positions, report.phases) = (solved.positions, solved.phases);

    let began = Instant::now();
    let context = Context { directory, simd, is_stopped: false.into(), packed: 0.into() };
    let full = Tablebase::open(&inner)?;
    watch(&context, &missing, progress, || {
        pack::pack(&context, &workers, &full, &mut archive, &wanted)
    })?;
    drop(full);
    remove_full_tables(&inner)?;
    report.phases.push(("fitting into a pocket", began.elapsed()));
    Ok(report)
}

/// Does the work on another thread, while this one reports on it and can break it off.
fn watch(
    context: &Context,
    tables: &[Subspace],
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    work: impl FnOnce() -> Result<(), SolveError> + Send,
) -> Result<(), SolveError> {
    let ends = Vec::from_iter(tables.iter().scan(0, |end, subspace| {
        *end += Shape::of(subspace.mover, subspace.other).blocks() as u64;
        Some(*end)
    }));
    let mut tell = |has_ended: bool| {
        let (Some(&all), packed) = (ends.last(), context.packed.load(Relaxed)) else { return };
        let subspace = tables[ends.partition_point(|&end| end <= packed).min(ends.len() - 1)];
        let done = FULL_WORK + (ALL_WORK - FULL_WORK - 1) * packed / all + u64::from(has_ended);
        let (metric, total) = (Metric::Dtc, ALL_WORK);
        let now = Progress { subspace, metric, ranking: false, pocketing: true, done, total };
        if progress(now).is_break() {
            context.stop();
        }
    };
    std::thread::scope(|scope| {
        let (alive, ended) = channel::<()>();
        let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
            let _alive = alive;
            work()
        });
        let worker = worker.map_err(SolveError::NoThreads)?;
        tell(false);
        while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
            tell(false);
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        tell(true);
        Ok(())
    })
}

/// Removes what the inner solve wrote, and its directory unless somebody has put more there.
fn remove_full_tables(inner: &Path) -> Result<(), Error> {
    let records = Manifest::read(inner)?.into_iter().flat_map(|manifest| manifest.subspaces);
    let mut files = Vec::new();
    for record in records {
        files.extend(record.kinds().map(|kind| table_path(inner, record.subspace, kind)));
    }
    // The manifest goes last, as it tells a later solve that there is something left to remove.
    for file in
        files.into_iter().chain([Archive::LOCK, merels_db::MANIFEST].map(|name| inner.join(name)))
    {
        match std::fs::remove_file(&file) {
            Err(source) if source.kind() != ErrorKind::NotFound => {
                return Err(Error::Io { file, source });
            }
            _ => {}
        }
    }
    let _ = std::fs::remove_dir(inner);
    Ok(())
}
