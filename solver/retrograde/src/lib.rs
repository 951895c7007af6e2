//! The retrograde analyzer. `docs/internals/algorithm.md` explains the method, and has the glossary.
//!
//! Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `simd` | Operations on 64 bytes, for each kind of processor |
//! | `planes` | Where each position's bit or byte is. Start here: it has the picture |
//! | `workers` | Sharing work out among threads |
//! | `sweep` | The pull: which positions have a move into a plane |
//! | `packing` | Planes to files, and back |
//! | `cycle` | Subspaces in which play can repeat, ply by ply |
//! | `bans` | What a ban on going back changes in the worth of exits |
//! | `output` | The directory: its lock, its manifest and its writing thread |
//! | `plan`, `guards` | Every task and plane of a solve, and whether they fit |
//! | `run` | Doing those tasks, several at once |
//! | `spot_check` | The check at the end |
//! | `small` | A small board's database, from the plain solver in `merels-plain` |
//! | `pocket` | A pocket database, from the tables of a finished solve |
//! | [`bench`](mod@bench) | The kernels and the schedule on their own, for the benchmarks |

#[cfg(target_endian = "big")]
compile_error!(
    "the solver needs a little-endian processor; probing works without the `solve` feature"
);

mod bans;
pub mod bench;
mod cycle;
mod error;
mod guards;
mod machine;
mod mate_code;
mod options;
mod output;
mod packing;
mod plan;
mod planes;
mod pocket;
mod rank_code;
mod run;
mod sides;
mod simd;
mod small;
mod spot_check;
mod sweep;
mod workers;

pub use error::{Resource, Shortage, SolveError, UnsupportedOptions};
pub use options::{Progress, SolveOptions, SolveReport};

use guards::Room;
use merels_game::Subspace;
use merels_tables::format::{TableKind, table_name};
use output::OutputDirectory;
use plan::{Goal, Job, Work};
use run::{Event, Plan, Setting};
use simd::Simd;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};
use workers::{Phase, Round};

/// Solves a game into a directory, or carries on with what is there.
///
/// Whole tables are kept, and missing or damaged ones are made again. A solve that would not fit
/// the memory or the disk is refused before it starts, as is a second one in the same directory.
/// `progress` is called on this thread, about ten times a second unless the solve is waiting for
/// the disk, and can break it off.
pub fn solve(
    directory: impl AsRef<Path>,
    options: &SolveOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<SolveReport, SolveError> {
    if options.rules.board().is_small() {
        return small::solve(directory.as_ref(), options, &mut progress);
    }
    if let merels_tables::DatabaseKind::Pocket { from } = &options.kind {
        return pocket::solve(directory.as_ref(), options, from.as_deref(), &mut progress);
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
    let thread_pool = options.pool()?;
    let threads = thread_pool.current_num_threads();

    let mut output = thread_pool.install(|| OutputDirectory::inspect(directory, options))?;
    let room = thread_pool.install(|| Room::find(directory, options.memory, threads));
    let plan = room.plan(&rules, Goal::of(options), &output)?;
    let tables = Vec::from_iter(plan.jobs.iter().flat_map(|job| &job.tables).copied());
    tables.iter().try_for_each(|&(subspace, kind)| output.check_free(subspace, kind))?;
    output.create()?;
    let mut report = SolveReport { simd: simd.name(), threads, ..report_of(&output, &tables) };
    let mut checking = began.elapsed();

    let (mut job, mut done, total) = (0, 0, plan.jobs.iter().map(Job::effort).sum());
    let mut spent = [Duration::ZERO; Phase::NAMES.len()];
    let setting = Setting { rules, simd, compact: output.manifest().compact };
    let peak = run::run(setting, &plan, &thread_pool, &mut output, &mut |event| {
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
    output.prune()?;

    let solved = began.elapsed();
    thread_pool.install(|| spot_check::check(directory))?;
    checking += began.elapsed() - solved;
    let waiting = began.elapsed().saturating_sub(checking + spent.iter().sum());
    let phases = [("checking", checking)].into_iter().chain(Phase::NAMES.into_iter().zip(spent));
    let phases = phases
        .filter(|&(name, _)| rules.bans_returns() || name != Phase::NAMES[Phase::Bans as usize]);
    report.phases = phases.chain([("writing and waiting", waiting)]).collect();
    Ok(report)
}

/// What a solve that writes these tables does to the directory.
fn report_of(output: &OutputDirectory, tables: &[(Subspace, TableKind)]) -> SolveReport {
    let recorded = output
        .manifest()
        .subspaces
        .iter()
        .flat_map(|record| TableKind::ALL.map(|kind| (record.subspace, kind)));
    let board = output.manifest().rules.board();
    let solved =
        std::collections::BTreeSet::from_iter(tables.iter().map(|&(subspace, _)| subspace));
    SolveReport {
        written: tables.len(),
        kept: recorded.filter(|&(subspace, kind)| output.has(subspace, kind)).count(),
        repaired: output
            .damaged
            .iter()
            .map(|&(subspace, kind)| table_name(subspace, kind))
            .collect(),
        positions: solved
            .iter()
            .map(|own| own.boards_on(board).div_ceil(board.symmetries().len() as u64))
            .sum(),
        ..SolveReport::default()
    }
}
