//! The retrograde analyzer. `docs/algorithm.md` explains the method, and has the glossary.
//!
//! Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `simd` | Operations on 64 bytes, for each kind of processor |
//! | `planes` | Where each position's bit or byte is. Start here: it has the picture |
//! | `crew` | Sharing work out among threads |
//! | `sweep` | The pull: which positions have a move into a plane |
//! | `tables` | Planes to files, and back |
//! | `cycle` | Subspaces in which play can repeat, ply by ply |
//! | `archive` | The directory: its lock, its manifest and its writing thread |
//! | `plan`, `guards` | Every task and plane of a solve, and whether they fit |
//! | `run` | Doing those tasks, several at once |
//! | `sample` | The check at the end |
//! | `pocket` | A pocket database, from the tables of a finished solve |

#[cfg(target_endian = "big")]
compile_error!(
    "the solver needs a little-endian processor; probing works without the `solve` feature"
);

mod archive;
mod crew;
mod cycle;
mod error;
mod guards;
mod machine;
mod mate_code;
mod options;
mod plan;
mod planes;
mod pocket;
mod rank_code;
mod run;
mod sample;
mod sides;
mod simd;
mod sweep;
mod tables;
#[cfg(feature = "unstable-kernels")]
pub mod unstable_kernels;

pub use error::{Resource, Shortage, SolveError, UnsupportedOptions};
pub use options::{Progress, SolveOptions, SolveReport};

use crate::format::{Kind, table_name};
use crate::{Error, Subspace};
use archive::Archive;
use crew::{Phase, Round};
use guards::Room;
use plan::{Goal, Job, Work};
use run::{Event, Plan, Setting};
use simd::Simd;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

/// Solves a game into a directory, or carries on with what is there.
///
/// Whole tables are kept, and missing or damaged ones are made again. A solve that would not fit
/// the memory or the disk is refused before it starts, as is a second one in the same directory.
/// `progress` is told before each subspace, and at the end.
pub fn solve(
    directory: impl AsRef<Path>,
    options: &SolveOptions,
    mut progress: impl FnMut(Progress) + Send,
) -> Result<SolveReport, Error> {
    let mut last = None;
    let report = try_solve(directory, options, |now| {
        let news =
            Some((now.subspace, now.metric, now.ranking, now.pocketing, now.done == now.total));
        if std::mem::replace(&mut last, news) != news {
            progress(now);
        }
        ControlFlow::Continue(())
    });
    Ok(report?)
}

/// As [`solve`], with the fault as a fact. `progress` is called on this thread, about ten times a
/// second unless the solve is waiting for the disk, and can break it off.
pub fn try_solve(
    directory: impl AsRef<Path>,
    options: &SolveOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<SolveReport, SolveError> {
    if options.pocket {
        return pocket::solve(directory.as_ref(), options, &mut progress);
    }
    solve_timed(directory.as_ref(), options, &mut progress, &mut |_, _, _| {})
}

/// `timed` is told of each task's times.
fn solve_timed(
    directory: &Path,
    options: &SolveOptions,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    timed: &mut dyn FnMut(&Plan, usize, Vec<Round>),
) -> Result<SolveReport, SolveError> {
    options.check()?;
    let (began, rules, simd) =
        (Instant::now(), options.rules, Simd::choose(options.simd.as_deref())?);
    let workers = options.pool()?;
    let threads = workers.current_num_threads();

    let mut archive = workers.install(|| Archive::inspect(directory, options))?;
    let room = workers.install(|| Room::find(directory, options.memory, threads));
    let plan = room.plan(&rules, Goal::of(options), &archive)?;
    let tables = Vec::from_iter(plan.jobs.iter().flat_map(|job| &job.tables).copied());
    tables.iter().try_for_each(|&(subspace, kind)| archive.check_free(subspace, kind))?;
    archive.create()?;
    let mut report = SolveReport { simd: simd.name(), threads, ..report_of(&archive, &tables) };
    let mut checking = began.elapsed();

    let (mut job, mut done, total) = (0, 0, plan.jobs.iter().map(Job::effort).sum());
    let mut spent = [Duration::ZERO; Phase::NAMES.len()];
    let setting = Setting { rules, simd, compact: archive.manifest().compact };
    let peak = run::run(setting, &plan, &workers, &mut archive, &mut |event| {
        match event {
            Event::Started(task) => job = job.max(plan.tasks[task].job),
            Event::Finished(number, rounds) => {
                let task = &plan.tasks[number];
                done += if let Work::Pack { .. } = task.work {
                    plan.jobs[task.job].effort()
                } else {
                    0
                };
                rounds.iter().for_each(|round| {
                    spent[round.phase as usize] += round.total() / threads as u32
                });
                timed(&plan, number, rounds);
            }
            Event::Waiting => {}
        }
        progress(Progress {
            subspace: plan.jobs[job].subspaces[0],
            metric: plan.jobs[job].richest().metric(),
            ranking: plan.jobs[job].richest().is_of_draws(),
            pocketing: false,
            done,
            total,
        })
    })?;
    // One thread runs the tasks in their order, and then the plan is exact.
    debug_assert!(peak == plan.schedule.limit() || threads > 1 && peak < plan.schedule.limit());
    archive.prune()?;

    let solved = began.elapsed();
    workers.install(|| sample::check(directory))?;
    checking += began.elapsed() - solved;
    let waiting = began.elapsed().saturating_sub(checking + spent.iter().sum());
    let phases = [("checking", checking)].into_iter().chain(Phase::NAMES.into_iter().zip(spent));
    report.phases = phases.chain([("writing and waiting", waiting)]).collect();
    Ok(report)
}

/// What a solve that writes these tables does to the directory.
fn report_of(archive: &Archive, tables: &[(Subspace, Kind)]) -> SolveReport {
    let recorded = archive
        .manifest()
        .subspaces
        .iter()
        .flat_map(|record| Kind::ALL.map(|kind| (record.subspace, kind)));
    let solved =
        std::collections::BTreeSet::from_iter(tables.iter().map(|&(subspace, _)| subspace));
    SolveReport {
        written: tables.len(),
        kept: recorded.filter(|&(subspace, kind)| archive.has(subspace, kind)).count(),
        repaired: archive
            .damaged
            .iter()
            .map(|&(subspace, kind)| table_name(subspace, kind))
            .collect(),
        positions: solved.iter().map(|subspace| subspace.boards().div_ceil(16)).sum(),
        ..SolveReport::default()
    }
}
