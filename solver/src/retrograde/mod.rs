//! The retrograde analyzer. `docs/algorithm.md` explains the method.

#[cfg(target_endian = "big")]
compile_error!(
    "the solver needs a little-endian processor; probing works without the `solve` feature"
);

mod archive;
mod clock;
mod cycle;
mod guards;
mod jobs;
mod machine;
mod mate_code;
mod options;
mod plan;
mod planes;
mod simd;
mod store;
mod sweep;
mod tables;
#[cfg(feature = "unstable-kernels")]
pub mod unstable_kernels;
mod work;

pub use options::{Progress, SolveOptions, SolveReport};

use crate::{Error, Metric, Subspace};
use archive::Archive;
use clock::{Clock, Phase};
use guards::Room;
use plan::{Goal, Job, plan};
use simd::Simd;
use std::path::Path;
use store::Store;
use work::Work;

/// Solves a game into a directory, or carries on with what is there.
///
/// Whole tables are kept, and missing or damaged ones are made again. A solve that would not fit
/// the memory or the disk is refused before it starts, as is a second one in the same directory.
pub fn solve(
    directory: impl AsRef<Path>,
    options: &SolveOptions,
    progress: impl FnMut(Progress) + Send,
) -> Result<SolveReport, Error> {
    options.check()?;
    let (directory, simd) = (directory.as_ref(), Simd::choose(options.simd.as_deref())?);
    let threads = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).build();
    let threads = threads.map_err(|error| {
        Error::Unable(format!("threads could not be started ({error}); lower --threads"))
    })?;
    threads.install(|| run(directory, options, simd, progress))
}

fn run(
    directory: &Path,
    options: &SolveOptions,
    simd: Simd,
    mut progress: impl FnMut(Progress),
) -> Result<SolveReport, Error> {
    let (rules, clock) = (options.rules, Clock::start());
    let mut archive = Archive::inspect(directory, options)?;
    let least = if rules.no_capture_limit.is_some() { Metric::Dtc } else { Metric::Wdl };
    let goal = Goal { metric: options.metric.max(least), up_to: options.up_to };
    let jobs = plan(&rules, goal, &archive);
    let tables = || jobs.iter().flat_map(|job| &job.tables);
    tables().try_for_each(|&(subspace, metric)| archive.check_free(subspace, metric))?;
    let budget = Room::find(directory, options.memory)
        .budget(&rules, goal, &jobs, |goal| plan(&rules, goal, &archive))?;
    archive.create()?;

    let recorded = archive
        .manifest()
        .subspaces
        .iter()
        .flat_map(|record| Metric::ALL.map(|metric| (record.subspace, metric)));
    let kept = recorded.filter(|&(subspace, metric)| archive.has(subspace, metric)).count();
    let repaired =
        archive.damaged.iter().map(|(subspace, metric)| format!("{subspace}.{metric}")).collect();
    let compact = archive.manifest().compact;
    let work = Work::new(rules, simd, clock, budget, Store::new(&jobs), archive);
    let (mut done, total) = (0, jobs.iter().map(Job::effort).sum());
    let mut report = |job: &Job, done| {
        progress(Progress { subspace: job.subspaces[0], metric: job.metric(), done, total })
    };
    for job in &jobs {
        report(job, done);
        let solved = jobs::run(&work, job, compact)?;
        work.store().finish(job);
        let _phase = work.enter(Phase::Writing);
        work.archive().commit(solved)?;
        done += job.effort();
    }
    let writing = work.enter(Phase::Writing);
    work.archive().prune()?;
    drop(writing);
    jobs.last().into_iter().for_each(|job| report(job, done));

    let mut solved: Vec<Subspace> = tables().map(|&(subspace, _)| subspace).collect();
    solved.sort();
    solved.dedup();
    Ok(SolveReport {
        written: tables().count(),
        kept,
        repaired,
        positions: solved.iter().map(|subspace| subspace.boards().div_ceil(16)).sum(),
        simd: simd.name(),
        threads: rayon::current_num_threads(),
        phases: work.clock.read(),
    })
}
