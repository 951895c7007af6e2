//! Making a pocket database: a model and its corrections for each table that is kept, from the
//! full tables of a default database. Unless it is given one, it solves one and then removes it.

mod check;
mod encode;
mod entries;
mod full_tables;
mod kernels;
mod pack;
#[cfg(test)]
mod tests;
mod train;

use super::output::OutputDirectory;
use super::simd::Simd;
use super::{Progress, Shortage, SolveError, SolveOptions, SolveReport, solve_timed};
use full_tables::Found;
use merels_game::{Metric, Subspace};
use merels_tables::DatabaseKind;
use merels_tables::format::{TableKind, table_name};
use merels_tables::index::Shape;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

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
    from: Option<&Path>,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<SolveReport, SolveError> {
    options.check()?;
    let (simd, thread_pool) = (Simd::choose(options.simd.as_deref())?, options.pool()?);
    let mut output = thread_pool.install(|| OutputDirectory::inspect(directory, options))?;
    let is_wanted = |subspace: &Subspace| options.up_to.is_none_or(|most| subspace.is_up_to(most));
    let wanted = Vec::from_iter(options.rules.subspaces().iter().copied().filter(is_wanted));
    let is_kept = |&subspace: &Subspace| merels_pocket::has_table(subspace);
    let (kept, missing): (Vec<_>, Vec<_>) =
        wanted.iter().copied().filter(is_kept).partition(|&one| output.has(one, TableKind::Pocket));
    missing.iter().try_for_each(|&subspace| output.check_free(subspace, TableKind::Pocket))?;
    let mut report = SolveReport {
        written: missing.len(),
        kept: kept.len(),
        repaired: output.damaged.iter().map(|&(one, kind)| table_name(one, kind)).collect(),
        positions: missing.iter().map(|subspace| subspace.boards().div_ceil(16)).sum(),
        simd: simd.name(),
        threads: thread_pool.current_num_threads(),
        ..SolveReport::default()
    };

    let inner = directory.join(full_tables::DIRECTORY);
    let found = full_tables::look_at(&inner, output.manifest());
    let is_needed = |subspace: &Subspace| !full_tables::is_packed(&output, *subspace);
    let needed = Vec::from_iter(wanted.iter().copied().filter(is_needed));
    let full = match (from, found) {
        (Some(from), _) => full_tables::open(from, options.rules, &needed)?,
        (None, Found::Nothing) if needed.is_empty() => {
            full_tables::tidy(&inner, &mut output)?;
            return Ok(report);
        }
        (None, Found::Foreign) if needed.is_empty() => return Ok(report),
        (None, Found::Foreign) => full_tables::open(&inner, options.rules, &needed)
            .map_err(|_| SolveError::ForeignFullTables(inner.clone()))?,
        (None, Found::Nothing | Found::Own) => {
            output.create()?;
            if found == Found::Nothing {
                output.set_claim(Some(full_tables::new_claim(options.up_to)))?;
            }
            let claim = output.manifest().claim.clone();
            let up_to = least_bound(&needed).filter(|_| found == Found::Nothing).or(options.up_to);
            let for_full =
                SolveOptions { kind: DatabaseKind::Dtc, up_to, claim, ..options.clone() };
            let solved = solve_full_tables(&inner, &for_full, progress)?;
            report.positions = report.positions.max(solved.positions);
            report.phases = solved.phases;
            full_tables::open(&inner, options.rules, &needed)?
        }
    };
    output.create()?;

    let began = Instant::now();
    let context = Context { directory, simd, is_stopped: false.into(), packed: 0.into() };
    watch(&context, &missing, progress, || {
        pack::pack(&context, &thread_pool, &full, &mut output, &wanted)
    })?;
    drop(full);
    // The database of `from` may be those very tables, or link to them.
    if from.is_none() {
        full_tables::remove_if_used_up(&inner, &mut output)?;
    }
    report.full_tables = inner.join(merels_db::MANIFEST).exists().then_some(inner);
    report.phases.push(("fitting into a pocket", began.elapsed()));
    Ok(report)
}

/// The least `up_to` that has all these subspaces, if there is one. To mend an ending takes only
/// the endings below it.
fn least_bound(subspaces: &[Subspace]) -> Option<(u8, u8)> {
    subspaces.iter().try_fold((3, 3), |(most, fewest), one| {
        let (more, fewer) = (one.mover.max(one.other), one.mover.min(one.other));
        one.is_movement().then_some((more.max(most), fewer.max(fewest)))
    })
}

fn solve_full_tables(
    directory: &Path,
    options: &SolveOptions,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<SolveReport, SolveError> {
    let mut tell = |now: Progress| {
        progress(Progress { done: now.done * FULL_WORK / now.total.max(1), total: ALL_WORK, ..now })
    };
    match solve_timed(directory, options, &mut tell, &mut |_, _, _| {}) {
        Err(SolveError::Short(short)) => Err(Shortage { fitting_metric: None, ..short }.into()),
        solved => solved,
    }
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
    tell(false);
    std::thread::scope(|scope| {
        let (alive, ended) = channel::<()>();
        let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
            let _alive = alive;
            work()
        });
        let worker = worker.map_err(SolveError::NoThreads)?;
        while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
            tell(false);
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        tell(true);
        Ok(())
    })
}
